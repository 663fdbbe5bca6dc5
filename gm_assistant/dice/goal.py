"""What a toss is to reach. Knowing it lets successes be marked, and real dice be given by their number."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.dice.notation import odds_of

HIT, WOUND, SAVE = "hit", "wound", "save"


class Band(NamedTuple):
    """The totals that give one sort of success."""

    totals: frozenset[int]
    score: str
    note: str = ""


class Goal(NamedTuple):
    """Totals of one band must all lead to the same thing, and so must those of none."""

    score: str
    bands: tuple[Band, ...]
    """The best first."""
    noun: str = ""

    def band_of(self, total: int) -> Band | None:
        return next((band for band in self.bands if total in band.totals), None)


def one_score(score: str, totals: Iterable[int], noun: str = "") -> Goal:
    passing = frozenset(totals)
    return Goal(score, (Band(passing, score),) if passing else (), noun)


@lru_cache(maxsize=512)
def graded(dice: str, grades: tuple[tuple[str, tuple[int, ...]], ...], score: str = "", noun: str = "") -> Goal:
    """`grades` has the note and the totals of each sort of success, the best first."""
    highest = max(odds_of(dice).weights)
    bands = tuple(Band(frozenset(totals), _span(totals, highest), note) for note, totals in grades if totals)
    return Goal(score or ", ".join(f"{band.note} {band.score}" for band in bands) or "no effect", bands, noun)


def _span(totals: Sequence[int], highest: int) -> str:
    low, high = min(totals), max(totals)
    if len(totals) == 1 or len(totals) <= high - low:
        return " or ".join(map(str, sorted(totals)))
    return f"{low}+" if high == highest else f"{low}–{high}"
