"""A parsed dice expression, which can be rolled or give its exact odds."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError

MOST_ODDS_STEPS = 2_000_000
MOST_EXPLOSIONS = 9
"""For each die. The roll stops where the odds do, so they are exact."""


def _divide_rounding_up(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise UserError("That expression can divide by zero.")
    return -(-dividend // divisor)


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide_rounding_up,
}


class Roll(NamedTuple):
    """A total, and the faces that gave it."""

    total: int
    faces: tuple[int, ...]

    def described(self, expression: str) -> str:
        shown = "" if self.faces in ((), (self.total,)) else f" ({' '.join(map(str, self.faces))})"
        return f"{expression.strip().upper().replace('X', '×')} = {self.total}{shown}"


def _refuse_beyond_limit(steps: int) -> None:
    if steps > MOST_ODDS_STEPS:
        raise UserError("That expression has too many outcomes for exact odds. Use fewer or smaller dice.")


class Constant(Struct, frozen=True):
    """A plain number in a dice expression."""

    value: int

    def roll(self, dice: Dice) -> Roll:
        return Roll(self.value, ())

    def odds(self) -> Distribution:
        return Distribution({self.value: 1})


class Pool(Struct, frozen=True):
    """Like dice added together, such as 3D6, or the highest or lowest of them."""

    count: int
    sides: int
    explodes: bool = False
    """Whether a die that shows its top face is rolled again and added to."""
    kept: int = 0
    """How many of them count, or 0 for all."""
    keeps_highest: bool = True

    def roll(self, dice: Dice) -> Roll:
        throws = [self._throw(dice) for _ in range(self.count)]
        totals = sorted(map(sum, throws), reverse=self.keeps_highest)
        return Roll(sum(totals[: self.kept or None]), tuple(face for faces in throws for face in faces))

    def odds(self) -> Distribution:
        if not (self.explodes or self.kept):
            _refuse_beyond_limit(self.count**2 * self.sides)
            return Distribution.of_dice(self.count, self.sides)
        die, kept = self._die(), self.kept or self.count
        _refuse_beyond_limit(len(die.weights) * max(die.weights) * kept**2 * (self.count if self.kept else 1))
        if self.kept:
            return die.best_of(self.count, self.kept, self.keeps_highest)
        return reduce(lambda total, one: total.combine(one, operator.add), [die] * self.count)

    def _throw(self, dice: Dice) -> list[int]:
        faces = [dice.roll(self.sides)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(dice.roll(self.sides))
        return faces

    def _die(self) -> Distribution:
        """Each total is so many top faces, and then one that ends the throw."""
        deepest, weights = MOST_EXPLOSIONS if self.explodes else 0, {}
        for tops in range(deepest + 1):
            for face in range(1, self.sides + 1 if tops == deepest else self.sides):
                weights[tops * self.sides + face] = self.sides ** (deepest - tops)
        return Distribution(weights)


class Operation(Struct, frozen=True):
    """Two expressions joined by an arithmetic sign."""

    sign: str
    left: "Expression"
    right: "Expression"

    def roll(self, dice: Dice) -> Roll:
        left, right = self.left.roll(dice), self.right.roll(dice)
        return Roll(OPERATIONS[self.sign](left.total, right.total), left.faces + right.faces)

    def odds(self) -> Distribution:
        left, right = self.left.odds(), self.right.odds()
        _refuse_beyond_limit(len(left.weights) * len(right.weights))
        return left.combine(right, OPERATIONS[self.sign])


Expression: TypeAlias = Constant | Pool | Operation
