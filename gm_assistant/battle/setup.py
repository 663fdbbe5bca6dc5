"""A battle as it was set up."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from gm_assistant.battle.audience import Audience
from gm_assistant.battle.battlefield import Battlefield, Spot
from gm_assistant.battle.turn import Moment
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.rules.entry import Record
from gm_assistant.rules.house import Changes, HouseRules

Colour: TypeAlias = Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")]
Count: TypeAlias = Literal[
    "", "alive", "survivors", "target slain", "enemy losses", "enemy slain", "enemy beaten", "status", "enemy status"
]


class Paragraph(Record, frozen=True):
    """A passage of a brief, and who may read it."""

    heading: str = ""
    text: str = ""
    """In Markdown."""
    audience: Audience = ()
    is_rule: bool = False
    """A special rule is at hand during play too."""


class Objective(Record, frozen=True):
    """A way for one side to score victory points."""

    side: str
    text: str
    points: float
    audience: Audience = ()
    counts: Count = ""
    """How the battle scores it. Empty where the GM does."""
    model: str = ""
    """The name of whoever must stay alive, or be slain."""
    enemy: str = ""
    """The one side that counts as its enemy. Empty for all the others."""
    status: str = ""
    """The key of the one that its army, or every enemy army, must have."""


class Timer(Record, frozen=True):
    """It runs out when one side's phase has come round so many times."""

    title: str
    side: str
    phase: str
    turns: str = "1"
    """A number, or dice."""
    text: str = ""
    """What happens then."""
    is_open: bool = False
    from_the_start: bool = False
    needs: int = 0
    """A D6 score to roll when it runs out, without which nothing follows."""
    starts: str = ""
    """The title of another timer."""
    scores: str = ""
    """The text of an objective."""
    brings: str = ""
    """The id of a unit that waits off the table until then."""

    def place_scored(self, objectives: Sequence[Objective]) -> int | None:
        """Where several have that text, its own side's."""
        places = (place for place, each in enumerate(objectives) if each.text == self.scores != "")
        return min(places, key=lambda place: objectives[place].side != self.side, default=None)


class Army(Record, frozen=True):
    """One side's units at the start of a battle."""

    id: str
    name: str
    colour: Colour
    units: tuple[Unit, ...]
    """With a row for each single model, since each has its own wounds."""
    statuses: tuple[str, ...] = ()
    """The ids of those that every unit begins with."""
    unit_statuses: dict[str, tuple[str, ...]] = {}
    """What single units begin with besides."""
    rosters: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()
    """The ids that its units have in those rosters."""
    untold: tuple[str, ...] = ()
    """Units that their own player does not know of, those left out too."""
    unaltered: tuple[Model, ...] = ()
    """The models that the scenario's overrides changed, as they were before."""
    drawn_rows: tuple[str, ...] = ()
    """The ids of the rows that its models came from, by which a campaign follows them to other units."""
    aboard: dict[str, str] = {}
    """For each unit that begins as passengers, the unit that carries it."""
    spots: dict[str, Spot] = {}
    """Where the units that are on the map begin."""


class Battle(Record, frozen=True):
    """With its own copy of the forces, the house rules and the order of play."""

    name: str
    system: str
    armies: tuple[Army, ...]
    house: HouseRules
    first_turn: tuple[Moment, ...]
    scenario: str = ""
    off: tuple[str, ...] = ()
    """The phases and optional rules that it begins without."""
    objectives: tuple[Objective, ...] = ()
    timers: tuple[Timer, ...] = ()
    special_rules: tuple[Paragraph, ...] = ()
    battlefield: Battlefield = Battlefield()
    overrides: Changes = {}
    brief: tuple[Paragraph, ...] | None = None
    """The rest of the scenario's passages. None in a battle from before battles kept them."""

    @property
    def rules(self) -> HouseRules:
        return self.house.under(self.overrides)

    @property
    def side_names(self) -> dict[str, str]:
        return {army.id: army.name for army in self.armies}

    @property
    def sides(self) -> list[str]:
        return [army.id for army in self.armies]

    def army(self, side: str) -> Army:
        return next(army for army in self.armies if army.id == side)
