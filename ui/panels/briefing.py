"""The whole brief of the battle in play, to read and to search."""

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QLayout, QTextEdit

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.setup import Battle
from gm_assistant.rules import names
from gm_assistant.scenarios.briefing import briefing, has_changed
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.panel import BattlePanel
from ui.widgets import page
from ui.widgets.basics import Stretched, button, column, label, row, toggle
from ui.widgets.brief_page import brief_html
from ui.widgets.inputs import Field
from ui.widgets.theme import colours, font

TYPE_SIZE, MOST_MARKS = 15, 200
NO_BRIEF, NO_MATCH = "This scenario has no brief.", "Nothing in the brief matches. Try fewer letters."


class BriefingPanel(BattlePanel):
    """The GM's copy: it has every side's secrets."""

    def build(self) -> QLayout:
        self._drawn: object = None
        self._battle = ""
        self._search = Field("Search the brief", "Search the brief")
        self._search.textEdited.connect(self.redraw)
        self._search.returnPressed.connect(self._search.clearFocus)
        self._whole = button("Show all", lambda: self.open(""))
        self._note = label(look="muted", wrap=True)
        self._latest = toggle("Show the new text", False, lambda _on: self.redraw())
        self._page = page.Page("The brief")
        self._page.setFont(font(TYPE_SIZE))
        return column(row(self._search, self._whole), row(Stretched(self._note), self._latest), Stretched(self._page))

    def open(self, subject: str) -> None:
        self._search.setText(subject)
        self.redraw()

    def take_focus(self) -> None:
        """With a search made already, the keys stay those of play."""
        if self._search.text():
            self.setFocus()
        else:
            super().take_focus()

    def show_battle(self, session: BattleSession) -> None:
        if self._battle not in ("", session.id):
            self._search.clear()
            self._latest.setChecked(False)
        self._battle = session.id
        battle, scenario, search = session.state.battle, session.scenario, self._search.text().strip()
        if (drawn := (battle, scenario, search, self._latest.isChecked(), colours())) == self._drawn:
            return
        self._drawn = drawn
        sections = briefing(battle, scenario, self._latest.isChecked())
        found = [each for each in sections if not search or each.matches(search)]
        self._whole.setVisible(bool(search))
        self._note.show_text(_note(battle, scenario))
        self._latest.setVisible(has_changed(battle, scenario))
        self._page.show_html(brief_html(found) or page.muted(NO_MATCH if sections else NO_BRIEF))
        self._mark(names.words(search) if found else [])

    def _mark(self, terms: list[str]) -> None:
        look, marks, document = QTextCharFormat(), list[QTextEdit.ExtraSelection](), self._page.document()
        look.setBackground(QColor(colours().accent))
        look.setForeground(QColor(colours().on_accent))
        for term in terms:
            cursor = document.find(term)
            while not cursor.isNull() and len(marks) < MOST_MARKS:
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor, mark.format = cursor, look
                cursor = document.find(term, cursor)
        self._page.setExtraSelections(marks)


def _note(battle: Battle, scenario: Scenario | None) -> str:
    if battle.brief is not None:
        return "The scenario has been edited since this battle began." if has_changed(battle, scenario) else ""
    if scenario:
        return "This battle kept no copy of its story, so that is the scenario's as it is now."
    return "This battle kept no copy of its story, and its scenario is deleted. Restore that from the bin to read it."
