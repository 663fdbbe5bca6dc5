"""A seat's map, as shapes for the page to draw."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.clouds import Cloud
from gm_assistant.battle.known_tokens import Token as KnownToken
from gm_assistant.battle.setup import Battle
from gm_assistant.phones.views import Lettering, Scenery, Shape, Token
from gm_assistant.scenarios import cloud_shapes, map_shapes, token_shapes
from gm_assistant.scenarios.map_shapes import GRID, GROUND, INK, MapShape
from gm_assistant.wording import some, tenths

LINES_ACROSS = 42
"""How many lines of a label's type would span the table."""
LETTER_WIDTH = 0.6


def scenery_of(battle: Battle, clouds: tuple[Cloud, ...]) -> Scenery:
    """`battle` has only the items that the seat knows of."""
    return _scenery(battle.battlefield, tuple((army.id, army.name, army.colour) for army in battle.armies), clouds)


@lru_cache(maxsize=512)
def token_of(token: KnownToken) -> Token:
    assert token.spot, "only those on the map are drawn"
    drawing = token_shapes.drawing(token)
    return Token(
        token.id,
        token.description,
        token.spot.x,
        token.spot.y,
        tuple(map(_shape, drawing.shapes)),
        tuple(Lettering(each.name, *each.at, each.size, each.ink) for each in drawing.icons),
        tuple(Lettering(each.text, *each.at, each.size, each.ink) for each in drawing.words),
    )


@lru_cache(maxsize=16)
def _scenery(table: Battlefield, sides: tuple[tuple[str, str, str], ...], clouds: tuple[Cloud, ...]) -> Scenery:
    names, colours = {key: name for key, name, _ in sides}, {key: colour for key, _, colour in sides}
    shapes = [*_grid(table), *(shape for item in table.in_layers() for shape in map_shapes.shapes(item, colours))]
    size = max(table.width, table.depth) / LINES_ACROSS
    captions = map_shapes.captions(table, names, lambda text: (len(text) * size * LETTER_WIDTH, size * 1.2))
    labels = (
        Lettering(each.text, each.left + each.width / 2, each.top + each.height / 2, size, INK) for each in captions
    )
    lingering = cloud_shapes.of_clouds(clouds)
    shapes += lingering.shapes
    names_of_clouds = (Lettering(each.text, *each.at, size, INK) for each in lingering.words)
    items = some(item.title for item in table.marks) or "nothing on it"
    description = f"A table {tenths(table.width)} by {tenths(table.depth)}″, with {items}."
    return Scenery(
        table.width, table.depth, GROUND, tuple(map(_shape, shapes)), (*labels, *names_of_clouds), description
    )


def _grid(table: Battlefield) -> Iterator[MapShape]:
    step = map_shapes.grid_step(table)
    across = ([(x, 0.0), (x, table.depth)] for x in map(float, range(step, ceil(table.width), step)))
    down = ([(0.0, y), (table.width, y)] for y in map(float, range(step, ceil(table.depth), step)))
    return (MapShape(line, GRID, weight=0.6, is_closed=False) for line in (*across, *down))


def _shape(shape: MapShape) -> Shape:
    points = " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in shape.points)
    return Shape(points, shape.stroke, shape.fill, shape.weight, shape.is_dashed, shape.is_closed, shape.opacity)
