"""Odds in the form that they are shown: charts and single chances, exact unless they say otherwise."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import sqrt

from msgspec import Struct

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import SeededDice

TRIALS = 2500


class OutOfReachError(Exception):
    """The exact answer would take too long."""


class Histogram(Struct, frozen=True):
    """A distribution to chart."""

    subject: str
    """Completed by the mean, as in "Squad 2 loses"."""
    distribution: Distribution
    unit: str = ""


class Fact(Struct, frozen=True):
    """A single chance to show."""

    label: str
    chance: Fraction


class Odds(Struct, frozen=True):
    """The charts and chances of one calculation."""

    charts: tuple[Histogram, ...] = ()
    facts: tuple[Fact, ...] = ()
    is_estimate: bool = False

    def __add__(self, other: "Odds") -> "Odds":
        return Odds(self.charts + other.charts, self.facts + other.facts, self.is_estimate or other.is_estimate)


# Two standard errors at the worst case, an even chance.
ESTIMATE_NOTE = (
    f"Estimated from {TRIALS:,} trials: each chance is within {100 / sqrt(TRIALS):.0f} points, 19 times in 20."
)


def exact_or_estimated(exact: Callable[[], Distribution], trial: Callable[[Cup], int]) -> tuple[Distribution, bool]:
    """Also says whether it is an estimate. The seed is fixed, so that an estimate does not flicker."""
    try:
        return exact(), False
    except OutOfReachError:
        dice, results = SeededDice(0), Counter[int]()
        for _ in range(TRIALS):
            checkpoint()
            results[trial(Cup.of(dice))] += 1
        return Distribution(results), True
