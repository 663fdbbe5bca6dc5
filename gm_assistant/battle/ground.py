"""A battlefield's scenery as shapes that lines can be laid across.

This is the one module that uses shapely, which is slow to load. Get a `Ground` from `battle/measuring.py`.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, STRtree

from gm_assistant.battle.battlefield import HILL_TIERS, MapItem, MapItemKind, Point
from gm_assistant.battle.clouds import Cloud
from gm_assistant.rules.terrain import Terrain

BASE = 0.5
"""The radius of a model's base. A token's centre stands for the middle of one."""
AT = 1 + BASE
"""A model is at a piece if its base is within an inch of it."""
GRAZE = 1e-6


class Piece(NamedTuple):
    """A piece of scenery, or one tier of a hill."""

    item: MapItem
    terrain: Terrain
    shape: Polygon
    top: float
    """Above the table."""

    @property
    def is_hill(self) -> bool:
        return self.item.sort is MapItemKind.HILL

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.shape, *point))

    def gap_to(self, point: Point) -> float:
        return self.shape.distance(shapely.Point(point))

    def is_at(self, point: Point) -> bool:
        return self.item.covers(point, AT) and self.gap_to(point) <= AT


class Crossing(NamedTuple):
    """Where a line is inside a piece, in inches from the line's start."""

    piece: Piece
    enters: float
    leaves: float


class Ground:
    """The scenery of one battlefield, indexed by place."""

    def __init__(self, scenery: Sequence[tuple[MapItem, Terrain]], clouds: Sequence[Cloud] = ()) -> None:
        """`scenery` is in layers, from the table up. `clouds` are those that block sight."""
        self.clouds = clouds
        self._tiers = [
            Piece(item, terrain, Polygon(item.outline(share)), terrain.height * tier / len(HILL_TIERS))
            for item, terrain in scenery
            if item.sort is MapItemKind.HILL
            for tier, share in enumerate(HILL_TIERS, 1)
        ]
        self._pieces = self._tiers + [
            Piece(item, terrain, Polygon(item.outline()), self.level((item.x, item.y)) + terrain.height)
            for item, terrain in scenery
            if item.sort is not MapItemKind.HILL
        ]
        self._tree = STRtree([piece.shape for piece in self._pieces])
        shapely.prepare(self._tree.geometries)

    def level(self, point: Point) -> float:
        """How far above the table the ground is."""
        return max((tier.top for tier in self._tiers if tier.item.covers(point) and tier.holds(point)), default=0)

    def pieces_under(self, point: Point) -> list[Piece]:
        return self._touching(shapely.Point(point))

    def crossings(self, start: Point, end: Point) -> list[Crossing]:
        """In layers, from the table up."""
        line = LineString([start, end])
        pieces = self._touching(line)
        insides = shapely.intersection([piece.shape for piece in pieces], line) if pieces else ()
        return [
            Crossing(piece, *span)
            for piece, inside in zip(pieces, insides, strict=True)
            for span in _spans(start, shapely.get_parts(inside))
        ]

    def screens(self, eye: Point, target: Point) -> Iterator[tuple[Piece, float]]:
        """The pieces that hide any part of the target's base, each with how far it is from the target."""
        if not (length := dist(eye, target)):
            return
        x, y = (eye[1] - target[1]) * BASE / length, (target[0] - eye[0]) * BASE / length
        wedge = Polygon([eye, (target[0] + x, target[1] + y), (target[0] - x, target[1] - y)])
        for piece in self._touching(wedge):
            yield piece, piece.shape.intersection(wedge).distance(shapely.Point(target))

    def _touching(self, shape: shapely.Geometry) -> list[Piece]:
        return [self._pieces[place] for place in sorted(self._tree.query(shape, predicate="intersects"))]


def _spans(start: Point, parts: Iterable[shapely.Geometry]) -> Iterator[tuple[float, float]]:
    for part in parts:
        inches = [dist(start, point) for point in shapely.get_coordinates(part).tolist()]
        if inches and max(inches) - min(inches) > GRAZE:
            yield min(inches), max(inches)
