"""A campaign as it is stored: a chain of battles, and what each side has left."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.battle.setup import Colour
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.rules.entry import Record


def exactly(points: float) -> Fraction:
    """Points as they were before they were stored."""
    return Fraction(points).limit_denominator(10_000)


class Absentee(Record, frozen=True):
    """A model that is out of its roster, to recover or as a prisoner."""

    unit: str
    """The name of the one that it left."""
    model: Model
    captor: str = ""
    """The id of the contingent that holds it."""


class Gap(Record, frozen=True):
    """What one unit has lost for good."""

    lost: Unit
    """With the id and the name of that unit."""
    full_size: int
    """How many the unit has when it is up to strength."""


class Contingent(Record, frozen=True):
    """One side, from battle to battle."""

    id: str
    name: str
    colour: Colour
    roster: str
    """The id of its lasting roster."""
    away: tuple[Absentee, ...] = ()
    stores: tuple[Item, ...] = ()
    """Salvage that nobody carries yet."""
    story: tuple[str, ...] = ()
    """A paragraph of Markdown for each battle, as this side saw it."""
    untold: tuple[str, ...] = ()
    """The names of the units that its own player knows nothing of."""
    player: str = ""
    gaps: tuple[Gap, ...] = ()
    worth_unspent: float | None = None
    """What its roster would cost had it bought nothing since its first game. Any more than that has been spent."""


class Score(Record, frozen=True):
    """One force's part in a game."""

    force: str
    """The id of its contingent."""
    points: float = 0
    losses: tuple[Unit, ...] = ()
    """In a game on paper, the models that were taken off its roster."""

    @property
    def exact(self) -> Fraction:
        return exactly(self.points)


class Chapter(Record, frozen=True):
    """It outlasts its battle, should that be deleted."""

    name: str
    day: int
    battle: str
    """Empty for a game on paper."""
    result: str
    scores: tuple[Score, ...] = ()
    winner: str = ""
    """The id of a contingent. Empty for a draw."""
    budget: tuple[int, int] | None = None
    """What it earned for playing and for winning, once the campaign's own figures have been changed."""

    def score_of(self, force_id: str) -> Score | None:
        return next((each for each in self.scores if each.force == force_id), None)


class Aftermath(Record, frozen=True):
    """The rolls after a battle, until they are carried forward. They follow from the seed, but for the GM's rulings."""

    battle: str
    seed: int
    rulings: dict[str, str] = {}
    """The chosen option, by the verdict's key."""
    rerolls: dict[str, int] = {}
    """The seeds of the casualties that have been rolled for since, by model."""


class Campaign(Record, frozen=True):
    """A chain of battles, and what each side has left."""

    name: str
    system: str
    scenario: str
    """The id of the next one to be played, if any."""
    day: int = 1
    contingents: tuple[Contingent, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    aftermath: Aftermath | None = None
    also_planned: tuple[str, ...] = ()
    """The ids of the scenarios that other forces are to play."""
    per_game: int = 0
    win_bonus: int = 0
    """These two are the points that a force gets for replacements."""

    @property
    def roster_ids(self) -> list[str]:
        return [each.roster for each in self.contingents]

    @property
    def planned(self) -> list[str]:
        return [each for each in (self.scenario, *self.also_planned) if each]

    def planning(self, scenario_ids: list[str]) -> "Campaign":
        first, *others = scenario_ids or [""]
        return replace(self, scenario=first, also_planned=tuple(others))

    def budget_of(self, game: Chapter) -> tuple[int, int]:
        return game.budget or (self.per_game, self.win_bonus)

    def with_budget(self, per_game: int, win_bonus: int) -> "Campaign":
        """The games that have been played keep what they earned. A figure set for the first time covers them."""
        is_first = self.per_game in (0, per_game) and self.win_bonus in (0, win_bonus)
        chapters = tuple(each if is_first else replace(each, budget=self.budget_of(each)) for each in self.chapters)
        return replace(self, per_game=per_game, win_bonus=win_bonus, chapters=chapters)

    def force(self, force_id: str) -> Contingent | None:
        return next((each for each in self.contingents if each.id == force_id), None)

    def losses(self) -> Iterator[Unit]:
        """Those that it keeps, to be replaced or to be given back."""
        yield from (gap.lost for force in self.contingents for gap in force.gaps)
        yield from (unit for chapter in self.chapters for score in chapter.scores for unit in score.losses)

    def with_losses(self, change: Callable[[Unit], Unit]) -> "Campaign":
        def scored(score: Score) -> Score:
            return replace(score, losses=tuple(map(change, score.losses)))

        forces = (
            replace(force, gaps=tuple(replace(gap, lost=change(gap.lost)) for gap in force.gaps))
            for force in self.contingents
        )
        chapters = (replace(each, scores=tuple(map(scored, each.scores))) for each in self.chapters)
        return replace(self, contingents=tuple(forces), chapters=tuple(chapters))
