"""A map as plain shapes, which the screen and the page both draw. Patterns make it read without colour."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, pi, sin
from typing import NamedTuple

from gm_assistant.battle.audience import EVERYONE, audience_name
from gm_assistant.battle.battlefield import HILL_TIERS, Battlefield, MapItem, MapItemKind, Point, blob, rectangle, ring

GROUND, GRID, INK, NEUTRAL = "#fbf9f1", "#d9d5c5", "#2b2b2b", "#666666"
GREEN, BROWN, BLUE, RED, WHITE = "#2f6b2f", "#8a6a3a", "#2f6fa8", "#a3261e", "#ffffff"
MOST_MOTIFS_ACROSS, ON_A_PHOTO = 12, 0.2
GRID_STEPS, METRIC_GRID_STEPS = (1, 3, 6, 12, 24, 48), (2, 5, 10, 20, 50, 100)


class MapShape(NamedTuple):
    """A polygon or line of the map."""

    points: list[Point]
    stroke: str = ""
    fill: str = ""
    weight: float = 1
    is_dashed: bool = False
    is_closed: bool = True
    opacity: float = 1
    """Of its fill."""


class MapWords(NamedTuple):
    """Bold words, centred on a point."""

    text: str
    at: Point
    size: float = 0
    """Of the type, in the units of the point. 0 for a label, which is of one size at any scale."""
    ink: str = INK


class MapIcon(NamedTuple):
    """The icon of a status, centred on a point."""

    name: str
    at: Point
    size: float
    ink: str = INK


class Drawing(NamedTuple):
    """Something that lies on the map, such as a token or a template. Its words and icons go over its shapes."""

    shapes: tuple[MapShape, ...] = ()
    words: tuple[MapWords, ...] = ()
    icons: tuple[MapIcon, ...] = ()

    def placed(self, centre: Point, scale: float) -> "Drawing":
        """For one that was drawn about the origin."""

        def moved(point: Point) -> Point:
            return centre[0] + point[0] * scale, centre[1] + point[1] * scale

        return Drawing(
            tuple(each._replace(points=list(map(moved, each.points))) for each in self.shapes),
            tuple(each._replace(at=moved(each.at), size=each.size * scale) for each in self.words),
            tuple(each._replace(at=moved(each.at), size=each.size * scale) for each in self.icons),
        )


class Caption(NamedTuple):
    """A label's text and its place on the map."""

    text: str
    left: float
    top: float
    width: float
    height: float

    def overlaps(self, other: "Caption") -> bool:
        is_across = self.left < other.left + other.width and other.left < self.left + self.width
        return is_across and self.top < other.top + other.height and other.top < self.top + self.height


def grid_step(battlefield: Battlefield, to_the_inch: float = 1, zoom: float = 1) -> int:
    """In inches, or in centimetres where `to_the_inch` says so."""
    in_view = max(battlefield.width, battlefield.depth) * to_the_inch / zoom
    return next(step for step in (GRID_STEPS if to_the_inch == 1 else METRIC_GRID_STEPS) if in_view / step <= 16)


def shapes(item: MapItem, colours: Mapping[str, str]) -> list[MapShape]:
    """`colours` are by side."""
    own = _drawing(item.sort, item.width / 2, item.depth / 2, colours.get(item.side, NEUTRAL), item.is_round)
    return [shape._replace(points=[item.on_table(point) for point in shape.points]) for shape in own]


def scenery(battlefield: Battlefield, colours: Mapping[str, str], is_on_photo: bool = False) -> Iterator[MapShape]:
    """From the ground up. A photograph shows through it."""
    for item in battlefield.in_layers():
        is_thin = is_on_photo and item.sort not in (MapItemKind.OBJECTIVE, MapItemKind.UNIT)
        for shape in shapes(item, colours):
            yield shape._replace(opacity=min(shape.opacity, ON_A_PHOTO)) if is_thin else shape


def captions(
    battlefield: Battlefield,
    sides: Mapping[str, str],
    measure: Callable[[str], tuple[float, float]],
    taken: Sequence[Caption] = (),
) -> list[Caption]:
    """Each goes on its item if it fits there, or else beside it, clear of the others and of what is `taken`.

    `measure` gives inches.
    """
    placed: list[Caption] = []
    tokens = [_bounds(item) for item in battlefield.marks if item.sort in (MapItemKind.UNIT, MapItemKind.OBJECTIVE)]
    tokens += taken
    for item in reversed(battlefield.in_layers()):
        is_open = EVERYONE in item.audience
        if text := item.label if is_open else f"{item.title} [{audience_name(item.audience, sides)}]":
            spots = list(_spots(item, text, *measure(text), battlefield))
            placed.append(min(spots, key=lambda spot: sum(map(spot.overlaps, placed + tokens))))
    return placed


