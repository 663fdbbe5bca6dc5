"""Keeps the list of what the open scenario lacks up to date, off the UI thread, for all that show it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from gm_assistant.analysis import balance
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.readiness import Gap, forces_of, gaps_in
from ui.services.background import Background
from ui.state.steps import Step
from ui.state.workspace import Workspace

PAUSE_IN_TYPING = 0.4
QUICK, SLOW = "quick", "slow"


class Readiness(QObject):
    """The gaps that were last found. `check` looks again if anything has changed."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._jobs = {QUICK: Background(self), SLOW: Background(self)}
        self._about = ""
        self._asked: dict[str, object] = {}
        self._found: dict[str, list[Gap]] = {}
        workspace.closing.connect(self._forget)

    @property
    def gaps(self) -> list[Gap]:
        waived = self._workspace.scenario.waived if self._workspace.scenario else ()
        return [*self._found.get(QUICK, ()), *(gap for gap in self._found.get(SLOW, ()) if gap.key not in waived)]

    @property
    def is_known(self) -> bool:
        return self._found.keys() == self._jobs.keys()

    def check(self) -> None:
        """Typing in a brief does not start the slow comparison of the forces again."""
        space, scenario = self._workspace, self._workspace.scenario
        if scenario is None or self._about != space.place.scenario:
            self._forget()
            self._about = space.place.scenario
        if scenario is None:
            return
        game, rosters = space.app.scenarios.game(scenario), space.app.transactions.found(Roster, scenario.roster_ids)

        def walkovers() -> list[Gap]:
            return list(balance.walkovers(scenario, on_paper(scenario, forces_of(scenario, rosters)), game))

        casting = [(side.id, side.name, side.rosters, side.postings) for side in scenario.sides], scenario.edits
        pause = 0 if space.step is Step.CHECK else PAUSE_IN_TYPING
        for name, work, basis in (
            (QUICK, partial(gaps_in, scenario, rosters, game), scenario),
            (SLOW, walkovers, casting),
        ):
            if self._asked.get(name) != (basis, rosters, game):
                self._asked[name] = basis, rosters, game
                self._jobs[name].run(work, partial(self._take, name), pause)

    def _forget(self) -> None:
        self._asked, self._found = {}, {}
        for job in self._jobs.values():
            job.cancel()

    def _take(self, name: str, gaps: list[Gap]) -> None:
        self._found[name] = gaps
        self.changed.emit()


def readiness_of(workspace: Workspace) -> Readiness:
    return workspace.findChild(Readiness) or Readiness(workspace)
