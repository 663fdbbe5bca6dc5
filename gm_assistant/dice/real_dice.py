"""Takes a procedure through the players' own dice, a handful at a time.

A procedure follows each shot to its end, but players roll all their hits, and then all their wounds. So it is run from
the top after each answer, with made-up dice beyond the answers, to learn what is wanted next and how many times.
"""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from gm_assistant.dice.cup import Call, Cup, steps_of
from gm_assistant.dice.goal import SAVE, Band
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.source import TypedDice
from gm_assistant.dice.steps import Step, Toss
from gm_assistant.errors import UserError
from gm_assistant.wording import counted

T = TypeVar("T")
MOST_MADE_UP = 1000
RARE = Fraction(1, 12)


class Question(NamedTuple):
    """The next handful to roll."""

    call: Call
    tosses: int
    bands: tuple[Band, ...] = ()
    """Those that are still to be counted. The first is asked for now. With none, it is a total that is asked for."""
    counted: tuple[Toss, ...] = ()
    """The tosses of this handful that fell in better bands."""
    rare: Band | None = None
    """A better band than those, such as a critical hit. It is counted only if the GM says that it came up."""

    @property
    def left(self) -> int:
        return self.tosses - len(self.counted)


class _FarEnoughError(Exception):
    pass


class RealDice(Generic[T]):
    """`question` is what to ask next. Once there is none, `outcome` gives what the procedure came to."""

    def __init__(self, procedure: Callable[[Cup], T]) -> None:
        self._procedure = procedure
        self._given: list[tuple[Call, Toss]] = []
        self._earlier: list[tuple[int, Question]] = []
        self.question = self._next_question()

    @property
    def steps(self) -> tuple[Step, ...]:
        """All that the players rolled, even dice that found nobody left to harm."""
        return steps_of(self._by_call())

    @property
    def can_go_back(self) -> bool:
        return bool(self._earlier)

    def outcome(self) -> T:
        waiting = {call: iter(tosses) for call, tosses in self._by_call().items()}
        return self._procedure(Cup(lambda call: next(waiting[call])))

    def give_successes(self, count: int) -> None:
        asked = self._asked
        if not 0 <= count <= asked.left:
            raise UserError(f"Give a number from 0 to {asked.left}.")
        tosses = (*asked.counted, *[_told(asked.call, asked.bands[0])] * count)
        if asked.bands[1:] and count < asked.left:
            self._earlier.append((len(self._given), asked))
            self.question = asked._replace(bands=asked.bands[1:], counted=tosses, rare=None)
            return
        rest = [_told(asked.call, _sorts(asked.call)[-1])] * (asked.left - count)
        # The harmful ones go first, so that models fall in their usual order.
        self._take([*rest, *tosses] if _is_save(asked.call) else [*tosses, *rest])

    def count_rare(self) -> None:
        asked = self._asked
        assert asked.rare, "it is offered only where there is one"
        given, self.question = len(self._given), asked._replace(bands=(asked.rare, *asked.bands), rare=None)
        if asked.left == 1:
            self.give_successes(1)
            self._earlier.pop()
        self._earlier.append((given, asked))

    def give_total(self, total: int) -> None:
        """Of one toss."""
        call = self._asked.call
        if total not in odds_of(call.expression).weights:
            raise UserError(f"{call.dice} cannot come to {total}.")
        sides = _sides(call)
        singles = (call.tossed(TypedDice([face])) for face in range(1, sides[0] + 1) if len(sides) == 1)
        fitting = [toss for toss in singles if toss.total == total]
        self._take(fitting if len(fitting) == 1 else [Toss(sides, total=total)])

    def give_faces(self, text: str) -> None:
        """Of the whole handful, or of its first few tosses."""
        asked = self._asked
        sides = _sides(asked.call)
        faces, size = read_faces(text, max(sides)), len(sides)
        if len(faces) % size or len(faces) > asked.tosses * size:
            raise UserError(f"Type {counted(asked.tosses * size, 'face')}, not {len(faces)}.")
        dice = TypedDice(faces)
        self._take([asked.call.tossed(dice) for _ in range(len(faces) // size)])

    def go_back(self) -> None:
        given, self.question = self._earlier.pop()
        del self._given[given:]

    @property
    def _asked(self) -> Question:
        assert self.question, "answers are taken only while something is asked"
        return self.question

    def _take(self, tosses: list[Toss]) -> None:
        self._earlier.append((len(self._given), self._asked))
        self._given += ((self._asked.call, toss) for toss in tosses)
        self.question = self._next_question()

    def _by_call(self) -> dict[Call, list[Toss]]:
        rolled: dict[Call, list[Toss]] = {}
        for call, toss in self._given:
            rolled.setdefault(call, []).append(toss)
        return rolled

    def _next_question(self) -> Question | None:
        while wanted := self._unanswered(is_deadly=False):
            call = wanted[0]
            tosses, sorts = self._handful(call, wanted), _sorts(call)
            if len(sorts) != 1:
                bands = tuple(band for band in sorts[:-1] if band)
                if bands[1:] and _is_rare(call, bands[0]):
                    return Question(call, tosses, bands[1:], rare=bands[0])
                return Question(call, tosses, bands)
            # It can go only one way, so nobody need roll.
            self._given += [(call, _told(call, sorts[0]))] * tosses
        return None

    def _handful(self, call: Call, wanted: list[Call]) -> int:
        """It ends where another attack may kill those who roll, or where the next victim may need another score."""
        tosses = _before(wanted, lambda other: other.subject != call.subject).count(call)
        at_worst = self._unanswered(is_deadly=True)
        same_score = _before(at_worst, lambda other: other.purpose == call.purpose and other != call)
        return tosses if same_score == at_worst else min(tosses, same_score.count(call))

    def _unanswered(self, is_deadly: bool) -> list[Call]:
        """The calls beyond the answers, if every one of them did the most harm, or the least."""
        waiting, wanted = {call: deque(tosses) for call, tosses in self._by_call().items()}, list[Call]()

        def answer(call: Call) -> Toss:
            if waiting.get(call):
                return waiting[call].popleft()
            wanted.append(call)
            if len(wanted) == MOST_MADE_UP:
                raise _FarEnoughError
            if sorts := _sorts(call):
                return _told(call, sorts[0] if is_deadly != _is_save(call) else sorts[-1])
            totals = odds_of(call.expression).weights
            return Toss((), total=max(totals) if is_deadly else min(totals))

        with suppress(_FarEnoughError):
            self._procedure(Cup(answer))
        return wanted


def _before(calls: list[Call], is_end: Callable[[Call], bool]) -> list[Call]:
    return calls[: next((place for place, call in enumerate(calls) if is_end(call)), None)]


def _is_rare(call: Call, band: Band) -> bool:
    odds = odds_of(call.expression)
    return Fraction(sum(odds.weights[total] for total in band.totals), odds.total) <= RARE


def _is_save(call: Call) -> bool:
    return call.goal is not None and call.goal.noun == SAVE


def _sorts(call: Call) -> list[Band | None]:
    """The ways that it can go, the best first. None is failing."""
    if call.goal is None:
        return []
    can_fail = sum(len(band.totals) for band in call.goal.bands) < len(odds_of(call.expression).weights)
    return [*call.goal.bands, None] if can_fail else [*call.goal.bands]


@lru_cache(maxsize=64)
def _sides(call: Call) -> tuple[int, ...]:
    return call.tossed(TypedDice(repeat(1))).sides


def _told(call: Call, band: Band | None) -> Toss:
    return Toss(_sides(call), success=band is not None, note=band.note if band else "")


def read_faces(text: str, sides: int) -> list[int]:
    """Dice of up to nine sides may be run together, as "1456". A D10's 0 is 10."""
    if not re.fullmatch(r"[0-9\s,;+v]*[0-9][0-9\s,;+v]*", text):
        raise UserError(f"Type the faces of the dice, such as 1 4 6, not “{text}”.")
    typed = [int(face) for face in re.findall("[0-9]" if sides < 10 else "[0-9]{1,4}", text)]
    return [TypedDice([face or (sides if sides in (10, 100) else 0)]).roll(sides) for face in typed]