def _bounds(item: MapItem) -> Caption:
    xs, ys = zip(*map(item.on_table, rectangle(item.width / 2, item.depth / 2)), strict=True)
    return Caption("", min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _spots(item: MapItem, text: str, width: float, height: float, table: Battlefield) -> Iterator[Caption]:
    bounds = _bounds(item)
    across, down = (bounds.width + width) / 2 + height / 5, (bounds.height + height) / 2 + height / 5
    fits = bounds.height > 2.5 * height and (bounds.width > width * 0.8 or item.sort is MapItemKind.ZONE)
    inside = [(0, lines * height * 1.1) for lines in (0, 1, -1, 2, -2)] if fits else []
    for x, y in (*inside, (0, down), (0, -down), (across, 0), (-across, 0), (0, down + height), (0, -down - height)):
        left = max(min(item.x + x - width / 2, table.width - width), 0)
        yield Caption(text, left, max(min(item.y + y - height / 2, table.depth - height), 0), width, height)


def _drawing(sort: MapItemKind, x: float, y: float, colour: str, is_round: bool = False) -> Iterator[MapShape]:
    """About the origin, reaching `x` and `y` to either side."""
    match sort:
        case MapItemKind.ZONE:
            yield MapShape(rectangle(x, y), colour, colour, is_dashed=True, opacity=0.1)
        case MapItemKind.HILL:
            for share, fill in zip(HILL_TIERS, ("#efe3c4", "#e6d4a8", "#dcc48e"), strict=True):
                yield MapShape(blob(x * share, y * share), BROWN, fill, 0.7)
        case MapItemKind.RIVER:
            yield MapShape(_wave(x, -y * 0.8, y / 5) + _wave(x, y * 0.8, y / 5)[::-1], BLUE, "#c5e0f5")
            yield MapShape(_wave(x, 0, y / 5), BLUE, weight=0.5, is_closed=False)
        case MapItemKind.ROAD:
            yield MapShape(rectangle(x, y), NEUTRAL, "#e4e0d8", 0.6)
            yield MapShape([(-x, 0), (x, 0)], NEUTRAL, weight=0.6, is_dashed=True, is_closed=False)
        case MapItemKind.POOL:
            yield MapShape(blob(x, y), BLUE, "#c5e0f5")
            yield from (MapShape(_wave(x / 2, y * at, y / 12), BLUE, weight=0.5, is_closed=False) for at in (-0.3, 0.3))
        case MapItemKind.ROUGH:
            yield MapShape(blob(x, y), BROWN, "#ece7dc", 0.5, is_dashed=True)
            yield from (MapShape(ring(0.5, 0.5, at, 3), NEUTRAL, "#c9c2b4", 0.5) for at in _scatter(x, y, 1.5))
        case MapItemKind.RADIATION:
            yield MapShape(ring(x, y), RED, "#f3d53f", is_dashed=True, opacity=0.35)
            arc = ring(min(x, y, 3) * 0.6, min(x, y, 3) * 0.6, corners=24)
            yield from (MapShape([(0, 0), *arc[start : start + 5]], fill=INK) for start in (2, 10, 18))
        case MapItemKind.WOOD:
            yield MapShape(blob(x, y), GREEN, "#d5e8c8")
            yield from (MapShape(ring(0.6, 0.6, at, 10), GREEN, "#a5cd94", 0.5) for at in _scatter(x, y, 1.7))
        case MapItemKind.RUIN:
            yield MapShape(rectangle(x, y), fill="#e6e2dc")
            for dx, dy in rectangle(x, y):
                yield MapShape([(dx, dy * 0.25), (dx, dy), (dx * 0.2, dy)], INK, weight=2.4, is_closed=False)
        case MapItemKind.BUILDING:
            ridge = max(x - y, 0), max(y - x, 0)
            yield MapShape(rectangle(x, y), INK, "#d8cfc4", 1.6)
            yield MapShape([(-ridge[0], -ridge[1]), ridge], NEUTRAL, weight=0.6, is_closed=False)
            for corner, end in zip(rectangle(x, y), rectangle(*ridge), strict=True):
                yield MapShape([corner, end], NEUTRAL, weight=0.6, is_closed=False)
        case MapItemKind.HEDGE:
            count = min(ceil(x / y), 4 * MOST_MOTIFS_ACROSS)
            yield from (MapShape(ring(x / count, y, (at, 0), 10), GREEN, "#7fb56d", 0.6) for at in _spread(x, count))
        case MapItemKind.WALL:
            yield MapShape(rectangle(x, y), INK, "#77736c", 0.7)
        case MapItemKind.MINES:
            yield MapShape(ring(x, y) if is_round else rectangle(x, y), RED, RED, is_dashed=True, opacity=0.08)
            yield from (MapShape(ring(0.3, 0.3, at, 4), fill=RED) for at in _scatter(x * 1.2, y * 1.2, 1.5))
        case MapItemKind.OBJECTIVE:
            star = zip(ring(x, y, corners=10), ring(x * 0.42, y * 0.42, corners=10), strict=True)
            yield MapShape([pair[place % 2] for place, pair in enumerate(star)], INK, "#f2c230", 0.8)
        case MapItemKind.UNIT:
            yield MapShape(rectangle(x, y), INK, colour, 0.8)
            yield from (MapShape([(-x, -end), (x, end)], WHITE, weight=0.8, is_closed=False) for end in (y, -y))


def _wave(x: float, y: float, height: float) -> list[Point]:
    steps = max(ceil(x / 4), 1) * 12
    return [(x * (2 * step / steps - 1), y + height * sin(step * pi / 6)) for step in range(steps + 1)]


def _spread(reach: float, count: int) -> list[float]:
    return [reach * ((2 * place + 1) / count - 1) for place in range(count)]


def _scatter(x: float, y: float, spacing: float) -> list[Point]:
    """Staggered points inside an ellipse."""
    across, down = (min(max(round(2 * reach / spacing), 1), MOST_MOTIFS_ACROSS) for reach in (x, y))
    stagger = x / across if down > 1 else 0
    points = (
        (px + (line % 2 - 0.5) * stagger, py) for line, py in enumerate(_spread(y, down)) for px in _spread(x, across)
    )
    return [(px, py) for px, py in points if (px / x) ** 2 + (py / y) ** 2 < 0.6]
