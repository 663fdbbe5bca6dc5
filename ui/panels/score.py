"""The battle's name, its victory points, and its report."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.app import output
from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle import score
from gm_assistant.battle.events import Scored
from gm_assistant.battle.setup import Army, Battle
from gm_assistant.exchange.files import file_name
from gm_assistant.measures import as_typed
from gm_assistant.wording import number
from ui.panels.panel import BattlePanel
from ui.services.saving import Saver, paper_of
from ui.state.workspace import FORECAST
from ui.widgets.basics import STRETCH, MenuItem, Stretched, button, column, label, menu_button, row, scrolling, swatch
from ui.widgets.inputs import Stepper, TitleBar
from ui.widgets.recycler import Stack, StackPart

MOST_TIMES = 999
FORMATS = {"PDF": "pdf", "Markdown": "md"}


class ScorePanel(BattlePanel):
    """Each side's objectives and points."""

    def build(self) -> QLayout:
        self._saver = Saver(self, self.workspace)
        others = partial(self.workspace.menu_of, Battle)
        self.title = TitleBar("Battle", lambda name: self.app.battles.rename(self.session.id, name), others, self._menu)
        self._lines, self._advice_on_counting = Stack(spacing=4), label(look="muted", wrap=True)
        saves = [(f"As {kind}…", partial(self._save, kind)) for kind in FORMATS]
        aftermath = button("Aftermath", self.workspace.open_aftermath, "primary")
        who_wins = button("Who wins from here?", partial(self.workspace.show, "forecast", FORECAST))
        return column(
            self.title,
            scrolling(column(self._lines, self._advice_on_counting, STRETCH)),
            row(menu_button("Report", lambda: saves, "Report", ""), who_wins, aftermath),
        )

    def show_battle(self, session: BattleSession) -> None:
        battle = session.state.battle
        self.title.name.show_text(battle.name)
        self._lines.show_parts(self._parts(session))
        self._advice_on_counting.setText(
            "Routers count as survivors, and every objective that is met scores. Change any count to overrule it."
            if battle.objectives
            else "This battle has no victory points. A scenario's objectives are added under Prep."
        )

    def _parts(self, session: BattleSession) -> Iterator[StackPart]:
        scores, totals = score.by_objective(session.state), score.totals(session.state)
        for army in session.state.battle.armies if scores else ():
            yield (army.id, army.name, totals[army.id]), partial(_heading, army, number(totals[army.id]))
            for place, scored in enumerate(scores):
                if scored.objective.side == army.id:
                    yield (place, scored), partial(self._line, place, scored)

    def _line(self, place: int, scored: score.ObjectiveScore) -> QLayout:
        def count(times: int) -> None:
            self.session.record("change to the score", Scored(place, None if times == scored.counted else times))

        worth = f"Worth {number(scored.worth)}"
        if scored.counted is not None:
            worth += ", counted for you" if scored.times == scored.counted else f"; overruled, from {scored.counted}"
        words = column(label(as_typed(scored.objective.text), wrap=True), label(worth, "small"), spacing=0)
        points = label(number(scored.points), "strong", centred=True)
        points.setFixedWidth(40)
        return row(
            Stretched(words),
            Stepper(scored.objective.text, count, caption="").show_value(scored.times, 0, MOST_TIMES),
            points,
        )

    def _menu(self) -> Iterator[MenuItem]:
        yield "Delete", partial(self.workspace.delete, self.session.id, self.session.state.battle.name)

    def _save(self, kind: str) -> None:
        report, paper = self.session.report(), paper_of(self.workspace)
        save = partial(output.save_report, report, paper)
        self._saver.ask_for_file("Save the report", f"{file_name(report.title)} - report", kind, FORMATS[kind], save)


def _heading(army: Army, points: str) -> QLayout:
    total = label(points, "title", centred=True)
    total.setMinimumWidth(40)
    heading = row(swatch(army.colour), label(army.name, "strong"), STRETCH, total)
    heading.setContentsMargins(0, 6, 0, 0)
    return heading
