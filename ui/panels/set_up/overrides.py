"""Lists and edits the figures that hold for one scenario alone."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import STATUS
from gm_assistant.scenarios.battle_setup import Forces
from gm_assistant.scenarios.overrides import Subject, subjects_of
from gm_assistant.scenarios.scenario import Scenario
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import Stretched, column, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice, Field
from ui.widgets.menu_page import MenuPage

NONE_YET = "Change a model, a weapon or any figure of the rules. Your rosters and house rules stay as they are."
LIST_HEIGHT = 76


class Overrides(QWidget):
    """The scenario's changes to figures, and the fields that add one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._subjects: dict[str, Subject] = {}
        self._found: list[Entry] = []
        self._list = MenuPage("Overrides")
        self._list.setFixedHeight(LIST_HEIGHT)
        self._subject = Choice[str]("Override", lambda _key: self._show_figure())
        self._search = EntryPicker("Other rule", self._find, width=110)
        self._place = Choice[str]("Figure", lambda _place: self._show_figure())
        self._value = Field("Value here", on_edit=self._set, width=64)
        fields = row(Stretched(self._subject, 3), self._search, Stretched(self._place, 2), self._value)
        self.setLayout(column(fields, self._list))

    def show_scenario(self, scenario: Scenario, forces: Forces) -> None:
        rules = self._workspace.app.registry.game(scenario.system).rules
        self._subjects = {each.key: each for each in subjects_of(scenario, forces, rules, self._found)}
        self._subject.reoffer(((each.title, key) for key, each in self._subjects.items()))
        self._search.look_in(rules, [kind for kind in rules.kinds if kind != STATUS.name])
        self._show_figure()
        self._list.compose(lambda: ["<br>".join(self._lines(scenario)) or page.muted(NONE_YET)])

    def _lines(self, scenario: Scenario) -> Iterator[str]:
        for subject in self._subjects.values():
            for place in subject.changes(scenario):
                undo = partial(
                    self._workspace.edit_scenario, "removal of an override", partial(subject.restored, place=place)
                )
                yield f"{page.text(subject.described(scenario, place))} &nbsp;{self._list.doing('Remove', undo)}"

    def _find(self, entry: Entry) -> None:
        self._found = [entry]
        self._subject.offer([(entry.name, entry.ref)], entry.ref)
        self._workspace.announce()

    def _show_figure(self) -> None:
        subject, scenario = self._subjects.get(self._subject.chosen or ""), self._workspace.scenario
        self._place.reoffer(((subject.label(place), place) for place in subject.figures) if subject else ())
        self._value.setEnabled(self._place.chosen is not None)
        if subject and scenario and (place := self._place.chosen):
            value = (subject.figures | subject.changes(scenario))[place]
            self._value.show_text(subject.spec(place).to_type_over(value))

    def _set(self, text: str) -> None:
        if (subject := self._subjects.get(self._subject.chosen or "")) and (place := self._place.chosen):
            text = subject.spec(place).in_inches(text, subject.figures.get(place))
            self._workspace.edit_scenario(
                f"override of {subject.title}", partial(subject.overridden, place=place, text=text)
            )
