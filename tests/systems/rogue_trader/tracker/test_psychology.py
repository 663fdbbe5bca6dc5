from gm_assistant.play.events import Marked, Switched
from tests.battles import actors, battle, due, go_to, order, owed, reply, roll, set_status, words
from tests.support import model, unit, unit_named


def against(desk, game, own, enemy, **scenario):
    return battle(desk, [unit(own, name="Own")], [unit(enemy, name="Enemy")], **scenario)


def test_the_farm_leaves_hatred_out_until_it_is_switched_on(table):
    assert due(table) == []

    table.record("on", Switched("Orks hate every enemy", True))
    assert [each.score for each in table.agenda.due] == ["8 or less on 2D6", *["7 or less on 2D6"] * 4]

    roll(table, 4, 4, title="Hatred test: Ork squad 4")
    assert actors(table)[0] == "Ork squad 4 (must advance)"

    go_to(table, 2, "orks", "Movement")
    reply(table, "None in sight", "Hatred test: Ork squad 4")
    assert words(table, "Ork squad 4") == []


def test_orks_and_squats_hate_each_other_whatever_is_waived_unless_psychology_is_off(desk, game):
    table = against(desk, game, model(game, "Ork"), model(game, "Squat"), switches={"Orks hate every enemy": False})
    table.end_player_turn()
    assert due(table) == ["Hatred test: Own", "Hatred test: Enemy"]

    table.record("off", Switched("Psychology", False))
    assert due(table) == []


def test_tests_come_one_at_a_time_in_the_books_order(desk, game):
    table = against(desk, game, model(game, "Ork", count=5), model(game, "Human", "hideous appearance"))
    go_to(table, 1, "B", "Shooting")
    for status in ("Confused", "Subject to frenzy"):
        set_status(table, "Own", status)
    table.end_player_turn()
    order(table, "Own", "Enemy", "Charges")

    asked = []
    while due(table):
        asked += due(table)
        reply(table, "Passed")

    assert asked == [f"{name} test: Own" for name in ("Confusion", "Frenzy", "Fear", "Hatred")]


def test_a_unit_that_stays_confused_ignores_the_rest(desk, game):
    table = against(desk, game, model(game, "Ork"), model(game, "Human"))
    set_status(table, "Own", "Confused")
    go_to(table, 2, "A", "Movement")

    reply(table, "Failed")

    assert (due(table), words(table, "Own")) == ([], ["Confused"])


def test_gassed_models_test_together_and_do_not_confuse_their_friends(table):
    orks = unit_named(table, "Ork squad 2")
    table.record("gas", Marked(orks.id, tuple(each.id for each in orks.falling_order[:2]), "Confused"))

    for turn, verdict, state in ((2, "Failed", ["2 × confused"]), (3, "Passed", [])):
        go_to(table, turn, "orks", "Movement")
        reply(table, verdict)
        assert words(table, orks.name) == state


def test_frenzy_needs_no_test_while_it_is_fighting(table):
    for name in ("Ork squad 2", "Ork squad 3"):
        set_status(table, name, "Frenzied")
    order(table, "Ork squad 2", "Cantor", "Charges")

    go_to(table, 2, "orks", "Movement")

    assert due(table) == ["Frenzy test: Ork squad 3"]


def test_fear_halts_a_charge_and_routs_the_charged(desk, game):
    table = against(desk, game, model(game, "Human", count=5), model(game, "Warp Entity"))
    order(table, "Own", "Enemy", "Charges")
    assert owed(table).reason == "It charges Enemy. That enemy causes fear."
    reply(table, "Failed")
    assert words(table, "Own") == ["Afraid", "Charged"]

    table.end_player_turn()
    order(table, "Enemy", "Own", "Charges")
    reply(table, "Failed")
    assert words(table, "Own") == ["Routing", "In melee with Enemy"]
