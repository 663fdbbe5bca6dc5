"""Uses the GM's pauses in play to work out what the likeliest next clicks will show.

Nothing is stored or drawn. The panels only remember what they work out, so a wrong guess costs nothing but the pause.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from gm_assistant.errors import UserError
from ui.panels.panel import Panel
from ui.state.workspace import Workspace

PAUSE_MS = 50


class Rehearsal(QObject):
    """It goes a step at a time, so that a click never waits for more than one."""

    def __init__(self, workspace: Workspace, panels: Callable[[], Sequence[Panel]], owner: QObject) -> None:
        """`panels` gives those in view, the likeliest to be clicked first."""
        super().__init__(owner)
        self._workspace, self._panels = workspace, panels
        self._steps: Iterator[bool] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.take_step)
        workspace.rolled.connect(self.start)
        workspace.closing.connect(self.stop)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        """Afresh, once the GM has paused."""
        self._steps = self._every_step()
        self._timer.start(PAUSE_MS)

    def stop(self) -> None:
        self._timer.stop()

    def take_step(self) -> None:
        self.stop()
        if next(self._steps, False):
            self._timer.start(0)

    def _every_step(self) -> Iterator[bool]:
        # A refusal is for the GM to hear only if they do click.
        with suppress(UserError):
            panels = self._panels() if self._workspace.session_in_play else ()
            for matchup in (each for panel in panels for each in panel.foresee()):
                yield True
                for panel in panels:
                    panel.rehearse(matchup)
                yield True
