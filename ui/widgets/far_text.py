"""Text to be read from across the table. It is as large as its room allows, and none of it is ever left off."""

import re
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from ui.widgets.basics import Label, set_look
from ui.widgets.theme import font

MEASURED_AT, SMALLEST = 100, 5
LEADING, BETWEEN, GUTTER, RAGGEDNESS = 1.22, 0.22, 1.2, 1.2
"""The first three are in ems. The last allows for the room that wrapping leaves at the ends of lines."""


class Setting(NamedTuple):
    """The size of the type, and where each line goes."""

    size: int
    boxes: list[QRectF]


class FarText(Label):
    """Lines that run on in further columns, and then shrink. `share` is their largest size, of the window's height."""

    def __init__(self, share: float, look: str = "", is_bold: bool = False, is_right: bool = False) -> None:
        super().__init__()
        self._share, self._is_bold = share, is_bold
        self._side = Qt.AlignmentFlag.AlignRight if is_right else Qt.AlignmentFlag.AlignLeft
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        set_look(self, look)

    def setText(self, text: str) -> None:
        """A count stays with what it counts."""
        super().setText(re.sub(r"(?<=[0-9×]) (?=[×\w])", "\N{NO-BREAK SPACE}", text))

    def setting(self) -> Setting:
        metrics = QFontMetricsF(font(MEASURED_AT, self._is_bold))
        ems = [metrics.horizontalAdvance(line) / MEASURED_AT * 1.03 for line in self.text().splitlines()]
        size = max(int(self.window().height() * self._share), SMALLEST)
        while True:
            boxes = self._boxes(ems, size)
            if size == SMALLEST or all(box.bottom() <= self.height() for box in boxes):
                return Setting(size, boxes)
            size -= 1

    def paintEvent(self, event: QPaintEvent) -> None:
        size, boxes = self.setting()
        with QPainter(self) as painter:
            painter.setFont(font(size, self._is_bold))
            for line, box in zip(self.text().splitlines(), boxes, strict=True):
                painter.drawText(box, self._side | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, line)

    def _boxes(self, ems: list[float], size: int) -> list[QRectF]:
        """With as few columns as hold them, or else in columns that are too long."""
        boxes: list[QRectF] = []
        usual = sorted(ems)[len(ems) * 3 // 4] if ems else 0
        for columns in range(1, max(int((self.width() / size + GUTTER) / (usual + GUTTER)), 1) + 1):
            pitch = (self.width() + GUTTER * size) / columns
            width, boxes, column, top = max(pitch - GUTTER * size, 1), [], 0, 0.0
            for each in ems:
                height = LEADING * size * (1 if each * size <= width else ceil(each * size * RAGGEDNESS / width))
                if top and top + height > self.height() and column + 1 < columns:
                    column, top = column + 1, 0
                boxes.append(QRectF(column * pitch, top, width, height))
                top += height + BETWEEN * size
            if top - BETWEEN * size <= self.height():
                break
        return boxes
