"""What is shown in place of the window when the library cannot be opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog

from gm_assistant.errors import UserError
from gm_assistant.store.backups import Backups
from gm_assistant.store.faults import RefusedError
from gm_assistant.store.restoring import restore, start_afresh
from ui.widgets.backup_list import BackupList
from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.on_screen import OnScreen
from ui.widgets.theme import apply_theme

ADVICE = "Go back to a backup, or start afresh. Either way, that file is kept beside the new one."
MISSING = "Go back to a backup, or start afresh. If you have only moved that file, quit and put it back."
NO_BACKUP = "There is no backup. If you start afresh, that file is kept beside the new one."


class RecoveryDialog(QDialog):
    """Offers a backup or an empty library, and is accepted once there is a library to try again with."""

    def __init__(self, error: UserError, backups: Backups) -> None:
        super().__init__()
        apply_theme("")
        self.setWindowTitle("GM Assistant")
        self._library = backups.library
        self._cause = label(str(error), wrap=True)
        self._list = BackupList()
        layout = column(label("Your library cannot be opened", "title"), self._cause, spacing=12, margin=20)
        answers = [button("Try again", self.accept, "primary")]
        if isinstance(error, RefusedError):
            self._list.present(found := backups.survey())
            advice = ADVICE if self._library.exists() else MISSING
            layout.addWidget(label(advice if found else NO_BACKUP, "muted", wrap=True))
            answers = [button("Start an empty library", lambda: self._attempt(lambda: start_afresh(self._library)))]
            if found:
                layout.addWidget(self._list, 1)
                self.resize(680, 520)
                answers.append(button("Restore this backup", lambda: self._attempt(self._restore), "primary"))
        layout.addLayout(row(button("Quit", self.reject), STRETCH, *answers))
        self.setLayout(layout)
        self.setMinimumWidth(600)
        OnScreen(self)
        answers[-1].setDefault(True)

    def _restore(self) -> Path | None:
        return restore(self._library, backup.path) if (backup := self._list.rows.chosen) else None

    def _attempt(self, mend: Callable[[], object]) -> None:
        try:
            mend()
        except UserError as error:
            self._cause.setText(str(error))
        else:
            self.accept()
