"""What the games so far come to."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from gm_assistant.forecast.outcome import LeftOut, Outcome
from gm_assistant.forecast.tactics import Tactic

Z = 1.96
"""For an interval that holds 19 times in 20."""
FAULTS_NAMED = 5


def wilson(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0, 1
    share, pull = successes / trials, Z * Z / trials
    middle, half = share + pull / 2, Z * sqrt(share * (1 - share) / trials + pull / (4 * trials))
    # Rounding must not leave a share of 0 or 1 outside its own interval.
    return max(min((middle - half) / (1 + pull), share), 0), min(max((middle + half) / (1 + pull), share), 1)


def mean(spread: dict[int, int]) -> float:
    return sum(value * games for value, games in spread.items()) / (sum(spread.values()) or 1)


class SideSummary(NamedTuple):
    """How one side fared."""

    id: str
    name: str
    models: int
    wins: float = 0
    """From 0 to 1."""
    interval: tuple[float, float] = (0, 1)
    losses: dict[int, int] = {}
    """For each number of its models slain, in how many games."""

    @property
    def lost(self) -> float:
        return mean(self.losses)


class UnitSummary(NamedTuple):
    """How one unit fared. Harm is in points, and is the mean of a game."""

    id: str
    side: str
    name: str
    points: float
    tactic: Tactic
    done: float = 0
    taken: float = 0

    @property
    def done_per_point(self) -> float:
        return self.done / self.points


class Summary(NamedTuple):
    """A forecast, finished or not."""

    sides: tuple[SideSummary, ...]
    units: tuple[UnitSummary, ...]
    victory: str
    """How a game's winner is decided, in words."""
    left_out: tuple[LeftOut, ...]
    games: int = 0
    """Those that count."""
    draws: float = 0
    """From 0 to 1."""
    lengths: dict[int, int] = {}
    """For each turn, how many games were decided in it."""
    faults: dict[int, str] = {}
    """What stopped each game that does not count, by its number."""

    @property
    def played(self) -> int:
        return self.games + len(self.faults)


class Tally:
    """Adds up outcomes. They must come in the order of their numbers, for the sums to be the same every time."""

    def __init__(self, blank: Summary) -> None:
        self._blank = blank
        self._wins, self._lengths = Counter[str](), Counter[int]()
        self._losses = {side.id: Counter[int]() for side in blank.sides}
        self._done = dict.fromkeys((unit.id for unit in blank.units), 0.0)
        self._taken = dict(self._done)
        self._left_out: set[LeftOut] = set()
        self._offered: set[str] = set()
        self._fired: set[str] = set()
        self._faults: dict[int, str] = {}

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for each in outcomes:
            if each.fault:
                self._faults[each.number] = each.fault
                continue
            self._wins[each.winner] += 1
            self._lengths[each.turns] += 1
            for side, lost in each.lost.items():
                self._losses[side][lost] += 1
            for unit in self._done:
                self._done[unit] += each.done.get(unit, 0)
                self._taken[unit] += each.taken.get(unit, 0)
            self._left_out |= each.left_out
            self._offered |= each.offered
            self._fired |= each.fired

    def summary(self) -> Summary:
        blank, games = self._blank, self._wins.total()
        every = games or 1
        sides = (
            side._replace(
                wins=self._wins[side.id] / every,
                interval=wilson(self._wins[side.id], games),
                losses=dict(sorted(self._losses[side.id].items())),
            )
            for side in blank.sides
        )
        units = (u._replace(done=self._done[u.id] / every, taken=self._taken[u.id] / every) for u in blank.units)
        unfired = (LeftOut("Weapons that were never fired", name) for name in self._offered - self._fired)
        faults = Counter(self._faults.values()).most_common(FAULTS_NAMED)
        stopped = (LeftOut("Games that a fault stopped", f"{count} ({fault})") for fault, count in faults)
        return blank._replace(
            sides=tuple(sides),
            units=tuple(units),
            left_out=(*stopped, *sorted({*blank.left_out, *self._left_out, *unfired})),
            games=games,
            draws=self._wins[""] / every,
            lengths=dict(sorted(self._lengths.items())),
            faults=dict(self._faults),
        )


def by_heading(left_out: Iterable[LeftOut]) -> dict[str, list[str]]:
    headings: dict[str, list[str]] = {}
    for why, name in left_out:
        headings.setdefault(why, []).append(name)
    return headings
