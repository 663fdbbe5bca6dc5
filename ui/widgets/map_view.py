"""Draws a battlefield, as large as it fits."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.battle.battlefield import Battlefield, Point
from gm_assistant.scenarios import map_shapes
from gm_assistant.scenarios.map_shapes import MapShape
from ui.widgets.theme import colours, font

EDGE, LABEL_SIZE, WIDEST_LABEL = 18, 11, 220


class MapView(QWidget):
    """A battlefield that can be looked at but not edited."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Battlefield")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.battlefield, self.has_grid = Battlefield(), True
        self._sides: Mapping[str, str] = {}
        self._colours: Mapping[str, str] = {}

    def show_map(self, battlefield: Battlefield, sides: Mapping[str, str], side_colours: Mapping[str, str]) -> None:
        if (battlefield, sides, side_colours) != (self.battlefield, self._sides, self._colours):
            self.battlefield, self._sides, self._colours = battlefield, sides, side_colours
            self.setAccessibleDescription(", ".join(item.title for item in battlefield.marks))
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    @property
    def scale(self) -> float:
        """Pixels to the inch."""
        room = self.width() - EDGE - 2, self.height() - EDGE - 2
        return max(min(room[0] / self.battlefield.width, room[1] / self.battlefield.depth), 0.01)

    def on_screen(self, point: Point) -> QPointF:
        left = (self.width() + EDGE - self.battlefield.width * self.scale) / 2
        return QPointF(left + point[0] * self.scale, EDGE + point[1] * self.scale)

    def on_table(self, position: QPointF) -> Point:
        offset = (position - self.on_screen((0, 0))) / self.scale
        return offset.x(), offset.y()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def drawn(self) -> Battlefield:
        return self.battlefield

    def draw(self, painter: QPainter) -> None:
        field = self.drawn()
        table = QRectF(self.on_screen((0, 0)), self.on_screen((field.width, field.depth)))
        painter.fillRect(table, QColor(map_shapes.GROUND))
        if self.has_grid:
            self._draw_grid(painter, table)
        painter.setClipRect(table)
        for item in field.in_layers():
            for shape in map_shapes.shapes(item, self._colours):
                self.draw_shape(painter, shape)
        painter.setClipping(False)
        painter.setPen(QPen(QColor(colours().muted), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(table)
        painter.setFont(font(LABEL_SIZE))
        metrics = painter.fontMetrics()

        def measure(text: str) -> tuple[float, float]:
            return min(metrics.horizontalAdvance(text) + 8, WIDEST_LABEL) / self.scale, metrics.height() / self.scale

        for each in map_shapes.captions(field, self._sides, measure):
            box = QRectF(
                self.on_screen((each.left, each.top)), self.on_screen((each.left + each.width, each.top + each.height))
            )
            self.draw_label(painter, box, metrics.elidedText(each.text, Qt.TextElideMode.ElideMiddle, WIDEST_LABEL - 6))

    def draw_shape(self, painter: QPainter, shape: MapShape) -> None:
        line = Qt.PenStyle.DashLine if shape.is_dashed else Qt.PenStyle.SolidLine
        fill = QColor(shape.fill or "white")
        fill.setAlphaF(shape.opacity if shape.fill else 0)
        painter.setPen(QPen(QColor(shape.stroke), shape.weight * 1.2, line) if shape.stroke else Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        outline = QPolygonF(list(map(self.on_screen, shape.points)))
        if shape.is_closed:
            painter.drawPolygon(outline)
        else:
            painter.drawPolyline(outline)

    def draw_label(self, painter: QPainter, box: QRectF, text: str) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 255, 255, 220))
        painter.drawRoundedRect(box, 3, 3)
        painter.setPen(QColor(map_shapes.INK))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_grid(self, painter: QPainter, table: QRectF) -> None:
        painter.setFont(font(10))
        step = map_shapes.grid_step(self.battlefield)
        for is_across, length in ((True, self.battlefield.width), (False, self.battlefield.depth)):
            for inches in range(step, int(length), step):
                start = self.on_screen((inches, 0) if is_across else (0, inches))
                painter.setPen(QColor(map_shapes.GRID))
                painter.drawLine(
                    start, QPointF(start.x(), table.bottom()) if is_across else QPointF(table.right(), start.y())
                )
                centre = start - (QPointF(0, EDGE / 2) if is_across else QPointF(EDGE / 2 + 1, 0))
                painter.setPen(QColor(colours().muted))
                painter.drawText(
                    QRectF(centre.x() - 15, centre.y() - 8, 30, 16), Qt.AlignmentFlag.AlignCenter, str(inches)
                )
