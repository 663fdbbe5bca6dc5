"""One seat's code. It takes the whole window, since whoever comes to scan it must not see the GM's screen."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from gm_assistant.battle.audience import GM
from gm_assistant.phones.links import SPECTATORS, seats_of
from gm_assistant.wording import counted
from ui.panels.phones.qr_code import QrCode
from ui.services.phones import Phones
from ui.widgets.basics import STRETCH, button, column, label, row, set_look
from ui.widgets.theme import font

ADVICE = {
    GM: "This one shows every secret, and plays the battle. Let nobody else see it.",
    SPECTATORS: "Join the same Wi-Fi, and point a camera at this. It shows only what the whole table knows.",
}
FOR_A_SIDE = "Join the same Wi-Fi, and point a camera at this. It is for this side's players alone."
TITLE_SIZE = 34


class CodeScreen(QFrame):
    """A seat's name and its code, and nothing else."""

    def __init__(self, phones: Phones, go_back: Callable[[], object]) -> None:
        super().__init__()
        self._phones, self.seat, self._seated, self._is_taken = phones, "", 0, False
        self._title, self._advice = label(wrap=True, centred=True), label(wrap=True, centred=True)
        self._title.setFont(font(TITLE_SIZE, bold=True))
        self._code, self._connected = QrCode(), label(look="strong", centred=True)
        self.back = button("Back to the GM's screen", go_back, "primary")
        buttons = row(STRETCH, button("Copy link", self._copy), self.back, STRETCH)
        middle = self._title, self._advice, row(STRETCH, self._code, STRETCH), self._connected, buttons
        self.setLayout(column(STRETCH, *middle, STRETCH, spacing=10, margin=8))
        set_look(self, "panel")
        phones.changed.connect(self._refresh)

    def show_seat(self, seat: str) -> None:
        self.seat, self._seated, self._is_taken = seat, self._phones.connected()[seat], False
        self._refresh()

    def _refresh(self) -> None:
        server, phones = self._phones.server if self.seat else None, self._phones.connected()[self.seat]
        self._title.setText(seats_of(server.switchboard.session.state.battle)[self.seat] if server else "")
        self._advice.setText(ADVICE.get(self.seat, FOR_A_SIDE) if server else "Phones are off.")
        self._connected.setText(f"{counted(phones, 'phone')} connected" if phones else "No phone is connected yet")
        # The GM walks off with the remote, and would leave its code in sight.
        self._is_taken |= self.seat == GM and phones > self._seated
        self._code.show_link(server.link(self.seat) if server and not self._is_taken else "")
        self._code.setVisible(bool(self._code.link))

    def _copy(self) -> None:
        if server := self._phones.server:
            QGuiApplication.clipboard().setText(server.link(self.seat))
            self._connected.setText("The link is copied")
