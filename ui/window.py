"""The main window: menus and the top bar, over either the start page or the docks."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QStackedLayout, QWidget

from ui.actions import EXPORT, Action, actions
from ui.docks import DockArea
from ui.exporting import Exports
from ui.mishaps import reported
from ui.panels.importing.offers import can_offer, offers_in
from ui.players_screen import PlayersScreen
from ui.start_page import StartPage
from ui.theme import CHOICES, apply_theme
from ui.top_bar import TopBar
from ui.widgets.basics import button, literal
from ui.widgets.containers import FocusRest
from ui.widgets.toast import Toast
from ui.workspace import Mode, Workspace

if TYPE_CHECKING:
    from ui.panels.importing.panel import ImportPanel

FIRST_SIZE, PLAYERS_SIZE = (1366, 768), (1024, 640)
UNDER_COVER = ("hide", "next-phase", "quit")


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._settings = workspace.desk.library
        self._apply_theme()
        self.setWindowTitle("GM Assistant")
        self.area = DockArea(workspace, FIRST_SIZE[0])
        self.start_page = StartPage(workspace)
        self._rest = FocusRest()
        self._pages = QStackedLayout(self._rest)
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.area)
        uncover = button("Back to the GM's screen (H)", self.toggle_cover, name="Uncover")
        self.cover = PlayersScreen(workspace, uncover)
        self._pages.addWidget(self.cover)
        self._beneath_cover: list[QWidget] = []
        self.players_screen: PlayersScreen | None = None
        self.setCentralWidget(self._rest)
        self._menus: dict[str, QMenu] = {}
        self.exports = Exports(self, workspace)
        self._declared = actions(self)
        self.commands = {action.id: self._add(action) for action in self._declared}
        self.campaign_menu = self._menu(f"{EXPORT}/A campaign")
        self._menu(EXPORT).aboutToShow.connect(self._list_campaigns)
        self.setAcceptDrops(True)
        self.top_bar = TopBar(workspace, self.commands)
        self.addToolBar(self.top_bar)
        self.toast = Toast(self)

        workspace.changed.connect(self._refresh)
        workspace.revealed.connect(self.area.reveal)
        workspace.said.connect(self.toast.say)
        workspace.asked.connect(self.toast.ask)
        workspace.complained.connect(self.toast.complain)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        if not self.restoreGeometry(QByteArray.fromBase64(self._settings.setting("window").encode())):
            self.resize(*FIRST_SIZE)
            self.resize(self.size().boundedTo(self.screen().availableSize().expandedTo(self.minimumSizeHint())))
        self._refresh()

    def has_theme(self, choice: str) -> bool:
        return (self._settings.setting("theme") or CHOICES[0]) == choice

    def choose_theme(self, choice: str) -> None:
        self.workspace.remember("theme", choice)
        self._follow_system_theme()

    def find_rule(self) -> None:
        if self.workspace.mode is Mode.START:
            self.workspace.show_prep()
        self.area.reveal("rules")
        if search := self.area.docks["rules"].built().findChild(QLineEdit):
            search.setFocus()
            search.selectAll()

    def importer(self) -> "ImportPanel":
        self.workspace.show_prep("import")
        return cast("ImportPanel", self.area.docks["import"].built())

    def paste(self) -> None:
        offers = offers_in(QApplication.clipboard().mimeData())
        self.importer().take(offers)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """What is dragged from one of our own panels is no import."""
        if event.source() is None and not self.is_covered and can_offer(event.mimeData()):
            self._accept(event)

    @reported()
    def dropEvent(self, event: QDropEvent) -> None:
        self._accept(event)
        self.importer().take(offers_in(event.mimeData()))

    @property
    def is_covered(self) -> bool:
        return bool(self._beneath_cover)

    def toggle_cover(self) -> None:
        """The top bar names what Undo would take back, and a floating panel is a window of its own, so both go."""
        if self.is_covered:
            shown, self._beneath_cover = self._beneath_cover, []
            for widget in shown:
                widget.show()
        else:
            floating = (dock for dock in self.area.docks.values() if dock.isFloating() and dock.isVisible())
            self._beneath_cover = [self.top_bar, *floating]
            for widget in (*self._beneath_cover, self.toast):
                widget.hide()
        self._refresh()
        self._leave_field()

    def show_players_screen(self) -> None:
        """It fills another monitor, where there is one."""
        screen = self.players_screen = self.players_screen or PlayersScreen(self.workspace)
        screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        screen.resize(*PLAYERS_SIZE)
        if spare := next((each for each in QApplication.screens() if each is not self.screen()), None):
            screen.move(spare.availableGeometry().topLeft())
            screen.showMaximized()
        else:
            screen.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.is_covered:
            self.toggle_cover()
        if self.players_screen:
            self.players_screen.close()
            self.players_screen.deleteLater()
            self.players_screen = None
        self._leave_field()
        self.area.save_layout()
        self.workspace.remember("window", self.saveGeometry().toBase64().toStdString())
        super().closeEvent(event)
        self.closed.emit()

    def _accept(self, event: QDropEvent) -> None:
        """As a copy, since a move would let the other program delete the file."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _list_campaigns(self) -> None:
        self.campaign_menu.clear()
        for title, export in [] if self.is_covered else self.exports.campaigns():
            self.campaign_menu.addAction(literal(title), export)
        self.campaign_menu.setEnabled(not self.campaign_menu.isEmpty())

    def _apply_theme(self) -> None:
        apply_theme(self._settings.setting("theme"))

    def _follow_system_theme(self) -> None:
        self._apply_theme()
        self._refresh()

    def _leave_field(self) -> None:
        """Saves whatever was being typed, and frees Space to advance play."""
        self._rest.setFocus()

    def _refresh(self) -> None:
        mode = self.workspace.mode
        self._pages.setCurrentWidget(
            self.cover if self.is_covered else self.start_page if mode is Mode.START else self.area
        )
        if mode is not self.area.mode:
            self._leave_field()
        if mode is Mode.START:
            self.start_page.redraw()
        self.area.show_mode(mode)
        self._refresh_actions()

    def _refresh_actions(self) -> None:
        for action in self._declared:
            self.commands[action.id].setEnabled(
                bool(action.enabled()) and (not self.is_covered or action.id in UNDER_COVER)
            )
            self.commands[action.id].setChecked(bool(action.checked and action.checked()))
        self.top_bar.refresh()

    def _add(self, action: Action) -> QAction:
        command = self._menu(action.menu).addAction(action.title)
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
        self._leave_field()
        action.run()
        if action.checked:
            self._refresh_actions()

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = (self._menu(parent) if parent else self.menuBar()).addMenu(title)
        return self._menus[path]
