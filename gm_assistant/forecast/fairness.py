"""Searches for small changes that bring a scenario's chances to a chosen split."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.pricing import price_of
from gm_assistant.forecast.casting import Casting
from gm_assistant.forecast.climb import Guess, Score, best_rung
from gm_assistant.forecast.handicaps import Handicapper, Rung, Sort
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.runner import Runner
from gm_assistant.forecast.summary import Summary
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.battle_setup import fielded

Split = Mapping[str, float]
"""Each side's share of the games that are not drawn."""
OFFERS, MOST_STEPS = 3, 3
FAIR_ALREADY, NEAR = 0.05, 0.1
"""How far any side's share may be from the split."""
SCOUTING, SCOUTING_ROUNDS = 1 / 40, 2
HALVING = ((5, 1 / 20), (4, 1 / 10), (OFFERS, 1 / 6))
"""How many ladders are kept for each later round, and the games that each gets."""
CONFIRMING = 1 / 2
"""All numbers of games are shares of the forecast's own."""
FEWEST_GAMES = 4
STEP_PENALTY = 0.02
"""Between two changes that miss by much the same, the simpler is kept."""


class Remedy(NamedTuple):
    """A change to offer."""

    casting: Casting
    steps: tuple[str, ...]
    """In words."""
    points: dict[str, Fraction]
    """What it adds to each side."""
    summary: Summary
    """From games that played no part in choosing it."""
    miss: float

    @property
    def is_near(self) -> bool:
        return self.miss <= NEAR


class Findings(NamedTuple):
    """How far a search has got."""

    doing: str
    share: float
    remedies: tuple[Remedy, ...] = ()
    """The nearest first."""


def split_of(sides: Collection[str], favoured: str = "", share: float = 0) -> Split:
    """Even, or else with so much for one side and the rest shared out."""
    if not favoured:
        return dict.fromkeys(sides, 1 / len(sides))
    return dict.fromkeys(sides, (1 - share) / (len(sides) - 1)) | {favoured: share}


def excesses(summary: Summary, split: Split) -> dict[str, float]:
    """By how much each side's share is over its due. Where every game is drawn, the shares are even."""
    decided = sum(side.wins for side in summary.sides)
    return {side.id: (side.wins / decided if decided else 1 / len(split)) - split[side.id] for side in summary.sides}


def miss_of(summary: Summary, split: Split) -> float:
    return round(max(map(abs, excesses(summary, split).values())), 6)


class _Climb:
    """A ladder, which may stand on the top of others, and what has been played on it."""

    def __init__(
        self, sorts: tuple[Sort, ...], below: tuple[str, ...], rungs: list[Rung], foot: Score, aim: float
    ) -> None:
        self.sorts, self.below, self.rungs, self._aim = sorts, below, rungs, aim
        self.scores = {0: foot}
        self.guess: Guess = best_rung(self.scores, len(rungs), aim)

    @property
    def rung(self) -> Rung:
        return self.rungs[self.guess.rung - 1]

    @property
    def score(self) -> Score:
        return self.scores.get(self.guess.rung, Score())

    @property
    def falls_short(self) -> bool:
        return self.guess.share < self._aim - NEAR

    @property
    def drawback(self) -> float:
        return self.guess.miss + STEP_PENALTY * len(self.below)

    def add(self, won: int, lost: int) -> None:
        was = self.score
        self.scores[self.guess.rung] = Score(was.won + won, was.lost + lost)
        self.guess = best_rung(self.scores, len(self.rungs), self._aim)


