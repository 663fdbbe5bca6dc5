"""Takes a unit as far toward a point as the rules allow, round whatever it cannot cross."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil, dist, floor, inf
from typing import NamedTuple

from gm_assistant.battle import tokens
from gm_assistant.battle.audience import knows
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Event, TokenMoved
from gm_assistant.battle.route import Allowance, Leg, Route
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.moves import MoveToken
from gm_assistant.forecast.playout import Playout
from gm_assistant.rules.terrain import Going

SLACK = 0.05
"""What a tape cannot tell."""


class Stride(NamedTuple):
    """A move that has been worked out, but not made."""

    end: Point
    events: tuple[Event, ...] = ()


class Legs:
    """One unit's means of moving, in this phase."""

    def __init__(self, playout: Playout, unit: UnitState) -> None:
        self._playout, self._unit, self.start = playout, unit, playout.point(unit)
        likeness = playout.likeness(unit, unit)
        self._key = likeness and (likeness, playout.state.moment.phase)
        self._in_the_open = playout.recall(self._key and (self._key, "pace"), lambda: self._allowance([Leg(1)]))

    def pace(self, place: int) -> float:
        """How far it goes over open ground."""
        return _inches(self._in_the_open, place)

    def toward(self, goal: Point, place: int, short_by: float = 0) -> Stride:
        """`place` is that of a pace. It stops so many inches short of the goal."""
        key = self._key and (self._key, self.start, goal, place, short_by)
        return self._playout.recall(key, lambda: self._toward(goal, place, short_by))

    @cached_property
    def _barred(self) -> frozenset[str]:
        """The items that it cannot cross. It can always leave one that it is in."""
        return self._playout.recall(self._key and (self._key, "barred"), lambda: frozenset(self._impassable()))

    def _impassable(self) -> Iterator[str]:
        for alike in self._playout.geography.rough:
            item, terrain = alike[0]
            if self._allowance([Leg(0 if terrain.going is Going.OBSTACLE else 1, terrain, item)]).warning:
                yield from (item.id for item, _ in alike)

    def _allowance(self, route: Route) -> Allowance:
        return self._playout.game.tracker.allowance(self._unit, self._playout.state, route)

    def _toward(self, goal: Point, place: int, short_by: float) -> Stride:
        geography = self._playout.geography
        inside = (item.id for item, _ in geography.scenery if item.id in self._barred and item.covers(self.start))
        barred, points = self._barred.difference(inside), [self.start]
        known = (
            item for item in geography.hazards if item.side == self._unit.side or knows(self._unit.side, item.audience)
        )
        avoided = barred.union(item.id for item in known if not (item.covers(self.start) or item.covers(goal)))
        for turning in geography.way(self.start, goal, avoided) if self.pace(place) else ():
            left = self.pace(place) - sum(map(dist, points, points[1:]))
            most = min(left, dist(points[-1], turning) - (short_by if turning == goal else 0))
            if (end := self._furthest(points, turning, most, place, barred)) is None:
                break
            points.append(end)
            if end != turning:
                break
        return Stride(points[-1], tuple(self._events(points[1:])))

    def _furthest(
        self, points: list[Point], aim: Point, most: float, place: int, barred: frozenset[str]
    ) -> Point | None:
        """On the half-inch lattice. Bad ground shortens a move, so it is tried again with what that allows."""
        geography, start = self._playout.geography, points[-1]
        so_far = [leg for pair in pairwise(points) for leg in geography.route(*pair)]
        gone = sum(leg.inches for leg in so_far)
        while most >= 0.5 and (end := _on_the_lattice(start, aim, most)) != start:
            end = geography.table.nearest(end)
            route = [*so_far, *geography.route(start, end)]
            is_open = all(leg.going is Going.OPEN for leg in route)
            if is_open:
                return end
            allowance = self._allowance(route)
            is_leaving = barred != self._barred and not any(leg.item and leg.item.id in barred for leg in route)
            allowed = _inches(allowance._replace(warning="") if is_leaving else allowance, place) - gone
            if dist(start, end) <= allowed + SLACK:
                return end
            most = max(min(allowed, most - 0.5), most * 0.6) if most > 1.25 else most - 0.5
        return None

    def _events(self, points: Sequence[Point]) -> Iterator[Event]:
        at, unit = self._playout.at, self._unit
        if points and tokens.is_stale(unit, at.state):
            # The map would otherwise take a side that has stood still for one whose tokens are not kept up.
            at = at.after([TokenMoved(unit.id, at.state.placings[unit.id].spot)])
        for point in points:
            events = list(MoveToken(unit.id, point).taken(at, self._playout.dice).events)
            yield from events
            at = at.after(events) if points[1:] else at


def _inches(allowance: Allowance, place: int) -> float:
    return 0 if allowance.warning else allowance.paces[place].inches if allowance.paces else inf


def _on_the_lattice(start: Point, aim: Point, most: float) -> Point:
    if (whole := dist(start, aim)) <= most + SLACK:
        return aim
    x, y = (2 * (start[axis] + (aim[axis] - start[axis]) * most / whole) for axis in (0, 1))
    corners = ((across / 2, down / 2) for across in (floor(x), ceil(x)) for down in (floor(y), ceil(y)))
    within = (each for each in corners if dist(start, each) <= most + SLACK)
    return min(within, key=lambda each: dist(each, aim), default=start)
