"""How a whole army is faring, as words and a bar with its danger line."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.plugin.tracker import Meter
from ui.widgets.theme import colours, font

HEIGHT, BAR, BAR_WIDTH = 18, 8, 150


class MeterBar(QWidget):
    """An army's meter, as words and a bar."""

    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour, self._meter = colour, Meter("", 0, 1, 0)
        self.setAccessibleName("Army")
        self.setFixedHeight(HEIGHT)
        self.hide()

    def show_meter(self, meter: Meter | None) -> None:
        self.setVisible(meter is not None)
        if meter and meter != self._meter:
            self._meter = meter
            self.setAccessibleDescription(meter.words)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (words, value, highest, danger) = colours(), self._meter
        left, top, scale = self.width() - BAR_WIDTH - 6, (HEIGHT - BAR) / 2, BAR_WIDTH / max(highest, 1)
        with QPainter(self) as painter:
            painter.fillRect(QRectF(left, top, BAR_WIDTH, BAR), QColor(theme.line))
            painter.fillRect(QRectF(left, top, max(value, 0) * scale, BAR), QColor(self._colour))
            painter.fillRect(QRectF(left + danger * scale - 1, top - 3, 2, BAR + 6), QColor(theme.text))
            painter.setFont(font(12, bold=value <= danger))
            painter.setPen(QColor(theme.danger if value <= danger else theme.muted))
            painter.drawText(QRectF(10, 0, left - 14, HEIGHT), Qt.AlignmentFlag.AlignVCenter, words)
