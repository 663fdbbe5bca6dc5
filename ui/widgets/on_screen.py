"""Keeps a window, with its title bar, inside the part of the screen that panels and taskbars leave."""

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, QSize, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

LARGEST_FRAME = QSize(16, 60)
"""The most that a window manager is expected to add. It does not say until the window is up."""


def show_on_screen(window: QWidget) -> None:
    """One that has no room for its frame both ways is maximised, which leaves the sums to the window manager."""
    room, size = window.screen().availableSize() - LARGEST_FRAME, window.size()
    OnScreen(window)
    if size.width() > room.width() and size.height() > room.height() and not window.isFullScreen():
        window.resize(room)
        window.showMaximized()
    else:
        window.show()


def fit(window: QWidget) -> None:
    """Shrinks and moves it no more than it must."""
    if window.isMaximized() or window.isFullScreen() or window.isMinimized() or not window.isVisible():
        return
    outer, inner = window.frameGeometry(), window.geometry()
    room = (QGuiApplication.screenAt(outer.center()) or window.screen()).availableGeometry()
    if not room.contains(outer):
        frame = QMargins(
            inner.left() - outer.left(),
            inner.top() - outer.top(),
            outer.right() - inner.right(),
            outer.bottom() - inner.bottom(),
        )
        window.setGeometry(inside(outer, room).marginsRemoved(frame))


def inside(outer: QRect, room: QRect) -> QRect:
    size = outer.size().boundedTo(room.size())
    left = max(room.left(), min(outer.left(), room.right() + 1 - size.width()))
    top = max(room.top(), min(outer.top(), room.bottom() + 1 - size.height()))
    return QRect(left, top, size.width(), size.height())


class OnScreen(QObject):
    """Fits a window once it is up and has its frame, and again when its screen shrinks or is unplugged."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(lambda: fit(window))
        window.installEventFilter(self)
        for screen in QGuiApplication.screens():
            screen.availableGeometryChanged.connect(self._fit_soon)
        if isinstance(qt_app := QGuiApplication.instance(), QGuiApplication):
            qt_app.screenRemoved.connect(self._fit_soon)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A window is first painted only after the window manager has framed it."""
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self._fit_soon()
        return False

    def _fit_soon(self) -> None:
        self._soon.start()
