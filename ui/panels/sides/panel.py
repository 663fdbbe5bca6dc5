"""Shows the open scenario's sides, or else the rosters that have yet to be given one."""

from PySide6.QtWidgets import QLayout

from ui.panels.panel import Panel
from ui.panels.sides.in_scenario import ScenarioSides
from ui.panels.sides.lineup import Lineup
from ui.services.background import Progress
from ui.widgets.basics import Stretched, column


class SidesPanel(Panel):
    """Who fights, and the way on to a scenario."""

    def build(self) -> QLayout:
        rolling = Progress("Rolling")
        self._lineup, self._sides = Lineup(self.workspace, rolling), ScenarioSides(self.workspace, rolling)
        return column(Stretched(self._lineup), Stretched(self._sides), rolling)

    def refresh(self) -> None:
        scenario = self.workspace.scenario
        self._lineup.setVisible(scenario is None)
        self._sides.setVisible(scenario is not None)
        if scenario:
            self._sides.show_scenario(scenario)
        else:
            self._lineup.refresh()

    def open(self, subject: str) -> None:
        self._sides.asked_for = subject

    def take_focus(self) -> None:
        if not self._sides.focus_asked():
            super().take_focus()
