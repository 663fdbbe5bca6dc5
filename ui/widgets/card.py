"""A card that can be clicked."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout

from ui.widgets.basics import set_look
from ui.widgets.events import ENTER


class Card(QFrame):
    """A frame that acts like a button."""

    clicked = Signal()

    def __init__(self, name: str, layout: QLayout | None, action: Callable[[], object], chosen: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        if layout is not None:
            self.setLayout(layout)
        self.clicked.connect(action)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_look(self, "chosen" if chosen else "card")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has done the work."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.clicked.emit()
        else:
            super().keyPressEvent(event)
