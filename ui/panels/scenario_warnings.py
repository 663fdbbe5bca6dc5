"""Keeps a scenario's warnings up to date, off the UI thread."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.analysis import balance
from gm_assistant.forces.pricing import Problem
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.scenario import Scenario
from ui.services.background import Background
from ui.state.workspace import Workspace
from ui.widgets.warnings import Caution, Warnings

PAUSE_IN_TYPING = 0.4


class ScenarioWarnings(Warnings):
    """A scenario's leaks, oversights and one-sided matchups, each with a Waive button."""

    def __init__(self, workspace: Workspace, tallest: int) -> None:
        super().__init__(tallest)
        self._workspace = workspace
        self._jobs = {"words": Background(self), "arms": Background(self)}
        self._about = ""
        self._asked: dict[str, object] = {}
        self._found: dict[str, list[Problem]] = {name: [] for name in self._jobs}

    def check(self, scenario: Scenario) -> None:
        """Typing in a brief does not start the slow comparison of the forces again."""
        scenarios = self._workspace.app.scenarios
        game, forces = scenarios.game(scenario), scenarios.forces(scenario, is_strict=False)
        if self._about != self._workspace.place.scenario:
            self._about, self._asked = self._workspace.place.scenario, {}
            self._found = {name: [] for name in self._jobs}
        postings = [(side.name, side.postings) for side in scenario.sides]

        def words() -> list[Problem]:
            return [
                *leaks(scenario, forces, game.rules),
                *balance.oversights(scenario, on_paper(scenario, forces), game),
            ]

        def arms() -> list[Problem]:
            return list(balance.walkovers(scenario.side_names, on_paper(scenario, forces), game))

        for name, work, basis in (("words", words, scenario), ("arms", arms, (postings, scenario.edits))):
            if self._asked.get(name) != (basis, forces, game):
                self._asked[name] = basis, forces, game
                self._jobs[name].run(work, partial(self._take, name), PAUSE_IN_TYPING)
        self._show()

    def _take(self, name: str, problems: list[Problem]) -> None:
        self._found[name] = problems
        self._show()

    def _show(self) -> None:
        waived = self._workspace.scenario.waived if self._workspace.scenario else ()
        problems = (each for found in self._found.values() for each in found if each.key not in waived)
        self.show_warnings([Caution(each.text, "Waive", partial(self._waive, each.key)) for each in problems])

    def _waive(self, key: str) -> None:
        self._workspace.edit_scenario("waive a warning", lambda was: replace(was, waived=(*was.waived, key)))
