"""What the players may see: in a window of its own, or as the cover over the GM's."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.public_view import PublicView
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, Stretched, column, frame, label, refill, row, swatch
from ui.widgets.map_view import MapView

MOST_UNITS = 11


class PlayersScreen(QWidget):
    """The public view of the battle, in large type."""

    def __init__(self, workspace: Workspace, *extras: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = ()
        self.setWindowTitle("Players' screen")
        self._title = label(look="far-muted", wrap=True, centred=True)
        self._turn = label(look="far-title", wrap=True, centred=True)
        self._phase, self._timers = label(look="far-hero", centred=True), label(look="far", wrap=True, centred=True)
        self._columns = row(spacing=16)
        heading = column(self._title, self._turn, self._phase, self._timers, spacing=0)
        self._map = MapView()
        self._map.hide()
        body = row(Stretched(self._columns), Stretched(self._map), spacing=16)
        self.setLayout(column(heading, Stretched(body), row(STRETCH, *extras, STRETCH), spacing=18, margin=28))
        workspace.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self._workspace.session
        view = session.public_view() if session else PublicView("", "", "GM Assistant", (), (), ())
        self._title.setText(view.title)
        self._turn.setText(view.turn)
        self._phase.setText(view.phase)
        self._timers.setText("\n".join(view.timers))
        self._map.show_map(view.battlefield, {}, view.colours)
        self._map.setVisible(bool(view.battlefield.marks))
        if (shown := (view.forces, view.rolls, bool(session))) != self._shown:
            self._shown = shown
            forces = (_card(force.name, force.units, swatch(force.colour)) for force in view.forces)
            rolls = [_card("Open rolls", view.rolls)] if session else []
            refill(self._columns, *map(Stretched, (*forces, *rolls)))


def _card(title: str, lines: tuple[str, ...], *extras: QWidget) -> QWidget:
    shown = [*lines[:MOST_UNITS], *([f"and {len(lines) - MOST_UNITS} more"] if lines[MOST_UNITS:] else [])]
    heading = row(*extras, label(title, "far-strong", wrap=True), spacing=10)
    return frame(column(heading, label("\n".join(shown), "far", wrap=True), STRETCH, margin=16), "panel")
