"""Builds the menu bar and its keys from the actions, and offers the same to the palette."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from ui.shell.palette import PaletteItem
from ui.widgets.basics import MenuItem, fill_menu

UNDER_COVER = ("hide", "next-phase", "quit")


def always() -> bool:
    return True


class Action(NamedTuple):
    """A command in a menu, with its key and when it is enabled."""

    id: str
    menu: str
    """Such as "&View/Theme"."""
    title: str
    run: Callable[[], object]
    shortcut: str = ""
    enabled: Callable[[], object] = always
    checked: Callable[[], bool] | None = None


class Submenu(NamedTuple):
    """A menu whose items are listed afresh each time it opens."""

    menu: str
    items: Callable[[], Sequence[MenuItem]]


class Menus:
    """The menu bar, built from the actions."""

    def __init__(
        self, bar: QMenuBar, declared: Sequence[Action | Submenu], before_each: Callable[[str], object]
    ) -> None:
        self._bar, self._before_each = bar, before_each
        # A Mac's own menu bar takes the keys before Qt sees them, and repeats one that is held.
        bar.setNativeMenuBar(False)
        self._menus: dict[str, QMenu] = {}
        self._actions = [each for each in declared if isinstance(each, Action)]
        self._submenus = [each for each in declared if isinstance(each, Submenu)]
        self.commands: dict[str, QAction] = {}
        self._conditions = {each for action in self._actions for each in (action.enabled, action.checked) if each}
        self._enabled: dict[str, bool] = {}
        self.is_covered = False
        for each in declared:
            if isinstance(each, Action):
                self.commands[each.id] = self._add(each)
            else:
                self.menu(each.menu).aboutToShow.connect(partial(self._fill, each))

    def menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = (self.menu(parent) if parent else self._bar).addMenu(title)
        return self._menus[path]

    def refresh(self) -> None:
        """It follows every change, so a condition that commands share is asked once, and most are left alone."""
        holds = {condition: bool(condition()) for condition in self._conditions}
        for action in self._actions:
            is_enabled = holds[action.enabled] and (not self.is_covered or action.id in UNDER_COVER)
            if is_enabled != self._enabled.get(action.id):
                self._enabled[action.id] = is_enabled
                self.commands[action.id].setEnabled(is_enabled)
            if action.checked:
                self.commands[action.id].setChecked(holds[action.checked])

    def palette_items(self) -> Iterator[PaletteItem]:
        for action in self._actions:
            if (command := self.commands[action.id]).isEnabled():
                keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield PaletteItem(action.title, _trail(action.menu), command.trigger, keys)
        for each in self._submenus:
            yield from _palette_items(_trail(each.menu), each.items())

    def _fill(self, submenu: Submenu) -> None:
        fill_menu(self.menu(submenu.menu), ([] if self.is_covered else submenu.items()) or [("None yet", None)])

    def _add(self, action: Action) -> QAction:
        command = self.menu(action.menu).addAction(action.title)
        command.setShortcuts(QKeySequence.listFromString(action.shortcut))
        # The keys must work from a floating panel too, and a held key must not race through the turn.
        command.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        command.setAutoRepeat(False)
        command.setCheckable(action.checked is not None)
        command.triggered.connect(partial(self._run, action))
        return command

    def _run(self, action: Action, _checked: bool = False) -> None:
        # An open menu would stay on top of the cover, or act on a battle that has moved on.
        while popup := QApplication.activePopupWidget():
            popup.close()
        self._before_each(action.id)
        action.run()
        if action.checked:
            self.refresh()


def _trail(path: str) -> str:
    return path.replace("&", "").replace("/", " › ")


def _palette_items(trail: str, items: Sequence[MenuItem]) -> Iterator[PaletteItem]:
    for title, action in items:
        if isinstance(action, Sequence):
            yield from _palette_items(f"{trail} › {title}", action)
        elif action:
            yield PaletteItem(title, trail, action)
