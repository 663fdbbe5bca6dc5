"""A score to roll, with the reasons for it."""

from fractions import Fraction
from functools import cache
from math import prod

from msgspec import Struct

from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice
from gm_assistant.rules.reasons import Reason
from gm_assistant.wording import number, signed

TIE = "\N{NO-BREAK SPACE}"


class Check(Struct, frozen=True):
    score: int
    dice: str = "D6"
    low: bool = False
    """Whether the roll must be at or under the score, rather than at or over it."""

    def __str__(self) -> str:
        if self.low:
            return f"{self.score} or less"
        return str(self.score) if self.score == max(parse(self.dice).odds().weights) else f"{self.score}+"

    def accepts(self, total: int) -> bool:
        return total <= self.score if self.low else total >= self.score


@cache
def _chance(check: Check) -> Fraction:
    return Fraction(sum(chance for total, chance in parse(check.dice).odds().chances().items() if check.accepts(total)))


class Attempt(Struct, frozen=True):
    name: str
    faces: tuple[int, ...]
    passed: bool


class TargetNumber(Struct, frozen=True):
    name: str
    base: Reason
    modifiers: tuple[Reason, ...]
    """A positive modifier always helps whoever rolls."""
    checks: tuple[Check, ...] | None
    """All must pass, in order. With no checks it succeeds unrolled; None cannot succeed."""
    remark: str = ""

    def __str__(self) -> str:
        if self.checks is None:
            return "No"
        return ", ".join(map(str, self.checks)) or "Auto"

    @property
    def reasons(self) -> list[str]:
        is_low = any(check.low for check in self.checks or ())
        score = number(self.base.value) if is_low else f"({number(self.base.value)}+)"
        base = f"{self.base.why}{TIE}{score}" if self.base.value else self.base.why
        changes = (f"{reason.why}{TIE}{signed(reason.value)}{reason.origin.mark}" for reason in self.modifiers)
        return [base + self.base.origin.mark, *changes, *filter(None, [self.remark])]

    @property
    def chance(self) -> Fraction:
        return Fraction(0 if self.checks is None else prod(map(_chance, self.checks)))

    def attempt(self, dice: Dice) -> Attempt:
        faces: tuple[int, ...] = ()
        for check in self.checks or ():
            roll = parse(check.dice).roll(dice)
            faces += roll.faces
            if not check.accepts(roll.total):
                return Attempt(self.name, faces, False)
        return Attempt(self.name, faces, self.checks is not None)
