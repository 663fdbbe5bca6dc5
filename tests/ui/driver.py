"""Works the real window as a GM would: by what is written on it, with clicks and keys."""

import asyncio
import logging
import time
from contextlib import ExitStack, contextmanager

import qasync
from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QTabBar, QTextBrowser, QWidget

from gm_assistant.app.app import App
from gm_assistant.games import GAMES
from ui.panels.roster.catalogue_list import button_in
from ui.panels.tracker.outlook import UNBROKEN
from ui.services.error_handler import ErrorHandler
from ui.shell.actions import actions
from ui.shell.window import MainWindow
from ui.state.workspace import Workspace

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 30


@contextmanager
def running_loop(qt_app):
    """Qt's own loop drives it. Really starting and stopping it would break every later test."""
    loop = qasync.QEventLoop(qt_app)
    asyncio.set_event_loop(loop)
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        for task in asyncio.all_tasks(loop):
            task.cancel()
        QTest.qWait(10)
        asyncio._set_running_loop(None)
        loop.close()
        asyncio.set_event_loop(None)


class _Collector(logging.Handler):
    def __init__(self, errors):
        super().__init__()
        self.errors = errors

    def emit(self, record):
        self.errors.append(self.format(record))


class GameMaster:
    def __init__(self, home, games=GAMES, begin=None, is_painted=True):
        """`begin` is given the workspace before there is a window, as `--play` is.

        A window that is not painted is laid out as usual, and is painted once, as it closes.
        """
        self.home, self.games, self.is_painted = home, games, is_painted
        self.paused = asyncio.Event()
        """Set while the GM waits for something."""
        self.unexpected = []
        self.actions = 0
        """Clicks and keys so far. Typing prose is not counted."""
        self.open(begin)

    def open(self, begin=None):
        self.workspace = Workspace(App(self.games, self.home))
        if begin:
            begin(self.workspace)
        self._open = ExitStack()
        self._open.callback(self.workspace.app.close)
        self._open.enter_context(ErrorHandler(self.workspace))
        collector = _Collector(self.unexpected)
        logging.getLogger("gm_assistant").addHandler(collector)
        self._open.callback(logging.getLogger("gm_assistant").removeHandler, collector)
        self.window = MainWindow(self.workspace, actions)
        self.window.resize(1366, 768)
        self.window.setUpdatesEnabled(self.is_painted)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def close(self):
        if not self.is_painted:
            self.window.setUpdatesEnabled(True)
            QApplication.processEvents()
        self.window.close()
        self.window.deleteLater()
        self.settle()
        self._open.close()

    def restart(self):
        self.close()
        self.open()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            self.paused.set()
            # Qt's own wait would hold the interpreter, and starve the background thread.
            time.sleep(0.01)
            self.settle()
        self.paused.clear()

    def panel(self, panel_id):
        return self.window.area.docks[panel_id].built()

    def in_view(self, widget):
        """Qt moves a dock that is behind another tab off the window, and still calls it visible."""
        return widget.isVisible() and widget.mapTo(widget.window(), QPoint()).x() >= 0

    def find_all(self, name, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        return [widget for widget in widgets if widget.accessibleName() == name and self.in_view(widget)]

    def find(self, name, within=None):
        found = self.find_all(name, within)
        assert found, f"Nothing in view is called {name!r}."
        return found[0]

    def click(self, what, within=None, at=None):
        widget = self.find(what, within) if isinstance(what, str) else what
        assert widget.isEnabled(), f"{what!r} is disabled."
        assert not widget.visibleRegion().isEmpty(), f"{what!r} is scrolled out of sight."
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.actions += 1
        self.settle()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier, times=1):
        for _ in range(times):
            QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)
            self.actions += 1
            self.settle()

    def key(self, letter):
        self.press(getattr(Qt.Key, f"Key_{letter}"))

    @contextmanager
    def within_budget(self, budget):
        before = self.actions
        yield
        assert 0 < self.actions - before <= budget
        assert QApplication.activeModalWidget() is None

    def space(self, times=1):
        self.press(Qt.Key.Key_Space, times=times)

    def type(self, name, text, within=None, enter=True):
        field = self.find(name, within)
        self.actions += (not field.hasFocus()) + enter
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for character in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, field, Qt.Key.Key_unknown, character, Qt.KeyboardModifier.NoModifier
            )
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, name, option, within=None):
        choice = self.find(name, within)
        choice.setCurrentIndex([choice.itemText(place) for place in range(choice.count())].index(option))
        choice.activated.emit(choice.currentIndex())
        self.actions += 2
        self.settle()

    def menu(self, name, item, within=None):
        menu = self.find(name, within).menu()
        menu.aboutToShow.emit()
        for title in item.split(" > "):
            action = {action.text(): action for action in menu.actions()}[title]
            menu = action.menu()
        action.trigger()
        self.actions += 1 + len(item.split(" > "))
        self.settle()

    def command(self, action_id):
        self.window.commands[action_id].trigger()
        self.settle()

    def tab(self, title):
        """Brings a panel to the front: by its tab, or else from the View menu."""
        for bar in filter(self.in_view, self.window.findChildren(QTabBar)):
            for place in range(bar.count()):
                if bar.tabText(place) == title:
                    return self.click(bar, at=bar.tabRect(place).center())
        [panel_id] = [key for key, dock in self.window.area.docks.items() if dock.windowTitle() == title]
        self.actions += 3
        return self.command(f"show-{panel_id}")

    def dock_beside(self, panel_id, neighbour):
        """As dragging it there would."""
        area = self.window.area
        area.addDockWidget(area.dockWidgetArea(area.docks[neighbour]), area.docks[panel_id], Qt.Orientation.Horizontal)
        area.docks[panel_id].show()
        self.settle()

    def follow(self, page_name, words):
        page = self.find(page_name)
        words = words if not page.document().find(words).isNull() else words.translate(UNBROKEN)
        cursor = page.document().find(words)
        while not cursor.isNull() and not cursor.charFormat().anchorHref():
            cursor = page.document().find(words, cursor)
        assert not cursor.isNull(), f"There is no link {words!r}."
        cursor.setPosition(cursor.selectionStart())
        page.setTextCursor(cursor)
        self.click(page.viewport(), at=page.cursorRect(cursor).center() + QPoint(2, 0))

    def offer(self, page_name, words, option):
        """Follows a link that opens a menu, and picks from it."""
        self.follow(page_name, words)
        menu = self.find(page_name).menu
        next(action for action in menu.actions() if option in action.text()).trigger()
        menu.close()
        self.window.activateWindow()
        self.actions += 1
        self.settle()

    def mend(self, words, item):
        """Picks from the menu of an entry in the log."""
        self.follow("Log", words)
        top = menu = self.find("Log").menu
        for title in item.split(" > "):
            action = {action.text(): action for action in menu.actions()}[title]
            menu = action.menu()
        action.trigger()
        top.close()
        self.window.activateWindow()
        self.actions += len(item.split(" > "))
        self.settle()

    def reminder(self, title):
        """Its card, which is brought to the top if it is not there."""
        tracker = self.panel("tracker")
        if not self.find_all(title, tracker):
            self.follow("Other reminders", title if title in self.reads(tracker) else title.partition(": ")[2])
        return self.find(title, tracker)

    def pick(self, unit):
        self.click(self.row(unit), at=QPoint(30, 18))

    def row(self, unit):
        return self.find(unit, self.panel("forces"))

    def casualty(self, unit):
        self.click("Casualty", self.row(unit))

    def select(self, unit, row=None):
        tree = self.find("Units")
        [item] = tree.findItems(unit, Qt.MatchFlag.MatchExactly)
        item = item if row is None else item.child(row)
        tree.scrollToItem(item)
        self.click(tree.viewport(), at=tree.visualItemRect(item).topLeft() + QPoint(40, 10))

    def add(self, *names):
        """Types each into the roster's catalogue, and takes its first match."""
        for name in names:
            self.type("Search the catalogue", name)

    def take(self, title):
        """Clicks a row of the catalogue: a heading, or an entry's price."""
        listing = self.find("Catalogue")
        place = [listing.title_of(row).rstrip("*†‡") for row in listing.rows].index(title)
        while listing.model().rowCount() <= place:
            listing.model().fetchMore(QModelIndex())
        listing.scrollTo(index := listing.model().index(place, 0))
        self.click(listing.viewport(), at=button_in(listing.visualRect(index)).center())

    def answer_file_dialog(self, path):
        [dialog] = self.window.findChildren(QFileDialog)
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.window.activateWindow()
        self.settle()

    def reads(self, within=None):
        """All the words in view."""
        within = self.panel(within) if isinstance(within, str) else within or self.window
        labels = [label.text() for label in within.findChildren(QLabel) if self.in_view(label)]
        pages = [page.toPlainText() for page in within.findChildren(QTextBrowser) if self.in_view(page)]
        return " ".join(" ".join(labels + pages).split()).replace("\N{NON-BREAKING HYPHEN}", "-")

    def shows(self, name, within=None):
        return self.find(name, within).accessibleDescription()

    @property
    def message(self):
        return self.window.toast.message.text() if self.window.toast.isVisible() else ""
