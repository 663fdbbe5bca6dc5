"""Starts Qt and its event loop, opens the desk, and shows the window."""

import asyncio
import os
import signal
import sys

import qasync
from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox

from gm_assistant.desk.desk import Desk, data_home
from gm_assistant.errors import UserError
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.systems import GAMES
from ui.mishaps import Mishaps
from ui.system_libraries import NO_DISPLAY
from ui.window import MainWindow
from ui.workspace import Workspace

BAD_INPUT = 2


def run(scenario: str | None) -> int:
    app = _application()
    try:
        workspace = Workspace(Desk(GAMES, data_home()))
    except UserError as error:
        _refuse_to_start(error)
        return BAD_INPUT
    try:
        if scenario:
            workspace.play(workspace.desk.ledger.id_named(Scenario, scenario))
    except UserError as error:
        print(f"gm-assistant: {error}", file=sys.stderr)
        return BAD_INPUT
    # Every action is already saved, so Ctrl+C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Keeps the window lively while another thread lays out a PDF.
    sys.setswitchinterval(0.0005)
    with asyncio.Runner(loop_factory=lambda: qasync.QEventLoop(app)) as runner:
        runner.get_loop().run_until_complete(_show(app, workspace))
    workspace.desk.close()
    return 0


async def _show(app: QApplication, workspace: Workspace) -> None:
    closed = asyncio.Event()
    app.setQuitOnLastWindowClosed(False)
    with Mishaps(workspace):
        window = MainWindow(workspace)
        window.closed.connect(closed.set)
        window.show()
        await closed.wait()


def _application() -> QApplication:
    """Qt aborts when it cannot reach the display, so its last words are caught and the process ends quietly."""
    complaints: list[str] = []

    def on_message(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"{NO_DISPLAY}\nQt said: {complaints[0]}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(on_message)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("GM Assistant")
    return app


def _refuse_to_start(error: UserError) -> None:
    print(f"gm-assistant: {error}", file=sys.stderr)
    # Started from an icon, the GM has no terminal to read that in.
    if QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Warning, "GM Assistant cannot start", str(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
