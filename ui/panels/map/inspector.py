"""The chosen item in words and figures, so that the map can be worked without a mouse."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant import measures
from gm_assistant.battle.audience import EVERYONE, knows
from gm_assistant.battle.battlefield import LARGEST_TABLE, SMALLEST_ITEM, MapItem, MapItemKind
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.hazards import MineSort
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
        self._side = Choice[str]("Whose", self._give)
        self._sorts: dict[str, MineSort] = {}
        self._sort = Choice[str]("Sort of mine", self._arm)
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
        self.setLayout(column(naming, self._sort, figures, self._terrain, known))

    def show_item(self, item: MapItem, sides: Mapping[str, str], game: Game, is_in_play: bool) -> None:
        self._item = item
        self.label.setPlaceholderText(f"Label the {item.sort}")
        self.label.show_text(item.label)
        self._side.offer([("No side's", ""), *((name, side) for side, name in sides.items())], item.side)
        self._side.setVisible(item.sort in (MapItemKind.ZONE, MapItemKind.UNIT, MapItemKind.MINES))
        self._sorts = {each.link: each for each in game.tracker.mines()} if item.sort is MapItemKind.MINES else {}
        usual = next(iter(self._sorts), "")
        self._sort.offer(((each.name, link) for link, each in self._sorts.items()), item.entry or usual)
        self._sort.setVisible(bool(self._sorts))
        for key, field in self._figures.items():
            field.show_text(f"{item.angle:g}" if key == "angle" else measures.unit().figure(getattr(item, key)))
        self._terrain.show_item(item, game.manifest)
        self._readers.show_audience(item.audience, sides)
        self._reveal.setVisible(is_in_play and EVERYONE not in item.audience)

    def finish_typing(self) -> None:
        """Before another item is shown, since a button does not take the focus from a field."""
        for field in self.findChildren(Field):
            field.finish()

    def _give(self, side: str) -> None:
        """A side knows of its own mines."""
        item = self._item
        is_told = item.sort is MapItemKind.MINES and side and not knows(side, item.audience)
        others = (each for each in item.audience if each != item.side)
        self._change(side=side, audience=(*others, side) if is_told else item.audience)

    def _arm(self, link: str) -> None:
        """It takes that sort's size, and its name too unless the GM has given it another."""
        item, sort = self._item, self._sorts[link]
        is_named = item.label not in ("", *(each.name for each in self._sorts.values()))
        width, depth = sort.size or (item.width, item.depth)
        self._change(entry=link, label=item.label if is_named else sort.name, width=width, depth=depth)

    def _typed(self, key: str, text: str) -> None:
        read = decimal if key == "angle" else distance
        self._change(**{key: read(text, *FIGURES[key])})

    def _change(self, **changes: object) -> None:
        self._on_change(replace(self._item, **changes))
