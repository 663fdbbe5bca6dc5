"""One entry of a rule pack. docs/rule-packs.md describes every field."""

import zlib
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_assistant.rules.names import identity, key

Figure: TypeAlias = int | float | str
Name: TypeAlias = Annotated[str, Meta(min_length=1)]
ZERO = Fraction(0)


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Base of everything that is read from a pack or stored in the library."""


class Origin(StrEnum):
    BOOK = "book"
    INFERRED = "inferred"
    SUGGESTED = "suggested"
    HOUSE = "house"

    @property
    def mark(self) -> str:
        return {"book": "", "inferred": "†", "suggested": "*", "house": "‡"}[self]


MARKS_LEGEND = "† inferred from the book  ·  * suggested, not the book's  ·  ‡ house rule"


@lru_cache(maxsize=1024)
@lru_cache(maxsize=1024, typed=True)
def exact(figure: Figure | None) -> Fraction | None:
    """A figure as an exact number; None for dice, words and figures that do not apply."""
    return None if figure is None or isinstance(figure, str) else Fraction(str(figure))


def stored(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


@lru_cache(maxsize=4096)
def reference(link: str) -> str:
    """The key under which an entry is kept, from a link such as "weapon:Bolt gun"."""
    kind, _, name = link.partition(":")
    return f"{kind}:{key(name)}"


class Effect(Record, frozen=True):
    """One special rule, in the terms of its game's vocabulary."""

    OPERATIONS: ClassVar = ("set", "times", "add", "at_least", "at_most")

    on: str = ""
    set: float | None = None
    times: float | None = None
    add: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    origin: Origin = Origin.BOOK
    figure: str = ""
    """The entry's own figure to add, in place of `add`."""
    dice: str = ""
    inflicts: str = ""
    allows: str = ""
    forbids: str = ""
    immune: str = ""
    reminds: str = ""
    """What the GM is told on the occasion, of a rule that the app leaves to them."""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    label: str = ""
    """What its reason says, where that is not the name of the entry or the figure."""


class Mode(Record, frozen=True):
    name: Name
    figures: dict[str, Figure] = {}
    tags: tuple[str, ...] = ()
    summary: str = ""
    effects: tuple[Effect, ...] = ()


class Chart(Record, frozen=True):
    title: Name
    columns: tuple[str, ...]
    rows: tuple[tuple[Figure, ...], ...]


@lru_cache(maxsize=1024)
def alternatives(conditions: str) -> tuple[str, ...]:
    return tuple(condition.strip() for condition in conditions.split("|"))


def conditions_of(effects: tuple[Effect, ...]) -> frozenset[str]:
    return frozenset(one for each in effects for group in each.when + each.unless for one in alternatives(group))


class PlotSide(Record, frozen=True):
    """Who fights in a plot. docs/recipes.md describes every field."""

    name: Name
    army: Name
    switches: tuple[str, ...] = ()
    first: tuple["Step", ...] = ()
    orders: str = ""


class Step(Record, frozen=True):
    """One instruction of a generator. docs/recipes.md describes every field."""

    ACTIONS: ClassVar = (
        "table",
        "recipe",
        "gear",
        "drop",
        "dice",
        "model",
        "becomes",
        "unit",
        "stock",
        "to",
        "say",
        "flag",
        "sides",
    )

    table: str = ""
    recipe: str = ""
    gear: str = ""
    drop: str = ""
    dice: str = ""
    model: str = ""
    becomes: str = ""
    unit: str = ""
    stock: str = ""
    to: Literal["", "everyone", "leader", "others"] = ""
    say: str = ""
    flag: str = ""
    sides: tuple[PlotSide, ...] = ()
    effects: tuple[Effect, ...] = ()
    steps: tuple["Step", ...] = ()

    note: str = ""
    sets: str = ""
    keeps: str = ""
    limit: str = ""
    name: str = ""
    leader: bool = False
    post: str = ""

    chance: int | str = 100
    when: str = ""
    unless: str = ""
    otherwise: tuple["Step", ...] = ()
    times: int | str = 1
    at_least: int = 0
    at_most: int | str = ""
    up_to: int = 0
    alike: bool = False
    distinct: bool = False
    exclude: tuple[str, ...] = ()
    by: int | str = ""
    fills: str = ""
    budget: bool = False
    first: tuple["Step", ...] = ()
    heading: bool = False
    label: str = ""
    origin: Origin = Origin.BOOK


class Row(Record, frozen=True):
    roll: int | tuple[int, int]
    text: str = ""
    entry: str = ""
    effects: tuple[Effect, ...] = ()
    steps: tuple[Step, ...] = ()
    reroll: bool = False
    origin: Origin = Origin.BOOK

    @property
    def scores(self) -> range:
        low, high = (self.roll, self.roll) if isinstance(self.roll, int) else self.roll
        return range(low, high + 1)


