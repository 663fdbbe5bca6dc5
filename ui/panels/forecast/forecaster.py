"""Runs a forecast or a search off the UI thread, and keeps what they found."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from gm_assistant.app.forecasts import campaign_rosters
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forecast.fairness import Findings, Search, Split
from gm_assistant.forecast.outcome import Outcome
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.runner import Runner
from gm_assistant.forecast.summary import Summary
from ui.panels.forecast.subject import ScenarioSubject, Subject, subject_id
from ui.services.background import Background
from ui.state.workspace import Workspace

TICK_MS = 250
MOST_KEPT = 4


@dataclass(eq=False)
class Forecast:
    """The thread that plays it fills it in as it goes."""

    subject: Subject
    games: int
    request: Request | None = None
    summary: Summary | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    quest: "Quest | None" = None

    @property
    def played(self) -> int:
        return self.summary.played if self.summary else 0


@dataclass(eq=False)
class Quest:
    """A search for a fair fight, which starts from a forecast."""

    split: Split
    findings: Findings | None = None
    is_done: bool = False


class Forecaster(QObject):
    """It belongs to the workspace, so that turning to another scenario stops it even when it is out of view."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, Background(self)
        self._kept = deque[Forecast](maxlen=MOST_KEPT)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        workspace.changed.connect(self._follow)
        workspace.closing.connect(self._job.cancel)

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    @property
    def forecast(self) -> Forecast | None:
        """The latest of what is open."""
        wanted = subject_id(self._workspace)
        return next((each for each in reversed(self._kept) if each.subject.id == wanted), None)

    def start(self, subject: Subject, games: int) -> None:
        self._run(forecast := Forecast(subject, games), partial(_play, forecast, subject.request_maker()))

    def search(self, subject: ScenarioSubject, games: int, split: Split) -> None:
        """It forecasts first, unless that has just been done."""
        forecast, make = self.forecast, subject.request_maker()
        if not (forecast and forecast.subject.basis == subject.basis and forecast.played == forecast.games == games):
            forecast = Forecast(subject, games)
        quest = forecast.quest = Quest(split)
        app = self._workspace.app
        game, fixed = app.scenarios.game(subject.scenario), campaign_rosters(app, subject.scenario)

        def work(runner: Runner) -> None:
            if not forecast.played:
                _play(forecast, make, runner)
            assert forecast.request
            assert forecast.summary
            for findings in Search(subject.casting, game, forecast.request, forecast.summary, split, fixed).run(runner):
                quest.findings = findings
            quest.is_done = True

        self._run(forecast, work)

    def cancel(self) -> None:
        self._job.cancel()
        self._tick()

    def _run(self, forecast: Forecast, work: Callable[[Runner], None]) -> None:
        def with_a_pool() -> None:
            with Runner() as runner:
                work(runner)

        if earlier := self.forecast:
            self._kept.remove(earlier)
        self._kept.append(forecast)
        # The next tick shows the end, whether that is a result or an error.
        self._job.run(with_a_pool, bool)
        self._timer.start()
        self.changed.emit()

    def _follow(self) -> None:
        if self.is_busy and self._kept[-1].subject.id != subject_id(self._workspace):
            self.cancel()

    def _tick(self) -> None:
        if not self.is_busy:
            self._timer.stop()
        self.changed.emit()


def _play(forecast: Forecast, make: Callable[[], Request], runner: Runner) -> None:
    request = forecast.request = replace(make(), games=forecast.games, seed=SeededDice().seed)
    for summary in runner.run(request, forecast.outcomes.extend):
        forecast.summary = summary
    if not summary.games:
        forecast.summary = None
        raise UserError(f"No game could be finished. {next(iter(summary.faults.values()))}")


def forecaster_of(workspace: Workspace) -> Forecaster:
    return workspace.findChild(Forecaster) or Forecaster(workspace)
