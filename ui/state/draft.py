"""Keeps what is typed in a form that does nothing until it is sent."""

from collections.abc import Sequence

import msgspec
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from ui.state.workspace import Workspace


class Draft(QObject):
    """Saves a form's unsent text in the settings at every key press."""

    def __init__(self, workspace: Workspace, *fields: QLineEdit | QPlainTextEdit) -> None:
        super().__init__(fields[0])
        self._workspace, self._fields = workspace, fields
        self._setting = ""
        self._untouched: list[str] = []
        for field in fields:
            field.textChanged.connect(self._keep)

    def turn_to(self, subject: str, untouched: Sequence[str] = ("",)) -> None:
        """Each subject has its own draft. `untouched` is what the fields hold where it has none."""
        if (setting := f"draft of {subject}") == self._setting:
            return
        # With no setting, filling the fields saves nothing.
        self._setting = ""
        self._untouched = list(untouched)
        texts = self._workspace.recall(setting, list[str]) or untouched
        for field, text in zip(self._fields, texts, strict=False):
            if isinstance(field, QLineEdit):
                field.setText(text)
            else:
                field.setPlainText(text)
        self._setting = setting

    def discard(self) -> None:
        """The fields then belong to no subject."""
        self._workspace.remember(self._setting, "")
        self._setting = ""

    def _keep(self) -> None:
        if self._setting:
            texts = [field.text() if isinstance(field, QLineEdit) else field.toPlainText() for field in self._fields]
            draft = "" if texts == self._untouched else msgspec.json.encode(texts).decode()
            self._workspace.remember(self._setting, draft)
