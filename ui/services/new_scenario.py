"""The ways to start a scenario that need the dice."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.scenarios import plots
from gm_assistant.scenarios.drafts import ScenarioDraft
from ui.services.background import Background
from ui.state.workspace import Workspace
from ui.widgets.basics import MenuItem

BUDGETS = (250, 500, 750, 1000, 1500, 2000, 3000)


def ways_to_start(workspace: Workspace) -> Iterator[MenuItem]:
    can_plot, scenario = plots.can_plot(workspace.game.rules), workspace.place.scenario
    yield "Blank", workspace.new_scenario
    copy = lambda: workspace.prepare(workspace.app.scenarios.copy(scenario), "brief")  # noqa: E731
    yield "A copy of this one", copy if workspace.scenario else None
    yield "From a rolled plot", partial(from_plot, workspace) if can_plot else None
    budgets: list[MenuItem] = [
        (f"{points:,} points a side", partial(surprise, workspace, points)) for points in BUDGETS
    ]
    yield "Surprise me", budgets if can_plot else None


def from_plot(workspace: Workspace) -> None:
    """It fields the rosters that are open without a scenario."""
    _open(workspace, "brief", plots.around(workspace.lineup, workspace.game, SeededDice()))


def surprise(workspace: Workspace, points: int = 0) -> None:
    """With no points, the game's usual budget."""
    if not plots.can_plot(workspace.game.rules):
        raise UserError(f"{workspace.game.name} has no random plots or forces. Start a blank scenario.")
    workspace.said.emit("Rolling a plot, two forces and a map…")
    Background(workspace).run(
        partial(plots.surprise, workspace.game, points, SeededDice()), partial(_open, workspace, "map")
    )


def _open(workspace: Workspace, panel: str, draft: ScenarioDraft) -> None:
    workspace.prepare(workspace.app.scenarios.add(draft), panel)
    workspace.said.emit(f"Rolled “{draft.scenario.name}”. The plot is yours alone until you say who is told.")
