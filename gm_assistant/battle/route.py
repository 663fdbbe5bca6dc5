"""The ground that a move passes over, and how far that lets a unit go."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist, inf
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gm_assistant.battle.battlefield import MapItem, Point
from gm_assistant.battle.events import Event
from gm_assistant.rules.terrain import Going, Terrain

if TYPE_CHECKING:
    from gm_assistant.battle.ground import Ground

WIDEST_OBSTACLE = 1.5
"""A wider one is an enclosure, whose edge is the obstacle."""


class Leg(NamedTuple):
    """A stretch of one sort of ground. An obstacle is a leg of no length."""

    inches: float
    terrain: Terrain = Terrain()
    item: MapItem | None = None

    @property
    def going(self) -> Going:
        return self.terrain.going

    @property
    def name(self) -> str:
        return self.item.in_sentence if self.item else "open ground"


Route: TypeAlias = Sequence[Leg]


class Pace(NamedTuple):
    """One way to move, such as running."""

    name: str
    inches: float
    """How far it takes the unit along the route."""
    events: tuple[Event, ...] = ()
    """What to record of a unit that goes at it, if that is not just the phase's deed."""


class Allowance(NamedTuple):
    """How far a unit may go over some route."""

    paces: tuple[Pace, ...]
    """The slowest first."""
    reasons: tuple[str, ...] = ()
    warning: str = ""
    """Why the rules would not allow the move at any pace."""

    def pace_for(self, inches: float) -> Pace | None:
        """The slowest that goes so far, to within what a tape can tell."""
        return next((pace for pace in self.paces if inches <= pace.inches + 0.05), None)


def length(route: Route) -> float:
    return sum(leg.inches for leg in route)


def route_over(ground: "Ground", points: Iterable[Point]) -> Route:
    return [leg for start, end in pairwise(points) if start != end for leg in _legs(ground, start, end)]


def _legs(ground: "Ground", start: Point, end: Point) -> Iterator[Leg]:
    whole = dist(start, end)
    crossings = [each for each in ground.crossings(start, end) if each.piece.terrain.going is not Going.OPEN]
    obstacles: dict[float, list[Leg]] = {}
    for piece, enters, leaves in (each for each in crossings if each.piece.terrain.going is Going.OBSTACLE):
        is_enclosure = min(piece.item.width, piece.item.depth) > WIDEST_OBSTACLE
        edges = {enters: not piece.holds(start), leaves: is_enclosure and not piece.holds(end)}
        for edge in (edge for edge, is_crossed in edges.items() if is_crossed):
            obstacles.setdefault(edge, []).append(Leg(0, piece.terrain, piece.item))
    areas = [each for each in crossings if each.piece.terrain.going is not Going.OBSTACLE]
    changes = sorted({0, whole, *obstacles, *(edge for each in areas for edge in each[1:])})
    for near, far in pairwise(changes):
        yield from obstacles.get(near, ())
        under = [each.piece for each in areas if each.enters <= near and far <= each.leaves]
        yield Leg(far - near, under[-1].terrain, under[-1].item) if under else Leg(far - near)


def reach(route: Route, move: float, cost: Callable[[Leg], float]) -> float:
    """How far a move goes along the route, and on over its last ground. `cost` is for an inch, or for an obstacle."""
    gone, rate = 0.0, 1.0
    for leg in route:
        if leg.going is Going.OBSTACLE and not leg.inches:
            if cost(leg) > move:
                return gone
            move -= cost(leg)
        elif leg.inches * (rate := cost(leg)) > move:
            return gone + move / rate
        else:
            gone, move = gone + leg.inches, move - leg.inches * rate
    return gone + move / rate


def barred_by(route: Route, cost: Callable[[Leg], float]) -> str:
    """A warning that names the first leg that cannot be crossed at all."""
    return next((f"It cannot cross {leg.name}." for leg in route if cost(leg) == inf), "")
