"""A blast marker or a cone on the map, and who may be under it."""

from math import dist, hypot, sqrt
from typing import NamedTuple

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.measuring import StatureOf
from gm_assistant.battle.paths import bearing_of, gap_to_line, gap_to_path, toward
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState

BASE, HULL = 0.5, 1.5
"""The radius of a trooper's base, and of a vehicle."""
SPACING, GOLDEN_ANGLE = 1.2, 137.5
"""A token does not say where each model stands. We take them to spiral out from it, about 2″ apart."""


class Laid(NamedTuple):
    """A template on the map."""

    title: str
    at: Point
    """A circle's centre, or a point that a cone is aimed at."""
    size: float
    """A circle's radius, or a cone's length."""
    apex: Point | None = None
    """For a cone."""
    width: float = 0
    """Of a cone, at its far end."""
    aimed_at: Point | None = None
    """For one that has deviated."""

    @property
    def corners(self) -> list[Point]:
        """Of a cone."""
        assert self.apex
        bearing = bearing_of(self.at, self.apex)
        end = toward(self.apex, bearing, self.size)
        return [self.apex, toward(end, bearing - 90, self.width / 2), toward(end, bearing + 90, self.width / 2)]

    def gap_to(self, point: Point) -> float:
        if self.apex is None:
            return max(dist(self.at, point) - self.size, 0)
        corners = self.corners
        edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
        sides = {(b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0]) for a, b in edges}
        return 0 if len(sides) == 1 else min(gap_to_line(point, *edge) for edge in edges)


class Caught(NamedTuple):
    """A unit that may be under a template."""

    unit: UnitState
    models: int
    """Our guess. It is 0 where the template only comes within the unit's spread."""
    is_stale: bool


def spread(unit: UnitState, is_vehicle: bool) -> float:
    """How far from its token its models may reach."""
    return max(hypot(*each) for each in _places(unit, is_vehicle)) + (HULL if is_vehicle else BASE)


def _places(unit: UnitState, is_vehicle: bool) -> list[Point]:
    count = 1 if is_vehicle else max(len(unit.standing), 1)
    return [toward((0, 0), GOLDEN_ANGLE * place, SPACING * sqrt(place)) for place in range(count)]


def under(laid: Laid, state: BattleState, stature: StatureOf) -> list[Caught]:
    """Friends and hidden units too, with the most models first. Nobody is caught by a cone of their own."""
    found = []
    for unit in state.units.values():
        if (placing := tokens.placing_of(unit, state)) is None or state.outermost(unit) is not unit:
            continue
        (x, y), is_vehicle = placing.spot.point, stature(unit).is_vehicle
        if (x, y) != laid.apex and laid.gap_to((x, y)) <= spread(unit, is_vehicle):
            gaps = (laid.gap_to((x + dx, y + dy)) for dx, dy in _places(unit, is_vehicle))
            models = sum(gap <= (HULL if is_vehicle else BASE) for gap in gaps)
            found.append(Caught(unit, models, tokens.is_stale(unit, state)))
    return sorted(found, key=lambda each: -each.models)


def touches(at: Point, radius: float, path: list[Point], unit: UnitState, is_vehicle: bool) -> bool:
    """Whether any of a unit may come into a circle, if its token takes this path."""
    return gap_to_path(at, path) <= radius + spread(unit, is_vehicle)
