"""A campaign as it is stored: a chain of battles, and what each side has left."""

from gm_assistant.battle.setup import Colour
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Record


class Absentee(Record, frozen=True):
    """A model that is out of its roster, to recover or as a prisoner."""

    unit: str
    """The name of the one that it left."""
    model: Model
    captor: str = ""
    """The id of the contingent that holds it."""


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


class Chapter(Record, frozen=True):
    """It outlasts its battle, should that be deleted."""

    name: str
    day: int
    battle: str
    result: str


class Aftermath(Record, frozen=True):
    """The rolls after a battle, until they are carried forward. They follow from the seed, but for the GM's rulings."""

    battle: str
    seed: int
    rulings: dict[str, str] = {}
    """The chosen option, by the verdict's key."""


class Campaign(Record, frozen=True):
    """A chain of battles, and what each side has left."""

    name: str
    system: str
    scenario: str
    """The id of the next one to be played."""
    day: int = 1
    contingents: tuple[Contingent, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    aftermath: Aftermath | None = None

    @property
    def roster_ids(self) -> list[str]:
        return [each.roster for each in self.contingents]
