"""A calculation's odds. Those that are not ready at once are worked out in the background."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from gm_assistant.combat.odds import ESTIMATE_NOTE, Odds
from gm_assistant.wording import percent
from ui.panels.combat.odds_chart import OddsChart
from ui.services.background import Background
from ui.widgets.basics import STRETCH, button, column, frame, label, row
from ui.widgets.recycler import Recycler, Showing
from ui.widgets.theme import colours


class OddsView(QWidget):
    def __init__(self, is_slow: bool = False) -> None:
        super().__init__()
        self._is_slow = is_slow
        self._job = Background(self)
        self._colours: Mapping[str, str] = {}
        self._charts, self._facts = Recycler(row(spacing=14)), label(wrap=True)
        self._estimate = label(ESTIMATE_NOTE, "small", wrap=True)
        self._waiting = frame(
            row(label("Working out the odds…", "muted"), button("Cancel", self.cancel, "quiet"), STRETCH)
        )
        layout = column(self._facts, self._estimate, self._waiting, self._charts, STRETCH, spacing=3)
        self.setLayout(layout)

    def work_out(self, question: Callable[[], Odds] | None, unit_colours: Mapping[str, str]) -> None:
        self._colours = unit_colours
        self._job.cancel()
        if not (question and self._job.run_now_if_quick(question, self._show, is_hopeless=self._is_slow)):
            self._show(Odds(), is_waiting=question is not None)

    def cancel(self) -> None:
        self._job.cancel()
        self._waiting.hide()

    def _show(self, odds: Odds, is_waiting: bool = False) -> None:
        self._waiting.setVisible(is_waiting)
        self._charts.present(
            Showing(OddsChart, (), (chart, self._colours.get(chart.unit, colours().accent))) for chart in odds.charts
        )
        about = "about " if odds.is_estimate else ""
        self._facts.setText(
            "   ·   ".join(
                f"{fact.label}: {about}{percent(fact.chance)}".replace(" ", "\N{NO-BREAK SPACE}") for fact in odds.facts
            )
        )
        self._facts.setVisible(bool(odds.facts))
        self._estimate.setVisible(odds.is_estimate)
