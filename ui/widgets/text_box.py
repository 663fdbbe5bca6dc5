"""Several lines of text, saved as they are typed."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, hint: str, on_edit: Callable[[str], object], height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        if height:
            self.setFixedHeight(height)
        self._saved = ""
        self.textChanged.connect(lambda: on_edit(self.toPlainText()))

    def show_text(self, text: str) -> None:
        """What could not be saved stays, for as long as the GM is in the box and the saved text is the same."""
        is_unsaved, self._saved = text == self._saved and self.hasFocus(), text
        if text != self.toPlainText() and not is_unsaved:
            with QSignalBlocker(self):
                self.setPlainText(text)
