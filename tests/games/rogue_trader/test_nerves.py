from fractions import Fraction

import pytest

from tests.battles import set_status
from tests.support import apply, calculate, chances, facts, fielded, model, scores, unit_named

TESTS = "Morale and psychology"


@pytest.mark.parametrize(
    ("test", "status"),
    [
        ("Confusion", "Confused"),
        ("Frenzy", "Frenzied"),
        ("Fear", "Afraid"),
        ("Hatred", "Hating"),
        ("Breaking off", "Routing"),
    ],
)
def test_failing_sets_the_status(session, test, status):
    orks = unit_named(session, "Ork squad 2")

    apply(session, TESTS, orks, orks, faces=(4, 4), test=test)

    assert list(unit_named(session, "Ork squad 2").statuses) == [status]


def test_passing_ends_confusion(session):
    set_status(session, "Thrugg", "Confused")

    apply(session, TESTS, *[unit_named(session, "Thrugg")] * 2, faces=(4, 4), test="Confusion")

    assert unit_named(session, "Thrugg").statuses == {}


def test_cool_is_the_leaders_or_else_the_lowest(game):
    troops = model(game, "Marine", count=3), model(game, "Gretchin", Cl=4)
    led = fielded(*troops, model(game, "Human", leader=True))

    assert [scores(calculate(game, TESTS, unit, test="Fear")) for unit in (led, fielded(*troops))] == [
        ["7 or less"],
        ["4 or less"],
    ]


def test_a_part_that_is_cut_off_rallies_at_minus_one(game):
    calculation = calculate(game, TESTS, fielded(model(game, "Marine", count=2)), test="Rally", cut_off=1)

    assert facts(calculation.resolver.odds())["Rally test passed"] == Fraction(21, 36)


def test_each_model_that_was_hit_saves_against_shock(game):
    assert chances(calculate(game, "Shock", fielded(model(game, "Human", count=5)), hit=2))[2] == Fraction(5, 12) ** 2
