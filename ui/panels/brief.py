"""Edits one paragraph, objective or timer of the scenario, and who is told it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.setup import Count, Objective, Paragraph, Timer
from gm_assistant.battle.timers import checked
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.audience import AudienceChips
from ui.widgets.basics import MenuItem, column, frame, label, menu_button, row, toggle
from ui.widgets.inputs import Choice, Field, TextBox
from ui.widgets.timer_form import TimerForm

POINTS = FigureSpec("points", "Victory points", FigureFormat.MODIFIER)
COUNTS: dict[Count, str] = {
    "": "The GM scores it",
    "alive": "Counted if one model lives",
    "survivors": "Counted for each other survivor",
    "target slain": "Counted if one enemy model is slain",
    "enemy losses": "Counted for each enemy slain",
    "enemy slain": "Counted if every enemy is slain",
    "enemy beaten": "Counted if every enemy is slain or routed",
}
OF_ONE_MODEL = ("alive", "target slain")
MARKDOWN = "Markdown works here: **bold**, *italic*, # heading, - list, > quotation and | tables |."
PROMPTS = {
    Paragraph: "Write what they are told.",
    Objective: "Write what the points are for.",
    Timer: "Write what happens when it runs out.",
}


class BriefPanel(Panel):
    """Edits the passage that is chosen in the Scenario panel."""

    def build(self) -> QLayout:
        self.heading = Field("Heading", "Heading")
        self.heading.textEdited.connect(lambda text: self._edit("heading", text, is_typing=True))
        self.side = Choice[str]("Scored by", partial(self._recast, "side"))
        self.points = Field(POINTS.label, on_edit=lambda text: self._edit("points", POINTS.read(text) or 0))
        self._counts = Choice[Count]("Counted", partial(self._recast, "counts"))
        self._model = Choice[str]("Who", partial(self._edit, "model"))
        self._enemy = Choice[str]("Enemy", partial(self._edit, "enemy"))
        scored_by = row(label("Scored by", "muted"), self.side, label("Points", "muted"), self.points)
        self._scoring = frame(column(scored_by, row(self._counts, self._model, self._enemy)))
        self._timer = TimerForm(lambda timer: self._put(checked(timer)))
        self._at_once = toggle("Runs from the start", False, partial(self._edit, "from_the_start"))
        self._needs = Choice[int]("Needs", partial(self._edit, "needs"))
        self._starts = Choice[str]("Starts", partial(self._edit, "starts"))
        self._scores = Choice[str]("Scores", partial(self._edit, "scores"))
        self._timing = frame(column(self._timer, row(self._at_once, self._needs), row(self._starts, self._scores)))
        self._readers = AudienceChips(partial(self._edit, "audience"))
        self.text = TextBox("Text", "", lambda text: self._edit("text", text, is_typing=True))
        self._is_rule = toggle("Special rule", False, partial(self._edit, "is_rule"))
        self._markdown = label(MARKDOWN, "small", wrap=True)
        self._audience = frame(column(label("WHO IS TOLD THIS, BESIDES THE GM", "section"), self._readers))
        self._scoring.hide()
        self._timing.hide()
        more = menu_button("More for this passage", self._menu)
        top = row(self.heading, self._is_rule, self._scoring, self._timing, more)
        top.setAlignment(more, Qt.AlignmentFlag.AlignTop)
        return column(top, self._audience, self.text, self._markdown)

    def refresh(self) -> str | None:
        scenario = self.workspace.scenario
        if scenario is None:
            return NO_SCENARIO
        if (passage := self._passage()) is None:
            return "Choose a paragraph in the Scenario panel, or add one."
        for widget in (self.heading, self._is_rule, self._markdown):
            widget.setVisible(isinstance(passage, Paragraph))
        self._scoring.setVisible(isinstance(passage, Objective))
        self._timing.setVisible(isinstance(passage, Timer))
        self._audience.setVisible(not isinstance(passage, Timer))
        self.text.setPlaceholderText(f"{PROMPTS[type(passage)]} It is saved as you type.")
        if isinstance(passage, Objective):
            self._show_objective(passage, scenario)
        elif isinstance(passage, Timer):
            self._show_timer(passage, scenario)
        else:
            self._is_rule.setChecked(passage.is_rule)
            if passage.heading != self.heading.text():
                self.heading.setText(passage.heading)
        self._readers.show_audience(editing.audience_of(passage), scenario.side_names)
        self.text.show_text(passage.text)
        return None

    def _show_objective(self, objective: Objective, scenario: Scenario) -> None:
        self.side.offer(((side.name, side.id) for side in scenario.sides), objective.side)
        self.points.show_text(f"{objective.points:g}")
        self._counts.offer(((title, count) for count, title in COUNTS.items()), objective.counts)
        self._model.offer(((f"Who: {title}", title) for title in self._models_for(objective)), objective.model)
        self._model.setVisible(objective.counts in OF_ONE_MODEL)
        enemies = ((f"Enemy: {side.name}", side.id) for side in scenario.sides if side.id != objective.side)
        self._enemy.offer([("Enemy: every other side", ""), *enemies], objective.enemy)
        self._enemy.setVisible(len(scenario.sides) > 2 and objective.counts.startswith("enemy"))

    def _models_for(self, objective: Objective) -> list[str]:
        """Those with names come first."""
        scenario = self.workspace.scenario
        forces = self.app.scenarios.forces(scenario, is_strict=False) if scenario else {}
        sides = (side for side in forces if (side == objective.side) == (objective.counts == "alive"))
        models = (model for side in sides for unit in forces[side] for model in unit.models)
        return list(dict.fromkeys(model.title for model in sorted(models, key=lambda model: not model.name)))

    def _recast(self, field: str, value: str) -> None:
        """Who it is about depends on whose it is, and on how it counts."""
        if isinstance(objective := self._passage(), Objective):
            objective = replace(objective, enemy="", **{field: value})
            who = next(iter(self._models_for(objective)), "") if objective.counts in OF_ONE_MODEL else ""
            self._put(replace(objective, model=who))

    def _show_timer(self, timer: Timer, scenario: Scenario) -> None:
        phases = self.app.registry.game(scenario.system).manifest.phases
        self._timer.show_timer(timer, {side.id: side.name for side in scenario.sides}, phases)
        self._at_once.setChecked(timer.from_the_start)
        self._needs.offer([("Needs no roll", 0), *((f"Needs {n}+ on a D6", n) for n in range(2, 7))], timer.needs)
        others = ((f"Then starts: {each.title}", each.title) for each in scenario.timers)
        self._starts.offer([("Starts no other timer", ""), *others], timer.starts)
        aims = {f"Then scores: {each.text}": each.text for each in scenario.objectives if each.text}.items()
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

    def _menu(self) -> Iterator[MenuItem]:
        yield "Move up", partial(self._move, -1)
        yield "Move down", partial(self._move, 1)
        yield "Delete", self._delete

    def _move(self, step: int) -> None:
        place, before = self.workspace.place.passage, self.workspace.scenario
        self.workspace.edit_scenario("move in the brief", lambda each: editing.with_moved(each, place, step))
        if self.workspace.scenario != before:
            self.workspace.go(passage=place + step)

    def _delete(self) -> None:
        place = self.workspace.place.passage
        self.workspace.edit_scenario("delete from the brief", lambda each: editing.with_passage(each, place, None))
        self.workspace.go(passage=max(place - 1, 0))
