"""Rolls for a purpose, and remembers the faces. Knowing the purpose groups them as the players would roll them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from gm_assistant.dice.goal import Goal, one_score
from gm_assistant.dice.notation import odds_of, parse
from gm_assistant.dice.source import Dice, SeededDice
from gm_assistant.dice.steps import Step, Toss

Purpose = tuple[str, ...]
"""Such as ("Bolt gun", "to hit")."""


class Call(NamedTuple):
    """What a procedure asks for. Tosses for equal calls make one step."""

    purpose: Purpose
    dice: str
    goal: Goal | None = None
    against: str = ""
    """The opponent's dice, whose total is taken away."""

    @property
    def expression(self) -> str:
        return f"{self.dice}-({self.against})" if self.against else self.dice

    @property
    def subject(self) -> str:
        return ", ".join(filter(None, self.purpose[:-1]))

    def tossed(self, dice: Dice) -> Toss:
        watched = _Watched(dice)
        total, faces = parse(self.expression).roll(watched)
        if self.goal is None:
            return Toss(tuple(watched.sides), faces, total)
        band = self.goal.band_of(total)
        return Toss(tuple(watched.sides), faces, total, band is not None, band.note if band else "")

    def total_of(self, toss: Toss) -> int:
        """Where the GM said only how it went, the lowest total that goes the same way."""
        if toss.total is not None:
            return toss.total
        assert self.goal, "without a goal there is nothing to say but the total"
        if toss.success:
            return min(next(band for band in self.goal.bands if band.note == toss.note).totals)
        return min(total for total in odds_of(self.expression).weights if self.goal.band_of(total) is None)

    def step(self, tosses: Sequence[Toss]) -> Step:
        score, noun = (self.goal.score, self.goal.noun) if self.goal else ("", "")
        dice = f"{self.dice} v {self.against}" if self.against else self.dice
        opposing = len(parse(self.against).roll(SeededDice(0)).faces) if self.against else 0
        return Step(dice, tuple(tosses), self.subject, "".join(self.purpose[-1:]), score, noun, opposing)


class _Watched:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        self.sides.append(sides)
        return self._dice.roll(sides)


class Cup:
    """Rolls dice, and records them by step."""

    def __init__(self, source: Callable[[Call], Toss], purpose: Purpose = ()) -> None:
        self._source, self._purpose = source, purpose
        self._rolled: dict[Call, list[Toss]] = {}

    @classmethod
    def of(cls, dice: Dice) -> "Cup":
        return cls(partial(Call.tossed, dice=dice))

    def about(self, purpose: str) -> "Cup":
        cup = Cup(self._source, (*self._purpose, purpose))
        cup._rolled = self._rolled
        return cup

    def about_one(self, name: str, place: int, count: int) -> "Cup":
        """For one of several like templates, counted from 1. Each has its own victims, so its dice are kept apart."""
        return self.about(f"{name} {place}" if count > 1 else name)

    def total(self, dice: str, goal: Goal | None = None) -> int:
        """Rolls any expression, such as "2D6+1". A plain number is no roll."""
        if "d" not in dice.lower():
            return min(odds_of(dice).weights)
        return self._answer(Call(self._purpose, dice, goal))

    def roll(self, sides: int) -> int:
        return self.total(f"D{sides}")

    def beats(self, dice: str, against: str, margin: int = 1, noun: str = "") -> bool:
        """Whether one player's dice come to so much more than the other's."""
        return self._answer(Call(self._purpose, dice, _winning(dice, against, margin, noun), against)) >= margin

    @property
    def steps(self) -> tuple[Step, ...]:
        return steps_of(self._rolled)

    def _answer(self, call: Call) -> int:
        toss = self._source(call)
        self._rolled.setdefault(call, []).append(toss)
        return call.total_of(toss)


class QuietCup(Cup):
    """It throws the same dice as any other, but records nothing, which is several times as quick."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self._rolled = dice, {}

    def about(self, purpose: str) -> Cup:
        return self

    def total(self, dice: str, goal: Goal | None = None) -> int:
        return self._dice.roll(6) if dice == "D6" else parse(dice).roll(self._dice).total

    def beats(self, dice: str, against: str, margin: int = 1, noun: str = "") -> bool:
        return self.total(dice) - self.total(against) >= margin


def steps_of(rolled: Mapping[Call, Sequence[Toss]]) -> tuple[Step, ...]:
    """Those of one subject come together."""
    subjects = list(dict.fromkeys(call.subject for call in rolled))
    return tuple(call.step(rolled[call]) for call in sorted(rolled, key=lambda call: subjects.index(call.subject)))


@lru_cache(maxsize=256)
def _winning(dice: str, against: str, margin: int, noun: str) -> Goal:
    usual = {0: "level or higher", 1: "higher"}
    score = usual.get(margin, f"{margin} or more ahead" if margin > 0 else f"at most {-margin} behind")
    return one_score(score, (total for total in odds_of(f"{dice}-({against})").weights if total >= margin), noun)
