"""The rolls behind a batch. Each line has a die to re-roll it and a lock."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from gm_assistant.dice.expression import Roll
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import LineKind, RollLine
from gm_assistant.measures import shown
from ui.widgets import page
from ui.widgets.table_list import set_up_tree
from ui.widgets.theme import colours, icon

WORDS, SCORE, REROLL, LOCK = range(4)
WIDTHS = 0, 38, 30, 30
MOST_LINES_UNFOLDED = 400


class RollTree(QTreeWidget):
    """The tree of rolls that made a result."""

    def __init__(self, on_reroll: Callable[[Spot], object], on_lock: Callable[[Spot], object]) -> None:
        super().__init__(columnCount=len(WIDTHS))
        self._actions = {REROLL: on_reroll, LOCK: on_lock}
        self.items_by_spot: dict[Spot, QTreeWidgetItem] = {}
        self._drawn: object = None
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setExpandsOnDoubleClick(False)
        self.header().setMinimumSectionSize(20)
        set_up_tree(self, "Rolls", WIDTHS)
        self.itemClicked.connect(self._clicked)
        self.itemDoubleClicked.connect(self._clicked)

    @property
    def spot(self) -> Spot | None:
        current = self.currentItem()
        return next((spot for spot, item in self.items_by_spot.items() if item is current), None)

    def show_batch(self, batch: Batch) -> None:
        """Keeps its place, so that a finger can stay on the same die."""
        if self._drawn == (drawn := (batch, colours())):
            return
        self._drawn, current, position = drawn, self.spot, self.verticalScrollBar().value()
        unfolded = {spot: item.isExpanded() for spot, item in self.items_by_spot.items() if item.childCount()}
        with QSignalBlocker(self):
            self.clear()
            self.items_by_spot = {}
            for place, result in enumerate(batch.results):
                whole = [RollLine("", result.title, lines=list(result.lines))]
                lines = whole if len(batch.results) > 1 else _without_lone_groups(list(result.lines))
                self.addTopLevelItems([self._item(line, place, batch) for line in lines])
            for spot, item in self.items_by_spot.items():
                item.setExpanded(unfolded.get(spot, len(self.items_by_spot) <= MOST_LINES_UNFOLDED))
            if current in self.items_by_spot:
                self.setCurrentItem(self.items_by_spot[current])
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)

    def _item(self, line: RollLine, result: int, batch: Batch) -> QTreeWidgetItem:
        spot, theme = Spot(result, line.path), colours()
        score = str(line.total) if line.dice else ""
        item = self.items_by_spot[spot] = QTreeWidgetItem([shown(_words(line)), score])
        words = shown(f"{line.label}: {line.result}" if line.result else line.label)
        item.setToolTip(WORDS, f"<p>{page.text(words)}</p>")
        if line.dice:
            item.setToolTip(SCORE, "Set by hand" if line.by_hand else Roll(line.total, line.faces).described(line.dice))
        item.setTextAlignment(SCORE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setForeground(SCORE, QColor(theme.muted))
        if line.sort is LineKind.CHANCE and line.result == "No":
            item.setForeground(WORDS, QColor(theme.muted))
        if line.sort is LineKind.GROUP:
            font = QFont(self.font())
            font.setBold(True)
            item.setFont(WORDS, font)
        is_locked = spot in batch.locks
        item.setIcon(REROLL, icon("dice", theme.text))
        item.setIcon(LOCK, icon("locked", theme.accent) if is_locked else icon("unlocked", theme.faint))
        item.setToolTip(REROLL, "Re-roll")
        item.setToolTip(LOCK, "Unlock" if is_locked else "Lock, so that Roll keeps it")
        item.addChildren([self._item(each, result, batch) for each in line.lines])
        return item

    def _clicked(self, _item: QTreeWidgetItem, column: int) -> None:
        if column in self._actions and (spot := self.spot):
            self._actions[column](spot)


def _without_lone_groups(lines: list[RollLine]) -> list[RollLine]:
    return _without_lone_groups(lines[0].lines) if len(lines) == 1 and not lines[0].dice else lines


def _words(line: RollLine) -> str:
    """What came up goes first, since the end of a long line is cut off."""
    if not line.dice:
        return line.label + line.origin.mark
    dice = "" if line.sort is LineKind.CHANCE else f", {line.dice}"
    return f"{line.result}{line.origin.mark}  ·  {line.label}{dice}"
