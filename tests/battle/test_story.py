"""The log has a line to an action."""

from gm_assistant.battle.events import Resolved, StepBegan
from gm_assistant.battle.history import BattleHistory
from gm_assistant.engine.actions import NextPhase
from tests.battles import battle, go_to, lose, reply, story
from tests.support import apply, model, unit, unit_named


def shoot(session):
    go_to(session, 1, "marines", "Shooting")
    apply(session, "Shooting", unit_named(session, "Marine squad 2"), unit_named(session, "Ork squad 2"), 2)


def test_a_volley_is_one_line(session):
    shoot(session)

    assert story(session) == ["Marine squad 2 fired at Ork squad 2: 2 Orks slain."]


def test_a_melee_gives_both_sides_losses(session):
    go_to(session, 1, "orks", "Hand-to-hand")
    apply(session, "Hand-to-hand", unit_named(session, "Ork squad 2"), unit_named(session, "Marine squad 1"), 1, 1)

    [line] = story(session)
    opening, results = line.rstrip(".").split(": ")
    assert opening == "Ork squad 2 fought Marine squad 1"
    assert set(results.split("; ")) == {"1 Ork slain in Ork squad 2", "1 Marine slain in Marine squad 1"}


def test_casualties_on_one_unit_in_one_phase_share_a_line(session):
    for name in ("Ork squad 2", "Ork squad 3", "Ork squad 2"):
        lose(session, name)
    reply(session, "Waived")
    session.do(NextPhase())
    lose(session, "Ork squad 3")

    assert story(session) == [
        "Ork squad 2: 2 Orks slain (fire).",
        "Ork squad 3: 1 Ork slain (fire).",
        "Ork squad 2: Rout test waived.",
        "Ork squad 3: 1 Ork slain (fire).",
    ]


def test_a_power_is_told_by_its_name_and_its_psykers(app, game):
    voss = model(game, "Marine", "Mental blow", name="Voss", psi_level=20, mastery=3)
    session = battle(app, [unit(voss, model(game, "Marine"))], [unit(model(game, "Ork", count=5), name="Boyz")])

    apply(session, "Psionics", unit_named(session, "Unit"), unit_named(session, "Boyz"), 1)

    assert story(session)[0].startswith("Voss used Mental blow on Boyz")


def test_a_battle_stored_with_no_steps_marked_reads_the_same(app, session):
    shoot(session)
    reply(session, "Failed")
    lose(session, "Ork squad 3", 1)
    lose(session, "Sentry 1")
    bare = [each for each in app.library.events(session.id) if not isinstance(each, StepBegan | Resolved)]

    old = BattleHistory.opening(session.state.battle, session.state.rules).followed_by(bare)

    assert [line.text for line in old.lines] == story(session)
