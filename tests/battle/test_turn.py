import pytest

from gm_assistant.battle.events import Switched
from gm_assistant.battle.turn import Phase, Schedule, TurnOrder
from gm_assistant.errors import UserError
from tests.battles import actors, battle, coming, due, go_to, lose, now, order, reply, set_status, words
from tests.support import model, unit, unit_named


def phases(*names):
    return tuple(Phase(name, "", "") for name in names)


def walk(turn, steps):
    schedule = Schedule(turn.first_turn("AB"))
    moments = [schedule.first_turn[0]]
    for _ in range(steps):
        moments.append(schedule.after(moments[-1]))
    return [f"{moment.turn}{moment.side} {moment.phase}" for moment in moments]


def test_sides_alternate_whole_turns_of_six_phases(game):
    names = ["Movement", "Shooting", "Hand-to-hand", "Reserves", "Psionics", "Rallying"]

    assert walk(game.turns[0], 12) == [*(f"1{side} {name}" for side in "AB" for name in names), "2A Movement"]


def test_a_turn_can_close_with_a_phase_for_everyone():
    turn = TurnOrder("", each_side=phases("Move", "Fire"), closing=phases("End"))

    assert walk(turn, 5) == ["1A Move", "1A Fire", "1B Move", "1B Fire", "1 End", "2A Move"]


def test_there_is_no_phase_before_the_first(session):
    with pytest.raises(UserError, match="first phase"):
        session.previous_phase()


def test_going_back_revives_what_has_just_lapsed(session):
    set_status(session, "Ork squad 2", "Standing still")
    go_to(session, 2, "orks", "Rallying")
    before = words(session, "Ork squad 2"), session.agenda

    session.next_phase()
    assert words(session, "Ork squad 2") == []

    session.previous_phase()
    assert (words(session, "Ork squad 2"), session.agenda) == before
    assert coming(session) == ["Turn 2 · Orks · Rallying: Standing still ends: Ork squad 2"]


def test_optional_phases_are_passed_over_both_ways(session):
    session.record("off", Switched("Reserves", False), Switched("Psionics", False))
    go_to(session, 1, "orks", "Hand-to-hand")

    session.next_phase()
    assert now(session) == "Turn 1 · Orks · Rallying"

    session.previous_phase()
    assert now(session) == "Turn 1 · Orks · Hand-to-hand"


def test_skipping_goes_to_the_next_thing_owed_however_far(session):
    with pytest.raises(UserError, match="Nothing is coming up"):
        session.skip_to_owed()
    order(session, "Thrugg", "Fired plasma pistol")

    session.skip_to_owed()

    assert (now(session), due(session)) == ("Turn 3 · Orks · Shooting", ["Plasma pistol ready: Thrugg"])


def test_catching_up_sets_headcounts_and_lets_stale_tests_go_but_not_timers(session):
    session.start_timer(session.state.battle.timers[1])
    lose(session, "Ork squad 2", 2)
    lose(session, "Ork squad 3", 4)
    reply(session, "Failed", "Rout test: Ork squad 3")
    counts = {"Ork squad 3": 3, "Ork squad 4": 1, "Cantor": 0}

    moment = session.state.schedule.stage("marines", "Shooting").in_turn(5)
    session.catch_up(moment, {unit_named(session, name).id: count for name, count in counts.items()})

    assert {name: len(unit_named(session, name).standing) for name in counts} == counts
    assert due(session) == ["Jewels, one searching"]
    assert "Turn 6 · Orks · Rallying: Rally test: Ork squad 3" in coming(session)
    lose(session, "Ork squad 2", 1)
    assert due(session)[1:] == ["Rout test: Ork squad 2"]


def test_with_three_sides_a_melee_is_fought_only_in_its_own_sides_turns(app, game):
    session = battle(app, *([unit(model(game, "Human", count=5), name=name)] for name in ("Red", "Green", "Blue")))
    order(session, "Red", "Blue", "Charges")

    fought = []
    for side in "ABC":
        go_to(session, 1, side, "Hand-to-hand")
        fought.append((len(due(session)), actors(session)))

    assert fought == [(1, ["Red", "Blue"]), (0, []), (1, ["Red", "Blue"])]


def test_a_skirmish_has_everyone_act_in_each_phase_by_initiative(app, game):
    band = unit(model(game, "Ork", "bolter", count=2), model(game, "Ork major hero", "bolter"), name="Band")
    agent = unit(model(game, "Eldar", "lasgun"), name="Agent")
    session = battle(app, [band], [agent], turn="Skirmish, by Initiative", switches={"Psychology": False})
    session.next_phase()
    assert (now(session), actors(session)) == (
        "Turn 1 · Shooting",
        ["Agent (I 6)", "Ork major hero in Band (I 5)", "Band (I 2)"],
    )

    lose(session, "Band")
    reply(session, "Failed")
    session.end_player_turn()
    assert (now(session), due(session)) == ("Turn 2 · Movement", ["Compulsory move: Band"])

    session.end_player_turn()
    assert (now(session), due(session)) == ("Turn 2 · Rallying", ["Rally test: Band"])
