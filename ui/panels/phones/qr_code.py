"""A link as a code to scan."""

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

MODULE = 7
"""The pixels to a side of each square. A whole number keeps the edges sharp."""


class QrCode(QWidget):
    """Black on white in either theme, since not every camera reads the reverse."""

    def __init__(self) -> None:
        super().__init__()
        self.link, self._rows = "", list[list[int]]()
        self.setAccessibleName("Code to scan")

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link = link
            self._rows = [list(row) for row in segno.make_qr(link).matrix_iter()] if link else []
            self.setFixedSize(len(self._rows) * MODULE, len(self._rows) * MODULE)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for y, row in enumerate(self._rows):
                for x in (x for x, is_dark in enumerate(row) if is_dark):
                    painter.fillRect(x * MODULE, y * MODULE, MODULE, MODULE, Qt.GlobalColor.black)
