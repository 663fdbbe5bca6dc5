"""Prep's part of the top bar: the steps from forces to play, and the places beside them."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ui.state.steps import ASIDES, PATH, Step
from ui.state.workspace import WindowMode, Workspace
from ui.widgets.basics import MenuItem, button, menu_button, row


class StepBar(QWidget):
    """A button for each step, and Next."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self._steps = {
            step: button(step.caption, actions[f"step-{step}"].trigger, "phase", name=f"Go to {step.caption}")
            for step in (*PATH, Step.GENERATORS)
        }
        for each in self._steps.values():
            each.setCheckable(True)
        self._play = button("Play", actions["play-scenario"].trigger, "phase", name="Play this scenario")
        self._next = button("Next", self._go_on, "primary", "next", "Next step")
        self._battle = button("Battle", actions["play"].trigger, icon="play", name="Back to the battle")
        path = row(*(self._steps[step] for step in PATH), self._play, spacing=0)
        more = menu_button("Go elsewhere", self._elsewhere)
        self.setLayout(row(path, self._next, self._steps[Step.GENERATORS], more, self._battle, spacing=4))

    def refresh(self, is_narrow: bool) -> None:
        space = self._workspace
        self.setVisible(space.mode is WindowMode.PREP)
        if space.mode is not WindowMode.PREP:
            return
        for step, each in self._steps.items():
            each.setChecked(step is space.step)
            each.setEnabled(self._actions[f"step-{step}"].isEnabled())
        self._play.setEnabled(self._actions["play-scenario"].isEnabled())
        self._next.setEnabled(space.step in PATH and self._following().isEnabled())
        self._next.setVisible(not is_narrow)
        self._battle.setVisible(space.session is not None)

    def _following(self) -> QAction:
        later = PATH[PATH.index(self._workspace.place.step) + 1 :]
        return self._actions[f"step-{later[0]}" if later else "play-scenario"]

    def _go_on(self) -> None:
        self._following().trigger()

    def _elsewhere(self) -> list[MenuItem]:
        return [(step.caption, self._actions[f"step-{step}"].trigger) for step in ASIDES]
