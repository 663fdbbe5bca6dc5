"""The table and what is on it, in inches from its north-west corner."""

from enum import StrEnum
from hashlib import sha256
from math import cos, pi, radians, sin
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, Audience, knows
from gm_assistant.errors import UserError
from gm_assistant.rules.entry import Record
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.terrain import Terrain

SMALLEST_TABLE, LARGEST_TABLE = 6, 600
SMALLEST_ITEM = 0.5
MOST_FADE = 90
HILL_TIERS = (1, 0.7, 0.4)
"""A hill rises in equal steps. These are their shares of its width."""

Point: TypeAlias = tuple[float, float]
Edge: TypeAlias = Annotated[float, Meta(ge=SMALLEST_TABLE, le=LARGEST_TABLE)]
Inches: TypeAlias = Annotated[float, Meta(ge=0, le=LARGEST_TABLE)]
Size: TypeAlias = Annotated[float, Meta(ge=SMALLEST_ITEM, le=2 * LARGEST_TABLE)]
Angle: TypeAlias = Annotated[float, Meta(ge=-360, le=360)]


class Spot(Record, frozen=True):
    """Where a unit's token stands."""

    x: Inches
    y: Inches
    facing: Angle = 0
    """Degrees clockwise from north."""

    @property
    def point(self) -> Point:
        return self.x, self.y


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


LAYERS = {sort: layer for layer, sort in enumerate(MapItemKind)}
ROUNDED = (MapItemKind.HILL, MapItemKind.POOL, MapItemKind.ROUGH, MapItemKind.WOOD)
HAZARDS = (MapItemKind.MINES, MapItemKind.RADIATION)


class MapItem(Record, frozen=True):
    """A piece of scenery, a zone or a marker on the map."""

    id: str
    sort: MapItemKind
    x: Inches
    """Of its centre."""
    y: Inches
    width: Size
    depth: Size
    angle: Angle = 0
    """Degrees clockwise."""
    label: str = ""
    audience: Audience = (EVERYONE,)
    side: str = ""
    terrain: Terrain | None = None
    """None where it is like any other of its sort."""
    entry: str = ""
    """For mines, a link to the sort of mine or trap. Empty for the game's usual one."""
    is_round: bool = False
    """For mines that a missile has strewn."""

    @property
    def title(self) -> str:
        return self.label or self.sort.capitalize()

    @property
    def in_sentence(self) -> str:
        return self.label or f"the {self.sort}"

    @property
    def is_elliptical(self) -> bool:
        return self.is_round or self.sort is MapItemKind.RADIATION

    def outline(self, share: float = 1) -> list[Point]:
        """On the table, as it is drawn."""
        shape = blob if self.sort in ROUNDED else ring if self.is_elliptical else rectangle
        return list(map(self.on_table, shape(self.width * share / 2, self.depth * share / 2)))

    def on_table(self, own: Point) -> Point:
        """For a point measured from its centre, before it was turned."""
        x, y = _turned(own, self.angle)
        return self.x + x, self.y + y

    def own(self, point: Point) -> Point:
        return _turned((point[0] - self.x, point[1] - self.y), -self.angle)

    def covers(self, point: Point, margin: float = 0) -> bool:
        x, y = self.own(point)
        return abs(x) <= self.width / 2 + margin and abs(y) <= self.depth / 2 + margin


class Photo(Record, frozen=True):
    """A photograph or drawing of the real table, which is stretched to the map's size."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    """The library keeps the picture apart, under this."""
    turns: Annotated[int, Meta(ge=0, le=3)] = 0
    """Quarters, clockwise."""
    fade: Annotated[int, Meta(ge=0, le=MOST_FADE)] = 20
    """Per cent."""
    audience: Audience = ()


def photo_id(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


class Battlefield(Record, frozen=True):
    """The table's size and the items on its map."""

    width: Edge = 72
    depth: Edge = 48
    marks: tuple[MapItem, ...] = ()
    photo: Photo | None = None

    def item(self, item_id: str) -> MapItem | None:
        return next((item for item in self.marks if item.id == item_id), None)

    def shows(self, side: str) -> bool:
        return any(item.side == side for item in self.marks)

    def in_layers(self) -> list[MapItem]:
        return sorted(self.marks, key=lambda item: (LAYERS[item.sort], -item.width * item.depth))

    def placed(self, item: MapItem) -> MapItem:
        """With its centre on the table."""
        x, y = self.nearest((item.x, item.y))
        return replace(item, x=x, y=y)

    def nearest(self, point: Point) -> Point:
        """On the table."""
        return min(max(point[0], 0), self.width), min(max(point[1], 0), self.depth)

    def standing(self, spot: Spot) -> Spot:
        """On the table, wherever a file from elsewhere has put it."""
        x, y = self.nearest(spot.point)
        return replace(spot, x=x, y=y)

    def check(self, point: Point) -> None:
        if not (0 <= point[0] <= self.width and 0 <= point[1] <= self.depth):
            raise UserError(
                f"{point[0]:g}, {point[1]:g} is off the table, which is {self.width:g}″ by {self.depth:g}″."
            )

    def scenery(self, manifest: Manifest) -> tuple[tuple[MapItem, Terrain], ...]:
        """In layers, each piece with what it is like in this game."""
        every = ((item, item.terrain or manifest.terrain_of(item.sort)) for item in self.in_layers())
        return tuple((item, terrain) for item, terrain in every if terrain)

    def with_item(self, item: MapItem) -> "Battlefield":
        """New or changed."""
        item = self.placed(item)
        return replace(self, marks=tuple(({each.id: each for each in self.marks} | {item.id: item}).values()))

    def without(self, item_id: str) -> "Battlefield":
        return replace(self, marks=tuple(item for item in self.marks if item.id != item_id))

    def known_to(self, reader: str) -> "Battlefield":
        """It does not tell them who else knows of an item."""
        known = (item for item in self.marks if knows(reader, item.audience))
        # A minefield's marker does not show its sort.
        told = (item if knows(reader, (item.side,)) else replace(item, entry="") for item in known)
        photo = self.photo
        photo = replace(photo, audience=(EVERYONE,)) if photo and knows(reader, photo.audience) else None
        return replace(self, marks=tuple(replace(item, audience=(EVERYONE,)) for item in told), photo=photo)


def rectangle(x: float, y: float) -> list[Point]:
    """About the origin, reaching `x` and `y` to either side, as do the next two."""
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


def ring(x: float, y: float, centre: Point = (0, 0), corners: int = 36) -> list[Point]:
    """Clockwise from the top."""
    angles = (2 * pi * corner / corners for corner in range(corners))
    return [(centre[0] + x * sin(angle), centre[1] - y * cos(angle)) for angle in angles]


def blob(x: float, y: float) -> list[Point]:
    bulges = (0.94 + 0.04 * sin(step * pi / 6 + 1) + 0.02 * sin(step * pi / 3.6) for step in range(36))
    return [(px * bulge, py * bulge) for (px, py), bulge in zip(ring(x, y), bulges, strict=True)]


def _turned(point: Point, degrees: float) -> Point:
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
