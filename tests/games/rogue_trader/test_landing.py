from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.battles import battle, due, go_to, order, owed, reply, roll, set_status, words
from tests.support import (
    apply,
    calculate,
    chances,
    every_roll,
    facts,
    fielded,
    model,
    scores,
    unit,
    unit_named,
    with_entries,
)

DEFENCES = "Planetary defences"
KILL = (4, 6, 1)  # Hit, wound, damage: a laser allows no save, and does at least 11.


def fire(game, craft, **settings):
    return calculate(game, DEFENCES, fielded(model(game, craft)), **settings)


@pytest.fixture
def assault(app, game):
    """Side A comes down on side B."""

    def start(*units, on=True, ships=()):
        session = battle(app, units, [unit(model(game, "Human"), name="Garrison")], switches={DEFENCES: on})
        for name in ships:
            set_status(session, name, "Off table")
        return session

    return start


def pod(game, name, pods=1):
    return unit(model(game, "Landing pod (medium)", count=pods), model(game, "Marine", post="Passenger"), name=name)


def ship(game, passengers=0):
    aboard = [model(game, "Marine", count=passengers, post="Passenger")] if passengers else []
    return unit(model(game, "Juggernaut (small)"), model(game, "Human", post="Crew"), *aboard, name="Ship")


def hold_fire(session):
    while any(title.startswith("Defence fire") for title in due(session)):
        reply(session, "Not fired at", "Defence fire")


@pytest.mark.parametrize("weapon", ["Defence laser", "Barrage bomb", "Plasma bomb"])
def test_every_weapon_hits_on_a_four(game, weapon):
    assert scores(fire(game, "Flyer (small)", weapon=weapon))[0] == "4+"


def test_any_one_laser_that_wounds_destroys_a_medium_pod(game):
    calculation = fire(game, "Landing pod (medium)", shots=3)

    assert scores(calculation) == ["4+", "2+", "No"]  # S 10 against T 8.
    assert list(facts(calculation.resolver.odds()).values()) == [1 - (1 - Fraction(1, 2) * Fraction(5, 6)) ** 3]


def test_its_odds_equal_every_roll(game):
    calculation = fire(game, "Flyer (small)", weapon="Barrage bomb")

    found, _ = every_roll(lambda cup: sum(Counter(*calculation.resolver.roll(cup).counts.values()).values()))

    assert chances(calculation) == found
    assert found[10] == Fraction(1, 2) * Fraction(1, 3) / 10  # S 5 against T 6 wounds on 5+, for D10.


def test_a_unit_with_no_craft_is_no_target(game):
    assert fire(game, "Land Raider").resolver is None


def test_with_the_rule_off_a_pod_just_rolls_to_land(assault, game):
    session = assault(pod(game, "One"), on=False)

    assert (words(session, "One"), due(session), game.switches()[DEFENCES]) == (
        ["Off table"],
        ["Landing pod: One"],
        False,
    )


def test_both_sites_fire_before_any_pod_lands(assault, game):
    session = assault(pod(game, "One"), pod(game, "Two"), pod(game, "Three"))
    assert due(session) == ["Defence fire: One", "Defence fire: Two", "Defence fire: Three"]
    assert owed(session).reason == "Counter 1. Roll fires 4 of 10 defence lasers."

    roll(session, *KILL)
    assert words(session, "One") == ["Wiped out"]
    assert owed(session).reason == "Counter 2. Roll fires 3 of 6 defence lasers."
    roll(session, 1, 2, 3)
    hold_fire(session)
    assert due(session) == ["Second defence site"]

    roll(session, 6)
    assert owed(session).reason == "Counter 2, second site. Roll fires 5 of 10 defence lasers."
    hold_fire(session)
    assert due(session) == ["Landing pod: Two", "Landing pod: Three"]


def test_the_site_keeps_its_weapon_and_stops_when_all_have_fired(assault, game):
    session = assault(pod(game, "One"), pod(game, "Two"), pod(game, "Three"))
    one, two = unit_named(session, "One"), unit_named(session, "Two")

    apply(session, DEFENCES, one, one, 0, weapon="Plasma", shots=9)
    assert owed(session).reason == "Counter 2. Roll fires 1 of 1 plasma bomb."
    apply(session, DEFENCES, two, two, 0)
    roll(session, 5, title="Second")

    assert due(session) == ["Landing pod: One", "Landing pod: Two", "Landing pod: Three"]


def test_each_pod_of_one_unit_is_a_counter(assault, game):
    session = assault(pod(game, "Pair", pods=2))

    roll(session, *KILL)

    assert [each.reason[:9] for each in session.agenda.due] == ["Counter 2"]
    assert len(unit_named(session, "Pair").standing) == 2


def test_a_unit_that_boarded_is_lost_with_its_ship(assault, game):
    squad = unit(model(game, "Marine", count=2), name="Squad")
    session = assault(unit(model(game, "Flyer (small)"), name="Ship"), squad, ships=["Ship"])
    order(session, "Squad", "Ship", "Boards")

    roll(session, 4, 6, 5)

    assert (words(session, "Squad"), due(session)) == (["Wiped out"], [])


def test_a_juggernaut_is_fired_at_each_turn_until_its_troops_are_down(assault, game):
    session = assault(ship(game, passengers=8), ships=["Ship"])
    hold_fire(session)
    roll(session, 6)
    hold_fire(session)
    reply(session, "6 of Ship")
    assert (unit_named(session, "Ship party").is_on_table, due(session)) == (True, [])

    go_to(session, 2, "A", "Movement")
    for _site in range(2):
        assert due(session) == ["Defence fire: Ship"]
        roll(session, *[1] * 10)
    reply(session, "2 of Ship")

    go_to(session, 3, "A", "Movement")
    assert (due(session), len(unit_named(session, "Ship").standing)) == ([], 2)


def test_a_spare_place_in_the_teleport_goes_to_a_party_that_fits(assault, game):
    sizes = {"First": 5, "Second": 5, "Hero": 1}
    squads = [unit(model(game, "Marine", count=size), name=name) for name, size in sizes.items()]
    session = assault(ship(game), *squads, ships=["Ship", *sizes])
    for name in sizes:
        order(session, name, "Ship", "Boards")
    hold_fire(session)
    roll(session, 1)

    reply(session, "5 of First")
    assert [each.name for each in owed(session).replies] == ["1 of Hero", "Nobody"]
    reply(session, "1 of Hero")

    assert (words(session, "First"), words(session, "Hero"), due(session)) == ([], [], [])


def test_catching_up_lets_the_fire_go(assault, game):
    session = assault(pod(game, "One"))

    session.catch_up(session.state.moment.in_turn(3), {})

    assert due(session) == ["Landing pod: One"]


def test_the_figures_can_be_house_ruled(game):
    rule = game.rules["rule:Planetary landings"]
    assert rule.figures == {"site_weapons": 10, "hits_on": 4, "second_site_on": 6, "teleport_load": 6}
    ruled = with_entries(game, replace(rule, figures=rule.figures | {"hits_on": 6, "site_weapons": 2}))

    calculation = fire(ruled, "Landing pod (small)", shots=10)

    assert chances(calculation)[0] == (1 - Fraction(1, 6) * Fraction(5, 6)) ** 2
