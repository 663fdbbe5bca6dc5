"""Scenery, zones and markers: add one, pick it, drag it, size it or turn it."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gm_assistant import measures
from gm_assistant.battle.battlefield import SMALLEST_ITEM, MapItem, MapItemKind, Point, rectangle
from gm_assistant.battle.paths import bearing_of
from gm_assistant.scenarios import map_shapes, scenery
from gm_assistant.scenarios.map_shapes import MapShape
from ui.panels.map.canvas import REMOVING, STEPS, TURN, TURNS, nudged
from ui.panels.map.inspector import MapItemInspector, turned
from ui.panels.map.ruler import paint_tape
from ui.panels.map.tool import Tool
from ui.widgets.basics import SEPARATOR, MenuItem
from ui.widgets.inputs import Choice
from ui.widgets.theme import LIGHT

ITEMS_WIDTH = 76
GRIP, REACH, STALK = 5, 11, 18
"""In pixels: a handle's size, how near counts as on it, and how far the turning handle stands off."""


class SceneryTool(Tool):
    """In Play an item must be clicked before it can be dragged, so that a slip of the hand moves no hill."""

    def build(self) -> None:
        self._chosen_id = self._hit = ""
        self._drag: Callable[[Point], MapItem] | None = None
        self._dragged: MapItem | None = None
        self._items = Choice[str]("Items", self._choose, ITEMS_WIDTH)
        self._items.setPlaceholderText("Items")
        self.details = self._inspector = MapItemInspector(lambda item: self.board.put(item), self._copy, self._remove)
        self.buttons = [self._items]

    @property
    def chosen(self) -> MapItem | None:
        return self._dragged or self.canvas.battlefield.item(self._chosen_id)

    def refresh(self) -> None:
        board = self.board
        self._items.offer(((item.title, item.id) for item in reversed(board.battlefield.in_layers())), self._chosen_id)
        if item := self.chosen:
            self._inspector.show_item(item, board.battle.side_names, board.game, board.session is not None)
        elif self.is_in_hand:
            self.canvas.take_up(None)

    def additions(self) -> Iterator[MenuItem]:
        sides = self.board.battle.side_names
        for sort in scenery.SIZES:
            if sort is MapItemKind.ZONE:
                yield SEPARATOR
                zones = [(name, partial(self._add, sort, side=side, audience=(side,))) for side, name in sides.items()]
                yield sort.capitalize(), zones
            elif sort is MapItemKind.UNIT:
                yield "Hidden unit", [(name, list(self._units(side))) for side, name in sides.items()]
            else:
                yield sort.capitalize(), partial(self._add, sort)

    def handles(self, item: MapItem) -> tuple[Point, Point]:
        """To size it, and to turn it."""
        stalk = STALK / self.canvas.scale
        return item.on_table((item.width / 2, item.depth / 2)), item.on_table((0, -item.depth / 2 - stalk))

    def press(self, at: Point) -> bool:
        scale = self.canvas.scale
        if item := self.chosen:
            for handle, drag in zip(self.handles(item), (self._sized, self._turned), strict=True):
                # On a small item the middle is for moving it.
                if dist(at, handle) < min(REACH / scale, dist(at, (item.x, item.y))):
                    self._drag, self._hit = partial(drag, item), item.id
                    return True
        layers = reversed(self.canvas.battlefield.in_layers())
        if (hit := next((item for item in layers if item.covers(at, GRIP / scale)), None)) is None:
            return False
        is_loose = hit.id == self._chosen_id or hit.sort is MapItemKind.UNIT or self.board.session is None
        self._drag, self._hit = partial(self._moved, hit, at) if is_loose else None, hit.id
        if is_loose:
            self._choose(hit.id)
        return True

    def click(self, at: Point) -> None:
        self._choose(self._hit)

    def drag(self, at: Point) -> None:
        if self._drag:
            self._dragged = self._drag(at)
            self.canvas.lifted = self._dragged.id
        else:
            self.canvas.pan_to(at)

    def drop(self, at: Point) -> None:
        dragged, self._dragged, self.canvas.lifted = self._dragged, None, ""
        if dragged:
            self.board.put(dragged)

    def key(self, key: Qt.Key, is_shifted: bool) -> bool:
        item = self.chosen
        if item and key in STEPS:
            x, y = nudged((item.x, item.y), key)
            self.board.put(replace(item, x=round(x, 2), y=round(y, 2)))
        elif item and key in TURNS:
            self.board.put(turned(item, TURNS[key]))
        elif item and key in REMOVING:
            self._remove()
        else:
            return False
        return True

    def put_down(self) -> None:
        self._inspector.finish_typing()
        self._chosen_id, self._dragged, self.canvas.lifted = "", None, ""

    def paint_under(self, painter: QPainter) -> None:
        for shape in map_shapes.shapes(self._dragged, self.canvas.side_colours) if self._dragged else ():
            self.canvas.draw_shape(painter, shape)

    def paint(self, painter: QPainter) -> None:
        if (item := self.chosen) is None:
            return
        # The ground is pale in either theme.
        canvas, (sizing, turning) = self.canvas, self.handles(item)
        corners = list(map(item.on_table, rectangle(item.width / 2, item.depth / 2)))
        stalk = [item.on_table((0, -item.depth / 2)), turning]
        canvas.draw_shape(painter, MapShape(corners, LIGHT.accent, weight=1.4))
        canvas.draw_shape(painter, MapShape(stalk, LIGHT.accent, is_closed=False))
        painter.setPen(QPen(QColor(LIGHT.accent), 2))
        painter.setBrush(QColor(LIGHT.panel))
        painter.drawRect(QRectF(-GRIP, -GRIP, 2 * GRIP, 2 * GRIP).translated(canvas.on_screen(sizing)))
        painter.drawEllipse(canvas.on_screen(turning), GRIP, GRIP)
        if (was := canvas.battlefield.item(item.id)) and (was.x, was.y) != (item.x, item.y):
            paint_tape(painter, canvas, (was.x, was.y), (item.x, item.y))

    def _choose(self, item_id: str) -> None:
        self._inspector.finish_typing()
        self._chosen_id = item_id
        self.canvas.setFocus()
        self.canvas.take_up(self)

    def _units(self, side: str) -> Iterator[MenuItem]:
        for name in (*(unit.unit.name for unit in self.board.state.units_of(side)), "Decoy"):
            yield name, partial(self._add, MapItemKind.UNIT, label=name, side=side, audience=(side,))

    def _add(self, sort: MapItemKind, **changes: object) -> None:
        self._inspector.finish_typing()
        self.board.put(item := replace(scenery.new_item(sort, self.board.battlefield), **changes))
        self._choose(item.id)
        self.canvas.bring_into_view((item.x, item.y))

    def _copy(self) -> None:
        self._inspector.finish_typing()
        if item := self.chosen:
            self.board.put(twin := scenery.twin_of(item))
            self._choose(twin.id)

    def _remove(self) -> None:
        if item := self.chosen:
            self.board.remove(item)

    def _snapped(self, inches: float) -> float:
        """With the grid on, to half an inch or a centimetre."""
        if not self.canvas.has_grid:
            return round(inches, 1)
        steps = 2 if measures.unit() is measures.INCH else measures.unit().to_the_inch
        return round(round(inches * steps) / steps, 2)

    def _moved(self, item: MapItem, start: Point, at: Point) -> MapItem:
        moved = replace(item, x=self._snapped(item.x + at[0] - start[0]), y=self._snapped(item.y + at[1] - start[1]))
        return self.canvas.battlefield.placed(moved)

    def _sized(self, item: MapItem, at: Point) -> MapItem:
        """About its centre."""
        longest = 2 * max(self.canvas.battlefield.width, self.canvas.battlefield.depth)
        width, depth = (min(max(self._snapped(2 * each), SMALLEST_ITEM), longest) for each in item.own(at))
        return replace(item, width=width, depth=depth)

    def _turned(self, item: MapItem, at: Point) -> MapItem:
        step = TURN if self.canvas.has_grid else 1
        return replace(item, angle=round(bearing_of(at, (item.x, item.y)) / step) * step % 360)
