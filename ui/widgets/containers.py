"""Containers that keep a small change small. Otherwise Qt would lay out and repaint the whole window for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from ui.widgets.theme import colours


@contextmanager
def laid_out_once(*layouts: QLayout) -> Iterator[None]:
    """Give the innermost first. Qt would lay them all out again for each widget that is shown meanwhile."""
    running = [each for each in layouts if each.isEnabled()]
    for each in running:
        each.setEnabled(False)
    try:
        yield
    finally:
        for each in running:
            each.setEnabled(True)
            each.activate()


class Ground(QFrame):
    """What a scroll area holds. It is opaque, so that Qt need not paint the many layers beneath it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # When it grows, only the new part wants painting.
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(colours().panel))


class FocusRest(QFrame):
    """A frame that takes the focus from a field when it is clicked, without repainting."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        pass

    def focusOutEvent(self, event: QFocusEvent) -> None:
        pass


class Island(QWidget):
    """A container whose changes of layout do not reach its parents."""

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


class Viewport(QScrollArea):
    """An island that scrolls when it is smaller than what it holds can be, so that nothing is ever cut off."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._ground = Ground(layout)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Not `widgetResizable`, which would give wrapped text and lists all the height that they would like.
        self.setWidget(self._ground)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are the panel's."""
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        least, room = self._ground.minimumSizeHint(), self.maximumViewportSize()
        bar = self.verticalScrollBar().sizeHint().width()
        room -= QSize(bar if least.height() > room.height() else 0, bar if least.width() > room.width() else 0)
        self._ground.resize(room.expandedTo(least))
