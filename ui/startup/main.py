"""Starts Qt and its event loop, opens the library, and shows the window."""

import asyncio
import gc
import os
import signal
import sys
import traceback
from contextlib import closing, suppress
from datetime import timedelta
from types import TracebackType

import qasync
from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox

from gm_assistant.app.app import App, backups_in, data_home
from gm_assistant.errors import UserError
from gm_assistant.games.installed import Installed, installed_games
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.library import Library
from ui.services.auto_backup import AutoBackup
from ui.services.error_handler import ErrorHandler
from ui.services.garbage import take_over_collecting
from ui.shell import preferences
from ui.shell.actions import actions
from ui.shell.window import MainWindow
from ui.startup.recovery_dialog import RecoveryDialog
from ui.startup.system_libraries import NO_DISPLAY, advice_if_missing
from ui.state.place import PLACE_SETTING
from ui.state.workspace import Workspace
from ui.widgets.on_screen import show_on_screen

BAD_INPUT, AGAIN = 2, -1
SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0005
"""Keeps the window lively while another thread lays out a PDF. Windows would round less than 1 ms down to no wait."""


def run(scenario: str | None, is_a_check: bool = False) -> int:
    with suppress(UserError), closing(Library(backups_in(data_home()).library)) as library:
        preferences.scale_qt(library)
    qt_app = _application()
    if not is_a_check:
        sys.excepthook = _tell_of_crash
    # Every action is already saved, so Ctrl+C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    installed = installed_games()
    for problem in installed.problems:
        _tell(problem)
    if (app := _app(installed)) is None:
        return BAD_INPUT
    with closing(app):
        try:
            workspace = opened_workspace(app)
            if scenario:
                workspace.play(app.transactions.id_named(Scenario, scenario))
        except UserError as error:
            _tell(error)
            return BAD_INPUT
        sys.setswitchinterval(SWITCH_INTERVAL)
        with asyncio.Runner(loop_factory=lambda: qasync.QEventLoop(qt_app)) as runner:
            status = runner.get_loop().run_until_complete(_check(workspace) if is_a_check else _show(workspace))
        try:
            app.backups.make_if_due(interval=timedelta())
        except UserError as error:
            _tell(error)
    if status == AGAIN:
        preferences.start_again()
    return max(status, 0)


def _app(installed: Installed) -> App | None:
    while True:
        try:
            return App(installed.games, data_home(), installed.problems)
        except UserError as error:
            print(f"gm-assistant: {error}", file=sys.stderr)

            # Started from an icon, the GM has no terminal to read that in. Off screen, nobody could answer.
            if QApplication.platformName() == "offscreen" or not RecoveryDialog(error, backups_in(data_home())).exec():
                return None


def opened_workspace(app: App) -> Workspace:
    """A damaged document, or one whose game is gone, must not lock the GM out, though it was the last to be open."""
    try:
        workspace = Workspace(app)
        _ = workspace.session, workspace.roster, workspace.scenario
        app.registry.check_installed(workspace.system)
    except UserError as error:
        _tell(error)
        app.library.remember(PLACE_SETTING, "")
        return Workspace(app)
    return workspace


def _tell(error: UserError | str) -> None:
    print(f"gm-assistant: {error}", file=sys.stderr)
    _show_box(str(error))


def _tell_of_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    sys.__excepthook__(kind, error, trace)
    _show_box(f"Something went wrong ({kind.__name__}: {error}).", "".join(traceback.format_exception(error)))


def _show_box(message: str, details: str = "") -> None:
    """For a GM who started from an icon, and so has no terminal. Off screen, nobody could close it."""
    if QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Warning, "GM Assistant", message)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDetailedText(details)
        box.exec()


async def _show(workspace: Workspace) -> int:
    closed = asyncio.Event()
    with ErrorHandler(workspace):
        window = MainWindow(workspace, actions)
        window.closed.connect(closed.set)
        show_on_screen(window)
        backups = AutoBackup(window, workspace)
        gc.freeze()
        take_over_collecting(window)
        await closed.wait()
        backups.stop()
        await window.phones.settled()
    return AGAIN if window.is_to_restart else 0


async def _check(workspace: Workspace) -> int:

    # Imported here, since it loads the whole forecast.
    from ui.startup.self_check import faults_of

    with ErrorHandler(workspace):
        window = MainWindow(workspace, actions)
        window.show()
        faults = await faults_of(window)
        window.close()
    print("\n".join(faults) or "Every panel opened.", file=sys.stderr)
    return 1 if faults else 0


def _application() -> QApplication:
    """Qt aborts when it cannot reach the display, so its last words are caught and the process ends quietly."""
    complaints: list[str] = []

    def on_message(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"{advice_if_missing() or NO_DISPLAY}\nQt said: {complaints[0]}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(on_message)
    qt_app = QApplication([sys.argv[0], "-style", "Fusion"])
    qInstallMessageHandler(None)
    qt_app.setApplicationName("GM Assistant")
    qt_app.setDesktopFileName("gm-assistant")
    qt_app.setQuitOnLastWindowClosed(False)
    # On a Mac, Tab would pass over buttons.
    qt_app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return qt_app
