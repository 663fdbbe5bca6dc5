"""A box over the window in which to type what is wanted. It never blocks, and goes when the focus does."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from ui.shell.palette_items import PaletteItem
from ui.widgets.basics import column, label, set_look
from ui.widgets.events import ENTER, reported
from ui.widgets.theme import colours

WIDTH, HEIGHT, TOP = 620, 400, 70
STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 10, Qt.Key.Key_PageUp: -10}


class Palette(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._source: Callable[[str], list[PaletteItem]] = lambda _: []
        self._items: list[PaletteItem] = []
        self._field, self._nothing = QLineEdit(), label(look="empty", centred=True)
        self._field.setAccessibleName("Command")
        self._field.textEdited.connect(self._search)
        self._field.installEventFilter(self)
        self._list = QTreeWidget(columnCount=3)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Matches")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.setColumnWidth(1, 190)
        self._list.itemClicked.connect(self._take)
        self.setLayout(column(self._field, self._list, self._nothing, margin=10))
        set_look(self, "toast")
        self.hide()

    def open(self, hint: str, source: Callable[[str], list[PaletteItem]], if_none: str) -> None:
        """`source` gives the items for whatever has been typed."""
        self._source = source
        self._nothing.setText(if_none)
        self._field.setPlaceholderText(hint)
        self._field.clear()
        self._search("")
        width = min(WIDTH, self._window.width() - 24)
        self.setGeometry((self._window.width() - width) // 2, TOP, width, min(HEIGHT, self._window.height() - TOP - 12))
        self.show()
        self.raise_()
        self._window.activateWindow()
        self._field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = Qt.Key(event.key())
        if key in STEPS:
            place = min(max(self._list.currentIndex().row() + STEPS[key], 0), len(self._items) - 1)
            self._list.setCurrentIndex(self._list.model().index(place, 0))
        elif key in ENTER:
            with reported():
                self._take()
        elif key == Qt.Key.Key_Escape:
            self._close()
        else:
            return False
        return True

    def _search(self, text: str) -> None:
        self._items = self._source(text)
        self._list.clear()
        for match in self._items:
            item = QTreeWidgetItem(self._list, [match.title, match.sort, match.keys])
            item.setForeground(1, QColor(colours().muted))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._list.setCurrentIndex(self._list.model().index(0, 0))
        self._list.setVisible(bool(self._items))
        self._nothing.setVisible(not self._items)

    def _close(self) -> None:
        # Otherwise the focus would pass to whichever field comes next, and that would swallow the keys of play.
        self._field.clearFocus()
        self.hide()

    def _take(self) -> None:
        if self._items:
            match = self._items[self._list.currentIndex().row()]
            self._close()
            match.run()
