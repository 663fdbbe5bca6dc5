import pytest

from gm_assistant.battle.events import TimerStarted
from gm_assistant.battle.setup import Timer
from gm_assistant.engine.actions import EndTurn, NextPhase
from tests.battles import actors, due, go_to, lose, mark, now, order, owed, phases_owing, reply, roll, set_status, words
from tests.support import apply, unit_named


@pytest.fixture
def session(squad, fight):
    ours = [squad("Line", 2, "Laser rifle"), squad("Van", 1, profile="Police APC")]
    return fight(ours, [squad("Foes", 2, "Laser rifle")])


def shoot(session, firer, target, *counts):
    apply(session, "Shooting", unit_named(session, firer), unit_named(session, target), *counts)


def test_each_of_three_players_has_five_phases(squad, fight):
    session, seen = fight([squad("One")], [squad("Two")], [squad("Three")]), []
    while session.state.moment.turn == 1:
        seen += [(session.state.moment.side, session.state.phase.name)] * bool(session.state.moment.side)
        session.do(NextPhase())

    phases = "First move", "Fire", "Morale", "Second move", "Close combat"
    assert seen == [(side, phase) for side in "ABC" for phase in phases]
    assert now(session) == "Turn 2 · A · First move"


def test_the_phasing_player_moves_twice_and_everyone_fires(session):
    order(session, "Line", "Moved")
    assert actors(session) == ["Van"]

    go_to(session, 1, "A", "Second move")
    assert actors(session) == ["Line", "Van"]

    go_to(session, 1, "B", "Fire")
    assert (actors(session)[:2], words(session, "Line")) == (["Foes", "Line"], [])


def test_the_killed_shoot_back_until_the_phase_ends(session):
    go_to(session, 1, "A", "Fire")
    shoot(session, "Line", "Foes", 2)
    assert ("Foes (dying)" in actors(session), words(session, "Foes")) == (True, ["Wiped out", "2 may still fire"])

    session.do(NextPhase())
    assert words(session, "Foes") == ["Wiped out"]


def test_the_victims_of_a_first_shot_cannot_reply(session):
    set_status(session, "Foes", "Concealed")
    go_to(session, 1, "A", "Fire")
    assert (due(session), actors(session)[:2]) == (["First shots"], ["Foes", "Line"])

    shoot(session, "Foes", "Line", 1, 1)
    assert (due(session), {"Line", "Foes"} & set(actors(session))) == ([], set())
    assert "Concealed" not in words(session, "Foes")


def test_first_shots_go_by_the_phasing_player_and_then_by_training(squad, fight):
    foes = [squad("Green", 1, "Laser rifle"), squad("Crack", 1, "Laser rifle", profile="Elite LA"), squad("Unarmed")]
    session = fight([squad("Line", 1, "Laser rifle")], foes)
    for name in ("Line", "Green", "Crack", "Unarmed"):
        set_status(session, name, "Concealed")
    session.do(NextPhase())

    assert owed(session).reason.endswith("Line, Crack and Green.")


def test_a_unit_that_holds_its_fire_for_a_fire_phase_is_concealed_again(session):
    set_status(session, "Line", "Concealed")
    for side in "AB":
        go_to(session, 1, side, "Fire")
        order(session, "Line", "Fired")

    assert phases_owing(session, "Concealed again", 2) == ["Turn 2 · A · Morale"]
    reply(session, "Concealed")
    assert (words(session, "Line"), due(session)) == (["Concealed"], [])


def test_moving_ends_concealment_deployment_and_cover(session):
    for status in ("Concealed", "Deployed", "In soft cover", "In hard cover"):
        set_status(session, "Line", status)
    assert words(session, "Line") == ["Concealed", "Deployed", "In hard cover"]

    order(session, "Line", "Moved")
    assert words(session, "Line") == ["Moved"]


def test_a_vehicle_needs_hard_cover_to_be_concealed(session):
    for name in ("Line", "Van"):
        order(session, name, "In soft cover")

    assert (order(session, "Line", "Concealed"), "hard cover" in order(session, "Van", "Concealed")) == ("", True)


