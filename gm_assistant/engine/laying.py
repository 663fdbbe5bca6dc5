"""The templates that a unit can lay on the map, and where a deviation takes them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.paths import toward
from gm_assistant.battle.templates import Laid
from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Drift, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template, TemplateShape

WEAPON = "weapon"
"""The key of the setting that picks a blast's weapon."""
SHAPES = (TemplateShape.CIRCLE, TemplateShape.CONE)
HOUR = 30


class Offer(NamedTuple):
    """A template, and the weapon that it is for."""

    title: str
    template: Template
    weapon: int | None = None
    """Its place among those that the game's blast offers."""

    def laid(self, at: Point, firer: Point | None) -> Laid:
        """A cone begins at its firer, or else points north to this place."""
        size = float(self.template.size)
        if self.template.shape is TemplateShape.CIRCLE:
            return Laid(self.title, at, size)
        apex = firer if firer and firer != at else toward(at, 180, size)
        return Laid(self.title, at, size, apex, float(self.template.spread))


def of_firer(scene: Scene, game: Game) -> Iterator[Offer]:
    """For each area weapon that the attacker could fire at the target."""
    blast = next((each for each in game.procedures() if each.name in game.blasts[:1]), None)
    if blast is None or not (scene.attacker.standing and scene.target.standing):
        return
    form = Form()
    blast.calculate(scene, form)
    for place, name in enumerate(next((each.options for each in form.inputs if each.key == WEAPON), ())):
        if name in form.offered and (template := game.template_of(form.offered[name], scene.situation)):
            yield Offer(f"{name}, {template.title.lower()}", template, place)


def in_stock(game: Game) -> list[Offer]:
    return [Offer(each.title, each) for each in game.stock_templates() if each.shape in SHAPES]


def deviated(laid: Laid, drifts: Sequence[Drift]) -> tuple[Laid, ...]:
    """One for each marker, from where the template was aimed. 12 o'clock is north."""
    markers: list[Laid] = []
    for drift in drifts:
        start = markers[0].at if drift.from_first else laid.aimed_at or laid.at
        x, y = toward(start, drift.hour * HOUR, float(drift.inches))
        markers.append(Laid(laid.title, (round(x, 2), round(y, 2)), float(drift.radius) or laid.size, aimed_at=start))
    return tuple(markers)
