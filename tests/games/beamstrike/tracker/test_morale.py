from fractions import Fraction

import pytest

from gm_assistant.engine.actions import NextPhase
from tests.battles import due, go_to, lose, mark, order, owed, phases_owing, reply, roll, words
from tests.support import calculate, every_roll, unit_named


def gauge(session, side="A"):
    return session.game.tracker.meter(side, session.state).words


def read_as(app, game, ruling, reading):
    app.house_rules.choose_reading("beamstrike", game.rules[f"ruling:{ruling}"], reading)


def test_what_each_element_is_worth(squad, fight):
    worths = {
        "Regular LA": 1,
        "Security robot": 1,
        "Hero PA": 3,
        "Light tank": 3,
        "Key position": 10,
        "Motorbike": 0,
        "Fire support module": 0,
        "Point drop ship": 0,
    }
    for profile, worth in worths.items():
        assert gauge(fight([squad("Lone", 1, profile=profile)])).startswith(f"Morale {worth} of {worth} ")
    assert gauge(fight([squad("Crew", 2, post="Crew")])).startswith("Morale 2 of 2 ")


@pytest.mark.parametrize(
    ("reading", "losses"), [("When its losses reach half", 11), ("When what is left falls to half", 10)]
)
def test_when_an_army_of_21_is_shaken(app, game, squad, fight, reading, losses):
    read_as(app, game, "When an army is shaken", reading)
    session = fight([squad("Line", 21)])
    lose(session, "Line", losses - 1)
    assert gauge(session) == f"Morale {22 - losses} of 21 · shaken at {21 - losses}"

    lose(session, "Line")
    assert gauge(session) == f"Morale {21 - losses} of 21 · shaken"


def test_the_dead_count_when_the_fire_phase_is_over(squad, fight):
    session = fight([squad("Line", 4)])
    session.do(NextPhase())
    lose(session, "Line", 2)
    assert (gauge(session), due(session)) == ("Morale 4 of 4 · shaken at 2", [])

    session.do(NextPhase())
    assert (gauge(session), due(session)) == ("Morale 2 of 4 · shaken", ["A is shaken"])


def test_a_vehicle_counts_until_it_is_knocked_out_and_those_who_flee_are_lost(squad, fight):
    session = fight([squad("Tank", 1, profile="Light tank"), squad("Line", 2), squad("Rest", 9)])
    mark(session, "Tank", "Immobilised")
    order(session, "Line", "Fled")
    assert gauge(session).startswith("Morale 12 of 14")

    lose(session, "Tank")
    assert gauge(session).startswith("Morale 9 of 14")


@pytest.fixture
def shaken(squad, fight):
    session = fight(
        [
            squad("Line", 12),
            squad("Staff", 1, led_by=["Leadership"]),
            squad("Hero", 1, "Leadership", profile="Hero LA"),
            squad("Robot", 1, profile="Security robot"),
        ]
    )
    go_to(session, 1, "B", "Fire")
    lose(session, "Line", 9)
    return session


def test_a_shaken_army_tests_at_the_end_of_each_of_its_own_turns(shaken):
    assert phases_owing(shaken, "Break test", 3) == ["Turn 2 · A · Close combat", "Turn 3 · A · Close combat"]


def test_a_break_test_stays_owed_through_further_losses(shaken):
    go_to(shaken, 2, "B", "First move")
    lose(shaken, "Line")
    assert due(shaken) == ["Break test for A"]


def test_it_breaks_on_7_or_more(shaken):
    go_to(shaken, 2, "A", "Close combat")
    assert every_roll(owed(shaken).rolled)[0][owed(shaken).replies[0]] == Fraction(7, 12)

    roll(shaken, 3, 3)
    assert (gauge(shaken), due(shaken)) == ("Morale 9 of 18 · shaken", [])


def broken(session):
    go_to(session, 2, "A", "Close combat")
    roll(session, 3, 4)


def test_leaders_and_heroes_rally_troops_and_the_rest_retreat(shaken):
    broken(shaken)
    assert (gauge(shaken), due(shaken)) == ("Morale 9 of 18 · broken", ["Rally: Staff chief in Staff", "Rally: Hero"])
    rallied = every_roll(owed(shaken, "Rally: Hero").rolled)[0]
    assert sum(int(each.name) * chance for each, chance in rallied.items()) == Fraction(161, 36)

    roll(shaken, 1)
    roll(shaken, 2, 5)
    assert (gauge(shaken), words(shaken, "Hero")) == ("Morale 9 of 18 · broken, 2 units rallied", ["Rallied"])

    go_to(shaken, 3, "A", "First move")
    assert (due(shaken), owed(shaken).reason.endswith(": Line.")) == (["A must retreat"], True)

    order(shaken, "Line", "Rallied")
    assert (phases_owing(shaken, "", 3), due(shaken)) == ([], [])


