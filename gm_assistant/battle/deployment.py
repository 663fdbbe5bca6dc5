"""Where a side's tokens go when the GM deploys them all at once."""

from collections.abc import Iterator, Sequence
from math import ceil, dist, sqrt

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind, Point, Spot

SPACING, APART, USUAL_DEPTH = 5, 2, 8
"""In inches: between tokens where there is room, the least between them, and of a zone that the map does not have."""


def spots(count: int, side: str, sides: Sequence[str], table: Battlefield, taken: Sequence[Point] = ()) -> list[Spot]:
    """Shared evenly among the side's zones."""
    zones = _zones(side, sides, table)[:count]
    shares = (len(range(place, count, len(zones))) for place in range(len(zones)))
    return [spot for zone, share in zip(zones, shares, strict=True) for spot in _in_zone(share, zone, table, taken)]


def zone_of(side: str, sides: Sequence[str], table: Battlefield) -> MapItem:
    """The first, where it has several."""
    return _zones(side, sides, table)[0]


def _zones(side: str, sides: Sequence[str], table: Battlefield) -> list[MapItem]:
    """Its own, or else a strip along the edge that is farthest from the zones of the others."""
    zones = [item for item in table.marks if item.sort is MapItemKind.ZONE and item.side in sides]
    depth = min(USUAL_DEPTH, table.width / 2, table.depth / 2)
    south, north, west, east = (
        (table.width / 2, table.depth - depth / 2, table.width, depth),
        (table.width / 2, depth / 2, table.width, depth),
        (depth / 2, table.depth / 2, depth, table.depth),
        (table.width - depth / 2, table.depth / 2, depth, table.depth),
    )
    edges = [south, north, west, east]
    edges.sort(key=lambda edge: -min((dist(edge[:2], (zone.x, zone.y)) for zone in zones), default=0))
    without = [each for each in sides if all(zone.side != each for zone in zones)]
    if side in without:
        return [MapItem("", MapItemKind.ZONE, *edges[without.index(side) % len(edges)])]
    return [zone for zone in zones if zone.side == side]


def _in_zone(count: int, zone: MapItem, table: Battlefield, taken: Sequence[Point]) -> list[Spot]:
    """In rows along it, from its middle out, clear of other tokens as far as there is room."""
    room = list(_places(zone, count + sum(map(zone.covers, taken))))
    free_first = sorted(room, key=lambda place: any(dist(place, other) < APART for other in taken))
    points = (table.nearest(place) for place in sorted(free_first[:count], key=zone.own))
    return [Spot(round(x, 1), round(y, 1), facing_in((zone.x, zone.y), table)) for x, y in points]


def facing_in(point: Point, table: Battlefield) -> float:
    """Away from the nearest edge."""
    x, y = point
    gaps = {0: table.depth - y, 90: x, 180: y, 270: table.width - x}
    return min(gaps, key=gaps.__getitem__)


def _places(zone: MapItem, count: int) -> Iterator[Point]:
    """At least so many, those nearest to the zone's long axis and its middle first."""
    long, short = sorted((zone.width, zone.depth), reverse=True)
    step = min(SPACING, sqrt(long * short / count))
    across = max(int(long // step), 1)
    rows = ceil(count / across)
    for row in range(rows):
        in_row = min(across, count - row * across)
        for place in range(in_row):
            along, back = (place - (in_row - 1) / 2) * step, (row - (rows - 1) / 2) * min(step, short / rows)
            yield zone.on_table((along, back) if zone.width >= zone.depth else (back, along))
