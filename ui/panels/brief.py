"""Edits one paragraph, objective or timer of the scenario, and who is told it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from gm_assistant.forces.roster import Roster
from gm_assistant.play.audience import EVERYONE
from gm_assistant.play.battle import Count, Objective, Paragraph, Timer
from gm_assistant.play.timers import checked
from gm_assistant.rules.kinds import FigureSpec, Form
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.basics import button, column, frame, label, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Field
from ui.widgets.timer_form import TimerForm

POINTS = FigureSpec("points", "Victory points", Form.MODIFIER)
COUNTS: dict[Count, str] = {
    "": "The GM scores it",
    "alive": "Counted if one model lives",
    "survivors": "Counted for each other survivor",
    "enemy slain": "Counted if every enemy is slain",
    "enemy beaten": "Counted if every enemy is slain or routed",
}
PROMPTS = {
    Paragraph: "Write what they are told.",
    Objective: "Write what the points are for.",
    Timer: "Write what happens when it runs out.",
}


class BriefPanel(Panel):
    def build(self) -> QLayout:
        self.heading = Field("Heading", "Heading")
        self.heading.textEdited.connect(lambda text: self._edit("heading", text, is_typing=True))
        self.side = Choice[str]("Scored by", partial(self._edit, "side"))
        self.points = Field(POINTS.label, on_edit=lambda text: self._edit("points", POINTS.read(text) or 0))
        self._counts = Choice[Count]("Counted", self._count_by)
        self._model = Choice[str]("Who must live", partial(self._edit, "model"))
        scored_by = row(label("Scored by", "muted"), self.side, label("Points", "muted"), self.points)
        self._scoring = frame(column(scored_by, row(self._counts, self._model)))
        self._timer = TimerForm(lambda timer: self._put(checked(timer)))
        self._at_once = toggle("Runs from the start", False, partial(self._edit, "from_the_start"))
        self._needs = Choice[int]("Needs", partial(self._edit, "needs"))
        self._starts = Choice[str]("Starts", partial(self._edit, "starts"))
        self._scores = Choice[str]("Scores", partial(self._edit, "scores"))
        self._timing = frame(column(self._timer, row(self._at_once, self._needs), row(self._starts, self._scores)))
        self._readers = Flow()
        self._drawn: object = None
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Text")
        self.text.textChanged.connect(lambda: self._edit("text", self.text.toPlainText(), is_typing=True))
        self._audience = frame(column(label("WHO IS TOLD THIS, BESIDES THE GM", "section"), self._readers))
        delete = button("Delete", self._delete)
        top = row(self.heading, self._scoring, self._timing, delete)
        top.setAlignment(delete, Qt.AlignmentFlag.AlignTop)
        return column(top, self._audience, self.text)

    def refresh(self) -> str | None:
        scenario = self.workspace.scenario
        if scenario is None:
            return NO_SCENARIO
        if (passage := self._passage()) is None:
            return "Choose a paragraph in the Scenario panel, or add one."
        self.heading.setVisible(isinstance(passage, Paragraph))
        self._scoring.setVisible(isinstance(passage, Objective))
        self._timing.setVisible(isinstance(passage, Timer))
        self._audience.setVisible(not isinstance(passage, Timer))
        self.text.setPlaceholderText(f"{PROMPTS[type(passage)]} It is saved as you type.")
        if isinstance(passage, Objective):
            self._show_objective(passage, scenario)
        elif isinstance(passage, Timer):
            self._show_timer(passage, scenario)
        elif passage.heading != self.heading.text():
            self.heading.setText(passage.heading)
        audience = editing.audience_of(passage)
        if (drawn := (audience, scenario.sides)) != self._drawn:
            self._drawn = drawn
            readers = {EVERYONE: "Everyone"} | {side.id: side.name for side in scenario.sides}
            self._readers.show_only(
                toggle(name, reader in audience, partial(self._tell, reader)) for reader, name in readers.items()
            )
        if passage.text != self.text.toPlainText():
            with QSignalBlocker(self.text):
                self.text.setPlainText(passage.text)
        return None

    def _show_objective(self, objective: Objective, scenario: Scenario) -> None:
        self.side.offer(((side.name, side.id) for side in scenario.sides), objective.side)
        self.points.show_text(f"{objective.points:g}")
        self._counts.offer(((title, count) for count, title in COUNTS.items()), objective.counts)
        self._model.offer(((f"Who: {title}", title) for title in self._models_of(objective.side)), objective.model)
        self._model.setVisible(objective.counts == "alive")

    def _models_of(self, side_id: str) -> list[str]:
        """The likeliest characters first."""
        sides = self.workspace.scenario.sides if self.workspace.scenario else ()
        rosters = (self.desk.ledger.get(Roster, side.rosters[0]) for side in sides if side.id == side_id)
        models = (model for roster in rosters if roster for model in roster.models())
        return list(dict.fromkeys(model.title for model in sorted(models, key=lambda model: not model.name)))

    def _count_by(self, counts: Count) -> None:
        if isinstance(objective := self._passage(), Objective):
            who = next(iter(self._models_of(objective.side)), "") if counts == "alive" else ""
            self._put(replace(objective, counts=counts, model=who))

    def _show_timer(self, timer: Timer, scenario: Scenario) -> None:
        phases = [phase.name for phase in self.desk.shelf.games[scenario.system].turns[0].phases]
        self._timer.show_timer(timer, {side.id: side.name for side in scenario.sides}, phases)
        self._at_once.setChecked(timer.from_the_start)
        self._needs.offer([("Needs no roll", 0), *((f"Needs {n}+ on a D6", n) for n in range(2, 7))], timer.needs)
        others = ((f"Then starts: {each.title}", each.title) for each in scenario.timers)
        self._starts.offer([("Starts no other timer", ""), *others], timer.starts)
        aims = ((f"Then scores: {each.text}", each.text) for each in scenario.objectives if each.text)
        self._scores.offer([("Scores nothing", ""), *aims], timer.scores)

    def _passage(self) -> editing.Passage | None:
        passages = editing.passages(self.workspace.scenario) if self.workspace.scenario else []
        return passages[self.workspace.place.passage] if self.workspace.place.passage < len(passages) else None

    def _edit(self, field: str, value: object, is_typing: bool = False) -> None:
        if passage := self._passage():
            self._put(replace(passage, **{field: value}), field if is_typing else "")

    def _put(self, changed: editing.Passage, typing_in: str = "") -> None:
        place = self.workspace.place.passage
        self.workspace.edit_scenario(
            "change to the brief",
            lambda scenario: editing.with_passage(scenario, place, changed),
            typing_in and f"{place}/{typing_in}",
        )

    def _tell(self, reader: str, is_told: bool) -> None:
        if passage := self._passage():
            others = tuple(
                each for each in editing.audience_of(passage) if EVERYONE not in (each, reader) and each != reader
            )
            self._edit("audience", (*others, reader) if is_told else others)

    def _delete(self) -> None:
        place = self.workspace.place.passage
        self.workspace.edit_scenario("delete from the brief", lambda each: editing.with_passage(each, place, None))
        self.workspace.go(passage=max(place - 1, 0))