@pytest.mark.parametrize(
    ("reading", "fleeing"), [("Robots always ignore morale", "Android"), ("Only with Fanatic", "Robot and Android")]
)
def test_who_ignores_a_broken_army(app, game, squad, fight, reading, fleeing):
    read_as(app, game, "Robots and morale", reading)
    machines = squad("Robot", 1, profile="Security robot"), squad("Android", 1, profile="Medical droid")
    session = fight([*machines, squad("Mob", 2, "Fanatic"), squad("Bridge", 1, profile="Key position")])
    order(session, "Mob", "Its army is broken")
    go_to(session, 2, "A", "First move")

    assert owed(session, "A must retreat").reason.endswith(f": {fleeing}.")


def test_an_army_of_robots_takes_no_break_test(squad, fight):
    session = fight([squad("Robots", 4, profile="Security robot")])
    lose(session, "Robots", 3)
    assert phases_owing(session, "Break test", 1) == []


@pytest.fixture
def bridge(squad, fight):
    return fight([squad("Line", 4), squad("Bridge", 1, profile="Key position")], [squad("Foes", 8)], [squad("Others")])


def test_an_objective_passes_to_its_captor_and_back(bridge):
    for holder, values in (("B", [4, 18, 5]), ("C", [4, 8, 15]), ("A", [14, 8, 5])):
        order(bridge, "Bridge", f"Held by {holder}")
        assert [bridge.game.tracker.meter(side, bridge.state).value for side in "ABC"] == values
        assert gauge(bridge).endswith("shaken") == (holder != "A")


def test_retaking_it_does_not_mend_a_broken_army(bridge):
    order(bridge, "Bridge", "Held by B")
    go_to(bridge, 1, "A", "Close combat")
    reply(bridge, "It breaks")
    order(bridge, "Bridge", "Held by A")

    assert gauge(bridge) == "Morale 14 of 14 · broken"


def test_a_captor_is_shaken_only_from_when_it_loses_its_prize(bridge):
    order(bridge, "Bridge", "Held by B")
    lose(bridge, "Foes", 4)
    go_to(bridge, 2, "A", "Second move")
    order(bridge, "Bridge", "Held by A")

    assert due(bridge) == ["B is shaken"]


def test_a_vehicle_given_a_value_can_be_captured(squad, fight):
    session = fight([squad("Truck", 1, profile="Hover truck", morale=5)])
    order(session, "Truck", "Held by B")
    assert gauge(session, "B").startswith("Morale 13, up from 8")


def objection_to_charging(session, name):
    orders = session.game.tracker.orders(unit_named(session, name), session.state)
    return next(each.warning for each in orders if each.foe)


def test_a_wavering_army_may_not_charge_but_for_its_fanatics_and_the_rallied(squad, fight):
    session = fight([squad("Line", 8), squad("Zealots", 1, "Fanatic")])
    assert objection_to_charging(session, "Line") == ""

    lose(session, "Line", 5)
    shaken = "Its army is shaken, so it may not advance."
    assert [objection_to_charging(session, each) for each in ("Line", "Zealots")] == [shaken, ""]
    assert shaken in calculate(session.game, "Movement", unit_named(session, "Line"), None, session.state).notes

    order(session, "Line", "Its army is broken")
    assert "broken" in objection_to_charging(session, "Line")
    order(session, "Line", "Rallied")
    assert objection_to_charging(session, "Line") == ""


@pytest.mark.parametrize("status", ["Suppressed", "Split up"])
def test_a_squad_that_may_not_advance_may_not_charge(squad, fight, status):
    session = fight([squad("Line")])
    order(session, "Line", status)
    assert status.lower() in objection_to_charging(session, "Line")


def test_a_retreat_is_settled_once_everyone_has_moved(squad, fight):
    session = fight([squad("One"), squad("Two")])
    order(session, "One", "Its army is broken")
    go_to(session, 2, "A", "First move")
    order(session, "One", "Moved")
    assert owed(session, "A must retreat").reason.endswith(": Two.")

    order(session, "Two", "Moves into soft cover")
    assert "A must retreat" not in due(session)
