"""Finds the rung of a ladder at which a side wins its share, from few games.

The log of the odds is taken to rise in step with the rungs. Every game, on any rung, makes some such lines likelier
than others, and the next games go to the rung that is expected to miss by least.
"""

from math import exp, fsum, log
from typing import NamedTuple

SHORTFALLS = [0.1 * 1.35**step for step in range(17)]
"""How far the log of the odds may be below its aim at the foot of the ladder."""
CROSSINGS = [0.02 * 1.09**step for step in range(70)]
"""Where it may reach its aim, in ladders."""
FLUKES = 0.01
"""No side is ever quite sure to win, so one odd game rules no line out."""


class Score(NamedTuple):
    """The games on one rung that the weaker side won and lost."""

    won: int = 0
    lost: int = 0

    @property
    def share(self) -> float:
        """Drawn towards a half, where there are few games."""
        return (self.won + 0.5) / (self.won + self.lost + 1)


class Guess(NamedTuple):
    """What is expected of a rung, counted from 1."""

    miss: float
    rung: int
    share: float


def best_rung(scores: dict[int, Score], rungs: int, aim: float) -> Guess:
    """`scores` is by rung. Rung 0 is the foot, where nothing has been changed."""
    level = log(aim / (1 - aim))

    def share(line: tuple[float, float], rung: int) -> float:
        shortfall, crossing = line
        return FLUKES + (1 - 2 * FLUKES) / (1 + exp(-level - shortfall * (rung / rungs / crossing - 1)))

    def fit(line: tuple[float, float]) -> float:
        return sum(won * log(share(line, at)) + lost * log(1 - share(line, at)) for at, (won, lost) in scores.items())

    fits = {line: fit(line) for line in ((shortfall, crossing) for shortfall in SHORTFALLS for crossing in CROSSINGS)}
    best = max(fits.values())
    weights = {line: exp(each - best) for line, each in fits.items()}
    whole = fsum(weights.values())

    def guess(rung: int) -> Guess:
        shares = [(share(line, rung), weight / whole) for line, weight in weights.items()]
        miss = fsum(abs(each - aim) * weight for each, weight in shares)
        return Guess(miss, rung, fsum(each * weight for each, weight in shares))

    return min(map(guess, range(1, rungs + 1)))
