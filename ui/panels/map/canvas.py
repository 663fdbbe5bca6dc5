"""The map under the GM's hand: pick an item, drag it, size it, turn it, or measure."""

from collections.abc import Callable
from functools import partial
from math import atan2, degrees, dist

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from gm_assistant.battle.battlefield import SMALLEST_ITEM, Battlefield, MapItem, Point
from gm_assistant.scenarios.map_shapes import MapShape
from ui.widgets.map_view import MapView
from ui.widgets.theme import LIGHT, font

GRIP, REACH, STALK = 5, 11, 18
"""In pixels: a handle's size, how near counts as on it, and how far the turning handle stands off."""
TURN = 15
STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
TURNS = {Qt.Key.Key_Comma: -TURN, Qt.Key.Key_Period: TURN}


def turned(item: MapItem, angle: float) -> MapItem:
    return replace(item, angle=(item.angle + angle) % 360)


class MapCanvas(MapView):
    """A map whose items can be picked, dragged, sized and turned."""

    picked = Signal()
    edited = Signal(object)
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.chosen_id, self.is_measuring = "", False
        self._drag: Callable[[Point], MapItem] | None = None
        self._dragged: MapItem | None = None
        self._tape: tuple[Point, Point] | None = None
        self._pressed = QPointF()

    @property
    def chosen(self) -> MapItem | None:
        return self.drawn().item(self.chosen_id)

    @property
    def measured(self) -> str:
        return f"{dist(*self._tape):.1f}″" if self._tape else ""

    def choose(self, item_id: str) -> None:
        self.chosen_id, self._tape = item_id, None
        self.update()
        self.picked.emit()

    def set_measuring(self, on: bool) -> None:
        self.is_measuring, self._tape = on, None
        self.setCursor(Qt.CursorShape.CrossCursor if on else Qt.CursorShape.ArrowCursor)
        self.update()

    def drawn(self) -> Battlefield:
        return self.battlefield.with_item(self._dragged) if self._dragged else self.battlefield

    def handles(self, item: MapItem) -> tuple[Point, Point]:
        """To size it, and to turn it."""
        return item.on_table((item.width / 2, item.depth / 2)), item.on_table((0, -item.depth / 2 - STALK / self.scale))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, at, self._drag = event.position(), self.on_table(event.position()), None
        if self.is_measuring:
            self._tape = at, at
            return
        if item := self.chosen:
            for handle, drag in zip(self.handles(item), (self._sized, self._turned), strict=True):
                # On a small item the middle is for moving it.
                if dist(at, handle) < min(REACH / self.scale, dist(at, (item.x, item.y))):
                    self._drag = partial(drag, item)
                    return
        layers = reversed(self.battlefield.in_layers())
        hit = next((item for item in layers if item.covers(at, GRIP / self.scale)), None)
        self._drag = partial(self._moved, hit, at) if hit else None
        self.choose(hit.id if hit else "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.on_table(event.position())
        if self.is_measuring and self._tape:
            self._tape = self._tape[0], at
        elif self._drag and (self._dragged or (event.position() - self._pressed).manhattanLength() > GRIP):
            self._dragged = self._drag(at)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged, self._drag = self._dragged, None, None
        self._tape = self._tape if self.is_measuring else None
        self.update()
        if dragged:
            self.edited.emit(dragged)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, item = Qt.Key(event.key()), self.chosen
        if item and key in STEPS:
            self.edited.emit(replace(item, x=item.x + STEPS[key][0], y=item.y + STEPS[key][1]))
        elif item and key in TURNS:
            self.edited.emit(turned(item, TURNS[key]))
        elif item and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit()
        else:
            super().keyPressEvent(event)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        # The ground is pale in either theme.
        if (item := self.chosen) and not self.is_measuring:
            corners = [
                item.on_table((x * item.width / 2, y * item.depth / 2)) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            ]
            sizing, turning = self.handles(item)
            self.draw_shape(painter, MapShape(corners, LIGHT.accent, weight=1.4))
            self.draw_shape(
                painter, MapShape([item.on_table((0, -item.depth / 2)), turning], LIGHT.accent, is_closed=False)
            )
            painter.setPen(QPen(QColor(LIGHT.accent), 2))
            painter.setBrush(QColor(LIGHT.panel))
            painter.drawRect(QRectF(-GRIP, -GRIP, 2 * GRIP, 2 * GRIP).translated(self.on_screen(sizing)))
            painter.drawEllipse(self.on_screen(turning), GRIP, GRIP)
        if self._tape:
            self.draw_shape(painter, MapShape(list(self._tape), LIGHT.danger, weight=1.8, is_closed=False))
            painter.setFont(font(15, bold=True))
            middle = (self.on_screen(self._tape[0]) + self.on_screen(self._tape[1])) / 2
            self.draw_label(painter, QRectF(-32, -12, 64, 24).translated(middle), self.measured)

    def _snapped(self, inches: float) -> float:
        return round(inches * 2) / 2 if self.has_grid else round(inches, 1)

    def _moved(self, item: MapItem, start: Point, at: Point) -> MapItem:
        moved = replace(item, x=self._snapped(item.x + at[0] - start[0]), y=self._snapped(item.y + at[1] - start[1]))
        self._tape = (item.x, item.y), (moved.x, moved.y)
        return moved

    def _sized(self, item: MapItem, at: Point) -> MapItem:
        """About its centre."""
        longest = 2 * max(self.battlefield.width, self.battlefield.depth)
        width, depth = (min(max(self._snapped(2 * each), SMALLEST_ITEM), longest) for each in item.own(at))
        return replace(item, width=width, depth=depth)

    def _turned(self, item: MapItem, at: Point) -> MapItem:
        step = TURN if self.has_grid else 1
        return replace(item, angle=round(degrees(atan2(at[0] - item.x, item.y - at[1])) / step) * step % 360)
