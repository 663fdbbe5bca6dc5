"""A weapon's damage, as dice, after the effects on it."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gm_assistant.dice.notation import odds_of
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.vocabulary import Term

HALVED = "+D6/3-2)/2"
"""Division rounds up, so this keeps an odd half wound on a D6 of 4 or more."""


class Damage(NamedTuple):
    """Dice, and the most that they can do."""

    dice: str
    most: int | None = None

    def __str__(self) -> str:
        dice = f"half of {self.dice[1:].removesuffix(HALVED)}" if self.dice.endswith(HALVED) else self.dice
        return dice if self.most is None else f"{dice}, at most {self.most}"

    def changed(self, amount: Term, effects: Effects) -> "Damage":
        if not effects.touches(amount):
            return self

        def after(total: int) -> Fraction:
            return max(effects.changed(amount, Breakdown((Reason("", total),))).total, Fraction(0))

        dice = "+".join([self.dice, *effects.dice(amount)])
        totals = sorted(odds_of(dice).weights)
        low, high = totals[0], totals[-1]
        if all(2 * after(total) == total for total in totals):
            return Damage(f"({dice}{HALVED}", self.most and ceil(self.most / 2))
        if after(low) == after(high):
            return Damage(str(ceil(after(low))))
        # The steepest step shows the multiplier, wherever a floor or a cap flattens the rest.
        start = max(totals[:-1], key=lambda total: after(total + 1) - after(total))
        times = after(start + 1) - after(start)
        more = ceil(after(start) - start * times)
        most = ceil(after(high)) if after(high) < high * times + more else self.most and ceil(after(self.most))
        dice = dice if times == 1 else f"({dice})×{times}"
        return Damage(f"{dice}{more:+}" if more else dice, most)
