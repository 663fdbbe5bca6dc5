"""Range, cover and sight between two units, read off the map, each with its reason."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import dist
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import Battlefield, MapItem, Point
from gm_assistant.battle.clouds import Cloud, clouds_in
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.remembering import by_identity
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.terrain import Terrain

if TYPE_CHECKING:
    from gm_assistant.battle.ground import Ground
    from gm_assistant.battle.sight import Line

IN_THE_WAY = 0.75
"""How near to the line a token's centre is, when its models may block it."""


class Stature(NamedTuple):
    """How a unit stands, as far as sight goes."""

    is_vehicle: bool = False
    altitude: float = 0
    """In inches above the ground."""
    sees_heat: bool = False


StatureOf: TypeAlias = Callable[[UnitState], Stature]


class Measurement(NamedTuple):
    """What the map says of a firer and its target."""

    inches: float
    """Between the tokens' centres."""
    cover: Cover
    why_cover: str
    obstruction: str
    """Why there is no sight. Empty if there is."""
    screen: str
    """The name of a unit that may be in the way. A token does not say where each model stands, so the GM judges."""
    stale: tuple[UnitState, ...]
    """Those of the two that may have moved since they were placed."""

    @property
    def in_sight(self) -> bool:
        return not self.obstruction

    @property
    def situation(self) -> Situation:
        """Two tokens on one spot are still a little apart, since 0 inches means not measured."""
        return Situation(max(Fraction(round(self.inches * 10), 10), Fraction(1, 10)), self.cover, self.in_sight)


def ground_of(state: BattleState) -> "Ground":
    clouds = tuple(cloud for cloud in clouds_in(state) if cloud.blocks)
    return _ground(_scenery(state.battle.battlefield, state.rules.manifest), clouds)


@by_identity(4)
def _scenery(battlefield: Battlefield, manifest: Manifest) -> tuple[tuple[MapItem, Terrain], ...]:
    return battlefield.scenery(manifest)


@lru_cache(maxsize=4)
def _ground(scenery: tuple[tuple[MapItem, Terrain], ...], clouds: tuple[Cloud, ...]) -> "Ground":
    from gm_assistant.battle.ground import Ground

    return Ground(scenery, clouds)


def inches_between(one: UnitState, other: UnitState, state: BattleState) -> float | None:
    """None unless the map can be believed about both. It needs no geometry, so it is quick."""
    start, end = tokens.believed(one, state), tokens.believed(other, state)
    return dist(start.spot.point, end.spot.point) if start and end else None


def measure(firer: UnitState, target: UnitState, state: BattleState, stature: StatureOf) -> Measurement | None:
    """None unless both are on the map."""
    if (line := _line(firer, target, state, stature)) is None:
        return None
    manifest, pair = state.rules.manifest, (state.outermost(firer), state.outermost(target))
    start, end = (state.placings[each.id].spot.point for each in pair)
    cover, why = line.cover()
    others = (each for each in state.units.values() if each not in pair and not state.is_unseen(each))
    screens = (each for each in others if manifest.sight.units_block and _is_between(each, start, end, state))
    return Measurement(
        dist(start, end),
        min(cover, manifest.deepest_cover),
        why,
        line.obstruction(),
        next((each.name for each in screens), ""),
        tuple(each for each in pair if tokens.is_stale(each, state)),
    )


def enemies_by_distance(unit: UnitState, state: BattleState) -> list[UnitState]:
    """Those that have a token of their own, the nearest first. None, unless the unit is on the map."""
    if (start := tokens.placing_of(unit, state)) is None:
        return []
    enemies = (each for each in state.units.values() if each.side != unit.side and state.outermost(each) is each)
    placed = (each for each in enemies if tokens.placing_of(each, state))
    return sorted(placed, key=lambda each: dist(start.spot.point, state.placings[each.id].spot.point))


def is_in_sight(looker: UnitState, seen: UnitState, state: BattleState, stature: StatureOf) -> bool:
    """Whether both are on the map, with no scenery in the way."""
    line = _line(looker, seen, state, stature)
    return line is not None and not line.obstruction()


def _line(looker: UnitState, seen: UnitState, state: BattleState, stature: StatureOf) -> "Line | None":
    start, end = tokens.placing_of(looker, state), tokens.placing_of(seen, state)
    if start is None or end is None:
        return None
    from gm_assistant.battle.sight import Figure, Line

    eye = Figure(start.spot.point, *stature(state.outermost(looker)))
    return Line(
        ground_of(state), state.rules.manifest.sight, eye, Figure(end.spot.point, *stature(state.outermost(seen)))
    )


def _is_between(unit: UnitState, start: Point, end: Point, state: BattleState) -> bool:
    if (placing := tokens.placing_of(unit, state)) is None or not (length := dist(start, end)):
        return False
    x, y = placing.spot.x - start[0], placing.spot.y - start[1]
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return IN_THE_WAY < x * dx + y * dy < length - IN_THE_WAY and abs(x * dy - y * dx) < IN_THE_WAY
