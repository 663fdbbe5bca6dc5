"""The strip above the panels: where play has got to, and the buttons that move it on or back."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QToolBar

from ui.widgets.basics import button, frame, label, literal, refill, row, set_tip
from ui.workspace import Mode, Workspace

UNDO_WIDTH = 230


class TopBar(QToolBar):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__("Top bar")
        self.setMovable(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._workspace, self._actions = workspace, actions
        self._buttons: dict[str, QPushButton] = {}
        self.heading = label(look="title")
        self._phases = row(spacing=0)
        self._phases.setContentsMargins(0, 6, 0, 6)
        self._shown_phases: object = None
        layout = row(
            self._button("start", "", icon="home"),
            self._button("prep", "Prep"),
            self._button("play", "Play"),
            label(" "),
            self.heading,
            label(" "),
            self._phases,
            None,
            self._button("next-phase", "Next phase", "primary", "next"),
            self._button("undo", "Undo", icon="undo"),
            self._button("redo", "", icon="redo"),
        )
        self._buttons["undo"].setFixedWidth(UNDO_WIDTH)
        self.addWidget(frame(layout))

    def refresh(self) -> None:
        space = self._workspace
        for action_id, each in self._buttons.items():
            each.setEnabled(self._actions[action_id].isEnabled())
            each.setChecked(self._actions[action_id].isChecked())
        undo, text = self._buttons["undo"], f"Undo {space.desk.ledger.next_label()}".strip()
        undo.setText(literal(undo.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, UNDO_WIDTH - 50)))
        set_tip(undo, text)
        table = space.table if space.mode is Mode.PLAY else None
        self._buttons["next-phase"].setVisible(table is not None)
        phases = []
        if table:
            state, now = table.state, table.state.moment
            side = state.battle.army(now.side).name if now.side else ""
            self.heading.setText(" · ".join(filter(None, [f"Turn {now.turn}", side])))
            moments = table.game.turn.moments(now.turn, state.battle.sides)
            phases = [
                (each.phase, "phase-now" if each == now else "phase") for each in moments if each.side == now.side
            ]
        else:
            self.heading.setText(space.scenario.name if space.scenario and space.mode is Mode.PREP else "")
        if phases != self._shown_phases:
            self._shown_phases = phases
            refill(self._phases, *(label(name, look, centred=True) for name, look in phases))

    def _button(self, action_id: str, text: str, look: str = "", icon: str = "") -> QPushButton:
        action = self._actions[action_id]
        made = self._buttons[action_id] = button(text, action.trigger, look, icon, action.text())
        made.setCheckable(action.isCheckable())
        set_tip(made, f"{action.text()} ({action.shortcut().toString()})")
        return made
