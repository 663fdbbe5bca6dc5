import pytest

from gm_assistant.battle.events import ModelStatusSet
from gm_assistant.engine.actions import NextPhase
from gm_assistant.games.beamstrike.statuses import KO1
from tests.battles import actors, due, go_to, lose, mark, order, owed, phases_owing, reply, roll, words
from tests.support import unit_named


@pytest.fixture
def late(squad):
    return squad("Late", 4, post="Reinforcement")


@pytest.fixture
def staff(squad):
    return squad("Staff", 3, led_by=["Leadership"])


def gauge(session):
    return session.game.tracker.meter("A", session.state).words


def test_it_may_be_called_in_each_friendly_move_phase(fight, staff, late):
    session = fight([staff, late])
    assert phases_owing(session, "Reinforcement", 1) == ["Turn 1 · A · First move", "Turn 1 · A · Second move"]


def test_a_leader_calls_it_on_4_and_its_arrival_steadies_a_shaken_army(fight, staff, late):
    session = fight([staff, late])
    lose(session, "Staff", 2)
    roll(session, 3, title="Reinforcement")
    assert gauge(session) == "Morale 2 of 4 · shaken"

    go_to(session, 1, "A", "Second move")
    roll(session, 4)
    assert (gauge(session), actors(session)) == ("Morale 6, up from 4 · shaken at 2", ["Staff"])
    assert phases_owing(session, "", 1) == []


def test_troopers_call_on_6_and_robots_and_things_not_at_all(squad, fight, late):
    assert owed(fight([squad("Line"), late])).score == "6 on D6"
    assert due(fight([squad("Robot", profile="Security robot"), squad("VIP", 1, profile="VIP"), late])) == []


def test_a_pod_needs_no_roll_and_no_caller(squad, fight, late):
    session = fight([squad("Pod", 1, profile="Q-travel pod"), late])
    reply(session, "Comes by pod")
    assert words(session, "Late") == ["Moved"]


def test_troops_come_with_their_transport(squad, fight, staff, late):
    session = fight([staff, late, squad("Van", 1, profile="Police APC", post="Reinforcement")])
    order(session, "Late", "Van", "Boards")
    assert due(session) == ["Reinforcement: Van"]

    roll(session, 4)
    assert words(session, "Late") == ["Aboard Van"]


@pytest.mark.parametrize("rallies", [True, False])
def test_after_a_break_it_has_one_turn_to_join_a_rally(fight, staff, late, rallies):
    session = fight([staff, late])
    go_to(session, 1, "A", "Close combat")
    order(session, "Staff", "Its army is broken")
    reply(session, "3" if rallies else "Waived")

    moves = ["Turn 2 · A · First move", "Turn 2 · A · Second move"]
    assert phases_owing(session, "Reinforcement", 3) == moves * rallies


def test_a_leader_who_joins_a_rally_makes_none(squad, fight, staff):
    session = fight([staff, squad("Late", 1, "Leadership", post="Reinforcement")])
    order(session, "Staff", "Its army is broken")
    roll(session, 3, title="Rally")
    go_to(session, 2, "A", "First move")
    roll(session, 4)

    assert ("Rallied" in words(session, "Late"), due(session)) == (True, [])


@pytest.fixture
def landed(squad, fight, staff, late):
    session = fight([staff, late, squad("Ship", 1, profile="Point drop ship")])
    order(session, "Late", "Ship", "Boards")
    roll(session, 4, title="Reinforcement: Ship")
    return session


def test_a_drop_ship_lands_unloads_and_leaves(landed):
    assert (due(landed), gauge(landed)[:13]) == ([], "Morale 4 of 4")

    go_to(landed, 1, "A", "Second move")
    reply(landed, "Done", "Drop ship unloads")
    assert (due(landed), gauge(landed)[:19], actors(landed)) == ([], "Morale 8, up from 4", ["Staff"])

    go_to(landed, 2, "A", "First move")
    reply(landed, "Done", "Drop ship leaves")
    assert (words(landed, "Ship"), phases_owing(landed, "", 2)) == (["Off table"], [])


def test_those_who_board_it_are_evacuated_and_not_lost(landed):
    go_to(landed, 1, "A", "Second move")
    order(landed, "Staff", "Ship", "Boards")
    reply(landed, "Done", "Drop ship unloads")
    go_to(landed, 2, "A", "First move")
    reply(landed, "Done", "Drop ship leaves")

    assert (words(landed, "Staff"), gauge(landed)[:19]) == (["Evacuated", "Off table"], "Morale 8, up from 4")
    assert phases_owing(landed, "", 2) == []


def test_a_stunned_ship_does_not_unload(landed):
    mark(landed, "Ship", "Stunned")
    go_to(landed, 1, "A", "Second move")
    assert due(landed) == ["Recovery: Ship"]


def test_the_troops_in_a_wrecked_ship_are_hit_and_come_out(landed):
    landed.do(NextPhase())
    ship = unit_named(landed, "Ship")
    landed.record("wreck", ModelStatusSet(ship.id, (ship.standing[0].id,), KO1))
    lose(landed, "Ship")
    go_to(landed, 1, "A", "Second move")
    assert (due(landed), gauge(landed)[:13]) == (["Occupants: Late"], "Morale 4 of 4")

    reply(landed, "Done")
    assert (words(landed, "Late"), gauge(landed)[:19]) == ([], "Morale 8, up from 4")


def test_all_of_a_unit_that_begins_off_the_table_counts_only_on_arrival(squad, fight, staff):
    session = fight([staff, squad("Late", 2, post="Reinforcement", led_by=["Sword"])])
    assert gauge(session)[:13] == "Morale 4 of 4"

    roll(session, 4)
    assert gauge(session)[:19] == "Morale 7, up from 4"


def test_troops_who_get_off_a_drop_ship_settle_its_unloading(landed):
    go_to(landed, 1, "A", "Second move")
    order(landed, "Late", "No longer aboard Ship")

    assert due(landed) == []
    go_to(landed, 2, "A", "First move")
    assert due(landed) == ["Drop ship leaves: Ship"]
