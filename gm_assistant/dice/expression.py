"""A parsed dice expression, which can be rolled or give its exact odds."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError

MOST_ODDS_STEPS = 2_000_000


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
    """Like dice added together, such as 3D6."""

    count: int
    sides: int

    def roll(self, dice: Dice) -> Roll:
        faces = tuple(dice.roll(self.sides) for _ in range(self.count))
        return Roll(sum(faces), faces)

    def odds(self) -> Distribution:
        _refuse_beyond_limit(self.count**2 * self.sides)
        return Distribution.of_dice(self.count, self.sides)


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
