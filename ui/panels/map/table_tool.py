"""The table as a whole, in Prep: its size, and scenery that is rolled or mirrored."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from gm_assistant import measures
from gm_assistant.battle.battlefield import LARGEST_TABLE, SMALLEST_TABLE, Battlefield
from gm_assistant.dice.source import SeededDice
from gm_assistant.scenarios import scenery
from ui.panels.map.tool import Tool
from ui.widgets.basics import MenuItem, frame, label, menu_button, row
from ui.widgets.inputs import Field, distance


class TableTool(Tool):
    """It has buttons, and takes no press."""

    def build(self) -> None:
        self._edges = [Field(f"Table {edge}", "", partial(self._resize, edge), width=52) for edge in ("width", "depth")]
        size = row(self._edges[0], label("×", "muted"), self._edges[1], label("″", "muted"), spacing=3)
        self.buttons = [frame(row(menu_button("Scenery", self._scenery, "Scenery", "dice"), size))]
        self.buttons[0].setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        field = self.board.battlefield
        self.buttons[0].setVisible(self.board.session is None)
        for edge, inches in zip(self._edges, (field.width, field.depth), strict=True):
            edge.show_text(measures.unit().figure(inches))

    def _scenery(self) -> Iterator[MenuItem]:
        changes: dict[str, Callable[[Battlefield], Battlefield]] = {
            "Roll new scenery": lambda field: scenery.rolled(field, SeededDice()),
            "Mirror the north half": scenery.mirrored,
            "Mirror the west half": partial(scenery.mirrored, keeps_west=True),
            "Clear the table": partial(replace, marks=()),
        }
        return ((title, partial(self.board.lay_out, title.lower(), change)) for title, change in changes.items())

    def _resize(self, edge: str, text: str) -> None:
        field = self.board.battlefield
        inches = distance(text, f"The table's {edge}, in {measures.unit().name},", SMALLEST_TABLE, LARGEST_TABLE)
        size = {"width": field.width, "depth": field.depth, edge: inches}
        self.workspace.edit_scenario("table size", lambda was: scenery.on_a_table_of(was, **size))