class Search:
    """Rival changes are tried on the same seeds, and those that are offered are then played on others."""

    def __init__(
        self, casting: Casting, game: Game, request: Request, before: Summary, split: Split, fixed: Collection[str] = ()
    ) -> None:
        """`before` is the forecast of `request`. `fixed` has the ids of the rosters that must stay as they are."""
        self._casting, self._game, self._request, self._split = casting, game, request, split
        over = excesses(before, split)
        self._weak, self._strong = min(over, key=over.__getitem__), max(over, key=over.__getitem__)
        wins = {side.id: round(side.wins * before.games) for side in before.sides}
        self._foot = Score(wins[self._weak], wins[self._strong])
        self._aim = split[self._weak] / (split[self._weak] + split[self._strong])
        self._is_needed = miss_of(before, split) > FAIR_ALREADY
        self._handicapper = Handicapper(game, self._weak, self._strong, fixed)
        self._played = self._next_game = 0

    def run(self, runner: Runner) -> Iterator[Findings]:
        """It gives nothing where the scenario is fair already, or has nothing that could be changed."""
        if not self._is_needed:
            return
        ladders = ((sort, self._handicapper.ladder(sort, self._casting)) for sort in Sort)
        climbs = [_Climb((sort,), (), rungs, self._foot, self._aim) for sort, rungs in ladders if rungs]
        newest = list(climbs)
        for step in range(MOST_STEPS):
            for _ in range(SCOUTING_ROUNDS):
                yield from self._try(newest, SCOUTING, runner)
            wanted = OFFERS - sum(not each.falls_short for each in climbs)
            newest = self._second_steps(newest, climbs, wanted) if step + 1 < MOST_STEPS else []
            climbs += newest
        for kept, share in HALVING:
            climbs = sorted(climbs, key=lambda each: each.drawback)[:kept]
            yield from self._try(climbs, share, runner)
        yield from self._confirm(sorted(climbs, key=lambda each: each.drawback), runner)

    def _games(self, share: float) -> int:
        return max(ceil(self._request.games * share), FEWEST_GAMES)

    def _try(self, climbs: list[_Climb], share: float, runner: Runner) -> Iterator[Findings]:
        """Each plays on where it expects to do best."""
        games = self._games(share)
        usual = len(Sort) * SCOUTING_ROUNDS * self._games(SCOUTING) + sum(n * self._games(each) for n, each in HALVING)
        numbers = range(self._next_game, self._next_game + games)
        self._next_game = numbers.stop
        jobs = [(self._request_of(each, 1), numbers) for each in climbs]
        for climb, outcomes in zip(climbs, runner.play_each(jobs), strict=True):
            winners = [each.winner for each in outcomes]
            climb.add(winners.count(self._weak), winners.count(self._strong))
            self._played += games
            yield Findings("Trying changes", min(self._played / usual, 1) / 2)

    def _second_steps(self, newest: list[_Climb], every: list[_Climb], wanted: int) -> list[_Climb]:
        """Where too few ladders will do, those that got furthest have the best of the others put on top."""
        singles = [each for each in every if not each.below]
        singles.sort(key=lambda each: (each.falls_short, -each.score.share))
        tried, found = {frozenset(each.sorts) for each in every}, list[_Climb]()
        for base in sorted((each for each in newest if each.falls_short), key=lambda each: -each.score.share):
            if len(found) >= wanted:
                break
            for sorts in ((*base.sorts, *each.sorts) for each in singles if each.sorts[0] not in base.sorts):
                if frozenset(sorts) not in tried and (rungs := self._handicapper.ladder(sorts[-1], base.rung.casting)):
                    tried.add(frozenset(sorts))
                    found.append(_Climb(sorts, (*base.below, base.rung.words), rungs, base.score, self._aim))
                    break
        return found

    def _confirm(self, climbs: list[_Climb], runner: Runner) -> Iterator[Findings]:
        remedies: list[Remedy] = []
        before = self._points(self._casting)
        for place, climb in enumerate(climbs):
            request, doing = self._request_of(climb, 2), f"Confirming change {place + 1} of {len(climbs)}"
            for summary in runner.run(request):
                yield Findings(doing, (1 + (place + summary.played / request.games) / len(climbs)) / 2, tuple(remedies))
            if summary.games:
                casting = climb.rung.casting
                points = {side: each - before[side] for side, each in self._points(casting).items()}
                steps = (*climb.below, climb.rung.words)
                remedies.append(Remedy(casting, steps, points, summary, miss_of(summary, self._split)))
                remedies.sort(key=lambda each: each.miss)
            yield Findings(doing, (1 + (place + 1) / len(climbs)) / 2, tuple(remedies))

    def _request_of(self, climb: _Climb, later_seed: int) -> Request:
        like = replace(self._request, seed=self._request.seed + later_seed, games=self._games(CONFIRMING))
        return climb.rung.casting.request(self._game, like)

    def _points(self, casting: Casting) -> dict[str, Fraction]:
        scenario, forces = casting.scenario, casting.forces
        return {side.id: price_of(fielded(scenario, side, forces), self._game).total for side in scenario.sides}
