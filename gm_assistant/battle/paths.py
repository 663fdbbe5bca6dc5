"""Bearings, and distances to a move's path. They are plain arithmetic, so that reminders need not load the geometry."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, hypot, radians, sin

from gm_assistant.battle.battlefield import MapItem, Point, rectangle


def toward(start: Point, bearing: float, inches: float) -> Point:
    """`bearing` is in degrees clockwise from north."""
    return start[0] + inches * sin(radians(bearing)), start[1] - inches * cos(radians(bearing))


def bearing_of(point: Point, seen_from: Point) -> float:
    """In degrees clockwise from north, from -180 to 180."""
    return degrees(atan2(point[0] - seen_from[0], seen_from[1] - point[1]))


def gap_to_line(point: Point, start: Point, end: Point) -> float:
    """To the nearest part of the line between two points."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1) if dx or dy else 0
    return hypot(x - share * dx, y - share * dy)


def gap_to_path(point: Point, path: Sequence[Point]) -> float:
    if len(path) == 1:
        return dist(point, path[0])
    return min(gap_to_line(point, *leg) for leg in pairwise(path))


def gap_to_item(item: MapItem, path: Sequence[Point]) -> float:
    """To the item's rectangle, and so 0 for a path that enters it."""
    own, x, y = list(map(item.own, path)), item.width / 2, item.depth / 2
    if any(_crosses(*leg, x, y) for leg in pairwise(own)):
        return 0
    ends = (hypot(max(abs(point[0]) - x, 0), max(abs(point[1]) - y, 0)) for point in own)
    return min(*ends, *(gap_to_path(corner, own) for corner in rectangle(x, y)))


def _crosses(start: Point, end: Point, *halves: float) -> bool:
    """Whether a line meets a rectangle about the origin."""
    enters, leaves = 0.0, 1.0
    for here, there, half in zip(start, end, halves, strict=True):
        if here != there:
            first, last = sorted((edge - here) / (there - here) for edge in (-half, half))
            enters, leaves = max(enters, first), min(leaves, last)
        elif abs(here) > half:
            return False
    return enters <= leaves


def steps(path: Sequence[Point]) -> Iterator[Point]:
    """Points along it, an inch apart at most, from its end back. Where it began is left out, unless that is all."""
    yield path[-1]
    for place, (end, start) in enumerate(pairwise(reversed(path))):
        count = ceil(dist(start, end))
        for step in range(0 if place else 1, count):
            yield end[0] + (start[0] - end[0]) * step / count, end[1] + (start[1] - end[1]) * step / count
