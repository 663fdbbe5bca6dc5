"""Edits one paragraph, objective or timer of the scenario, and who is told it."""

from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.readiness import Fix
from ui.panels.brief.forms import CountdownForm, Form, ObjectiveForm, ParagraphForm
from ui.panels.brief.reading import Reading
from ui.panels.panel import Panel
from ui.services import fixes
from ui.services.readiness import readiness_of
from ui.widgets.basics import STRETCH, Stretched, button, column, label, row
from ui.widgets.inputs import finish_typing
from ui.widgets.warnings import Caution, Warnings

FORMS: dict[type[editing.Passage], type[Form[Any]]] = {
    Paragraph: ParagraphForm,
    Objective: ObjectiveForm,
    Timer: CountdownForm,
}
READING_WIDTH, NARROWEST_WITH_READING = 320, 820


class BriefPanel(Panel):
    """Edits the passage that is chosen in the Scenario panel."""

    def build(self) -> QLayout:
        self._noun, self._purpose = label(look="title"), label(look="muted", wrap=True)
        self._forms: dict[type[editing.Passage], Form[Any]] = {}
        self._room = column()
        self._warnings = Warnings(tallest=110)
        self._readiness = readiness_of(self.workspace)
        self._readiness.changed.connect(self._warn)
        self._reading, self._followed = Reading(self.workspace), object()
        self._reading.setFixedWidth(READING_WIDTH)
        top = row(
            self._noun,
            STRETCH,
            button("Move up", partial(self._move, -1), "quiet"),
            button("Move down", partial(self._move, 1), "quiet"),
            button("Delete", self._delete, "quiet", name="Delete this passage"),
        )
        editor = column(top, self._purpose, Stretched(self._room), self._warnings, spacing=8)
        return row(Stretched(editor), self._reading, spacing=20, margin=4)

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return "Start a scenario, and write its brief here."
        if (passage := self._passage()) is None:
            return "Choose a paragraph in the Scenario panel, or add one."
        form = self._form_for(passage)
        for each in sorted(self._forms.values(), key=lambda each: each is form):
            each.setVisible(each is form)
        self._noun.setText(form.noun)
        self._purpose.setText(form.purpose)
        form.show_passage(passage, scenario)
        # The page turns to a side that is told this, until the GM picks another.
        readers = [each for each in editing.audience_of(passage) if scenario.side(each)]
        was, self._followed = self._followed, (self.workspace.place.passage, readers)
        self._reading.show_scenario(scenario, readers[-1] if readers and was != self._followed else "")
        self._readiness.check()
        self._warn()
        return None

    def take_focus(self) -> None:
        if passage := self._passage():
            self._form_for(passage).take_focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reading.setVisible(self.width() >= NARROWEST_WITH_READING)
        super().resizeEvent(event)

    def _form_for(self, passage: editing.Passage) -> Form[Any]:
        if (kind := type(passage)) not in self._forms:
            self._forms[kind] = FORMS[kind](self.workspace, self._put)
            self._room.addWidget(self._forms[kind])
        return self._forms[kind]

    def _warn(self) -> None:
        here = (Fix.EDIT_PASSAGE, self.workspace.place.passage)
        gaps = (gap for gap in self._readiness.gaps if (gap.fix, gap.passage) == here)
        # That it is still empty is plain to see while it is being written.
        is_begun = (passage := self._passage()) and passage.text.strip()
        cautions = [Caution(gap.text, "Waive", partial(fixes.waive, self.workspace, gap)) for gap in gaps if is_begun]
        self._warnings.show_warnings(cautions)

    def _passage(self) -> editing.Passage | None:
        passages = editing.passages(self.workspace.scenario) if self.workspace.scenario else []
        return passages[self.workspace.place.passage] if self.workspace.place.passage < len(passages) else None

    def _put(self, changed: editing.Passage, typing_in: str) -> None:
        place = self.workspace.place.passage
        self.workspace.edit_scenario(
            "change to the brief",
            lambda scenario: editing.with_passage(scenario, place, changed),
            typing_in and f"{place}/{typing_in}",
        )

    def _move(self, step: int) -> None:
        finish_typing()
        place, before = self.workspace.place.passage, self.workspace.scenario
        self.workspace.edit_scenario("move in the brief", lambda each: editing.with_moved(each, place, step))
        if self.workspace.scenario != before:
            self.workspace.go(passage=place + step)

    def _delete(self) -> None:
        finish_typing()
        place = self.workspace.place.passage
        self.workspace.edit_scenario("delete from the brief", lambda each: editing.with_passage(each, place, None))
        self.workspace.go(passage=max(place - 1, 0))
