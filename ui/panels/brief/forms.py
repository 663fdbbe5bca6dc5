"""A form for each sort of passage. Each reports the whole changed passage, and the field if it is being typed in."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from gm_assistant.battle.audience import EVERYONE, Audience, audience_name
from gm_assistant.battle.setup import Count, Objective, Paragraph, Timer
from gm_assistant.battle.timers import checked
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario
from ui.state.workspace import Workspace
from ui.widgets.audience import AudienceChips
from ui.widgets.basics import STRETCH, Stretched, column, frame, label, row, toggle
from ui.widgets.inputs import Choice, Field, TextBox
from ui.widgets.timer_form import TimerForm

P = TypeVar("P", Paragraph, Objective, Timer)
Put = Callable[[editing.Passage, str], object]

POINTS = FigureSpec("points", "Victory points", FigureFormat.MODIFIER)
COUNTS: dict[Count, str] = {
    "": "When you tick it in the Score panel",
    "alive": "If one of its own models lives",
    "survivors": "For each other survivor",
    "target slain": "If one enemy model is slain",
    "enemy losses": "For each enemy slain",
    "enemy slain": "If every enemy is slain",
    "enemy beaten": "If every enemy is slain or routed",
}
OF_ONE_MODEL = ("alive", "target slain")
MARKDOWN = "It is saved as you type. You can use **bold**, *italic*, # heading, - list, > quotation and | tables |."
CAPTION_WIDTH, SHORT_TEXT = 84, 64


class Form(QWidget, Generic[P]):
    """What the three forms share."""

    noun = ""
    purpose = ""
    passage: P
    text: TextBox

    def __init__(self, workspace: Workspace, put: Put) -> None:
        super().__init__()
        self._workspace, self._put = workspace, put
        self.setLayout(self.build())

    def build(self) -> QLayout:
        raise NotImplementedError

    def show_passage(self, passage: P, scenario: Scenario) -> None:
        self.passage = passage
        self.text.show_text(passage.text)

    def take_focus(self) -> None:
        self.text.setFocus()

    def _set(self, field: str, value: object) -> None:
        self._put(replace(self.passage, **{field: value}), "")

    def _type(self, field: str, text: str) -> None:
        self._put(replace(self.passage, **{field: text}), field)


class Readers(QWidget):
    """A chip for each side that can be told, over a sentence that says who is."""

    def __init__(self, on_change: Callable[[Audience], object]) -> None:
        super().__init__()
        self._chips, self._sentence = AudienceChips(on_change), label(look="muted", wrap=True)
        self.setLayout(column(self._chips, self._sentence, spacing=3))

    def show_audience(self, audience: Audience, scenario: Scenario) -> None:
        self._chips.show_audience(audience, scenario.side_names)
        if EVERYONE in audience:
            self._sentence.setText("It goes in every pack.")
        elif audience and scenario.side_names.keys() & audience:
            self._sentence.setText(f"A secret between you and {audience_name(audience, scenario.side_names)}.")
        else:
            self._sentence.setText("Your secret: no player is told. Press a side to tell it.")


class ParagraphForm(Form[Paragraph]):
    """A heading, its text and its readers."""

    noun = "Paragraph"
    purpose = "Part of a brief: the story, a side's orders, a rumour, or a note to yourself."

    def build(self) -> QLayout:
        self._heading = Field("Heading", "Such as “Your orders”")
        self._heading.textEdited.connect(partial(self._type, "heading"))
        self._is_rule = toggle("Special rule", False, partial(self._set, "is_rule"))
        self._readers = Readers(partial(self._set, "audience"))
        self.text = TextBox("Text", "Write it here.", partial(self._type, "text"))
        top = _captioned(("Heading", frame(row(self._heading, self._is_rule))), ("Told to", self._readers))
        return column(top, Stretched(self.text), label(MARKDOWN, "small", wrap=True), spacing=8)

    def show_passage(self, passage: Paragraph, scenario: Scenario) -> None:
        super().show_passage(passage, scenario)
        self._is_rule.setChecked(passage.is_rule)
        if passage.heading != self._heading.text():
            self._heading.setText(passage.heading)
        self._readers.show_audience(passage.audience, scenario)

    def take_focus(self) -> None:
        (self.text if self.passage.heading or self.passage.text else self._heading).setFocus()


class ObjectiveForm(Form[Objective]):
    """Who scores what, and how it is counted."""

    noun = "Objective"
    purpose = "A way for one side to score victory points. The side with the most points wins."

    def build(self) -> QLayout:
        hint = "Such as “Hold the bridge at the end of turn 6”"
        self.text = TextBox("Text", hint, partial(self._type, "text"), SHORT_TEXT)
        self._side = Choice[str]("Scored by", lambda side: self._recast(editing.handed_to(self.passage, side)))
        self._points = Field(POINTS.label, on_edit=lambda text: self._set("points", POINTS.read(text) or 0), width=64)
        self._counts = Choice[Count]("Counted", lambda counts: self._recast(replace(self.passage, counts=counts)))
        self._model = Choice[str]("Who", partial(self._set, "model"))
        self._enemy = Choice[str]("Enemy", partial(self._set, "enemy"))
        self._readers = Readers(partial(self._set, "audience"))
        lines = _captioned(
            ("The aim", self.text),
            ("Scored by", self._side),
            ("Worth", frame(row(self._points, label("victory points", "muted"), STRETCH))),
            ("Counted", frame(column(self._counts, self._model, self._enemy))),
            ("Told to", self._readers),
        )
        return column(lines, STRETCH)

    def show_passage(self, passage: Objective, scenario: Scenario) -> None:
        super().show_passage(passage, scenario)
        self._side.offer(((side.name, side.id) for side in scenario.sides), passage.side)
        self._points.show_text(f"{passage.points:g}")
        # Some of the samples' objectives count a status, which is not offered for new ones.
        counts = COUNTS if passage.counts in COUNTS else COUNTS | {passage.counts: "By the state of an army"}
        self._counts.offer(((title, count) for count, title in counts.items()), passage.counts)
        self._model.offer(((f"Who: {title}", title) for title in self._models_for(passage)), passage.model)
        self._model.setVisible(passage.counts in OF_ONE_MODEL)
        enemies = ((f"Enemy: {side.name}", side.id) for side in scenario.sides if side.id != passage.side)
        self._enemy.offer([("Enemy: every other side", ""), *enemies], passage.enemy)
        self._enemy.setVisible(len(scenario.sides) > 2 and passage.counts.startswith("enemy"))
        self._readers.show_audience(passage.audience, scenario)

    def _models_for(self, objective: Objective) -> list[str]:
        """Those with names come first."""
        scenario = self._workspace.scenario
        forces = self._workspace.app.scenarios.forces(scenario, is_strict=False) if scenario else {}
        sides = (side for side in forces if (side == objective.side) == (objective.counts == "alive"))
        models = (model for side in sides for unit in forces[side] for model in unit.models)
        return list(dict.fromkeys(model.title for model in sorted(models, key=lambda model: not model.name)))

    def _recast(self, objective: Objective) -> None:
        """Who it is about depends on whose it is, and on how it counts."""
        who = next(iter(self._models_for(objective)), "") if objective.counts in OF_ONE_MODEL else ""
        self._put(replace(objective, model=who, enemy=""), "")


class CountdownForm(Form[Timer]):
    """How long a timer runs, and what follows."""

    noun = "Timer"
    purpose = "Something that happens after so many turns, such as nightfall. The tracker reminds you."

    def build(self) -> QLayout:
        self._timer = TimerForm(lambda timer: self._put(checked(timer), ""))
        self._start = Choice[bool]("Begins", partial(self._set, "from_the_start"))
        self.text = TextBox("Text", "What happens when it runs out", partial(self._type, "text"), SHORT_TEXT)
        self._needs = Choice[int]("Needs", partial(self._set, "needs"))
        self._starts = Choice[str]("Starts", partial(self._set, "starts"))
        self._scores = Choice[str]("Scores", partial(self._set, "scores"))
        self._secrecy = label(look="muted", wrap=True)
        lines = _captioned(
            ("Name", frame(column(self._timer, self._secrecy))),
            ("Begins", self._start),
            ("At the end", self.text),
            ("Roll", self._needs),
            ("Then", frame(column(self._starts, self._scores))),
        )
        return column(lines, STRETCH)

    def show_passage(self, passage: Timer, scenario: Scenario) -> None:
        super().show_passage(passage, scenario)
        phases = self._workspace.app.registry.game(scenario.system).manifest.phases
        self._timer.show_timer(passage, scenario.side_names, phases)
        self._secrecy.setText(
            "Every player is told its name and length, but not what happens."
            if passage.is_open
            else "Your secret: no player is told."
        )
        starts = ("When the battle does", True), ("When you start it, or another timer does", False)
        self._start.offer(starts, passage.from_the_start)
        rolls = ((f"It happens only on {score}+ on a D6", score) for score in range(2, 7))
        self._needs.offer([("None: it always happens", 0), *rolls], passage.needs)
        others = ((f"Start the timer “{each.title}”", each.title) for each in scenario.timers)
        self._starts.offer([("Start no other timer", ""), *others], passage.starts)
        aims = {f"Score “{each.text}”": each.text for each in scenario.objectives if each.text}.items()
        self._scores.offer([("Score no objective", ""), *aims], passage.scores)

    def take_focus(self) -> None:
        self._timer.title.setFocus()
        self._timer.title.selectAll()


def _captioned(*lines: tuple[str, QWidget]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(10)
    grid.setColumnStretch(1, 1)
    for place, (caption, control) in enumerate(lines):
        words = label(caption, "muted")
        words.setFixedSize(CAPTION_WIDTH, 30)
        grid.addWidget(words, place, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(control, place, 1)
    grid.setRowStretch(len(lines), 1)
    return grid
