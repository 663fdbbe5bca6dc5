"""Search or browse on one side, and the entry on the other."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QListWidget

from gm_assistant.battle.events import Rolled
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.dice.steps import faces_of
from gm_assistant.plugin.resolvers import Branches, thrown
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted
from ui.panels.panel import Panel
from ui.panels.rules.article import article
from ui.panels.rules.editor import EntryEditor
from ui.state.workspace import TO_EDIT
from ui.widgets import page
from ui.widgets.basics import (
    SEPARATOR,
    STRETCH,
    MenuItem,
    Stretched,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    splitter,
    toggle,
)
from ui.widgets.brief_page import brief_html
from ui.widgets.inputs import Choice, Field

HOUSE_RULES = "house rules"
MOST_FAULTS_SHOWN = 3
NO_MATCH, NO_HOUSE_RULES = "Nothing matches. Try fewer letters.", "None yet. Open any entry and press Edit."


class RulesPanel(Panel):
    """Finds an entry of the rules, shows it, and lets the GM change it."""

    def build(self) -> QLayout:
        self._trail: list[str] = []
        self._listed: list[Entry] = []
        self._shown = ""
        self.search = Field("Search the rules", "Search the rules")
        self.search.textEdited.connect(self._start_afresh)
        self.search.returnPressed.connect(self.search.clearFocus)
        self.kind = Choice[str]("Browse", self._browse, width=160)
        self.results = QListWidget()
        self.results.setUniformItemSizes(True)
        self.results.setAccessibleName("Entries")
        self.results.currentRowChanged.connect(lambda place: self.open(self._listed[place].ref))
        self.page = page.Page("Entry", self._follow)
        self.faults = label(wrap=True)
        self._faults = frame(column(self.faults, margin=6), "warning")
        self.editor = EntryEditor(self.workspace, self._renamed, self.redraw)
        self._back = button("", self._go_back, "quiet", "back", "Back")
        self.editing = toggle("Edit", False, lambda _on: self.redraw(), look="")
        self._revert = button("Back to the book", self._revert_entry)
        self._delete = button("Delete", self._revert_entry)
        self._in_brief = button(
            "", lambda: self.workspace.show("briefing", self.search.text()), name="Found in the brief"
        )
        self._in_brief.setMinimumWidth(1)
        halves = splitter(self.results, self.page, (300, 1000))
        new = menu_button("Add an entry of your own", self._additions, "My own", "add")
        return column(
            row(self.search, self.kind),
            self._faults,
            self._in_brief,
            Stretched(halves),
            self.editor,
            row(self._back, STRETCH, self._revert, self._delete, self.editing, new),
        )

    def refresh(self) -> None:
        game = self.workspace.game
        rules = game.rules
        kinds = [*((kind.title, kind.name) for kind in rules.kinds.values()), ("House rules", HOUSE_RULES)]
        self.kind.reoffer(kinds)
        faults = rules.faults()
        summary = f"{counted(len(faults), 'fault')} in the rules. The rest has loaded."
        self.faults.setText("\n".join([summary, *map(str, faults[:MOST_FAULTS_SHOWN])]))
        self._faults.setVisible(bool(faults))
        self._list(self._found(rules))
        entry = (rules.get(self._trail[-1]) if self._trail else None) or next(iter(self._listed), None)
        with QSignalBlocker(self.results):
            self.results.setCurrentRow(self._listed.index(entry) if entry in self._listed else -1)
        self._back.setEnabled(len(self._trail) > 1)
        self.editing.setEnabled(entry is not None)
        self.editor.setVisible(entry is not None and self.editing.isChecked())
        # An entry of the GM's own has more to edit, and needs the list's room.
        self.results.setHidden(entry is not None and self.editing.isChecked() and rules.is_own(entry))
        self._revert.setVisible(entry is not None and rules.is_changed(entry))
        self._delete.setVisible(entry is not None and rules.is_own(entry))
        session = self.workspace.session_in_play
        passages = session.search_brief(self.search.text()) if session and self.search.text() else []
        self._in_brief.setText(f"Read {counted(len(passages), 'match', 'matches')} in the brief")
        self._in_brief.setVisible(bool(passages))
        if entry is None:
            self.page.show_html(brief_html(passages) or page.muted(NO_MATCH if self.search.text() else NO_HOUSE_RULES))
            return
        if self.editing.isChecked():
            self.editor.show_entry(entry)
        html = article(entry, game, self.editing.isChecked(), self.editor.place)
        self.page.show_html(html, keep_scroll=entry.ref == self._shown)
        self._shown = entry.ref

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows walk the results from the search box."""
        step = {Qt.Key.Key_Down.value: 1, Qt.Key.Key_Up.value: -1}.get(event.key(), 0)
        if step and 0 <= self.results.currentRow() + step < self.results.count():
            self.results.setCurrentRow(self.results.currentRow() + step)
        else:
            super().keyPressEvent(event)

    def _found(self, rules: Rulebook) -> list[Entry]:
        if self.search.text().strip():
            return rules.search(self.search.text())
        if self.kind.chosen == HOUSE_RULES:
            return rules.house_ruled()
        return sorted(rules.entries(self.kind.chosen or ""), key=lambda entry: entry.name.casefold())

    def _list(self, entries: list[Entry]) -> None:
        if entries != self._listed:
            self._listed = entries
            is_mixed = len({entry.kind for entry in entries}) > 1
            with QSignalBlocker(self.results):
                self.results.clear()
                self.results.addItems([_title(entry) + (f"  · {entry.kind}" if is_mixed else "") for entry in entries])

    def _start_afresh(self) -> None:
        if self.results.isHidden():
            self.editing.setChecked(False)
        self._trail = []
        self.redraw()

    def _browse(self, _kind: str) -> None:
        self.search.clear()
        self._start_afresh()

    def open(self, subject: str) -> None:
        if subject.startswith(TO_EDIT):
            self.editing.setChecked(True)
            subject = subject.removeprefix(TO_EDIT)
        self._trail = [*(self._trail or [self._shown])[-20:], subject]
        self.redraw()

    def _renamed(self, ref: str) -> None:
        self._trail = [*self._trail[:-1], ref]
        self.redraw()

    def _go_back(self) -> None:
        self._trail.pop()
        self.redraw()

    def _follow(self, verb: str, subject: str) -> None:
        game = self.workspace.game
        if verb == "entry":
            self.open(subject)
        elif verb == "roll":
            self._roll(game.rules[self._shown], int(subject))
        elif verb == "figure":
            self.editor.edit_figure(subject)
        elif verb == "effect":
            self.editor.effects.open(int(subject))
        else:
            self.app.house_rules.choose_reading(game.id, game.rules[self._shown], subject)

    def _roll(self, entry: Entry, place: int) -> None:
        throw, cup = entry.throws()[place], Cup.of(SeededDice())
        subject = " · ".join(dict.fromkeys((entry.name, throw.name)))
        result, faces = Branches(thrown(throw)).roll(cup).result, faces_of(cup.steps)
        text = f"{subject}: {result} (Rolled {' '.join(map(str, faces))}.)"
        self.workspace.log_roll(Rolled(text, faces, secret=True, steps=cup.steps))
        self.workspace.said.emit(text)

    def _revert_entry(self) -> None:
        self.app.house_rules.revert(self.workspace.game.id, self._shown)

    def _additions(self) -> Iterator[MenuItem]:
        rules = self.workspace.game.rules
        kinds = [*rules.kinds_for(Use.GEAR), *rules.kinds_for(Use.PROFILE), "rule"]
        if (entry := rules.get(self._shown)) and entry.kind in kinds:
            yield f"Copy of {entry.name}", partial(self._add, entry)
            yield SEPARATOR
        for kind in kinds:
            yield f"New {kind}", partial(self._add, Entry(kind, f"New {kind}"))

    def _add(self, like: Entry) -> None:
        self.editing.setChecked(True)
        self.open(self.app.house_rules.add(self.workspace.game.id, like))
        self.editor.name.setFocus()
        self.editor.name.selectAll()


def _title(entry: Entry) -> str:
    is_house_ruled = Origin.HOUSE in (entry.origin, *entry.origins.values(), *(row.origin for row in entry.rows))
    return entry.name + (Origin.HOUSE.mark if is_house_ruled else "")
