"""What is shown in place of the window when the library cannot be opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog

from gm_assistant.errors import UserError
from gm_assistant.store.backups import Backups
from gm_assistant.store.faults import RefusedError
from gm_assistant.store.restoring import newest_usable, restore, set_aside
from ui.widgets.backup_list import backup_list
from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.theme import apply_theme

OFFER = "Go back to a backup, or start afresh. Either way, that file is kept beside the new one."
NO_BACKUP = "There is no backup. If you start afresh, that file is kept beside the new one."


class RecoveryDialog(QDialog):
    """It is accepted once there is a library to try again with."""

    def __init__(self, error: UserError, backups: Backups) -> None:
        super().__init__()
        apply_theme("")
        self.setWindowTitle("GM Assistant")
        self._library = backups.library
        self._cause = label(str(error), wrap=True)
        self._list = backup_list()
        layout = column(label("Your library cannot be opened", "title"), self._cause, spacing=12, margin=20)
        answers = [button("Try again", self.accept, "primary")]
        if isinstance(error, RefusedError):
            self._list.present(found := backups.listing(), newest_usable(backups))
            layout.addWidget(label(OFFER if found else NO_BACKUP, "muted", wrap=True))
            answers = [button("Start an empty library", lambda: self._attempt(lambda: set_aside(self._library)))]
            if found:
                layout.addWidget(self._list)
                answers.append(button("Restore this backup", lambda: self._attempt(self._restore), "primary"))
        layout.addLayout(row(button("Quit", self.reject), STRETCH, *answers))
        self.setLayout(layout)
        self.setMinimumWidth(600)
        answers[-1].setDefault(True)

    def _restore(self) -> Path | None:
        return restore(self._library, backup.path) if (backup := self._list.chosen) else None

    def _attempt(self, mend: Callable[[], object]) -> None:
        try:
            mend()
        except UserError as error:
            self._cause.setText(str(error))
        else:
            self.accept()