@pytest.mark.parametrize(("face", "status"), [(3, "Exposed"), (4, "Concealed")])
def test_a_deployed_veteran_sniper_is_exposed_on_1_to_3(squad, fight, face, status):
    session = fight([squad("Vladd", 1, "Sniper", "Sniper laser", profile="Veteran FI")])
    for each in ("Deployed", "Concealed"):
        set_status(session, "Vladd", each)
    session.do(NextPhase())
    shoot(session, "Vladd", "Foes", 0)
    roll(session, face, title="Staying concealed")

    assert words(session, "Vladd") == ["Deployed", status, "Fired"]


def test_an_action_takes_the_place_of_a_move(session):
    go_to(session, 1, "A", "Second move")
    assert order(session, "Line", "Deployed") == ""
    assert actors(session) == ["Van"]
    assert "whole move phase" in order(session, "Line", "Moved again")
    assert "whole move phase" in order(session, "Line", "Deployed")


def test_a_vehicle_cannot_both_move_and_load(session):
    go_to(session, 1, "A", "Second move")
    assert order(session, "Line", "Van", "Boards") == ""
    assert "stay still" in order(session, "Van", "Moved again")
    assert "stay still" in order(session, "Line", "No longer aboard Van")


def test_a_stunned_vehicle_takes_nobody_aboard(session):
    mark(session, "Van", "Stunned")
    assert "stunned" in order(session, "Line", "Van", "Boards")


def test_an_aircraft_neither_loads_as_it_lands_nor_moves_until_it_takes_off(squad, fight):
    session = fight([squad("Line", 2), squad("Copter", 1, profile="Transport jetcopter")])
    go_to(session, 2, "A", "First move")
    order(session, "Copter", "Landed")
    assert "stay still" in order(session, "Line", "Copter", "Boards")

    go_to(session, 2, "A", "Second move")
    assert "take off" in order(session, "Copter", "Moved again")


def test_those_who_leave_the_table_neither_fire_nor_return(session):
    order(session, "Line", "Van", "Boards")
    order(session, "Van", "Fled")
    session.do(NextPhase())

    assert (actors(session), order(session, "Line", "Fired")) == (["Foes"], "It has left the battle.")
    assert "cannot come back" in order(session, "Line", "No longer fled")


def test_leaderless_fanatics_advance_unless_just_shot(squad, fight):
    session = fight([squad("Mob", 3, "Fanatic"), squad("Led", 3, "Fanatic", led_by=["Fanatic", "Leadership"])])
    assert due(session) == ["Fanatics advance: Mob"]

    session.do(NextPhase())
    lose(session, "Mob")
    assert phases_owing(session, "Fanatics", 2) == ["Turn 2 · A · First move", "Turn 2 · A · Second move"]


def test_modules_are_spent_for_one_player_turn(squad, fight):
    session = fight([squad("Scout", 1, "Scout", "Laser painter"), squad("Guns", 5, profile="Fire support module")])
    session.do(NextPhase())
    for count in (3, 2):
        apply(session, "Fire support", unit_named(session, "Scout"), unit_named(session, "Scout"), modules=count)
    assert words(session, "Guns") == ["5 × spent"]

    session.do(EndTurn())
    assert (words(session, "Guns"), phases_owing(session, "Fire support", 1)) == ([], [])


def test_support_called_in_a_move_phase_lands_in_the_next_fire_phase(squad, fight):
    session = fight([squad("Scout", 1, "Scout", "Laser painter"), squad("Guns", 2, profile="Fire support module")])
    go_to(session, 1, "A", "Second move")
    apply(session, "Fire support", unit_named(session, "Scout"), unit_named(session, "Scout"))

    assert phases_owing(session, "Fire support", 2) == ["Turn 1 · B · Fire"]


def test_ending_the_last_sides_turn_stops_at_the_end_of_the_turn_only_for_what_is_owed(session):
    session.do(EndTurn())
    session.do(EndTurn())
    assert now(session) == "Turn 2 · A · First move"

    end = session.state.schedule.stage("", "end-of-turn").in_turn(2)
    session.record("timer", TimerStarted(Timer("Dawn", "", "end-of-turn"), end))
    session.do(EndTurn())
    session.do(EndTurn())
    assert session.state.moment == end
