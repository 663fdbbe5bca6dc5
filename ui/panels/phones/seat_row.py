"""One seat: who is connected to it, and the buttons that show its code and revoke it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_assistant.wording import counted
from ui.widgets.basics import Elided, Stretched, button, label, row


class SeatRow(QWidget):
    """A row of the Phones panel."""

    def __init__(self, show: Callable[[str], object], revoke: Callable[[str], object]) -> None:
        super().__init__()
        self._seat = ""
        self._title, self._phones = Elided(look="strong"), label(look="muted")
        self._code = button("Show code", lambda: show(self._seat))
        self._revoke = button("Revoke", lambda: revoke(self._seat), "quiet")
        self.setLayout(row(Stretched(self._title), self._phones, self._code, self._revoke, spacing=8))

    def present(self, seat: str, title: str, phones: int) -> None:
        self._seat = seat
        self._title.setText(title)
        self._phones.setText(f"● {counted(phones, 'phone')}" if phones else "Not connected")
        self._code.setAccessibleName(f"Show the code for {title}")
        self._revoke.setAccessibleName(f"Revoke {title}")
