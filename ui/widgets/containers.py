"""Containers that keep a small change small. Otherwise Qt would lay out and repaint the whole window for it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget


class FocusRest(QFrame):
    """It takes the focus from a field when it is clicked. It looks no different for that, so it is not repainted."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        pass

    def focusOutEvent(self, event: QFocusEvent) -> None:
        pass


class Island(QWidget):
    """A change of layout inside it goes no further."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._ground = QWidget(self)
        self._ground.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._ground.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._ground.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ground.resize(self.size())
