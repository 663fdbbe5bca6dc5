from gm_assistant.battle.events import ModelStatusSet, RulesChanged, Switched
from gm_assistant.engine.actions import EndTurn
from gm_assistant.games.rogue_trader.statuses import CONFUSED
from gm_assistant.games.rogue_trader.turn import GENERAL_HATRED, PSYCHOLOGY
from gm_assistant.rules.house import HouseRules
from tests.battles import actors, battle, due, go_to, order, owed, reply, roll, set_status, words
from tests.support import apply, model, unit, unit_named


def against(app, game, own, enemy, **scenario):
    return battle(app, [unit(own, name="Own")], [unit(enemy, name="Enemy")], **scenario)


def test_the_farm_leaves_hatred_out_until_it_is_switched_on(session):
    assert due(session) == []

    session.record("on", Switched(GENERAL_HATRED, True))
    assert [each.score for each in session.agenda.due] == ["8 or less on 2D6", *["7 or less on 2D6"] * 4]

    roll(session, 4, 4, title="Hatred test: Ork squad 4")
    assert actors(session)[0] == "Ork squad 4 (must advance)"

    go_to(session, 2, "orks", "Movement")
    reply(session, "None in sight", "Hatred test: Ork squad 4")
    assert words(session, "Ork squad 4") == []


def test_orks_and_squats_hate_each_other_whatever_is_waived_unless_psychology_is_off(app, game):
    session = against(app, game, model(game, "Ork"), model(game, "Squat"), switches={"Orks hate every enemy": False})
    session.do(EndTurn())
    assert due(session) == ["Hatred test: Enemy", "Hatred test: Own"]

    session.record("off", Switched(PSYCHOLOGY, False))
    assert due(session) == []


def test_tests_come_one_at_a_time_in_the_books_order(app, game):
    session = against(app, game, model(game, "Ork", count=5), model(game, "Human", "hideous appearance"))
    go_to(session, 1, "B", "Shooting")
    for status in ("Confused", "Subject to frenzy"):
        set_status(session, "Own", status)
    session.do(EndTurn())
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
    session.record("gas", ModelStatusSet(orks.id, tuple(each.id for each in orks.falling_order[:2]), CONFUSED))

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

    session.do(EndTurn())
    order(session, "Enemy", "Own", "Charges")
    reply(session, "Failed")
    assert words(session, "Own") == ["Routing", "In melee with Enemy"]


def test_fear_of_a_weapon_is_one_test_on_the_leaders_cool_and_then_a_rout_test(app, game):
    squad = unit(model(game, "Human", count=4), model(game, "Human", leader=True, Cl=9, Ld=8), name="Own")
    session = battle(app, [unit(model(game, "Human", "scare gas"), name="Enemy")], [squad])
    apply(session, "Blast", unit_named(session, "Enemy"), unit_named(session, "Own"), 2, covered=2, stays=0)
    assert [(each.title, each.score) for each in session.agenda.due] == [("Fear test", "9 or less on 2D6")]

    reply(session, "Failed")
    assert [(each.title, each.score) for each in session.agenda.due] == [("Rout test", "8 or less on 2D6")]

    reply(session, "Passed")
    session.do(EndTurn())
    assert words(session, "Own") == []


def test_hatred_spares_only_the_rout_tests_that_the_hated_enemy_causes(app, game):
    enemies = [unit(model(game, race, "lasgun"), name=race) for race in ("Ork", "Eldar")]
    session = battle(app, enemies, [unit(model(game, "Squat", count=6), name="Own")])
    set_status(session, "Own", "Hating")
    go_to(session, 1, "A", "Shooting")

    apply(session, "Shooting", unit_named(session, "Ork"), unit_named(session, "Own"), 2)
    assert "Rout test: Own" not in due(session)
    apply(session, "Shooting", unit_named(session, "Eldar"), unit_named(session, "Own"), 2)
    assert "Rout test: Own" in due(session)

    readings = {game.rules["ruling:Hatred and rout tests"].ref: "No enemy can rout it"}
    session.record("ruling", RulesChanged(HouseRules(game.id, readings=readings)))
    assert "Rout test: Own" not in due(session)


def test_the_mindless_fear_nothing_and_a_mutant_that_is_charged_may_have_a_fit(app, game):
    mutants = [
        unit(model(game, "Human", each, "massive intellect"), name=each) for each in ("mindless", "subject to fits")
    ]
    session = battle(app, [unit(model(game, "Human", "hideous appearance"), name="Enemy")], mutants)
    order(session, "Enemy", "mindless", "Charges")
    assert due(session) == []

    order(session, "Enemy", "subject to fits", "Charges")
    reply(session, "Failed", "Test against a fit")
    go_to(session, 1, "B", "Movement")
    roll(session, 6, title="In a fit")
    assert "In a fit" not in words(session, "subject to fits")
