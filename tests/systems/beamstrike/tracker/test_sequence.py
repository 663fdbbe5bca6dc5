import pytest

from gm_assistant.systems.beamstrike import turn
from tests.battles import actors, due, go_to, lose, mark, now, order, owed, phases_owing, reply, roll, set_status, words
from tests.support import apply, unit_named


@pytest.fixture
def table(squad, fight):
    ours = [squad("Line", 2, "Laser rifle"), squad("Van", 1, profile="Police APC")]
    return fight(ours, [squad("Foes", 2, "Laser rifle")])


def shoot(table, firer, target, *counts):
    apply(table, "Shooting", unit_named(table, firer), unit_named(table, target), *counts)


def test_each_of_three_players_has_five_phases(squad, fight):
    table, seen = fight([squad("One")], [squad("Two")], [squad("Three")]), []
    while table.state.moment.turn == 1:
        seen += [(table.state.moment.side, table.state.moment.phase)] * bool(table.state.moment.side)
        table.next_phase()

    phases = "First move", "Fire", "Morale", "Second move", "Close combat"
    assert seen == [(side, phase) for side in "ABC" for phase in phases]
    assert now(table) == "Turn 2 · A · First move"


def test_the_phasing_player_moves_twice_and_everyone_fires(table):
    order(table, "Line", "Moved")
    assert actors(table) == ["Van"]

    go_to(table, 1, "A", "Second move")
    assert actors(table) == ["Line", "Van"]

    go_to(table, 1, "B", "Fire")
    assert (actors(table)[:2], words(table, "Line")) == (["Foes", "Line"], [])


def test_the_killed_shoot_back_until_the_phase_ends(table):
    go_to(table, 1, "A", "Fire")
    shoot(table, "Line", "Foes", 2)
    assert ("Foes (dying)" in actors(table), words(table, "Foes")) == (True, ["Wiped out", "2 may still fire"])

    table.next_phase()
    assert words(table, "Foes") == ["Wiped out"]


def test_the_victims_of_a_first_shot_cannot_reply(table):
    set_status(table, "Foes", turn.CONCEALED)
    go_to(table, 1, "A", "Fire")
    assert (due(table), actors(table)[:2]) == (["First shots"], ["Foes", "Line"])

    shoot(table, "Foes", "Line", 1, 1)
    assert (due(table), {"Line", "Foes"} & set(actors(table))) == ([], set())
    assert turn.CONCEALED not in words(table, "Foes")


def test_first_shots_go_by_the_phasing_player_and_then_by_training(squad, fight):
    foes = [squad("Green", 1, "Laser rifle"), squad("Crack", 1, "Laser rifle", profile="Elite LA"), squad("Unarmed")]
    table = fight([squad("Line", 1, "Laser rifle")], foes)
    for name in ("Line", "Green", "Crack", "Unarmed"):
        set_status(table, name, turn.CONCEALED)
    table.next_phase()

    assert owed(table).reason.endswith("Line, Crack and Green.")


def test_a_unit_that_holds_its_fire_for_a_fire_phase_is_concealed_again(table):
    set_status(table, "Line", turn.CONCEALED)
    for side in "AB":
        go_to(table, 1, side, "Fire")
        order(table, "Line", "Fired")

    assert phases_owing(table, "Concealed again", 2) == ["Turn 2 · A · Morale"]
    reply(table, "Concealed")
    assert (words(table, "Line"), due(table)) == ([turn.CONCEALED], [])


def test_moving_ends_concealment_deployment_and_cover(table):
    for status in (turn.CONCEALED, turn.DEPLOYED, "In soft cover", "In hard cover"):
        set_status(table, "Line", status)
    assert words(table, "Line") == [turn.CONCEALED, turn.DEPLOYED, "In hard cover"]

    order(table, "Line", "Moved")
    assert words(table, "Line") == ["Moved"]


