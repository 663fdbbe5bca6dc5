"""Where markers landed, on a clock face around the target."""

from collections.abc import Sequence
from math import cos, hypot, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gm_assistant.plugin.calculation import Drift
from ui.widgets.theme import colours

SIZE, RIM = 116, 14


def _toward(hour: int, distance: float) -> QPointF:
    return QPointF(sin(radians(hour * 30)), -cos(radians(hour * 30))) * distance


class DeviationClock(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Clock face")
        self.setFixedSize(SIZE, SIZE)
        self.markers: list[tuple[QPointF, QPointF, float]] = []
        """Where each strayed from, where it lies, and its radius, in inches."""

    def show_drifts(self, drifts: Sequence[Drift]) -> None:
        self.markers = []
        for drift in drifts:
            start = self.markers[0][1] if drift.from_first else QPointF()
            self.markers.append((start, start + _toward(drift.hour, float(drift.inches)), float(drift.radius)))
        self.setVisible(bool(drifts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, face = colours(), SIZE / 2 - RIM
        scale = face / max([6.0, *(hypot(end.x(), end.y()) + radius for _, end, radius in self.markers)])
        font, wash = QFont(self.font()), QColor(theme.danger)
        font.setPixelSize(10)
        wash.setAlpha(70)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(SIZE / 2, SIZE / 2)
            painter.setFont(font)
            painter.setPen(QColor(theme.muted))
            painter.drawEllipse(QPointF(), face, face)
            for hour in range(1, 13):
                at = _toward(hour, face + RIM / 2 + 1)
                painter.drawText(QRectF(at.x() - 9, at.y() - 7, 18, 14), Qt.AlignmentFlag.AlignCenter, str(hour))
            painter.drawLine(-4, 0, 4, 0)
            painter.drawLine(0, -4, 0, 4)
            painter.setPen(QPen(QColor(theme.danger), 1.5))
            painter.setBrush(wash)
            for start, end, radius in self.markers:
                painter.drawLine(start * scale, end * scale)
                painter.drawEllipse(end * scale, max(radius * scale, 2), max(radius * scale, 2))
