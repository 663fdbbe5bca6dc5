"""A layout that wraps like words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from ui.widgets.basics import clear

GAP = 5


class Spot(NamedTuple):
    """Where an item goes, in plain numbers, since Qt asks several times for each change."""

    item: QLayoutItem
    left: int
    top: int
    width: int
    height: int


class Flow(QLayout):
    """Lays widgets out from left to right, and wraps them."""

    def __init__(self, widgets: Iterable[QWidget] = (), gap: int = GAP) -> None:
        super().__init__()
        self._gap = gap
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.show_only(widgets)

    def show_only(self, widgets: Iterable[QWidget]) -> None:
        clear(self)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((each.top + each.height for each in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(100, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        left, top = area.left(), area.top()
        for each in self._places(area.width()):
            each.item.setGeometry(QRect(left + each.left, top + each.top, each.width, each.height))

    def _places(self, room: int) -> Iterator[Spot]:
        left = top = bottom = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            width, height = min(size.width(), room), size.height()
            if left and left + width > room:
                left, top = 0, bottom + self._gap
            yield Spot(item, left, top, width, height)
            left, bottom = left + width + self._gap, max(bottom, top + height)
