"""Prep's part of the top bar: the steps from forces to play, and the places beside them."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gm_assistant.wording import counted
from ui.services.readiness import readiness_of
from ui.state.place import WindowMode
from ui.state.steps import ASIDES, PATH, Step
from ui.state.workspace import Workspace
from ui.widgets.basics import MenuItem, button, fill, label, menu_button, row

COUNTING_WIDTH = 76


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
        self._readiness = readiness_of(workspace)
        self._readiness.changed.connect(self._show_count)
        self._arrows = [label("›", "muted") for _ in PATH]
        path = row(spacing=2)
        for step, arrow in zip(PATH, self._arrows, strict=True):
            arrow.setMinimumWidth(0)
            fill(path, self._steps[step], arrow)
        path.addWidget(self._play)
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
        for spare in (*self._arrows, self._steps[Step.GENERATORS]):
            spare.setVisible(not is_narrow)
        # Room is kept for the counts, so that no button moves from under the mouse when one appears.
        for counting in (self._steps[Step.CHECK], self._steps[Step.PRINT], self._play):
            counting.setMinimumWidth(0 if is_narrow else COUNTING_WIDTH)
        self._readiness.check()
        self._show_count()

    def _show_count(self) -> None:
        """Print and Play say how many things the check has found."""
        count = len(self._readiness.gaps)
        for each, caption in ((self._steps[Step.PRINT], Step.PRINT.caption), (self._play, "Play")):
            each.setText(f"{caption} ⚠\N{THIN SPACE}{count}" if count else caption)
            each.setAccessibleDescription(f"{counted(count, 'thing')} to look at" if count else "")
        self._steps[Step.CHECK].setText("Check ✓" if self._readiness.is_known and not count else "Check")

    def _following(self) -> QAction:
        later = PATH[PATH.index(self._workspace.place.step) + 1 :]
        return self._actions[f"step-{later[0]}" if later else "play-scenario"]

    def _go_on(self) -> None:
        self._following().trigger()

    def _elsewhere(self) -> list[MenuItem]:
        return [(step.caption, self._actions[f"step-{step}"].trigger) for step in ASIDES]
