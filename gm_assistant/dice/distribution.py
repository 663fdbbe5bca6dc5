"""Exact distributions over whole numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm
from typing import Self


class Distribution:
    """Outcomes with integer weights."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())

    @classmethod
    def of_dice(cls, count: int, sides: int) -> Self:
        weights = [1]
        for _ in range(count):
            # Each new weight sums a window of the old ones, which two running totals give.
            running = list(accumulate(weights + [0] * (sides - 1)))
            weights = [upto - before for upto, before in zip(running, [0] * sides + running, strict=False)]
        return cls(dict(enumerate(weights, count)))

    @classmethod
    def of_chances(cls, chances: Iterable[tuple[int, Fraction]]) -> Self:
        summed: defaultdict[int, Fraction] = defaultdict(Fraction)
        for outcome, chance in chances:
            summed[outcome] += chance
        scale = lcm(*(chance.denominator for chance in summed.values()))
        return cls({outcome: int(chance * scale) for outcome, chance in summed.items()})

    @classmethod
    def of_tries(cls, chances: Iterable[Fraction]) -> Self:
        """How many succeed, of tries that do not depend on one another."""
        weights = [1]
        for ways, total in (chance.as_integer_ratio() for chance in chances):
            weights = [
                same * (total - ways) + fewer * ways for same, fewer in zip([*weights, 0], [0, *weights], strict=True)
            ]
        return cls(dict(enumerate(weights)))

    @classmethod
    def mixed(cls, cases: Iterable[tuple[int, "Distribution"]]) -> Self:
        """One of several distributions, each with a weight."""
        weighted = [(ways, each) for ways, each in cases if ways]
        scale = lcm(*(each.total for _, each in weighted))
        weights: defaultdict[int, int] = defaultdict(int)
        for ways, each in weighted:
            for outcome, weight in each.weights.items():
                weights[outcome] += weight * ways * (scale // each.total)
        return cls(weights)

    def map(self, function: Callable[[int], int]) -> "Distribution":
        weights: defaultdict[int, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[function(outcome)] += weight
        return Distribution(weights)

    def combine(self, other: "Distribution", operation: Callable[[int, int], int]) -> "Distribution":
        weights: defaultdict[int, int] = defaultdict(int)
        for left, left_weight in self.weights.items():
            for right, right_weight in other.weights.items():
                weights[operation(left, right)] += left_weight * right_weight
        return Distribution(weights)

    def best_of(self, count: int, kept: int, is_highest_best: bool) -> "Distribution":
        """The sum of the best few of `count` tries. The outcomes are dealt out among the tries, the best first."""
        weights: defaultdict[int, int] = defaultdict(int)
        ways, worse = {(0, 0): 1}, self.total
        for outcome, weight in sorted(self.weights.items(), reverse=is_highest_best):
            worse -= weight
            unfilled: defaultdict[tuple[int, int], int] = defaultdict(int)
            for (dealt, total), so_far in ways.items():
                left = count - dealt
                for more in range(left + 1):
                    these = so_far * comb(left, more) * weight**more
                    if dealt + more < kept:
                        unfilled[dealt + more, total + more * outcome] += these
                    else:
                        weights[total + (kept - dealt) * outcome] += these * worse ** (left - more)
            ways = unfilled
        return Distribution(weights)

    def chances(self) -> dict[int, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights.items()}

    def at_least(self, lowest: int) -> Fraction:
        return Fraction(sum(weight for outcome, weight in self.weights.items() if outcome >= lowest), self.total)

    def mean(self) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self.weights.items()), self.total)
