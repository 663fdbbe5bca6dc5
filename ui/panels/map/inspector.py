"""The chosen item in words and figures, so that the map can be worked without a mouse."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant import measures
from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.battlefield import LARGEST_TABLE, SMALLEST_ITEM, MapItem, MapItemKind
from gm_assistant.rules.manifest import Manifest
from ui.panels.map.canvas import TURN
from ui.panels.map.terrain_form import TerrainForm
from ui.widgets.audience import AudienceChips
from ui.widgets.basics import Stretched, button, column, label, row
from ui.widgets.inputs import Choice, Field, decimal, distance

FIGURES = {
    "x": ("From west", 0, LARGEST_TABLE),
    "y": ("From north", 0, LARGEST_TABLE),
    "width": ("Width", SMALLEST_ITEM, 2 * LARGEST_TABLE),
    "depth": ("Depth", SMALLEST_ITEM, 2 * LARGEST_TABLE),
    "angle": ("Angle", -360, 360),
}


def turned(item: MapItem, angle: float) -> MapItem:
    return replace(item, angle=(item.angle + angle) % 360)


class MapItemInspector(QWidget):
    """The label, position, terrain and audience of one item on the map."""

    def __init__(
        self, on_change: Callable[[MapItem], object], on_copy: Callable[[], object], on_remove: Callable[[], object]
    ) -> None:
        super().__init__()
        self._item, self._on_change = MapItem("", MapItemKind.WOOD, 0, 0, 1, 1), on_change
        self.label = Field("Label", "Label", lambda text: self._change(label=text.strip()))
        self._side = Choice[str]("Whose", lambda side: self._change(side=side))
        self._figures = {key: Field(words, "", partial(self._typed, key)) for key, (words, *_) in FIGURES.items()}
        captioned = (column(label(FIGURES[key][0], "small"), field, spacing=0) for key, field in self._figures.items())
        turn = button("", lambda: on_change(turned(self._item, TURN)), icon="redo", name="Turn it")
        figures = row(*map(Stretched, captioned), turn, spacing=4)
        figures.setAlignment(turn, Qt.AlignmentFlag.AlignBottom)
        self._terrain = TerrainForm(lambda terrain: self._change(terrain=terrain))
        self._readers = AudienceChips(lambda audience: self._change(audience=audience))
        self._reveal = button("Reveal", lambda: self._change(audience=(EVERYONE,)), "primary")
        known = row(label("Known to", "muted"), Stretched(self._readers), self._reveal)
        naming = row(
            Stretched(self.label, 2), Stretched(self._side), button("Copy", on_copy), button("Remove", on_remove)
        )
        self.setLayout(column(naming, figures, self._terrain, known))

    def show_item(self, item: MapItem, sides: Mapping[str, str], manifest: Manifest, is_in_play: bool) -> None:
        self._item = item
        self.label.setPlaceholderText(f"Label this {item.sort}")
        self.label.show_text(item.label)
        self._side.offer([("No side's", ""), *((name, side) for side, name in sides.items())], item.side)
        self._side.setVisible(item.sort in (MapItemKind.ZONE, MapItemKind.UNIT))
        for key, field in self._figures.items():
            field.show_text(f"{item.angle:g}" if key == "angle" else measures.unit().figure(getattr(item, key)))
        self._terrain.show_item(item, manifest)
        self._readers.show_audience(item.audience, sides)
        self._reveal.setVisible(is_in_play and EVERYONE not in item.audience)

    def finish_typing(self) -> None:
        """Before another item is shown, since a button does not take the focus from a field."""
        for field in self.findChildren(Field):
            field.finish()

    def _typed(self, key: str, text: str) -> None:
        read = decimal if key == "angle" else distance
        self._change(**{key: read(text, *FIGURES[key])})

    def _change(self, **changes: object) -> None:
        self._on_change(replace(self._item, **changes))
