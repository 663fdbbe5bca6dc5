"""Clouds and templates as plain shapes, which the screen and the page both draw."""

from collections.abc import Iterable

from gm_assistant.battle.battlefield import ring
from gm_assistant.battle.clouds import Cloud
from gm_assistant.battle.templates import Laid
from gm_assistant.scenarios.map_shapes import INK, NEUTRAL, RED, Drawing, MapShape, MapWords

LABEL_GAP = 1.2


def of_clouds(clouds: Iterable[Cloud]) -> Drawing:
    """One that blocks sight is darker, and has a solid rim."""
    shapes, words = [], []
    for each in clouds:
        rim = ring(each.radius, each.radius, each.at)
        shapes.append(MapShape(rim, INK, NEUTRAL, is_dashed=not each.blocks, opacity=0.55 if each.blocks else 0.25))
        words.append(MapWords(each.name, (each.at[0], each.at[1] + each.radius + LABEL_GAP)))
    return Drawing(tuple(shapes), tuple(words))


def of_templates(markers: Iterable[Laid]) -> Drawing:
    """One that has deviated has a line back to where it was aimed."""
    shapes = []
    for each in markers:
        outline = each.corners if each.apex else ring(each.size, each.size, each.at)
        shapes.append(MapShape(outline, RED, RED, weight=1.8, opacity=0.2))
        if each.aimed_at:
            shapes.append(MapShape([each.aimed_at, each.at], RED, is_dashed=True, is_closed=False))
    return Drawing(tuple(shapes))
