"""The main window: menus and the top bar, over either the start page or the docks."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, cast

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QStackedLayout, QWidget

from gm_assistant import measures
from ui.panels.importing.sources import can_import, sources_in
from ui.services.phones import phones_of
from ui.shell.docks import DockArea
from ui.shell.enter_key import EnterKey
from ui.shell.menus import Action, Menus, Submenu
from ui.shell.palette import Palette, best_for
from ui.shell.preferences import DISTANCES, PREFERENCES, TEXT_SIZE, THEME, Preference
from ui.shell.start_page import StartPage
from ui.shell.top_bar import TopBar
from ui.state.place import WindowMode
from ui.state.workspace import Workspace
from ui.widgets.basics import button
from ui.widgets.containers import FocusRest
from ui.widgets.events import reported
from ui.widgets.inputs import Field, finish_typing
from ui.widgets.on_screen import OnScreen, show_on_screen
from ui.widgets.theme import apply_theme
from ui.widgets.toast import Toast

if TYPE_CHECKING:
    from ui.panels.importing.panel import ImportPanel
    from ui.panels.phones.code_screen import CodeScreen
    from ui.shell.players_screen import PlayersScreen

FIRST_SIZE, PLAYERS_SIZE = (1366, 768), (1024, 640)


class MainWindow(QMainWindow):
    """The GM's window. `actions` gives the commands of its menus."""

    closed = Signal()

    def __init__(self, workspace: Workspace, actions: Callable[[Self], Sequence[Action | Submenu]]) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferred = {each: each.of(workspace.app.library) for each in PREFERENCES}
        self.is_to_restart = False
        self._apply_preferences()
        if not self.restoreGeometry(QByteArray.fromBase64(workspace.app.library.setting("window").encode())):
            self.resize(QSize(*FIRST_SIZE).boundedTo(self.screen().availableSize()))
        self.setWindowTitle("GM Assistant")
        EnterKey(self)
        self._rest = FocusRest(self)
        self.area = DockArea(workspace, self._rest)
        self._pages = QStackedLayout(self._rest)
        self._pages.addWidget(self.area)
        self._beneath_cover: list[QWidget] = []
        self._code_screen: CodeScreen | None = None
        self.players_screen: PlayersScreen | None = None
        self.setCentralWidget(self._rest)
        self.toast = Toast(self)
        self.last_focus: QWidget | None = None
        self.menus = Menus(self.menuBar(), actions(self), self._before_command)
        self.commands = self.menus.commands
        self.setAcceptDrops(True)
        self.top_bar = TopBar(workspace, self.commands)
        self.addToolBar(self.top_bar)

        workspace.is_docked = self.area.holds
        workspace.changed.connect(self._refresh)
        workspace.revealed.connect(self.area.reveal)
        workspace.requested.connect(self.area.enter)
        workspace.side_shown.connect(self.show_side)
        workspace.said.connect(self.toast.say)
        workspace.asked.connect(self.toast.ask)
        workspace.offered.connect(self.toast.offer)
        workspace.complained.connect(self.toast.complain)
        self.phones = phones_of(workspace)
        self.phones.code_wanted.connect(self._show_code)
        self.phones.requested.connect(self._tell_of_request)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_preferences)
        self._refresh()

    # These three are built when they are first wanted, to keep the start of a battle quick.
    @cached_property
    def start_page(self) -> StartPage:
        self._pages.addWidget(page := StartPage(self.workspace, self._rest))
        return page

    @cached_property
    def cover(self) -> "PlayersScreen":
        uncover = button("Back to the GM's screen (H)", self.toggle_cover, name="Uncover")
        self._pages.addWidget(page := self._new_players_screen(uncover))
        return page

    @cached_property
    def palette_box(self) -> Palette:
        return Palette(self)

    def prefer(self, preference: Preference, choice: str) -> None:
        if choice == self.preferred[preference]:
            return
        self.workspace.app.library.remember(preference.key, choice)
        self.preferred[preference] = choice
        if preference is TEXT_SIZE:
            # Qt scales only as it starts. Everything is saved, so the window comes back just as it is.
            self.is_to_restart = True
            self.close()
            return
        self._follow_preferences()
        for dock in self.area.docks.values() if preference is DISTANCES else ():
            dock.rebuild()
        self.phones.announce()

    def open_palette(self) -> None:
        matches = partial(best_for, commands=list(self.menus.palette_items()), workspace=self.workspace)
        self.palette_box.open(
            "A command, a rule, a unit or a generator", matches, "Nothing matches. Try fewer letters."
        )

    def show_panel(self, panel_id: str) -> None:
        """While panels are unlocked it joins the layout in view, so that any step can be given any panel."""
        if self.area.locked or self.workspace.mode is WindowMode.START:
            self.workspace.show(panel_id)
        else:
            self.area.enter(panel_id)

    def find_rule(self) -> None:
        self.workspace.show("rules")
        if search := self.area.docks["rules"].built().findChild(QLineEdit):
            search.selectAll()

    def importer(self) -> "ImportPanel":
        self.workspace.show_prep("import")
        return cast("ImportPanel", self.area.docks["import"].built())

    def paste(self) -> None:
        sources = sources_in(QApplication.clipboard().mimeData())
        self.importer().take(sources)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """What is dragged from one of our own panels is no import."""
        if event.source() is None and not self.is_covered and can_import(event.mimeData()):
            self._accept(event)

    @reported()
    def dropEvent(self, event: QDropEvent) -> None:
        self._accept(event)
        self.importer().take(sources_in(event.mimeData()))

    @property
    def is_covered(self) -> bool:
        return bool(self._beneath_cover)

    def toggle_cover(self) -> None:
        """The top bar names what Undo would take back, and a floating panel is a window of its own, so both go."""
        if self.players_screen:
            self.players_screen.show_everyone()
        if self._code_screen and self._code_screen.seat:
            # Hide covers a code too, rather than lay bare what is beneath it.
            self._code_screen.show_seat("")
        elif self.is_covered:
            shown, self._beneath_cover = self._beneath_cover, []
            for widget in shown:
                widget.show()
        else:
            floating = (dock for dock in self.area.docks.values() if dock.isFloating() and dock.isVisible())
            self._beneath_cover = [self.top_bar, *floating]
            for widget in (*self._beneath_cover, self.toast, self.palette_box):
                widget.hide()
        self._refresh()
        self._leave_field()

    def show_players_screen(self) -> None:
        """It fills another monitor, where there is one."""
        screen = self.players_screen = self.players_screen or self._new_players_screen()
        screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        screen.resize(*PLAYERS_SIZE)
        if spare := next((each for each in QApplication.screens() if each is not self.screen()), None):
            screen.move(spare.availableGeometry().topLeft())
            screen.showMaximized()
            OnScreen(screen)
        else:
            show_on_screen(screen)

    def show_side(self, side: str) -> None:
        """On the players' screen if that is open, and otherwise over this window."""
        if (screen := self.players_screen) and screen.isVisible():
            screen.show_side(side)
            self.toast.ask("The players' screen shows one side's secret map.", "Turn it back", screen.show_everyone)
            return
        if not self.is_covered:
            self.toggle_cover()
        self.cover.show_side(side)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._uncover()
        if self.players_screen:
            self.players_screen.close()
            self.players_screen.deleteLater()
            self.players_screen = None
        self._leave_field()
        self.area.save_layout()
        self.workspace.remember("window", self.saveGeometry().toBase64().toStdString())
        self.workspace.closing.emit()
        super().closeEvent(event)
        self.closed.emit()

    def _new_players_screen(self, *extras: QWidget) -> "PlayersScreen":
        # Imported here, as a panel is, since it brings the drawing of maps.
        from ui.shell.players_screen import PlayersScreen

        return PlayersScreen(self.workspace, *extras)

    def _uncover(self) -> None:
        while self.is_covered:
            self.toggle_cover()

    def _show_code(self, seat: str) -> None:
        # Imported here, since only phones need codes.
        from ui.panels.phones.code_screen import CodeScreen

        if self._code_screen is None:
            self._code_screen = CodeScreen(self.phones, self._uncover)
            self._pages.addWidget(self._code_screen)
        self.toggle_cover()
        self._code_screen.show_seat(seat)
        self._refresh()
        self._code_screen.back.setFocus()

    def _tell_of_request(self) -> None:
        if not (self.is_covered or (self.area.isVisible() and self.area.docks["tracker"].is_in_view)):
            self.toast.ask("A player has sent a request.", "Show it", self._show_requests)

    def _show_requests(self) -> None:
        self.workspace.resume(self.workspace.place.battle)
        self.workspace.show("tracker")

    def _accept(self, event: QDropEvent) -> None:
        """As a copy, since a move would let the other program delete the file."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _apply_preferences(self) -> None:
        apply_theme(self.preferred[THEME])
        measures.use(self.preferred[DISTANCES])

    def _follow_preferences(self) -> None:
        self._apply_preferences()
        self._refresh()

    def _before_command(self, command_id: str) -> None:
        """In Prep a search box keeps the keyboard through Undo, or the next name typed would be taken for keys."""
        field = QApplication.focusWidget()
        is_searching = self.workspace.mode is WindowMode.PREP and isinstance(field, Field) and not field.saves
        if not (is_searching and command_id in ("undo", "redo")):
            self._leave_field()

    def _leave_field(self) -> None:
        """Saves whatever was being typed, and frees Space to advance play."""
        self.last_focus = QApplication.focusWidget()
        finish_typing()
        self._rest.setFocus()

    def _refresh(self) -> None:
        mode, step = self.workspace.mode, self.workspace.step
        if self.is_covered:
            self._pages.setCurrentWidget(
                self._code_screen if self._code_screen and self._code_screen.seat else self.cover
            )
        else:
            self._pages.setCurrentWidget(self.start_page if mode is WindowMode.START else self.area)
        if (mode, step) != (self.area.mode, self.area.step):
            self._leave_field()
        if mode is WindowMode.START:
            self.start_page.redraw()
        self.area.follow(mode, step)
        self.menus.is_covered = self.is_covered
        self.menus.refresh()
        self.top_bar.refresh()
