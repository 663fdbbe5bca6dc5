"""What the window does unasked: it watches for other programs' changes, and makes backups."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gm_assistant.errors import UserError
from ui.services.background import Background
from ui.state.workspace import Workspace

WATCH_MS, FIRST_BACKUP_MS, BACKUP_MS = 700, 5000, 60_000


class AutoBackup(QObject):
    """Makes backups as they fall due, and watches the library for other programs' changes."""

    def __init__(self, window: QObject, workspace: Workspace) -> None:
        super().__init__(window)
        self._workspace, self._app = workspace, workspace.app
        self._job, self._complaint = Background(self), ""
        self._watch, self._backup = QTimer(self), QTimer(self)
        self._watch.timeout.connect(self._look)
        self._backup.timeout.connect(self._back_up)
        if why := self._app.library.why_read_only:
            workspace.complained.emit(
                f"You can read and print, but not save, in {self._app.library.path}: {why}."
                " Mend that, and start GM Assistant again."
            )
        else:
            self._watch.start(WATCH_MS)
            self._backup.start(FIRST_BACKUP_MS)

    def stop(self) -> None:
        self._watch.stop()
        self._backup.stop()
        self._job.cancel()

    def _look(self) -> None:
        # A redraw would take an open menu, or whatever is being dragged, from under the GM's hand.
        if not QApplication.activePopupWidget() and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            # The GM's next action reports a library that cannot be read.
            with suppress(UserError):
                self._app.transactions.announce_other_writers()

    def _back_up(self) -> None:
        self._backup.start(BACKUP_MS)
        if not self._job.is_busy:
            self._job.run(self._try_backup, self._complain_once)

    def _try_backup(self) -> str:
        try:
            made = self._app.backups.make_if_due()
        except UserError as error:
            return str(error)
        return self._app.backups.fault_in(made) if made else ""

    def _complain_once(self, complaint: str) -> None:
        if complaint and complaint != self._complaint:
            self._workspace.complained.emit(complaint)
        self._complaint = complaint
