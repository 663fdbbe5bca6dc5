"""A score to roll, with the reasons for it."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.dice.cup import Cup
from gm_assistant.dice.goal import HIT, SAVE, WOUND, Goal, one_score
from gm_assistant.dice.notation import odds_of
from gm_assistant.rules.reasons import Reason
from gm_assistant.wording import number, signed

TIE = "\N{NO-BREAK SPACE}"
NOUNS = {"hit": HIT, "wound": WOUND, "save": SAVE, "penetrate": "penetration"}
"""What a success is called, by the last word of the roll's name."""
OVERRULED = "overruled"


class Check(Struct, frozen=True):
    """One roll against a score."""

    score: int
    dice: str = "D6"
    low: bool = False
    """Whether the roll must be at or under the score, rather than at or over it."""

    def __str__(self) -> str:
        if self.low:
            return f"{self.score} or less"
        return str(self.score) if self.score == max(odds_of(self.dice).weights) else f"{self.score}+"

    def accepts(self, total: int) -> bool:
        return total <= self.score if self.low else total >= self.score


@lru_cache(maxsize=512)
def ways_to_pass(checks: tuple[Check, ...] | None) -> tuple[int, int]:
    """So many ways in so many, in lowest terms."""
    chance = Fraction(checks is not None)
    for check in checks or ():
        odds = odds_of(check.dice)
        chance *= Fraction(sum(ways for total, ways in odds.weights.items() if check.accepts(total)), odds.total)
    return chance.as_integer_ratio()


@lru_cache(maxsize=512)
def _goal(check: Check, noun: str) -> Goal:
    return one_score(str(check), filter(check.accepts, odds_of(check.dice).weights), noun)


def _on_a_d6(score: int) -> tuple[Check, ...] | None:
    return None if score > 6 else (Check(score),) if score > 1 else ()


class TargetNumber(Struct, frozen=True):
    """The score that a roll needs, with the reasons for it."""

    name: str
    base: Reason
    modifiers: tuple[Reason, ...]
    """A positive modifier always helps whoever rolls."""
    checks: tuple[Check, ...] | None
    """All must pass, in order. With no checks it succeeds unrolled; None cannot succeed."""
    remark: str = ""
    key: str = ""
    """The setting by which the GM can overrule it."""
    dice: str = "D6"
    """What is rolled if the GM overrules one that has no checks."""
    is_aside: bool = False
    """Whether it is rolled apart from the attack, as for deviation, and so is left out of comparisons."""

    @classmethod
    def automatic(cls, name: str, why: str, dice: str = "D6") -> "TargetNumber":
        return cls(name, Reason(why, 0), (), (), dice=dice)

    @classmethod
    def impossible(cls, name: str, why: str, dice: str = "D6") -> "TargetNumber":
        return cls(name, Reason(why, 0), (), None, dice=dice)

    @classmethod
    def at_least(cls, name: str, why: str, score: int, remark: str = "") -> "TargetNumber":
        """On a D6."""
        return cls(name, Reason(why, 0), (), _on_a_d6(score), remark)

    @classmethod
    def modified(cls, name: str, base: Reason, *modifiers: Reason) -> "TargetNumber":
        """On a D6, at or over the base."""
        counted = tuple(reason for reason in modifiers if reason.value)
        return cls(name, base, counted, _on_a_d6(ceil(base.value - sum(reason.value for reason in counted))))

    @classmethod
    def at_most(cls, name: str, base: Reason, *modifiers: Reason) -> "TargetNumber":
        """On 2D6."""
        counted = tuple(reason for reason in modifiers if reason.value)
        return cls(
            name, base, counted, (Check(int(base.value + sum(each.value for each in counted)), "2D6", low=True),)
        )

    @classmethod
    def on_dice(cls, name: str, dice: str, base: Reason, *modifiers: Reason) -> "TargetNumber":
        """At or over the base. It is rolled even where it cannot fail."""
        counted, totals = tuple(reason for reason in modifiers if reason.value), odds_of(dice).weights
        needed = max(ceil(base.value - sum(reason.value for reason in counted)), min(totals))
        return cls(name, base, counted, (Check(needed, dice),) if needed <= max(totals) else None, dice=dice)

    def __str__(self) -> str:
        if self.checks is None:
            return "No"
        return ", ".join(map(str, self.checks)) or "Auto"

    @property
    def die(self) -> str:
        """Such as "on 2D6". Empty where nothing is rolled."""
        return f"on {self.checks[-1].dice.replace('-', '−')}" if self.checks else ""

    @property
    def is_overruled(self) -> bool:
        return self.remark.startswith(OVERRULED)

    @property
    def last_check(self) -> Check:
        """The one that an overruling changes."""
        if self.checks:
            return self.checks[-1]
        return Check(max(odds_of(self.dice).weights) + 1 if self.checks is None else 1, self.dice)

    @property
    def reasons(self) -> list[str]:
        score = number(self.base.value) if self.last_check.low else f"({number(self.base.value)}+)"
        base = f"{self.base.why}{TIE}{score}" if self.base.value else self.base.why
        changes = (f"{reason.why}{TIE}{signed(reason.value)}{reason.origin.mark}" for reason in self.modifiers)
        return [base + self.base.origin.mark, *changes, *filter(None, [self.remark])]

    @property
    def chance(self) -> Fraction:
        return Fraction(*ways_to_pass(self.checks))

    def overruled(self, score: int) -> "TargetNumber":
        check = replace(self.last_check, score=score)
        ways, total = ways_to_pass((check,))
        checks = (check,) if check.low or 0 < ways < total else () if ways else None
        return replace(self, checks=checks, remark=f"{OVERRULED}: was {self}")

    def attempt(self, cup: Cup, noun: str = "") -> bool:
        """`noun` is what a success is called, where the name does not say."""
        name, checks = self.name.lower(), self.checks or ()
        noun = noun or NOUNS.get(name.rpartition(" ")[2], "")
        for place, check in enumerate(checks, 1):
            goal = _goal(check, noun if place == len(checks) else "")
            if not check.accepts(cup.about(name if place == 1 else f"{name}, again").total(check.dice, goal)):
                return False
        return self.checks is not None


class Opposed(TargetNumber, frozen=True):
    """A roll against the defender's. Its check is on the difference, such as "2D6-1D6"."""

    def attempt(self, cup: Cup, noun: str = HIT) -> bool:
        ours, theirs = (dice.removeprefix("1") if dice[1] == "D" else dice for dice in self.last_check.dice.split("-"))
        return cup.about(self.name.lower()).beats(ours, theirs, self.last_check.score, noun)
