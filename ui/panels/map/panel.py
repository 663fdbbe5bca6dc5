"""Edits the scenario's map in Prep, and the battle's own copy in Play."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.battlefield import LARGEST_TABLE, SMALLEST_TABLE, Battlefield, MapItem, MapItemKind
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.setup import Army
from gm_assistant.dice.source import SeededDice
from gm_assistant.scenarios import scenery
from gm_assistant.scenarios.scenario import Side
from ui.panels.map.canvas import MapCanvas
from ui.panels.map.inspector import MapItemInspector
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.basics import SEPARATOR, STRETCH, MenuItem, Stretched, column, frame, label, menu_button, row, toggle
from ui.widgets.inputs import Choice, Field, decimal

HINT = (
    "Add something, or click an item. Drag it to move it, its square handle to size it and its round one to turn it."
    " The arrow keys move it too, and the comma and full stop turn it."
)
INSPECTOR_HEIGHT = 104


class MapPanel(Panel):
    """The map, its tools, and the details of the chosen item."""

    def build(self) -> QLayout:
        self.canvas = MapCanvas()
        self.canvas.picked.connect(self.redraw)
        self.canvas.edited.connect(self._put)
        self.canvas.removed.connect(self._remove)
        self._inspector = MapItemInspector(self._put, self._copy, self._remove)
        self._hint = label(HINT, "muted", wrap=True)
        self._items = Choice[str]("Items", self._choose)
        self._items.setPlaceholderText("Choose an item")
        self._edges = [Field(f"Table {edge}", "", partial(self._resize, edge), width=44) for edge in ("width", "depth")]
        size = row(self._edges[0], label("×", "muted"), self._edges[1], label("″", "muted"), spacing=3)
        self._laying_out = frame(row(menu_button("Scenery", self._scenery, "Scenery", "dice"), size))
        tools = row(
            menu_button("Add to the map", self._additions, "Add", "add"),
            self._items,
            toggle("Grid", True, self._show_grid),
            toggle("Ruler", False, self.canvas.set_measuring),
            self._laying_out,
        )
        foot = frame(column(self._inspector, self._hint, STRETCH, spacing=0))
        foot.setMinimumHeight(INSPECTOR_HEIGHT)
        return column(tools, Stretched(self.canvas), foot)

    def refresh(self) -> str | None:
        session = self.workspace.session_in_play
        source = session.state.battle if session else self.workspace.scenario
        if source is None:
            return NO_SCENARIO
        field = source.battlefield
        self.canvas.show_map(field, source.side_names, {side.id: side.colour for side in self._sides()})
        self._items.offer(((item.title, item.id) for item in reversed(field.in_layers())), self.canvas.chosen_id)
        self._laying_out.setVisible(session is None)
        for edge, inches in zip(self._edges, (field.width, field.depth), strict=True):
            edge.show_text(f"{inches:g}")
        self._hint.setVisible(self.canvas.chosen is None)
        self._inspector.setVisible(self.canvas.chosen is not None)
        if item := self.canvas.chosen:
            self._inspector.show_item(item, source.side_names, session is not None)
        return None

    def _sides(self) -> Sequence[Army | Side]:
        session, scenario = self.workspace.session_in_play, self.workspace.scenario
        return session.state.battle.armies if session else scenario.sides if scenario else ()

    def _choose(self, item_id: str) -> None:
        self._inspector.finish_typing()
        self.canvas.setFocus()
        self.canvas.choose(item_id)

    def _show_grid(self, on: bool) -> None:
        self.canvas.has_grid = on
        self.canvas.update()

    def _additions(self) -> Iterator[MenuItem]:
        for sort in scenery.SIZES:
            if sort is MapItemKind.ZONE:
                yield SEPARATOR
                zones = [
                    (each.name, partial(self._add, sort, side=each.id, audience=(each.id,))) for each in self._sides()
                ]
                yield sort.capitalize(), zones
            elif sort is MapItemKind.UNIT:
                yield "Hidden unit", [(each.name, list(self._units(each.id))) for each in self._sides()]
            else:
                yield sort.capitalize(), partial(self._add, sort)

    def _units(self, side: str) -> Iterator[MenuItem]:
        if session := self.workspace.session_in_play:
            units = session.state.roster(side).units
        elif scenario := self.workspace.scenario:
            units = tuple(self.app.scenarios.forces(scenario, is_strict=False)[side])
        for name in (*(unit.name for unit in units), "Decoy"):
            yield name, partial(self._add, MapItemKind.UNIT, label=name, side=side, audience=(side,))

    def _scenery(self) -> Iterator[MenuItem]:
        changes: dict[str, Callable[[Battlefield], Battlefield]] = {
            "Roll new scenery": lambda field: scenery.rolled(field, SeededDice()),
            "Mirror the north half": scenery.mirrored,
            "Mirror the west half": partial(scenery.mirrored, keeps_west=True),
            "Clear the table": partial(replace, marks=()),
        }
        return ((title, partial(self._lay_out, title.lower(), change)) for title, change in changes.items())

    def _add(self, sort: MapItemKind, **changes: object) -> None:
        self._inspector.finish_typing()
        item = replace(scenery.new_item(sort, self.canvas.battlefield), **changes)
        self._put(item)
        self._choose(item.id)

    def _copy(self) -> None:
        self._inspector.finish_typing()
        if item := self.canvas.chosen:
            self._put(twin := scenery.twin_of(item))
            self._choose(twin.id)

    def _put(self, item: MapItem) -> None:
        if item == self.canvas.battlefield.item(item.id):
            return
        if session := self.workspace.session_in_play:
            session.record(f"{item.title} on the map", Mapped(self.canvas.battlefield.placed(item)))
        else:
            self._lay_out(f"{item.title} on the map", lambda field: field.with_item(item))

    def _remove(self) -> None:
        if (item := self.canvas.chosen) and (session := self.workspace.session_in_play):
            session.record(f"removal of {item.title}", Mapped(item, is_gone=True))
        elif item:
            self._lay_out(f"removal of {item.title}", lambda field: field.without(item.id))

    def _resize(self, edge: str, text: str) -> None:
        field = self.canvas.battlefield
        inches = decimal(text, f"The table's {edge}, in inches,", SMALLEST_TABLE, LARGEST_TABLE)
        size = {"width": field.width, "depth": field.depth, edge: inches}
        self._lay_out("table size", lambda was: scenery.resized(was, **size))

    def _lay_out(self, step: str, change: Callable[[Battlefield], Battlefield]) -> None:
        self.workspace.edit_scenario(step, lambda was: replace(was, battlefield=change(was.battlefield)))
