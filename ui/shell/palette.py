"""The command palette, and all that it can find besides the menus."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from gm_assistant.app.rosters import Force
from gm_assistant.battle.units import UnitState
from gm_assistant.rules import names
from ui.services import manual
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import column, label, set_look
from ui.widgets.brief_page import excerpt
from ui.widgets.events import ENTER, reported
from ui.widgets.table_list import set_up_tree
from ui.widgets.theme import colours

WIDTH, HEIGHT, TOP = 620, 400, 70
STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 10, Qt.Key.Key_PageUp: -10}
MOST_OF_A_SORT = 12


class PaletteItem(NamedTuple):
    """One line of the palette, and what choosing it does."""

    title: str
    sort: str
    run: Callable[[], object]
    keys: str = ""


class Palette(QFrame):
    """A search box over the window. It never blocks, and closes when it loses the focus."""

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
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_up_tree(self._list, "Matches", (0, 190))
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


def best_for(text: str, commands: list[PaletteItem], workspace: Workspace) -> list[PaletteItem]:
    """Whole names come first, and then those that begin with the text. With no text, every command."""
    if not (key := names.key(text)):
        return commands
    sorts = (commands, _units(workspace), _work(workspace), _pages(workspace))
    found = []
    for items in sorts:
        matching = [each for each in items if names.matches(text, names.search_words(each.title, each.sort))]
        found += matching[:MOST_OF_A_SORT]
    found += _brief(text, workspace)
    found += _entries(text, workspace)
    return sorted(found, key=lambda each: (names.key(each.title) != key, not names.key(each.title).startswith(key)))


def _units(workspace: Workspace) -> Iterator[PaletteItem]:
    def pick(unit: UnitState) -> None:
        matchup_of(workspace).pick(unit)
        workspace.go("forces")

    if session := workspace.session_in_play:
        for unit in session.state.units.values():
            yield PaletteItem(unit.name, f"Unit of {session.state.battle.army(unit.side).name}", partial(pick, unit))
        return
    ids = [workspace.place.force.document, *(workspace.scenario.roster_ids if workspace.scenario else ())]
    for roster_id in dict.fromkeys(ids):
        if roster := workspace.app.rosters.get(Force(roster_id)):
            for each in roster.units:
                yield PaletteItem(
                    each.name, f"Unit of {roster.name}", partial(workspace.open_roster, roster_id, each.id)
                )


def _brief(text: str, workspace: Workspace) -> Iterator[PaletteItem]:
    if session := workspace.session_in_play:
        for each in session.search_brief(text)[:MOST_OF_A_SORT]:
            sort = f"{each.part}, secret" if each.is_secret else each.part
            yield PaletteItem(excerpt(each, text), sort, partial(workspace.show, "briefing", text))


def _work(workspace: Workspace) -> Iterator[PaletteItem]:
    return (PaletteItem(each.name, each.kind.capitalize(), partial(workspace.open, each)) for each in workspace.work())


def _pages(workspace: Workspace) -> Iterator[PaletteItem]:
    return (
        PaletteItem(title, "Manual", partial(workspace.show, "manual", name)) for name, title in manual.titles().items()
    )


def _entries(text: str, workspace: Workspace) -> Iterator[PaletteItem]:
    for entry in workspace.game.rules.search(text):
        panel = "generators" if entry.kind in ("generator", "table") else "rules"
        yield PaletteItem(entry.name, entry.kind.capitalize(), partial(workspace.show, panel, entry.ref))
