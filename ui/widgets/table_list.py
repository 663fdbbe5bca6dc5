"""A list with columns. It takes on rows as they are scrolled to, so it stays quick with thousands."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QHeaderView, QTreeView

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
TEXT = Qt.ItemDataRole.DisplayRole
ROOT = QModelIndex()
BATCH = 50


class LazyRows(QAbstractTableModel, Generic[T]):
    """A model with a row for each thing, which tells its view of them a batch at a time."""

    def __init__(self, owner: QObject, batch: int) -> None:
        super().__init__(owner)
        self.things: Sequence[T] = ()
        self._batch, self._count = batch, 0

    def refill(self, things: Sequence[T], at_least: int) -> None:
        self.beginResetModel()
        self.things, self._count = things, min(len(things), at_least + self._batch)
        self.endResetModel()

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._count < len(self.things)

    def fetchMore(self, parent: Index) -> None:
        count = min(len(self.things), self._count + self._batch)
        self.beginInsertRows(parent, self._count, count - 1)
        self._count = count
        self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count


class _Rows(LazyRows[T]):
    def __init__(self, owner: QObject, headings: list[str], cells: Callable[[T], list[str]]) -> None:
        super().__init__(owner, BATCH)
        self._headings, self._cells = headings, cells

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._headings)

    def data(self, index: Index, role: int = TEXT) -> str | None:
        return self._cells(self.things[index.row()])[index.column()] if role == TEXT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> str | None:
        return self._headings[section] if role == TEXT else None


class TableList(QTreeView, Generic[T]):
    """A list of things, one to a row, with a function that gives each one's cells."""

    def __init__(self, name: str, widths: dict[str, int], cells: Callable[[T], list[str]]) -> None:
        """`widths` is by heading. The first column takes the room that is left."""
        super().__init__()
        self._rows = _Rows(self, list(widths), cells)
        self.setModel(self._rows)
        self.setRootIsDecorated(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_up_tree(self, name, widths.values())

    @property
    def things(self) -> Sequence[T]:
        return self._rows.things

    @property
    def chosen(self) -> T | None:
        return self.things[place] if (place := self.currentIndex().row()) >= 0 else None

    def present(self, things: Sequence[T], chosen: T | None = None) -> None:
        """Unless one is chosen, the choice stays where it can, and otherwise goes to the first."""
        if chosen or things != self.things:
            chosen = chosen or self.chosen
            place = things.index(chosen) if chosen in things else 0
            # Or the rows would keep the height that they had before they were styled.
            self.ensurePolished()
            self._rows.refill(things, place)
            self.setCurrentIndex(self._rows.index(place, 0))


def keep_room_for_bar(view: QAbstractScrollArea) -> None:
    """For rows that wrap or have buttons, which a scroll bar that came and went would move."""
    bar = view.verticalScrollBar()
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda low, high: bar.setEnabled(high > low))


def set_up_tree(tree: QTreeView, name: str, widths: Iterable[int]) -> None:
    """A column of no width takes the room that is left."""
    tree.setAccessibleName(name)
    tree.setUniformRowHeights(True)
    tree.header().setStretchLastSection(False)
    for place, width in enumerate(widths):
        if width:
            tree.setColumnWidth(place, width)
        else:
            tree.header().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
