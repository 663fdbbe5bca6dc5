from gm_assistant.battle.events import ModelStatusSet, Switched
from tests.battles import actors, battle, due, go_to, order, owed, reply, roll, set_status, words
from tests.support import model, unit, unit_named


def against(app, game, own, enemy, **scenario):
    return battle(app, [unit(own, name="Own")], [unit(enemy, name="Enemy")], **scenario)


def test_the_farm_leaves_hatred_out_until_it_is_switched_on(session):
    assert due(session) == []

    session.record("on", Switched("Orks hate every enemy", True))
    assert [each.score for each in session.agenda.due] == ["8 or less on 2D6", *["7 or less on 2D6"] * 4]

    roll(session, 4, 4, title="Hatred test: Ork squad 4")
    assert actors(session)[0] == "Ork squad 4 (must advance)"

    go_to(session, 2, "orks", "Movement")
    reply(session, "None in sight", "Hatred test: Ork squad 4")
    assert words(session, "Ork squad 4") == []


def test_orks_and_squats_hate_each_other_whatever_is_waived_unless_psychology_is_off(app, game):
    session = against(app, game, model(game, "Ork"), model(game, "Squat"), switches={"Orks hate every enemy": False})
    session.end_player_turn()
    assert due(session) == ["Hatred test: Own", "Hatred test: Enemy"]

    session.record("off", Switched("Psychology", False))
    assert due(session) == []


def test_tests_come_one_at_a_time_in_the_books_order(app, game):
    session = against(app, game, model(game, "Ork", count=5), model(game, "Human", "hideous appearance"))
    go_to(session, 1, "B", "Shooting")
    for status in ("Confused", "Subject to frenzy"):
        set_status(session, "Own", status)
    session.end_player_turn()
    order(session, "Own", "Enemy", "Charges")

    asked = []
    while due(session):
        asked += due(session)
        reply(session, "Passed")

    assert asked == [f"{name} test: Own" for name in ("Confusion", "Frenzy", "Fear", "Hatred")]


def test_a_unit_that_stays_confused_ignores_the_rest(app, game):
    session = against(app, game, model(game, "Ork"), model(game, "Human"))
    set_status(session, "Own", "Confused")
    go_to(session, 2, "A", "Movement")

    reply(session, "Failed")

    assert (due(session), words(session, "Own")) == ([], ["Confused"])


def test_gassed_models_test_together_and_do_not_confuse_their_friends(session):
    orks = unit_named(session, "Ork squad 2")
    session.record("gas", ModelStatusSet(orks.id, tuple(each.id for each in orks.falling_order[:2]), "Confused"))

    for turn, verdict, state in ((2, "Failed", ["2 × confused"]), (3, "Passed", [])):
        go_to(session, turn, "orks", "Movement")
        reply(session, verdict)
        assert words(session, orks.name) == state


def test_frenzy_needs_no_test_while_it_is_fighting(session):
    for name in ("Ork squad 2", "Ork squad 3"):
        set_status(session, name, "Frenzied")
    order(session, "Ork squad 2", "Cantor", "Charges")

    go_to(session, 2, "orks", "Movement")

    assert due(session) == ["Frenzy test: Ork squad 3"]


def test_fear_halts_a_charge_and_routs_the_charged(app, game):
    session = against(app, game, model(game, "Human", count=5), model(game, "Warp Entity"))
    order(session, "Own", "Enemy", "Charges")
    assert owed(session).reason == "It charges Enemy. That enemy causes fear."
    reply(session, "Failed")
    assert words(session, "Own") == ["Afraid", "Charged"]

    session.end_player_turn()
    order(session, "Enemy", "Own", "Charges")
    reply(session, "Failed")
    assert words(session, "Own") == ["Routing", "In melee with Enemy"]
