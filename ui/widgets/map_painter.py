"""Paints the plain shapes of a map with Qt."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gm_assistant.battle.battlefield import Point
from gm_assistant.measures import shown
from gm_assistant.scenarios.map_shapes import INK, Drawing, MapShape
from ui.widgets.theme import font, icon

TAG_SIZE = 13


class Projection(NamedTuple):
    """Where the table's corner is in pixels, and how many of them make an inch."""

    left: float
    top: float
    scale: float

    def on_screen(self, point: Point) -> QPointF:
        return QPointF(self.left + point[0] * self.scale, self.top + point[1] * self.scale)

    def on_table(self, position: QPointF) -> Point:
        return (position.x() - self.left) / self.scale, (position.y() - self.top) / self.scale


def paint_drawing(painter: QPainter, drawing: Drawing, projection: Projection) -> None:
    for shape in drawing.shapes:
        paint_shape(painter, shape, projection)
    for each in drawing.icons:
        side = each.size * projection.scale
        box = QRectF(-side / 2, -side / 2, side, side).translated(projection.on_screen(each.at))
        icon(f"status/{each.name}", each.ink).paint(painter, box.toRect())
    for words in drawing.words:
        centre = projection.on_screen(words.at)
        if words.size:
            painter.setFont(font(max(round(words.size * projection.scale), 1), bold=True))
            painter.setPen(QColor(words.ink))
            painter.drawText(QRectF(-500, -100, 1000, 200).translated(centre), Qt.AlignmentFlag.AlignCenter, words.text)
        else:
            paint_tag(painter, centre, words.text, words.ink)


def paint_shape(painter: QPainter, shape: MapShape, projection: Projection) -> None:
    line = Qt.PenStyle.DashLine if shape.is_dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(shape.stroke), shape.weight * 1.2, line) if shape.stroke else Qt.PenStyle.NoPen)
    if shape.fill:
        fill = QColor(shape.fill)
        fill.setAlphaF(shape.opacity)
        painter.setBrush(fill)
    else:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    outline = QPolygonF(list(map(projection.on_screen, shape.points)))
    if shape.is_closed:
        painter.drawPolygon(outline)
    else:
        painter.drawPolyline(outline)


def paint_label(painter: QPainter, box: QRectF, text: str, ink: str = INK) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(255, 255, 255, 220))
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_tag(painter: QPainter, centre: QPointF, text: str, ink: str = INK) -> None:
    """A bold label, in the GM's unit of distance, kept inside the widget."""
    painter.setFont(font(TAG_SIZE, bold=True))
    text, room = shown(text), painter.window()
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 10, TAG_SIZE + 7)
    box.moveCenter(centre)
    box.moveLeft(max(min(box.left(), room.width() - box.width()), 0))
    box.moveTop(max(min(box.top(), room.height() - box.height()), 0))
    paint_label(painter, box, text, ink)
