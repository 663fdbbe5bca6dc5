"""Turns a rolled plot into a whole scenario."""

from PySide6.QtWidgets import QFrame

from gm_assistant.generators.armies import points_to_match
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated
from gm_assistant.scenarios.plots import FORCE
from gm_assistant.scenarios.surprises import Surprise
from gm_assistant.wording import listed
from ui.services.new_scenario import surprise
from ui.state.workspace import Workspace
from ui.widgets.basics import button, column, label, literal, set_look, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Field, whole_number


class ScenarioBar(QFrame):
    """What the scenario is to have, and the button that rolls its forces and its map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._plot: Generated | None = None
        self._points = Field("Points a side", width=150)
        self._heroes = toggle("Heroes", True, bool)
        self._third = toggle("A third side", False, bool)
        self._own = toggle("With my rosters", True, lambda _on: self._show_points())
        make = button("Make the scenario", self._make, icon="scenario")
        about = label("Roll forces that suit this plot, with briefs, objectives and a map.", "strong", wrap=True)
        self.setLayout(column(about, Flow([self._points, self._heroes, self._third, self._own, make]), margin=8))
        set_look(self, "card")

    def show_plot(self, plot: Generated) -> None:
        self._plot, own = plot, self._workspace.lineup
        self._third.setVisible(len(plot.sides) < 3)
        self._own.setVisible(bool(own))
        self._own.setText(literal(f"With {listed(each.name for each in own.values())}"))
        self._show_points()

    def _show_points(self) -> None:
        game = self._workspace.game
        own = self._workspace.lineup.values() if self._own.isChecked() else ()
        matched = filter(None, (points_to_match(each, game) for each in own))
        self._points.setPlaceholderText(f"{next(matched, GeneratorRequest(game.rules[FORCE]).budget)} points a side")

    def _make(self) -> None:
        typed = self._points.text().strip()
        points = whole_number(typed, "The points") if typed else 0
        own = self._workspace.lineup if self._own.isChecked() else {}
        surprise(self._workspace, Surprise(points, self._heroes.isChecked(), self._third.isChecked(), own, self._plot))
