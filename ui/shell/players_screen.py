"""What the players may see: in a window of its own, or as the cover over the GM's.

It is read from across the table, so every part of it is a share of the window, and grows with that.
"""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.open_rolls import OpenRoll
from gm_assistant.battle.public_view import PublicView, SeenForce
from gm_assistant.battle.side_map import SideMap, key_to
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, row, set_look
from ui.widgets.dice_tray import DiceTray
from ui.widgets.far_text import FarText
from ui.widgets.map_view import MapView
from ui.widgets.recycler import Recycler, Showing

LARGEST_DIE, GAP = 130, 14
SMALL, TEXT, HEADING, LARGE, HUGE = 0.028, 0.036, 0.042, 0.06, 0.1
"""Sizes of type, as shares of the window's height."""


class PlayersScreen(QWidget):
    """The public view of the battle, in large type. It can be turned to one side's map for a while."""

    def __init__(self, workspace: Workspace, *extras: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self.setWindowTitle("Players' screen")
        self._lent: tuple[str, object] | None = None
        """The side whose map it shows, and the battle and player turn for which that holds."""
        self._whose = FarText(HEADING, "objection", is_bold=True)
        back = button("Back to what everyone knows", self.show_everyone)
        self._banner = frame(row(Stretched(self._whose), back, margin=8), "warning")
        self._banner.hide()
        self._title, self._turn = FarText(SMALL, "muted"), FarText(LARGE, is_bold=True)
        self._phase, self._timers = FarText(HUGE, "changed", is_bold=True, is_right=True), FarText(TEXT)
        self._sides = row(spacing=GAP)
        self._forces, self._rolls, self._map = Recycler(self._sides), RollsCard(), MapView()
        self._map.hide()
        where = column(Stretched(self._title, 1), Stretched(self._turn, 2), spacing=0)
        heading = row(Stretched(where), Stretched(self._phase), spacing=GAP)
        self._table = column(Stretched(self._map, 5), Stretched(self._forces, 4), spacing=GAP)
        body = row(Stretched(self._table, 8), Stretched(self._rolls, 7), spacing=GAP)
        layout = column(Stretched(heading, 13), Stretched(self._timers, 6), Stretched(body, 81), spacing=GAP, margin=20)
        layout.insertWidget(0, self._banner, 9)
        if extras:
            layout.addLayout(row(STRETCH, *extras, STRETCH))
        self.setLayout(layout)
        workspace.changed.connect(self._refresh)

    def show_side(self, side: str) -> None:
        """Until the player turn ends, or this is closed or taken out of view."""
        self._lent = side, self._occasion()
        self._refresh()

    def show_everyone(self) -> None:
        self._lent = None
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.show_everyone()

    def _occasion(self) -> object:
        session = self._workspace.session
        return session and (session.id, session.state.moment.player_turn)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self._workspace.session
        view = session.public_view() if session else PublicView("", "GM Assistant", "", (), (), ())
        if self._lent and self._lent[1] != self._occasion():
            self._lent = None
        known = session.map_for(self._lent[0] if self._lent else EVERYONE) if session else SideMap()
        self._banner.setVisible(self._lent is not None)
        if session and self._lent:
            self._whose.setText(f"Secret: the map for {session.state.battle.side_names[self._lent[0]]} only")
            view = view._replace(forces=tuple(key_to(known, session.state)), rolls=())
        self._title.setText(view.title)
        self._turn.setText(view.turn)
        self._phase.setText(view.phase)
        self._timers.show_text("\n".join(view.timers))
        self._map.show_known(known)
        self._map.setVisible(not known.is_blank)
        self._rolls.present(view.rolls)
        # Until something is rolled, the map has the whole height, and the forces stand beside it.
        direction = QBoxLayout.Direction
        is_beside = not known.is_blank and not view.rolls
        self._table.setDirection(direction.LeftToRight if is_beside else direction.TopToBottom)
        self._table.setStretch(0, 9 if is_beside else 5)
        self._sides.setDirection(direction.TopToBottom if is_beside else direction.LeftToRight)
        self._forces.present(Showing(ForceCard, (), (force,)) for force in view.forces)


class ForceCard(QFrame):
    """Every unit of one side that is in view."""

    def __init__(self) -> None:
        super().__init__()
        self._name, self._units, self._stripe = FarText(HEADING, is_bold=True), FarText(TEXT), QFrame()
        self._stripe.setFixedWidth(10)
        words = column(Stretched(self._name, 1), Stretched(self._units, 5), spacing=2, margin=GAP)
        self.setLayout(row(self._stripe, Stretched(words), spacing=0))
        self._colour = ""
        set_look(self, "panel")

    def present(self, force: SeenForce) -> None:
        self._name.setText(force.name)
        self._units.setText("\n".join(force.units))
        if force.colour != self._colour:
            self._colour = force.colour
            self._stripe.setStyleSheet(f"background: {force.colour};")


class RollsCard(QWidget):
    """The latest open roll as dice, and those before it in words."""

    def __init__(self) -> None:
        super().__init__()
        self._title, self._result = FarText(TEXT, "muted"), FarText(LARGE, is_bold=True)
        self._dice, self._earlier = DiceTray(LARGEST_DIE), FarText(SMALL, "muted")
        parts = Stretched(self._title, 1), Stretched(self._result, 2), Stretched(self._dice, 9)
        latest = frame(column(*parts, spacing=2, margin=GAP), "panel")
        self.setLayout(column(Stretched(latest, 5), Stretched(self._earlier, 1), spacing=GAP))
        self.hide()

    def present(self, rolls: tuple[OpenRoll, ...]) -> None:
        self.setVisible(bool(rolls))
        if rolls:
            latest, *earlier = rolls
            # A roll that was stored without its dice has only its title to be read.
            self._title.show_text(latest.title if latest.result else "")
            self._result.setText(latest.result or latest.title)
            self._dice.show_steps(latest.steps)
            self._earlier.show_text("\n".join(" · ".join(filter(None, [roll.title, roll.result])) for roll in earlier))
