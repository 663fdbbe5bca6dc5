"""The table and what is on it, in inches from its north-west corner."""

from enum import StrEnum
from math import cos, radians, sin
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, Audience, knows
from gm_assistant.rules.entry import Record

SMALLEST_TABLE, LARGEST_TABLE = 6, 600
SMALLEST_ITEM = 0.5

Point: TypeAlias = tuple[float, float]
Edge: TypeAlias = Annotated[float, Meta(ge=SMALLEST_TABLE, le=LARGEST_TABLE)]
Inches: TypeAlias = Annotated[float, Meta(ge=0, le=LARGEST_TABLE)]
Size: TypeAlias = Annotated[float, Meta(ge=SMALLEST_ITEM, le=2 * LARGEST_TABLE)]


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
    """A piece of scenery, a zone or a token on the map."""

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
    """The table's size and the items on its map."""

    width: Edge = 72
    depth: Edge = 48
    marks: tuple[MapItem, ...] = ()

    def item(self, item_id: str) -> MapItem | None:
        return next((item for item in self.marks if item.id == item_id), None)

    def shows(self, side: str) -> bool:
        return any(item.side == side for item in self.marks)

    def in_layers(self) -> list[MapItem]:
        return sorted(self.marks, key=lambda item: (list(MapItemKind).index(item.sort), -item.width * item.depth))

    def placed(self, item: MapItem) -> MapItem:
        """With its centre on the table."""
        return replace(item, x=min(max(item.x, 0), self.width), y=min(max(item.y, 0), self.depth))

    def with_item(self, item: MapItem) -> "Battlefield":
        """New or changed."""
        item = self.placed(item)
        return replace(self, marks=tuple(({each.id: each for each in self.marks} | {item.id: item}).values()))

    def without(self, item_id: str) -> "Battlefield":
        return replace(self, marks=tuple(item for item in self.marks if item.id != item_id))

    def known_to(self, reader: str) -> "Battlefield":
        """It does not tell them who else knows of an item."""
        known = (item for item in self.marks if knows(reader, item.audience))
        return replace(self, marks=tuple(replace(item, audience=(EVERYONE,)) for item in known))


def _turned(point: Point, degrees: float) -> Point:
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
