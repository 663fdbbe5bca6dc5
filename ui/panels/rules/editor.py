"""The controls under an entry while it is being house-ruled."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gm_assistant.rules.entry import Entry
from gm_assistant.rules.places import figures_by_place, spec_at
from ui.widgets.basics import column, frame, label, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Field
from ui.workspace import Workspace


class EntryEditor(QWidget):
    def __init__(self, workspace: Workspace, on_rename: Callable[[str], object]) -> None:
        super().__init__()
        self._workspace, self._on_rename = workspace, on_rename
        self._entry, self._place = Entry("", ""), ""
        self._prompt = label(look="strong")
        self.figure = Field("New value", "blank for none", self._set_figure)
        self.name = Field("Entry name", "Name", lambda name: self._describe(name=name))
        self.summary = QPlainTextEdit()
        self.summary.setAccessibleName("Summary")
        self.summary.setPlaceholderText("Its rules, in your words")
        self.summary.setFixedHeight(58)
        self.summary.textChanged.connect(lambda: self._describe(summary=self.summary.toPlainText()))
        self._tags = Flow()
        self._own = frame(column(self.name, self._tags, self.summary))
        self.setLayout(column(row(self._prompt, self.figure), self._own))

    def show_entry(self, entry: Entry) -> None:
        rules, is_new = self._workspace.game.rules, (entry.ref, entry.tags) != (self._entry.ref, self._entry.tags)
        self._place = self._place if entry.ref == self._entry.ref else ""
        self._entry = entry
        self._own.setVisible(rules.is_own(entry))
        self.name.show_text(entry.name)
        if entry.summary != self.summary.toPlainText():
            with QSignalBlocker(self.summary):
                self.summary.setPlainText(entry.summary)
        if is_new:
            tags = rules.kind(entry.kind).tags
            self._tags.show_only(
                toggle(tag.replace("-", " "), tag in entry.tags, partial(self._tag, tag)) for tag in tags
            )
        self.figure.setVisible(bool(self._place))
        spec = spec_at(self._place, entry, rules.kind(entry.kind))
        self._prompt.setText(f"{spec.label}:" if self._place else "Click a figure to change it.")
        self.figure.show_text(str(figures_by_place(entry).get(self._place, "")))

    def edit_figure(self, place: str) -> None:
        self.figure.clearFocus()
        self._place = place
        self.show_entry(self._entry)
        self.figure.setFocus()
        self.figure.selectAll()

    def _set_figure(self, text: str) -> None:
        self._workspace.desk.house_rules.set_figure(self._workspace.game.id, self._entry.ref, self._place, text)

    def _tag(self, tag: str, _on: bool) -> None:
        self._describe(tags=tuple(sorted({*self._entry.tags} ^ {tag})))

    def _describe(self, **changes: object) -> None:
        self._on_rename(self._workspace.desk.house_rules.describe(self._workspace.game.id, self._entry.ref, **changes))
