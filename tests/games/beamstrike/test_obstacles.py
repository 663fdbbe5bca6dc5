"""Wire, mines, booby traps and collapses, and hits on those who ride."""

from fractions import Fraction

import pytest

from tests.games.beamstrike.firing_range import by_brute_force, kills, squad
from tests.support import calculate, chances, facts, fielded, model


def cross(game, obstacle, *who, **settings):
    return calculate(game, "Obstacle", squad(game, *who), obstacle=obstacle, **settings)


def test_wire_stops_light_troops_and_kills_one_powered_suit_in_six(game):
    assert cross(game, "wire", "Regular LA").notes == ("Regular LA cannot cross.",)
    assert kills(cross(game, "wire", "Regular PA")) == Fraction(1, 6)


def test_wire_catches_wheels_and_not_tracks(game):
    assert facts(cross(game, "wire", "APC", "Wheeled").resolver.odds())["Stuck for the rest of the game"] == Fraction(
        1, 6
    )
    assert facts(cross(game, "wire", "Motorbike", "Trike").resolver.odds())["Entangled and killed"] == Fraction(1, 6)
    assert cross(game, "wire", "APC", "Tracked").resolver is None


@pytest.mark.parametrize(
    ("who", "sixths", "kill"), [("Regular LA", 1, Fraction(4, 6)), ("Regular PA", 2, Fraction(2, 6))]
)
def test_a_mine_is_a_high_hit_on_whoever_sets_it_off(game, who, sixths, kill):
    assert kills(cross(game, "Minefield", who)) == Fraction(sixths, 6) * kill


@pytest.mark.parametrize(("drive", "sixths"), [("Hover", 3), ("Legged", 3), ("Wheeled", 4), ("Tracked", 4)])
def test_a_mine_is_a_power_hit_on_a_vehicle(game, drive, sixths):
    odds = facts(cross(game, "Minefield", "APC", drive).resolver.odds())
    assert odds["Destroyed"] == Fraction(sixths, 6) * Fraction(1, 10)


def test_grav_passes_over_mines(game):
    assert cross(game, "Minefield", "APC", "Grav").resolver is None


def test_a_minefields_odds_are_those_of_the_dice(game):
    mixed = calculate(game, "Obstacle", fielded(model(game, "Regular LA"), model(game, "Regular PA")), obstacle="Mine")
    assert chances(mixed) == by_brute_force(mixed)


@pytest.mark.parametrize(
    ("trap", "skills", "settings", "thirty_sixths"),
    [("Small", [], {}, 8), ("Large", [], {}, 6), ("Small", ["Scout"], {}, 4), ("Large", ["Sapper"], {"disarm": 1}, 3)],
)
def test_a_booby_trap_always_hits_whoever_sets_it_off(game, trap, skills, settings, thirty_sixths):
    assert kills(cross(game, trap, "Regular LA", *skills, **settings)) == Fraction(thirty_sixths, 36)


def test_a_collapse_is_a_standard_hit_and_spreads_one_time_in_three(game):
    fall = calculate(game, "Collapse", squad(game, "Regular LA"), rooms=2)

    assert kills(fall) == Fraction(1, 2)
    assert chances(fall.asides[0]) == {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}


def test_a_moving_bike_crashes_one_time_in_three_when_its_driver_dies(game):
    trike = fielded(model(game, "Trike"), model(game, "Regular LA", count=2, post="Crew"))
    moving, still = (facts(calculate(game, "Rider hit", trike, moving=on).resolver.odds()) for on in (1, 0))

    assert still["Driver: killed"] == still["Gunner: killed"] == Fraction(1, 4)
    assert moving["Driver: killed"] == Fraction(1, 6)
    assert moving["Driver: killed, crash"] == moving["Driver: killed, crash, rider killed"] == Fraction(1, 24)
