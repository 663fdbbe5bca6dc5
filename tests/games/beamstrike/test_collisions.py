from fractions import Fraction

import pytest

from tests.support import calculate, chances, every_roll, facts, fielded, model, rolled, scores


def collide(game, *outfit, count=1, **settings):
    return calculate(game, "Collision", fielded(model(game, *outfit, count=count)), **settings)


def marks(calculation, *faces):
    return [getattr(event, "mark", "") for event in rolled(calculation.resolver, *faces).result.events]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (0, {"No effect": 1}),
        (1, {"No effect": Fraction(5, 6), "Glancing hit": Fraction(1, 6)}),
        (2, {"No effect": Fraction(1, 2), "Glancing hit": Fraction(1, 2)}),
        (3, {"No effect": Fraction(1, 2), "Destroyed": Fraction(1, 60)}),
        (4, {"Glancing hit": Fraction(2, 3), "Destroyed": Fraction(1, 30)}),
        (5, {"No effect": Fraction(1, 3), "Destroyed": Fraction(1, 30)}),
        (6, {"Stunned": Fraction(1, 5), "Destroyed": Fraction(1, 10)}),
    ],
)
def test_a_ram_on_a_hull_of_class_3(game, other, expected):
    assert expected.items() <= facts(collide(game, "Light tank", hull=other).resolver.odds()).items()


def test_a_much_smaller_vehicle_is_both_hit_and_stunned(game):
    assert {"Immobilised", "Stunned"} <= {*marks(collide(game, "Light tank", hull=6), 3)}


def test_troops_leap_clear_of_a_ram_or_are_hit(game):
    ram = collide(game, "Regular LA", count=2, models=2, hull=3)
    found, _ = every_roll(lambda cup: len(ram.resolver.roll(cup).counts[ram.tallies[0].key]))

    assert chances(ram) == found
    assert found[2] == (Fraction(4, 6) * Fraction(2, 3)) ** 2
    assert [len(each) for each in rolled(ram.resolver, 5, 4, 1).counts.values()] == [0, 0, 1]


def test_powered_armour_counts_as_hull_class_1(game):
    assert [len(each) for each in rolled(collide(game, "Regular PA", hull=2).resolver, 1, 1).counts.values()] == [
        0,
        1,
        0,
    ]


def test_a_stomp_is_a_standard_hit_on_those_who_fail_a_troop_roll(game):
    stomp = collide(game, "Veteran LA", kind="Stomped")
    hit = calculate(game, "Automatic hit", fielded(model(game, "Veteran LA")), source="Standard")

    assert chances(stomp)[1] == chances(hit)[1] / 2
    assert collide(game, "Veteran LA", kind="Stomped", cover=1).resolver is None


def test_a_mecha_overturns_a_smaller_vehicle_with_a_troop_roll(game):
    attempt = collide(game, "Light tank", "Tracked", kind="Overturned")

    assert (scores(attempt), marks(attempt, 4), marks(attempt, 3)) == (["4+"], ["Immobilised"], [])


@pytest.mark.parametrize("outfit", ["Medium tank, Tracked", "Light tank, Grav", "Light mecha, Limbed", "Regular AD"])
def test_some_cannot_be_overturned(game, outfit):
    assert collide(game, *outfit.split(", "), kind="Overturned").resolver is None
