"""The ways to start a scenario that need the dice."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.analysis.vetting import ready_surprise
from gm_assistant.dice.source import SeededDice
from gm_assistant.scenarios import plots
from gm_assistant.scenarios.drafts import ScenarioDraft
from gm_assistant.scenarios.surprises import Surprise
from ui.services.background import Background
from ui.state.workspace import MAKE_FAIR, Workspace
from ui.widgets.basics import SEPARATOR, MenuItem

BUDGETS = (250, 500, 750, 1000, 1500, 2000, 3000)
WITH_HEROES = Surprise(heroes=True)


def ways_to_start(workspace: Workspace) -> Iterator[MenuItem]:
    can_plot, scenario = plots.can_plot(workspace.game.rules), workspace.place.scenario
    yield "Blank", workspace.new_scenario
    copy = lambda: workspace.prepare(workspace.app.scenarios.copy(scenario), "brief")  # noqa: E731
    yield "A copy of this one", copy if workspace.scenario else None
    yield "From a rolled plot", partial(from_plot, workspace) if can_plot else None
    budgets: list[MenuItem] = [
        (f"{points:,} points a side", partial(surprise, workspace, Surprise(points, heroes=True))) for points in BUDGETS
    ]
    choose = "Choose the plot, heroes and sides…", partial(workspace.open_generator, plots.PLOT)
    yield "Surprise me", [*budgets, SEPARATOR, choose] if can_plot else None


def from_plot(workspace: Workspace) -> None:
    """It fields the rosters that are open without a scenario. A lone one gets an enemy that suits the plot."""
    own, game = workspace.lineup, workspace.game
    if not own:
        _open(workspace, plots.from_plot(game, SeededDice()))
    elif len(own) == 1:
        surprise(workspace, Surprise(own=own))
    else:
        _open(workspace, ready_surprise(Surprise(own=own), game, SeededDice()))


def surprise(workspace: Workspace, asked: Surprise = WITH_HEROES) -> None:
    workspace.said.emit("Rolling a plot, its forces and a map…")
    roll = partial(ready_surprise, asked, workspace.game, SeededDice())
    Background(workspace).run(roll, partial(_open, workspace))


def _open(workspace: Workspace, draft: ScenarioDraft) -> None:
    workspace.prepare(workspace.app.scenarios.add(draft), "brief")
    news = f"Rolled “{draft.scenario.name}”. The plot is yours alone until you say who is told."
    if all(roster.units for roster in draft.rosters.values()):
        workspace.offered.emit(news, "Make it fair", partial(workspace.show, "forecast", MAKE_FAIR))
    else:
        workspace.said.emit(news)
