"""Units and models while a list is still being read, when a later word may yet change them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gm_assistant.exchange import limits
from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Entry, Figure


@dataclass(eq=False)
class Soldier:
    """One model."""

    profile: Entry | None = None
    grades: tuple[Entry, ...] = ()
    gear: tuple[Item, ...] = ()
    stats: tuple[tuple[str, str, bool], ...] = ()
    """Each has a characteristic, its figure, and whether that is a change even if it is the profile's own."""
    name: str = ""
    leader: bool = False
    post: str = ""
    is_listed: bool = False
    """Whether its gear is all that it has, with none of its profile's to be added."""
    is_armed: bool = False
    """Whether its weapons have been listed, and so take the place of its profile's."""
    is_unarmoured: bool = False
    is_picked: bool = False
    """Whether it has been singled out, so that it is not one of "the rest"."""

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.gear if is_weapon(item.entry)]

    def give(self, item: Item) -> None:
        limits.GEAR.check(len(self.gear) + 1, "It")
        self.gear += (item,)

    def take_off_armour(self) -> None:
        self.gear, self.is_unarmoured = tuple(item for item in self.gear if item.entry.kind != "armour"), True

    def keeps(self, standard: Item) -> bool:
        """An item with a note, such as "Targeter (las-cannon)", goes with a weapon."""
        if self.is_unarmoured and standard.entry.kind == "armour":
            return False
        return not self.is_listed and not (self.is_armed and (is_weapon(standard.entry) or bool(standard.note)))

    def fellow(self) -> "Soldier":
        """Another of its sort, in the same armour."""
        armour = tuple(item for item in self.gear if item.entry.kind == "armour")
        return Soldier(self.profile, self.grades, armour, is_unarmoured=self.is_unarmoured)


@dataclass(eq=False)
class Group:
    """The models that one mention of a profile brings."""

    row: int
    called: str
    soldiers: list[Soldier]
    depth: int = 0
    is_counted: bool = True
    needs_count: bool = False
    """As "Orks" does."""
    is_pattern: bool = False
    """Whether it only says what the groups after it are, as in "Orks: 4 with bolters, 1 with a flamer"."""
    is_unread: bool = False
    awaits_profile: bool = False
    """As a sergeant does who is listed before his squad."""
    has_parts: bool = False
    """Whether models beneath it were taken for some of its own. That is certain only if they make up all of it."""
    usual_weapon: Entry | None = None
    """The dearest that was written in the plural."""
    exact_gear: tuple[Item, ...] = ()
    exact_edits: dict[str, Figure] = field(default_factory=dict)
    source: list[str] = field(default_factory=list)

    def resize(self, count: int) -> None:
        self.soldiers[:] = [replace(self.soldiers[0]) for _ in range(count)]


class Heading(NamedTuple):
    """The line that begins a unit."""

    row: int
    is_category: bool
    """As "Troops" is, which needs no models of its own."""
    of_many: Entry | None
    """The profile of "Orks" or "Ork mob"."""
    usual_size: int
    """That of a "Stormtrooper squad", where the line gives no other number."""


@dataclass(eq=False)
class UnitDraft:
    """A unit, or several alike."""

    name: str = ""
    groups: list[Group] = field(default_factory=list)
    copies: int = 1
    is_kept_empty: bool = False
    squad_row: int = 0
    """Where words such as "a squad of" made it a unit."""
    remarks: int = 0
    source: str = ""
    notes: list[str] = field(default_factory=list)
    aboard: str = ""
    heading: Heading | None = None

    @property
    def is_squad(self) -> bool:
        return self.squad_row > 0

    @property
    def soldiers(self) -> list[Soldier]:
        return [soldier for group in self.groups for soldier in group.soldiers]


def is_weapon(entry: Entry) -> bool:
    return entry.kind == "weapon"
