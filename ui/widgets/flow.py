"""A layout that wraps like words."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from ui.widgets.basics import clear

GAP = 5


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
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(100, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in zip(self._in_view(), self._places(area.width()), strict=True):
            item.setGeometry(place.translated(area.topLeft()))

    def _in_view(self) -> list[QLayoutItem]:
        return [item for item in self._items if not item.isEmpty()]

    def _places(self, width: int) -> list[QRect]:
        places: list[QRect] = []
        corner = QPoint(0, 0)
        for item in self._in_view():
            size = item.sizeHint().boundedTo(QSize(width, 1000))
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, max(place.bottom() for place in places) + 1 + self._gap)
            places.append(QRect(corner, size))
            corner = corner + QPoint(size.width() + self._gap, 0)
        return places
