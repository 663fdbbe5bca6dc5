"""Makes Enter do the same on every system, and only once for each press."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QPlainTextEdit, QWidget

from ui.widgets.events import ENTER


class EnterKey(QObject):
    """Watches whichever widget has the focus. A filter on the whole application would slow every event."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        if isinstance(qt_app := QApplication.instance(), QApplication):
            qt_app.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER):
            return False
        if event.isAutoRepeat():
            # Held on Next or Casualty, it would race through the turn or the unit.
            return not isinstance(watched, QPlainTextEdit)
        is_in_dialog = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if isinstance(watched, QAbstractItemView) and watched.currentIndex().isValid() and not is_in_dialog:
            # Qt does this itself, but not on a Mac.
            watched.activated.emit(watched.currentIndex())
            return True
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)
