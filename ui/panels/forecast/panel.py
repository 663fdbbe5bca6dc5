"""Plays the scenario or the battle many times, and says who wins."""

from enum import StrEnum

from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from gm_assistant.forecast.request import MOST_TURNS, USUAL_GAMES
from gm_assistant.wording import counted
from ui.panels.forecast.fairness import FairnessPage
from ui.panels.forecast.forecaster import Forecast, forecaster_of
from ui.panels.forecast.replay import ReplayPage
from ui.panels.forecast.result import ResultPage
from ui.panels.forecast.subject import ScenarioSubject, Subject, subject_of
from ui.panels.forecast.tactics import TacticsPage
from ui.panels.panel import NO_SCENARIO, Panel
from ui.services.background import BAR, STEPS
from ui.state.workspace import FORECAST, MAKE_FAIR
from ui.widgets.basics import Stretched, button, column, frame, label, rename, row
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.recycler import Chip

GAMES = (100, USUAL_GAMES, 2000)
IN_PREP = "Is it a fair fight? Forecast plays the whole battle many times, with the real rules, on this map."
IN_PLAY = "Out of time? This plays the battle on from here many times, with the real rules."
NO_MAP_KEPT = "The map has not been kept, so units start from where they were set up. Move them on the map first."


class Part(StrEnum):
    """The panel shows one at a time."""

    RESULT = "Chances"
    TACTICS = "Tactics"
    FAIRNESS = "Make it fair"
    REPLAY = "Watch a game"


class ForecastPanel(Panel):
    """One button starts it, and the charts firm up as the games come in."""

    def build(self) -> QLayout:
        self._forecaster = forecaster_of(self.workspace)
        self._forecaster.changed.connect(self.redraw)
        self._part = Part.RESULT
        self._start = button("Forecast", self._start_or_stop, "primary", "odds")
        self._games = Choice[int]("Games to play", bool, width=118)
        self._games.offer(((f"{each:,} games", each) for each in GAMES), USUAL_GAMES)
        self._turns = Stepper("Last turn", lambda turns: self._subject.set_turns(turns))
        self._chips = {part: Chip(lambda name: self._turn_to(Part(name))) for part in Part}
        self._status, self._bar = label(look="muted"), QProgressBar(textVisible=False, maximum=STEPS)
        self._status.setContentsMargins(8, 5, 0, 0)
        policy = self._bar.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._bar.setSizePolicy(policy)
        self._bar.setAccessibleName("Progress of the forecast")
        self._bar.setFixedHeight(4)
        self._bar.setStyleSheet(BAR)
        self._caution = label(wrap=True)
        self._warning = frame(row(self._caution, margin=6), "warning")
        self._blank = label(look="empty", wrap=True, centred=True)
        self._result, self._tactics = ResultPage(), TacticsPage()
        self._fairness, self._replay = FairnessPage(self.workspace, self._search), ReplayPage(self.workspace)
        self._pages: list[QWidget] = [self._blank, self._result, self._tactics, self._fairness, self._replay]
        return column(
            Flow([self._start, self._games, self._turns], gap=8),
            self._bar,
            Flow([*self._chips.values(), self._status]),
            self._warning,
            *map(Stretched, self._pages),
        )

    def refresh(self) -> str | None:
        if (subject := subject_of(self.workspace)) is None:
            return NO_SCENARIO
        if subject.obstacle:
            return subject.obstacle
        is_in_prep = isinstance(subject, ScenarioSubject)
        self._subject, forecast, is_busy = subject, self._forecaster.forecast, self._forecaster.is_busy
        rename(self._start, "Stop" if is_busy else "Forecast" if is_in_prep else "Who wins from here?")
        self._turns.show_value(subject.turns, subject.first_turn, MOST_TURNS)
        if self._part is Part.FAIRNESS and not is_in_prep:
            self._part = Part.RESULT
        for part, chip in self._chips.items():
            chip.present(part, part is self._part)
        self._chips[Part.FAIRNESS].setVisible(is_in_prep)
        self._show_progress(forecast, is_busy)
        self._caution.setText(caution := self._caution_for(subject, forecast))
        self._warning.setVisible(bool(caution))
        shown = self._page(subject, forecast, is_busy)
        for each in sorted(self._pages, key=lambda each: each is shown):
            each.setVisible(each is shown)
        return None

    def open(self, subject: str) -> None:
        if self.refresh() is not None:
            return
        if subject == MAKE_FAIR:
            self._part = Part.FAIRNESS
            self._search()
        elif subject == FORECAST and not self._forecaster.is_busy:
            self._start_or_stop()

    def _page(self, subject: Subject, forecast: Forecast | None, is_busy: bool) -> QWidget:
        """Only the one in view is filled."""
        if self._part is Part.TACTICS:
            self._tactics.present(subject)
            return self._tactics
        if self._part is Part.FAIRNESS and isinstance(subject, ScenarioSubject):
            self._fairness.present(subject, forecast, is_busy)
            return self._fairness
        if not (forecast and forecast.request and (summary := forecast.summary) and summary.games):
            about = IN_PREP if isinstance(subject, ScenarioSubject) else IN_PLAY
            self._blank.setText("Playing the first games…" if is_busy else about)
            return self._blank
        if self._part is Part.REPLAY:
            self._replay.present(forecast)
            return self._replay
        self._result.present(summary, forecast.request, forecast.subject.first_turn)
        return self._result

    def _show_progress(self, forecast: Forecast | None, is_busy: bool) -> None:
        words, share = "", 0.0
        if forecast and is_busy and forecast.quest and forecast.played == forecast.games:
            findings = forecast.quest.findings
            words, share = (f"{findings.doing}…", findings.share) if findings else ("Listing changes…", 0)
        elif forecast and is_busy:
            words, share = f"{forecast.played:,} of {forecast.games:,} games…", forecast.played / forecast.games
        elif forecast and forecast.played:
            how = "From" if forecast.played == forecast.games else "Stopped after"
            words = f"{how} {counted(forecast.played, 'game')}"
        self._status.setText(words)
        self._bar.setValue(int(STEPS * share))
        self._bar.setVisible(is_busy)

    def _caution_for(self, subject: Subject, forecast: Forecast | None) -> str:
        is_outdated = forecast and forecast.played and forecast.subject.basis != subject.basis
        if not isinstance(subject, ScenarioSubject):
            if is_outdated:
                return "Out of date: the battle has moved on since this forecast."
            return NO_MAP_KEPT if self._part is Part.RESULT and not self.workspace.keeps_map else ""
        if is_outdated and not (self._part is Part.FAIRNESS and self._fairness.is_applied(subject)):
            return "Out of date: the scenario has changed since this forecast."
        return ""

    def _turn_to(self, part: Part) -> None:
        self._part = part
        self.redraw()

    def _start_or_stop(self) -> None:
        if self._forecaster.is_busy:
            self._forecaster.cancel()
            return
        self._part = Part.RESULT
        self._forecaster.start(self._subject, self._games.chosen or USUAL_GAMES)

    def _search(self) -> None:
        if isinstance(subject := self._subject, ScenarioSubject):
            self._forecaster.search(subject, self._games.chosen or USUAL_GAMES, self._fairness.split(subject))
