"""Sight lines, routes and ways round, on one battlefield. Each is worked out once, for all of a forecast's games."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import dist

from gm_assistant.battle.battlefield import HAZARDS, MapItem, MapItemKind, Point, rectangle
from gm_assistant.battle.measuring import Stature, ground_of
from gm_assistant.battle.paths import gap_to_item
from gm_assistant.battle.route import WIDEST_OBSTACLE, Route, route_over
from gm_assistant.battle.state import BattleState
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import Going, Terrain

MOST_KEPT = 100_000
CLEARANCE = 1
"""How far from a piece a unit stands when it is behind it, or goes round it."""


class Geography:
    """The table's own geometry, remembered."""

    def __init__(self, state: BattleState) -> None:
        self.table, self._manifest = state.battle.battlefield, state.rules.manifest
        self.scenery = self.table.scenery(self._manifest)
        alike: dict[tuple[MapItemKind, Terrain], list[tuple[MapItem, Terrain]]] = {}
        for item, terrain in self.scenery:
            if terrain.going not in (Going.OPEN, Going.ROAD):
                alike.setdefault((item.sort, terrain), []).append((item, terrain))
        self.rough = list(alike.values())
        """The scenery that may hinder a move, with like pieces together."""
        self.hazards = [item for item in self.table.marks if item.sort in HAZARDS]
        self._ground = ground_of(state)
        self.view = lru_cache(MOST_KEPT)(self._view)
        self.route = lru_cache(MOST_KEPT)(self._route)
        self.way = lru_cache(MOST_KEPT)(self._way)

    def _view(self, eye: Point, looker: Stature, target: Point, seen: Stature) -> tuple[Cover, bool]:
        """The target's cover, and whether it is in sight."""
        # It brings in shapely, which the Check step has no need of until a forecast is started.
        from gm_assistant.battle.sight import Figure, Line

        if not self.scenery:
            return Cover.NONE, True
        line = Line(self._ground, self._manifest.sight, Figure(eye, *looker), Figure(target, *seen))
        return min(line.cover()[0], self._manifest.deepest_cover), not line.obstruction()

    def _route(self, start: Point, end: Point) -> Route:
        return route_over(self._ground, (start, end))

    def _way(self, start: Point, goal: Point, barred: frozenset[str]) -> tuple[Point, ...]:
        """The turning points of the shortest way that avoids these items, or else of the one that gets nearest."""
        if not barred or self._is_open(start, goal, barred):
            return (goal,)
        turnings = [goal, *dict.fromkeys(self._turnings(barred))]
        queue: list[tuple[float, float, tuple[Point, ...]]] = [(dist(start, goal), 0, (start,))]
        reached: dict[Point, tuple[Point, ...]] = {}
        while queue and goal not in reached:
            _, gone, way = heappop(queue)
            # A stretch is tested only when its turn comes, since most never need to be.
            if way[-1] in reached or (way[1:] and not self._is_open(way[-2], way[-1], barred)):
                continue
            reached[way[-1]] = way
            for point in (each for each in turnings if each not in reached):
                further = gone + dist(way[-1], point)
                heappush(queue, (further + dist(point, goal), further, (*way, point)))
        return reached[min(reached, key=lambda point: dist(point, goal))][1:]

    def _is_open(self, start: Point, end: Point, barred: frozenset[str]) -> bool:
        if any(item.id in barred and not gap_to_item(item, (start, end)) for item in self.hazards):
            return False
        return not any(leg.item and leg.item.id in barred for leg in self.route(start, end))

    def _turnings(self, barred: frozenset[str]) -> Iterator[Point]:
        """The corners of what is barred, and points along each road, which may be a bridge."""
        for item, terrain in (*self.scenery, *((each, Terrain()) for each in self.hazards)):
            points: list[Point] = []
            if item.id in barred:
                points = rectangle(item.width / 2 + CLEARANCE, item.depth / 2 + CLEARANCE)
            elif terrain.going is Going.ROAD:
                length = max(item.width, item.depth)
                along = (length * step / 8 for step in range(-4, 5))
                points = [(each, 0) if item.width > item.depth else (0, each) for each in along]
            yield from (snapped(self.table.nearest(item.on_table(each))) for each in points)

    def shelters(self, start: Point, enemy: Point, inches: float) -> list[Point]:
        """Places in or behind cover that are within so many inches, the nearest first."""
        places = (
            snapped(self.table.nearest(place))
            for item, terrain in self.scenery
            if terrain.cover and item.covers(start, inches)
            for place in _places_at(item, start, enemy)
        )
        return sorted((each for each in places if dist(start, each) <= inches), key=lambda each: dist(start, each))


def snapped(point: Point) -> Point:
    """To the half inch, so that the same lines come up in game after game."""
    return round(point[0] * 2) / 2, round(point[1] * 2) / 2


def _places_at(item: MapItem, start: Point, enemy: Point) -> Iterator[Point]:
    """Behind a wall, or else just inside an area: at its nearest point, and on the enemy's side."""
    (x, y), (enemy_x, enemy_y) = item.own(start), item.own(enemy)
    across, down = max(item.width / 2 - CLEARANCE, 0), max(item.depth / 2 - CLEARANCE, 0)
    x, y = _within(x, across), _within(y, down)
    if item.depth <= WIDEST_OBSTACLE:
        yield item.on_table((x, -CLEARANCE if enemy_y > 0 else CLEARANCE))
    elif item.width <= WIDEST_OBSTACLE:
        yield item.on_table((-CLEARANCE if enemy_x > 0 else CLEARANCE, y))
    else:
        yield item.on_table((x, y))
        yield item.on_table((_within(enemy_x, across), _within(enemy_y, down)))


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
