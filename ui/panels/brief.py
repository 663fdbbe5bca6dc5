"""Edits one paragraph or objective of the scenario, and who is told it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from gm_assistant.rules.kinds import FigureSpec, Form
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import EVERYONE, Objective, Paragraph
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.basics import button, column, frame, label, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Field

POINTS = FigureSpec("points", "Victory points", Form.MODIFIER)


class BriefPanel(Panel):
    def build(self) -> QLayout:
        self.heading = Field("Heading", "Heading")
        self.heading.textEdited.connect(lambda text: self._edit("heading", text, is_typing=True))
        self.side = Choice[str]("Scored by", partial(self._edit, "side"))
        self.points = Field(POINTS.label, on_edit=lambda text: self._edit("points", POINTS.read(text) or 0))
        self._scoring = frame(row(label("Scored by", "muted"), self.side, label("Points", "muted"), self.points))
        self._readers = Flow()
        self._drawn: object = None
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Text")
        self.text.setPlaceholderText("Write what they are told. It is saved as you type.")
        self.text.textChanged.connect(lambda: self._edit("text", self.text.toPlainText(), is_typing=True))
        readers = label("WHO IS TOLD THIS, BESIDES THE GM", "section")
        return column(
            row(self.heading, self._scoring, button("Delete", self._delete)), readers, self._readers, self.text
        )

    def refresh(self) -> str | None:
        scenario = self.workspace.scenario
        if scenario is None:
            return NO_SCENARIO
        if (passage := self._passage()) is None:
            return "Choose a paragraph in the Scenario panel, or add one."
        self.heading.setVisible(isinstance(passage, Paragraph))
        self._scoring.setVisible(isinstance(passage, Objective))
        if isinstance(passage, Objective):
            self.side.offer(((side.name, side.id) for side in scenario.sides), passage.side)
            self.points.show_text(f"{passage.points:g}")
        elif passage.heading != self.heading.text():
            self.heading.setText(passage.heading)
        if (drawn := (passage.audience, scenario.sides)) != self._drawn:
            self._drawn = drawn
            readers = {EVERYONE: "Everyone"} | {side.id: side.name for side in scenario.sides}
            self._readers.show_only(
                toggle(name, reader in passage.audience, partial(self._tell, reader))
                for reader, name in readers.items()
            )
        if passage.text != self.text.toPlainText():
            with QSignalBlocker(self.text):
                self.text.setPlainText(passage.text)
        return None

    def _passage(self) -> Paragraph | Objective | None:
        passages = editing.passages(self.workspace.scenario) if self.workspace.scenario else []
        return passages[self.workspace.place.passage] if self.workspace.place.passage < len(passages) else None

    def _edit(self, field: str, value: object, is_typing: bool = False) -> None:
        if passage := self._passage():
            place, changed = self.workspace.place.passage, replace(passage, **{field: value})
            self.workspace.edit_scenario(
                "change to the brief",
                lambda scenario: editing.with_passage(scenario, place, changed),
                f"{place}/{field}" if is_typing else "",
            )

    def _tell(self, reader: str, is_told: bool) -> None:
        if passage := self._passage():
            others = tuple(each for each in passage.audience if EVERYONE not in (each, reader) and each != reader)
            self._edit("audience", (*others, reader) if is_told else others)

    def _delete(self) -> None:
        place = self.workspace.place.passage
        self.workspace.edit_scenario("delete from the brief", lambda each: editing.with_passage(each, place, None))
        self.workspace.go(passage=max(place - 1, 0))
