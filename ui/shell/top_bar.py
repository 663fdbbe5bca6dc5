"""The strip above the panels: where play or preparation has got to, and the buttons that move it on or back."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QPushButton, QToolBar

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.turn import Moment
from gm_assistant.engine.actions import Jump
from gm_assistant.rules.manifest import Phase
from ui.state.place import WindowMode
from ui.state.steps import PATH, Step
from ui.state.workspace import Workspace
from ui.widgets.basics import Elided, button, literal, refill, row, set_tip
from ui.widgets.containers import Island

if TYPE_CHECKING:
    from ui.shell.step_bar import StepBar

UNDO_WIDTH, ROOMY = 210, 1280
NARROWEST_FOR_PHASES = 1200
IN_PLAY_ONLY = ("map", "previous-phase", "next-phase")


class TopBar(QToolBar):
    """The toolbar with the modes, the phases or the steps, Next and Undo."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__("Top bar")
        self.setMovable(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._workspace, self._actions = workspace, actions
        self._buttons: dict[str, QPushButton] = {}
        self.heading = Elided(look="title", narrowest=96)
        self.heading.setContentsMargins(8, 0, 4, 0)
        self._strip = row(spacing=0)
        self._phases: dict[Phase, QPushButton] = {}
        self._steps: StepBar | None = None
        self._room_for_steps = row()
        layout = row(
            self._button("start", "", icon="home"),
            self._button("prep", "Prep"),
            self._button("play", "Play"),
            self.heading,
            None,
            self._strip,
            self._room_for_steps,
            self._button("previous-phase", "", icon="back"),
            self._button("next-phase", "Next", "primary", "next"),
            self._button("undo", "Undo", icon="undo"),
            self._button("redo", "", icon="redo"),
            self._button("map", "Map"),
            self._button("hide", "Hide", icon="hide"),
            spacing=4,
        )
        self._buttons["undo"].setFixedWidth(UNDO_WIDTH)
        self.addWidget(Island(layout))

    def refresh(self) -> None:
        space = self._workspace
        for action_id, each in self._buttons.items():
            each.setEnabled(self._actions[action_id].isEnabled())
            each.setChecked(self._actions[action_id].isChecked())
        undo, text = self._buttons["undo"], f"Undo {space.app.transactions.next_label()}".strip()
        in_prep = space.mode is WindowMode.PREP
        undo.setFixedWidth(UNDO_WIDTH if self.width() >= ROOMY else UNDO_WIDTH // 2)
        undo.setText(literal(undo.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, undo.width() - 50)))
        set_tip(undo, text)
        session = space.session_in_play
        for action_id in IN_PLAY_ONLY:
            self._buttons[action_id].setVisible(session is not None)
        self._buttons["prep"].setVisible(not in_prep)
        self._buttons["play"].setVisible(not in_prep)
        is_narrow = self.width() < NARROWEST_FOR_PHASES
        if session:
            now = session.state.heading(session.state.moment)
            self.heading.setText(now if is_narrow else now.rpartition(" · ")[0])
        else:
            self.heading.setText(_work_in_hand(space) if in_prep else "")
        self._show_phases(None if is_narrow else session)
        if in_prep and self._steps is None:
            # Imported here, since it brings the readiness check, which a battle has no need of.
            from ui.shell.step_bar import StepBar

            self._steps = StepBar(space, self._actions)
            self._room_for_steps.addWidget(self._steps)
        if self._steps:
            self._steps.refresh(is_narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def _show_phases(self, session: BattleSession | None) -> None:
        """A dot shows a phase in which something will be owed."""
        moments = _this_player_turn(session) if session else []
        phases = [session.game.manifest.phase(each.phase) for each in moments] if session else []
        if phases != list(self._phases):
            self._phases = {each: button(each.name, partial(self._jump, each.id), "phase") for each in phases}
            refill(self._strip, *self._phases.values())
        owed = {each.when for each in session.agenda.coming if each.replies} if session else set()
        for moment, (phase, each) in zip(moments, self._phases.items(), strict=True):
            each.setCheckable(True)
            each.setChecked(session is not None and moment == session.state.moment)
            each.setText(f"{phase.name} •" if moment in owed else phase.name)

    def _jump(self, phase: str) -> None:
        if session := self._workspace.session:
            session.do(Jump(next(each for each in _this_player_turn(session) if each.phase == phase)))

    def _button(self, action_id: str, text: str, look: str = "", icon: str = "") -> QPushButton:
        action = self._actions[action_id]
        made = self._buttons[action_id] = button(text, action.trigger, look, icon, action.text())
        made.setCheckable(action.isCheckable())
        set_tip(made, f"{action.text()} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        return made


def _work_in_hand(space: Workspace) -> str:
    work = space.scenario or space.roster
    game = space.app.registry.games[space.system].name
    if space.step in PATH:
        return work.name if work else game
    # Generators has a button of its own, which says where the GM is.
    return game if space.step is Step.GENERATORS else space.place.step.caption


def _this_player_turn(session: BattleSession) -> list[Moment]:
    now = session.state.moment
    return sorted({now, *(each for each in session.state.schedule.played(now.turn) if each.side == now.side)})
