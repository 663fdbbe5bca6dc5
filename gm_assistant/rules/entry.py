"""One entry of a rule pack. docs/rule-packs.md describes every field."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from gm_assistant.rules.names import key

Figure: TypeAlias = int | float | str
Name: TypeAlias = Annotated[str, Meta(min_length=1)]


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


def exact(figure: Figure | None) -> Fraction | None:
    """A figure as an exact number; None for dice, words and figures that do not apply."""
    return None if figure is None or isinstance(figure, str) else Fraction(str(figure))


def stored(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def reference(kind: str, name: str) -> str:
    return f"{kind}:{key(name)}"


class Effect(Record):
    on: Name
    set: float | None = None
    times: float = 1
    add: float = 0
    at_least: float | None = None
    at_most: float | None = None
    origin: Origin = Origin.BOOK


class Mode(Record):
    name: Name
    figures: dict[str, Figure] = {}
    tags: tuple[str, ...] = ()
    summary: str = ""


class Chart(Record):
    title: Name
    columns: tuple[str, ...]
    rows: tuple[tuple[Figure, ...], ...]


class Step(Record):
    table: str = ""
    times: str = "1"
    at_most: str = ""
    distinct: bool = False
    dice: str = ""
    label: str = ""
    sets: str = ""


class Row(Record):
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


class Change(Record):
    entry: Name
    figure: Name
    value: Figure


class Reading(Record):
    name: Name
    changes: tuple[Change, ...] = ()


class Member(Record):
    """Like models in a ready-made unit, by the names of their profile and gear."""

    profile: Name
    count: Annotated[int, Meta(ge=1)] = 1
    name: str = ""
    leader: bool = False
    gear: tuple[str, ...] = ()


class Entry(Record):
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
    steps: tuple[Step, ...] = ()
    readings: tuple[Reading, ...] = ()
    members: tuple[Member, ...] = ()

    @property
    def ref(self) -> str:
        return reference(self.kind, self.name)

    def number(self, figure: str) -> Fraction:
        """A figure for arithmetic: 0 where the entry has no such number."""
        return exact(self.figures.get(figure)) or Fraction(0)

    def origin_of(self, figure: str) -> Origin:
        return self.origins.get(figure, self.origin)