class Throw(Record, frozen=True):
    """A small roll that belongs to one entry."""

    name: Name
    dice: Name
    rows: tuple[Row, ...] = ()
    each_hit: bool = False
    every: Literal["", "turn", "player turn"] = ""
    """How often the tracker asks for it, once its entry is on the table."""


class FigureChange(Record, frozen=True):
    entry: Name
    figure: Name
    value: Figure


class Reading(Record, frozen=True):
    name: Name
    changes: tuple[FigureChange, ...] = ()


class Member(Record, frozen=True):
    """Like models in a ready-made unit, by the names of their profile and gear."""

    profile: Name
    count: Annotated[int, Meta(ge=1)] = 1
    name: str = ""
    leader: bool = False
    post: str = ""
    gear: tuple[str, ...] = ()


class Entry(Record, frozen=True, dict=True):
    kind: Name
    name: Name
    section: str = ""
    summary: str = ""
    origin: Origin = Origin.BOOK
    aliases: tuple[str, ...] = ()
    group: str = ""
    tags: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    figures: dict[str, Figure] = {}
    origins: dict[str, Origin] = {}
    effects: tuple[Effect, ...] = ()
    modes: tuple[Mode, ...] = ()
    charts: tuple[Chart, ...] = ()
    dice: str = ""
    rows: tuple[Row, ...] = ()
    rolls: tuple[Throw, ...] = ()
    steps: tuple[Step, ...] = ()
    asks: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    members: tuple[Member, ...] = ()
    gear: tuple[str, ...] = ()
    id: str = ""
    """What links, house rules and the code know it by, where that is not its name."""
    twin: bool = False
    """Whether it is one of the GM's own whose name has the key of an earlier one, as "Gun 15" has of "Gun 1.5"."""
    book: str = ""
    """Which of its game's books has its `section`, where there are several."""
    bars: tuple[str, ...] = ()
    """Links to what an era or a faction does without."""

    @property
    def link(self) -> str:
        return f"{self.kind}:{self.id or self.name}"

    @cached_property
    def ref(self) -> str:
        return reference(f"{self.link} {zlib.crc32(identity(self.link).encode())}" if self.twin else self.link)

    @property
    def known_as(self) -> tuple[str, ...]:
        """What a pack or a file may call it."""
        return self.name, *self.aliases, *filter(None, [self.id])

    @cached_property
    def subjects(self) -> dict[str, tuple[Effect, ...]]:
        """Its effects by the ids of their terms, and the keys of its figures, so that the evaluator need not search."""
        found = dict.fromkeys(self.figures, tuple[Effect, ...]())
        for effect in self.effects:
            term_id = effect.on or effect.allows or effect.forbids or effect.immune
            found[term_id] = (*found.get(term_id, ()), effect)
        return found

    @cached_property
    def traits(self) -> frozenset[str]:
        """What a condition can know it by: its tags, its kind, and the id of a status."""
        return frozenset((*self.tags, self.kind, *([self.id] if self.kind == "status" else [])))

    @cached_property
    def conditions(self) -> frozenset[str]:
        return conditions_of(self.effects)

    def number(self, figure: str) -> Fraction:
        """A figure for arithmetic: 0 where the entry has no such number."""
        found = exact(self.figures.get(figure))
        return ZERO if found is None else found

    def origin_of(self, figure: str) -> Origin:
        return self.origins.get(figure, self.origin)

    def all_effects(self) -> tuple[Effect, ...]:
        """Its own, and those of its modes."""
        return *self.effects, *(effect for mode in self.modes for effect in mode.effects)

    def throws(self) -> list[Throw]:
        """Its small rolls, and its own dice table if it has one."""
        return [*([Throw(self.name, self.dice, self.rows)] if self.rows else []), *self.rolls]

    def in_mode(self, mode: Mode) -> "Entry":
        """It keeps the entry's reference."""
        prefix = f"{mode.name}/"
        origins = {place.removeprefix(prefix): origin for place, origin in self.origins.items()}
        return replace(
            self,
            name=f"{self.name} ({mode.name if mode.name.isupper() else mode.name.lower()})",
            figures=self.figures | mode.figures,
            origins=origins,
            tags=self.tags + mode.tags,
            effects=self.effects + mode.effects,
            modes=(),
            id=self.id or self.name,
        )

    def forms(self) -> list["Entry"]:
        """The entry once for each of its modes, or else as it is."""
        return [self.in_mode(mode) for mode in self.modes] or [self]
