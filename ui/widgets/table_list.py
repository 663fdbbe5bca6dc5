"""A list with columns, which stays quick with thousands of rows."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

T = TypeVar("T")


class TableList(QTreeWidget, Generic[T]):
    def __init__(self, name: str, widths: dict[str, int], cells: Callable[[T], list[str]]) -> None:
        """`widths` is by heading. The first column takes the room that is left."""
        super().__init__()
        self._cells = cells
        self.things: Sequence[T] = ()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(widths))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate(widths.values()):
            self.setColumnWidth(place, width)

    @property
    def chosen(self) -> T | None:
        return self.things[place] if (place := self.currentIndex().row()) >= 0 else None

    def present(self, things: Sequence[T]) -> None:
        """The choice stays where it can, and otherwise goes to the first."""
        if things != self.things:
            place = things.index(self.chosen) if self.chosen in things else 0
            self.things = things
            # Or the rows would keep the height that they had before they were styled.
            self.ensurePolished()
            with QSignalBlocker(self):
                self.clear()
                self.addTopLevelItems([QTreeWidgetItem(self._cells(each)) for each in things])
                self.setCurrentIndex(self.model().index(place, 0))
