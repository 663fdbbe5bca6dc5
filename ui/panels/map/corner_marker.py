"""A photograph, with a mark to put on each corner of the table."""

from math import dist

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.battle.battlefield import Point
from ui.panels.map.canvas import STEPS
from ui.widgets.events import ENTER
from ui.widgets.map_painter import paint_tag
from ui.widgets.theme import LIGHT

WHOLE: tuple[Point, ...] = ((0, 0), (1, 0), (1, 1), (0, 1))
NUMBER_KEYS = Qt.Key.Key_1, Qt.Key.Key_2, Qt.Key.Key_3, Qt.Key.Key_4
RADIUS, STEP, FINE_STEP = 11, 0.01, 0.002


class CornerMarker(QWidget):
    """A press takes the nearest mark. Its corners are shares of the photograph's width and height."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Corners of the table")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.corners, self._chosen, self._photo = list(WHOLE), 0, QPixmap()

    def show_photo(self, jpeg: bytes) -> None:
        self.corners, self._chosen, self._photo = list(WHOLE), 0, QPixmap()
        self._photo.loadFromData(jpeg)
        self.update()

    def on_screen(self, corner: Point) -> QPointF:
        box = self._box
        return QPointF(box.left() + corner[0] * box.width(), box.top() + corner[1] * box.height())

    @property
    def _box(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(RADIUS + 2, RADIUS + 2, -RADIUS - 2, -RADIUS - 2)
        size = QSizeF(self._photo.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(QPointF(), size.expandedTo(QSizeF(1, 1)))
        box.moveCenter(room.center())
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(self._box, self._photo, QRectF(self._photo.rect()))
            points = list(map(self.on_screen, self.corners))
            # A pale line under a dark one shows on any photograph.
            for ink, weight in ((LIGHT.panel, 5), (LIGHT.accent, 2)):
                painter.setPen(QPen(QColor(ink), weight))
                painter.drawPolygon(QPolygonF(points))
                for place, point in enumerate(points):
                    radius = RADIUS if place == self._chosen else 0.6 * RADIUS
                    painter.drawEllipse(point, radius, radius)
            for number, (point, (x, y)) in enumerate(zip(points, WHOLE, strict=True), 1):
                paint_tag(painter, point + QPointF(0.5 - x, 0.5 - y) * 4 * RADIUS, str(number))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._share(event.position())
        self._chosen = min(range(len(WHOLE)), key=lambda place: dist(self.corners[place], at))
        self._put(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._put(self._share(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (x, y) = Qt.Key(event.key()), self.corners[self._chosen]
        if key in STEPS:
            step = FINE_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else STEP
            self._put((x + STEPS[key][0] * step, y + STEPS[key][1] * step))
        elif key in NUMBER_KEYS:
            self._chosen = NUMBER_KEYS.index(key)
            self.update()
        elif key in ENTER:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def _share(self, position: QPointF) -> Point:
        box = self._box
        return (position.x() - box.left()) / box.width(), (position.y() - box.top()) / box.height()

    def _put(self, at: Point) -> None:
        self.corners[self._chosen] = min(max(at[0], 0), 1), min(max(at[1], 0), 1)
        self.update()
