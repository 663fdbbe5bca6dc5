"""The map under the GM's hand. It zooms and pans by itself, and passes all else to its tools."""

from math import dist

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QWheelEvent,
)

from gm_assistant import measures
from gm_assistant.battle.battlefield import Battlefield, Point
from gm_assistant.battle.known_tokens import Token
from gm_assistant.scenarios.map_shapes import MapShape
from ui.panels.map.tool import Tool
from ui.widgets.events import reported
from ui.widgets.map_painter import paint_shape
from ui.widgets.map_view import MapView
from ui.widgets.unit_drag import unit_in

SLIP = 5
"""How many pixels a click may move without becoming a drag."""
ZOOM_STEP, WHEEL_NOTCH = 1.4, 120
ZOOM_KEYS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}
STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
TURN = 15
TURNS = {Qt.Key.Key_Comma: -TURN, Qt.Key.Key_Period: TURN}
REMOVING = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
PAN = 60


class MapCanvas(MapView):
    """A map with tools."""

    tool_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.tools: list[Tool] = []
        self.in_hand: Tool | None = None
        """The one that has the keys, and whose details show."""
        self.lifted = ""
        """The id of an item that a tool is drawing for now, in place of the picture of the scenery."""
        self._pressed: QPointF | None = None
        self._held: Point = (0, 0)
        self._taker: Tool | None = None
        self._is_dragging = self._is_left = False

    def take_up(self, tool: Tool | None) -> None:
        was, self.in_hand = self.in_hand, tool
        if was and was is not tool:
            was.put_down()
        self.update()
        self.tool_changed.emit()

    def token_at(self, at: Point) -> Token | None:
        """The nearest, and never a last-seen marker."""
        gaps = [(each, dist(at, each.spot.point)) for each in self.tokens if each.spot and each.last_seen is None]
        nearest, gap = min(reversed(gaps), key=lambda pair: pair[1], default=(None, 0))
        return nearest if gap * self.scale <= self.token_radius + SLIP else None

    def pan_to(self, at: Point) -> None:
        """During a drag: brings the ground that was pressed to where this point now shows."""
        self.hold(self._held, self.on_screen(at))

    def drawn(self) -> Battlefield:
        return self.battlefield.without(self.lifted) if self.lifted else self.battlefield

    def draw_under_tokens(self, painter: QPainter) -> None:
        super().draw_under_tokens(painter)
        for tool in reversed(self.tools):
            tool.paint_under(painter)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        for tool in reversed(self.tools):
            tool.paint(painter)

    def draw_shape(self, painter: QPainter, shape: MapShape) -> None:
        paint_shape(painter, shape, self.projection)

    @reported()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and event.buttons() != event.button():
            return
        self._pressed, self._held, self._is_dragging = event.position(), self.on_table(event.position()), False
        self._is_left = event.button() == Qt.MouseButton.LeftButton
        self._taker = next((tool for tool in self.tools if self._is_left and tool.press(self._held)), None)

    @reported()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.on_table(event.position())
        if self._pressed is None:
            if self.in_hand:
                self.in_hand.hover(at)
        elif self._is_dragging or (event.position() - self._pressed).manhattanLength() > SLIP:
            self._is_dragging = True
            if self._taker:
                self._taker.drag(at)
            else:
                self.pan_to(at)
            self.update()

    @reported()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.buttons():
            return
        taker, self._taker, self._pressed = self._taker, None, None
        self.update()
        if taker and self._is_dragging:
            taker.drop(self.on_table(event.position()))
        elif taker:
            taker.click(self._held)
        elif self._is_left and not self._is_dragging:
            self.take_up(None)

    @reported()
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._taker = next((tool for tool in self.tools if tool.receive(unit_in(event.mimeData()))), None)
        event.setAccepted(self._taker is not None)

    @reported()
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self._taker:
            self._taker.drag(self.on_table(event.position()))

    @reported()
    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        if self._taker:
            self._taker.abandon()

    @reported()
    def dropEvent(self, event: QDropEvent) -> None:
        if self._taker:
            event.accept()
            self.setFocus()
            self._taker.drop(self.on_table(event.position()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / WHEEL_NOTCH / 2), event.position())

    def event(self, event: QEvent) -> bool:
        """Escape is the map's own while there is something to let go of."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride and self.in_hand:
            event.accept()
            return True
        return super().event(event)

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.in_hand and self.in_hand.key(key, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)):
            self.update()
        elif key == Qt.Key.Key_Escape and self.in_hand:
            self._pressed = self._taker = None
            self.take_up(None)
        elif key in ZOOM_KEYS:
            self.zoom_by(ZOOM_KEYS[key])
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key in STEPS:
            self.hold(self.on_table(QPointF(*STEPS[key]) * PAN), QPointF())
        else:
            super().keyPressEvent(event)


def nudged(point: Point, key: Qt.Key, by: float = 1) -> Point:
    """Where an arrow takes it. `by` is in inches or centimetres, whichever the GM measures in."""
    step = by / measures.unit().to_the_inch
    return point[0] + STEPS[key][0] * step, point[1] + STEPS[key][1] * step