def test_a_vehicle_needs_hard_cover_to_be_concealed(table):
    for name in ("Line", "Van"):
        order(table, name, "In soft cover")

    assert (order(table, "Line", turn.CONCEALED), "hard cover" in order(table, "Van", turn.CONCEALED)) == ("", True)


@pytest.mark.parametrize(("face", "status"), [(3, turn.EXPOSED), (4, turn.CONCEALED)])
def test_a_deployed_veteran_sniper_is_exposed_on_1_to_3(squad, fight, face, status):
    table = fight([squad("Vladd", 1, "Sniper", "Sniper laser", profile="Veteran FI")])
    for each in (turn.DEPLOYED, turn.CONCEALED):
        set_status(table, "Vladd", each)
    table.next_phase()
    shoot(table, "Vladd", "Foes", 0)
    roll(table, face, title="Staying concealed")

    assert words(table, "Vladd") == [turn.DEPLOYED, status, "Fired"]


def test_an_action_takes_the_place_of_a_move(table):
    go_to(table, 1, "A", "Second move")
    assert order(table, "Line", turn.DEPLOYED) == ""
    assert actors(table) == ["Van"]
    assert "whole move phase" in order(table, "Line", "Moved again")
    assert "whole move phase" in order(table, "Line", turn.DEPLOYED)


def test_a_vehicle_cannot_both_move_and_load(table):
    go_to(table, 1, "A", "Second move")
    assert order(table, "Line", "Van", "Boards") == ""
    assert "stay still" in order(table, "Van", "Moved again")
    assert "stay still" in order(table, "Line", "No longer aboard Van")


def test_a_stunned_vehicle_takes_nobody_aboard(table):
    mark(table, "Van", turn.STUNNED)
    assert "stunned" in order(table, "Line", "Van", "Boards")


def test_an_aircraft_neither_loads_as_it_lands_nor_moves_until_it_takes_off(squad, fight):
    table = fight([squad("Line", 2), squad("Copter", 1, profile="Transport jetcopter")])
    go_to(table, 2, "A", "First move")
    order(table, "Copter", turn.LANDED)
    assert "stay still" in order(table, "Line", "Copter", "Boards")

    go_to(table, 2, "A", "Second move")
    assert "take off" in order(table, "Copter", "Moved again")


def test_those_who_leave_the_table_neither_fire_nor_return(table):
    order(table, "Line", "Van", "Boards")
    order(table, "Van", "Fled")
    table.next_phase()

    assert (actors(table), order(table, "Line", "Fired")) == (["Foes"], "It has left the battle.")
    assert "cannot come back" in order(table, "Line", "No longer fled")


def test_leaderless_fanatics_advance_unless_just_shot(squad, fight):
    table = fight([squad("Mob", 3, "Fanatic"), squad("Led", 3, "Fanatic", led_by=["Fanatic", "Leadership"])])
    assert due(table) == ["Fanatics advance: Mob"]

    table.next_phase()
    lose(table, "Mob")
    assert phases_owing(table, "Fanatics", 2) == ["Turn 2 · A · First move", "Turn 2 · A · Second move"]


def test_modules_are_spent_for_one_player_turn(squad, fight):
    table = fight([squad("Scout", 1, "Scout", "Laser painter"), squad("Guns", 5, profile="Fire support module")])
    table.next_phase()
    for count in (3, 2):
        apply(table, "Fire support", unit_named(table, "Scout"), unit_named(table, "Scout"), modules=count)
    assert words(table, "Guns") == ["5 × spent"]

    table.end_player_turn()
    assert (words(table, "Guns"), phases_owing(table, "Fire support", 1)) == ([], [])


def test_support_called_in_a_move_phase_lands_in_the_next_fire_phase(squad, fight):
    table = fight([squad("Scout", 1, "Scout", "Laser painter"), squad("Guns", 2, profile="Fire support module")])
    go_to(table, 1, "A", "Second move")
    apply(table, "Fire support", unit_named(table, "Scout"), unit_named(table, "Scout"))

    assert phases_owing(table, "Fire support", 2) == ["Turn 1 · B · Fire"]
