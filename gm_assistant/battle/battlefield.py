"""The table and what is on it, in inches from its north-west corner."""

from enum import StrEnum
from math import cos, radians, sin
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, Audience, knows
from gm_assistant.rules.entry import Record

SMALLEST_TABLE, LARGEST_TABLE = 6, 600
SMALLEST_MARK = 0.5

Point: TypeAlias = tuple[float, float]
Edge: TypeAlias = Annotated[float, Meta(ge=SMALLEST_TABLE, le=LARGEST_TABLE)]
Inches: TypeAlias = Annotated[float, Meta(ge=0, le=LARGEST_TABLE)]
Size: TypeAlias = Annotated[float, Meta(ge=SMALLEST_MARK, le=2 * LARGEST_TABLE)]


class MapItemKind(StrEnum):
    """In the order that they are drawn, from the ground up."""

    ZONE = "deployment zone"
    HILL = "hill"
    RIVER = "river"
    ROAD = "road"
    POOL = "pool"
    ROUGH = "rough ground"
    RADIATION = "radiation"
    WOOD = "wood"
    RUIN = "ruin"
    BUILDING = "building"
    HEDGE = "hedge"
    WALL = "wall"
    MINES = "mines"
    OBJECTIVE = "objective"
    UNIT = "unit"


class MapItem(Record, frozen=True):
    id: str
    sort: MapItemKind
    x: Inches
    """Of its centre."""
    y: Inches
    width: Size
    depth: Size
    angle: Annotated[float, Meta(ge=-360, le=360)] = 0
    """Degrees clockwise."""
    label: str = ""
    audience: Audience = (EVERYONE,)
    side: str = ""

    @property
    def title(self) -> str:
        return self.label or self.sort.capitalize()

    def on_table(self, own: Point) -> Point:
        """For a point measured from its centre, before it was turned."""
        x, y = _turned(own, self.angle)
        return self.x + x, self.y + y

    def own(self, point: Point) -> Point:
        return _turned((point[0] - self.x, point[1] - self.y), -self.angle)

    def covers(self, point: Point, margin: float = 0) -> bool:
        x, y = self.own(point)
        return abs(x) <= self.width / 2 + margin and abs(y) <= self.depth / 2 + margin


class Battlefield(Record, frozen=True):
    width: Edge = 72
    depth: Edge = 48
    marks: tuple[MapItem, ...] = ()

    def mark(self, mark_id: str) -> MapItem | None:
        return next((mark for mark in self.marks if mark.id == mark_id), None)

    def shows(self, side: str) -> bool:
        return any(mark.side == side for mark in self.marks)

    def in_layers(self) -> list[MapItem]:
        return sorted(self.marks, key=lambda mark: (list(MapItemKind).index(mark.sort), -mark.width * mark.depth))

    def placed(self, mark: MapItem) -> MapItem:
        """With its centre on the table."""
        return replace(mark, x=min(max(mark.x, 0), self.width), y=min(max(mark.y, 0), self.depth))

    def with_mark(self, mark: MapItem) -> "Battlefield":
        """New or changed."""
        mark = self.placed(mark)
        return replace(self, marks=tuple(({each.id: each for each in self.marks} | {mark.id: mark}).values()))

    def without(self, mark_id: str) -> "Battlefield":
        return replace(self, marks=tuple(mark for mark in self.marks if mark.id != mark_id))

    def known_to(self, reader: str) -> "Battlefield":
        """It does not tell them who else knows of a mark."""
        known = (mark for mark in self.marks if knows(reader, mark.audience))
        return replace(self, marks=tuple(replace(mark, audience=(EVERYONE,)) for mark in known))


def _turned(point: Point, degrees: float) -> Point:
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
