"""Starts the phones, gives out their seats, and tells a side things in secret."""

from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.phones.links import seats_of
from ui.panels.panel import BattlePanel
from ui.panels.phones.networks import THIS_COMPUTER, networks
from ui.panels.phones.seat_row import SeatRow
from ui.panels.phones.telling import Telling
from ui.services.phones import phones_of
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, rename, row, scrolling, toggle
from ui.widgets.inputs import Choice
from ui.widgets.recycler import Recycler, Showing

ABOUT = (
    "Each player gets their own side's view on their phone, and you get a remote. Nobody installs anything, and it"
    " needs no internet: only the room's Wi-Fi, or a hotspot."
    "\n\nThe link is plain HTTP, so use a network that you trust."
)
NO_NETWORK = "No phone can reach this address. Join the Wi-Fi or a hotspot, and press Look again."
HELP = """\
1. Put the phone on the same Wi-Fi as this computer, and turn off its mobile data and any VPN.
2. Choose that network above. If you have only just joined it, press Look again.
3. Let GM Assistant through this computer's firewall. On Windows, mark the network as private.
4. Wi-Fi for guests often keeps devices apart. Start a hotspot on one phone, and join everyone to that.
5. To test the way, type {url} into the phone's browser."""


class PhonesPanel(BattlePanel):
    """They are off until the GM starts them."""

    def build(self) -> QLayout:
        self._phones, self._networks = phones_of(self.workspace), networks()
        self._phones.changed.connect(self._follow)
        self._about = frame(column(label("Phones at the table", "title"), label(ABOUT, wrap=True)))
        self._network = Choice[str]("Network", self._choose)
        self._start = button("Start phones", self._begin, "primary")
        self._stop = button("Stop", self._phones.stop, name="Stop phones")
        again = button("Look again", self._look_again, "quiet", name="Look for networks again")
        self._fault = label(look="objection", wrap=True)
        self._seats, self._telling = Recycler(column(spacing=3)), Telling(self.workspace)
        self._asks_help, self._help = (
            toggle("Phones cannot connect?", False, lambda _on: self.redraw()),
            label(wrap=True),
        )
        network = row(label("Network"), Stretched(self._network), again, self._start, self._stop)
        helping = row(self._asks_help, STRETCH)
        parts = self._about, network, self._fault, self._seats, self._telling, helping, self._help
        return column(scrolling(column(*parts, STRETCH, spacing=12)))

    def show_battle(self, session: BattleSession) -> None:
        phones, host = self._phones, self._phones.switchboard.links.host
        is_listed = any(address == host for _, address in self._networks)
        if phones.is_on and not phones.fault:
            self._network.offer(self._networks if is_listed else [(host, host), *self._networks], host)
        else:
            self._network.offer(self._networks, self._network.chosen or host, or_first=True)
        self._about.setVisible(not phones.is_on)
        self._start.setVisible(not phones.is_on or bool(phones.fault))
        rename(self._start, "Try again" if phones.fault else "Start phones")
        self._stop.setVisible(phones.is_on)
        self._fault.show_text(phones.fault or (NO_NETWORK if self._network.chosen == THIS_COMPUTER[1] else ""))
        seats, connected = seats_of(session.state.battle) if phones.server else {}, phones.connected()
        shape = self._show_code, self._revoke
        self._seats.present(Showing(SeatRow, shape, (seat, title, connected[seat])) for seat, title in seats.items())
        for each in (self._telling, self._asks_help):
            each.setVisible(phones.server is not None)
        if phones.server:
            self._telling.refresh()
        self._help.show_text(
            HELP.format(url=phones.server.url) if phones.server and self._asks_help.isChecked() else ""
        )

    def _follow(self) -> None:
        self.redraw()

    def _show_code(self, seat: str) -> None:
        self._phones.code_wanted.emit(seat)

    def _revoke(self, seat: str) -> None:
        self._phones.switchboard.revoke(seat)
        self._phones.announce()
        title = seats_of(self.session.state.battle)[seat]
        self.workspace.said.emit(f"The old link for {title} no longer works. The seat has a new code.")

    def _look_again(self) -> None:
        self._networks = networks()
        if not self._phones.server:
            self._network.offer(self._networks, None, or_first=True)
        self.redraw()

    def _begin(self) -> None:
        self._phones.start(self._network.chosen or THIS_COMPUTER[1])

    def _choose(self, host: str) -> None:
        if self._phones.is_on and host != self._phones.switchboard.links.host:
            self._phones.start(host)
            self.workspace.said.emit("The links have changed with the network. Show each seat its code again.")
        self.redraw()
