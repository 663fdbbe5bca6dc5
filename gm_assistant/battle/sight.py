"""What one model can see of another, and what cover the scenery gives it."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, dist, inf, radians, sin
from typing import NamedTuple

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.ground import GRAZE, Crossing, Ground, Piece
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import Opacity, SightRules
from gm_assistant.wording import tenths


class Figure(NamedTuple):
    """A model, as far as sight goes."""

    at: Point
    is_vehicle: bool = False
    altitude: float = 0
    """In inches above the ground."""
    sees_heat: bool = False


class Patch(NamedTuple):
    """Ground that is out of sight: between two bearings in degrees, and two distances."""

    left: float
    right: float
    near: float
    far: float


class Line:
    """The line from one model's eye to another's."""

    def __init__(self, ground: Ground, rules: SightRules, looker: Figure, seen: Figure) -> None:
        self._ground, self._rules, self._looker, self._seen = ground, rules, looker, seen
        self._length = dist(looker.at, seen.at)
        self._feet = [ground.level(each.at) + each.altitude for each in (looker, seen)]
        self._eyes = [
            feet + rules.eye * (2 if each.is_vehicle else 1)
            for feet, each in zip(self._feet, (looker, seen), strict=True)
        ]

    def obstruction(self, crossings: Iterable[Crossing] | None = None) -> str:
        """Why there is no sight, or empty if there is. `crossings` may be those of a longer line the same way."""
        if not self._length:
            return ""
        for cloud in self._ground.clouds:
            is_seen_through = cloud.passes_heat and self._looker.sees_heat
            is_below = min(self._looker.altitude, self._seen.altitude) > cloud.radius
            if not (is_seen_through or is_below) and cloud.is_between(self._looker.at, self._seen.at):
                return f"{cloud.name} is in the way"
        if crossings is None:
            crossings = self._ground.crossings(self._looker.at, self._seen.at)
        reached = (each for each in crossings if each.enters < self._length)
        woods = []
        for each in sorted(reached, key=lambda each: each.enters):
            crossing = each._replace(leaves=min(each.leaves, self._length))
            if crossing.piece.terrain.opacity is Opacity.DENSE:
                woods += self._under_the_top(crossing)
            elif self._blocks(crossing):
                return f"{crossing.piece.item.title} is in the way"
        return self._too_deep(woods) if woods else ""

    def cover(self) -> tuple[Cover, str]:
        """The best that the one who is seen has, and why."""
        return max(self._covers(), key=lambda each: each[0], default=(Cover.NONE, ""))

    def _covers(self) -> Iterator[tuple[Cover, str]]:
        looker, seen = self._looker.at, self._seen.at
        for piece in self._ground.pieces_under(seen):
            is_shared = piece.holds(looker) and piece.terrain.opacity is not Opacity.DENSE
            if piece.terrain.cover and not is_shared and self._feet[1] <= piece.top:
                yield piece.terrain.cover, f"in {piece.item.in_sentence}"
        for piece, gap in self._ground.screens(looker, seen):
            if piece.terrain.cover and not piece.holds(seen) and self._shelters(piece, gap):
                yield piece.terrain.cover, f"behind {piece.item.in_sentence}"

    def _shelters(self, piece: Piece, gap: float) -> bool:
        has_looker, has_seen = piece.is_at(self._looker.at), piece.is_at(self._seen.at)
        if piece.top <= self._feet[1]:
            return False
        if self._rules.cover_is_close:
            return has_seen and not has_looker
        at_its_feet = self._feet[1] + (self._eyes[0] - self._feet[1]) * gap / self._length
        return has_seen or (not has_looker and at_its_feet < piece.top)

    def _blocks(self, crossing: Crossing) -> bool:
        piece, ends = crossing.piece, (self._looker.at, self._seen.at)
        match piece.terrain.opacity:
            case Opacity.LOW:
                return self._rules.low_blocks and max(self._feet) < piece.top and not any(map(piece.is_at, ends))
            case Opacity.SOLID:
                is_under = min(self._height(crossing.enters), self._height(crossing.leaves)) <= piece.top
                return is_under and (piece.is_hill or not any(map(piece.holds, ends)))
        return False

    def _height(self, inches: float) -> float:
        return self._eyes[0] + (self._eyes[1] - self._eyes[0]) * inches / self._length

    def _under_the_top(self, crossing: Crossing) -> list[Crossing]:
        """The part of the crossing in which the line is not above the piece, if there is one."""
        top, rise = crossing.piece.top, self._eyes[1] - self._eyes[0]
        if not rise:
            return [crossing] if self._eyes[0] <= top else []
        at_the_top = (top - self._eyes[0]) * self._length / rise
        low, high = (-inf, at_the_top) if rise > 0 else (at_the_top, inf)
        enters, leaves = max(crossing.enters, low), min(crossing.leaves, high)
        return [Crossing(crossing.piece, enters, leaves)] if enters < leaves else []

    def _too_deep(self, woods: Sequence[Crossing]) -> str:
        rules, ends = self._rules, (self._looker.at, self._seen.at)
        limit = (self._seen.is_vehicle and rules.woods_to_vehicles) or rules.woods
        groups = [woods]
        if rules.woods_block:
            items = dict.fromkeys(each.piece.item.id for each in woods)
            groups = [[each for each in woods if each.piece.item.id == item] for item in items]
        for group in groups:
            piece, depth = group[0].piece, _covered(group)
            if rules.woods_block and not any(map(piece.holds, ends)):
                return f"{piece.item.title} is in the way"
            if limit and depth > limit + GRAZE:
                return f"{tenths(depth)}″ of {piece.item.in_sentence}, and sight goes {tenths(limit)}″"
        return ""


def _covered(crossings: Iterable[Crossing]) -> float:
    """Their length, counting an overlap once."""
    total = reached = 0.0
    for each in sorted(crossings, key=lambda each: each.enters):
        total += max(each.leaves - max(each.enters, reached), 0)
        reached = max(reached, each.leaves)
    return total


def dead_ground(ground: Ground, rules: SightRules, looker: Figure, corner: Point, rays: int = 240) -> list[Patch]:
    """Where a trooper could not be seen, on a table that reaches to this corner. It is judged every half inch."""
    patches: list[Patch] = []
    (x, y), spread = looker.at, 360 / rays
    for bearing in (spread * ray for ray in range(rays)):
        checkpoint()
        dx, dy = sin(radians(bearing)), -cos(radians(bearing))
        edges = (((corner[0] if dx > 0 else 0) - x, dx), ((corner[1] if dy > 0 else 0) - y, dy))
        furthest = min(gap / rate for gap, rate in edges if abs(rate) > GRAZE) + 1
        crossings = ground.crossings(looker.at, (x + dx * furthest, y + dy * furthest))
        first = min((each.enters for each in crossings if each.piece.terrain.opacity is not Opacity.CLEAR), default=inf)
        first = min([first, *(max(dist(looker.at, cloud.at) - cloud.radius, 0) for cloud in ground.clouds)])
        for step in range(int(min(first, furthest) * 2), int(furthest * 2)):
            inches = step / 2 + 0.25
            if Line(ground, rules, looker, Figure((x + dx * inches, y + dy * inches))).obstruction(crossings):
                patch = Patch(bearing - spread / 2, bearing + spread / 2, step / 2, step / 2 + 0.5)
                if patches and (patches[-1].left, patches[-1].far) == (patch.left, patch.near):
                    patch = patch._replace(near=patches.pop().near)
                patches.append(patch)
    return patches
