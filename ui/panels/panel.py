"""What every panel is."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from gm_assistant.app.battle_session import BattleSession
from ui.state.workspace import Workspace
from ui.widgets.basics import column, label, set_look
from ui.widgets.containers import FocusRest, Viewport
from ui.widgets.inputs import holds_saved_text
from ui.widgets.tab_order import put_in_order, stops_in

if TYPE_CHECKING:
    from ui.state.matchup import Matchup

NO_BATTLE = "No battle is open. Choose a scenario under Prep, and press Play."
NO_SCENARIO = "No scenario is open. Start one in the Scenario step."


class Panel(FocusRest):
    """The content of a dock. `build` makes its widgets, and `refresh` fills them from the workspace."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.app = workspace.app
        self._advice = label(look="empty", wrap=True, centred=True)
        self._advice.hide()
        self._content = QFrame()
        self.setLayout(column(Viewport(column(self._content, self._advice, margin=8))))
        set_look(self, "panel")
        # Last, since Qt restyles all that a widget holds whenever that widget gets a new parent.
        self._content.setLayout(self.build())

    def build(self) -> QLayout:
        raise NotImplementedError

    def refresh(self) -> str | None:
        """With nothing to show, gives advice on what to do next."""
        raise NotImplementedError

    def open(self, subject: str) -> None:
        """Turns to something that was asked for elsewhere, such as a rule."""

    def foresee(self) -> Iterable["Matchup"]:
        """Where the likeliest next clicks on it would lead, in a battle."""
        return ()

    def rehearse(self, matchup: "Matchup") -> None:
        """Works out and remembers whatever would be slow about showing it, but shows nothing."""

    def take_focus(self) -> None:
        """Gives it to the first control. In Play that is never text to edit, which would take the keys of play."""
        stops = stops_in(self)
        if self.workspace.session_in_play:
            stops = [each for each in stops if not holds_saved_text(each)]
        next(iter(stops), self).setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, is_next: bool) -> bool:
        put_in_order(self)
        return super().focusNextPrevChild(is_next)

    def redraw(self) -> None:
        advice = self.refresh()
        self._advice.show_text(advice or "")
        self._content.setVisible(not advice)


class BattlePanel(Panel):
    """A panel that has nothing to show without a battle."""

    @property
    def session(self) -> BattleSession:
        session = self.workspace.session
        assert session, "its controls show only while a battle is open"
        return session

    def show_battle(self, session: BattleSession) -> None:
        raise NotImplementedError

    def refresh(self) -> str | None:
        if (session := self.workspace.session) is None:
            return NO_BATTLE
        self.show_battle(session)
        return None
