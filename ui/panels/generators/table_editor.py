"""Writes a table of the GM's own, or changes one of the book's."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.table_text import written
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.inputs import Field

HELP = (
    "One row to a line, after its scores: “1-3 Bolt gun”. A piece of gear's name gives that gear. "
    "In other text, {2D6} is rolled and [Grenades] rolls on that table. "
    "With the dice left blank, write no scores: every line is as likely as the next."
)


class TableEditor(QWidget):
    def __init__(self, workspace: Workspace, on_close: Callable[[str], object]) -> None:
        """`on_close` gets the reference of a table that was made, or nothing."""
        super().__init__()
        self._workspace, self._on_close = workspace, on_close
        self._table = blank_table()
        self._name, self._dice = Field("Table name", "Name"), Field("Table dice", "Dice")
        self._dice.setFixedWidth(80)
        self._rows = QPlainTextEdit()
        self._rows.setAccessibleName("Table rows")
        self._rows.setTabChangesFocus(True)
        self._remove = button("", self._revert, name="Remove your table")
        save = button("Save table", self._save, "primary", "check")
        self.setLayout(
            column(
                row(self._name, self._dice),
                self._rows,
                label(HELP, "muted", wrap=True),
                row(self._remove, STRETCH, button("Cancel", lambda: on_close("")), save),
            )
        )

    def edit(self, table: Entry) -> None:
        rules = self._workspace.game.rules
        is_the_books = rules.without_house_rules(table.ref) is not None
        self._table = table
        self._name.setText(table.name)
        self._name.setReadOnly(is_the_books)
        self._dice.setText(table.dice)
        self._rows.setPlainText(written(table))
        self._remove.setText("Back to the book" if is_the_books else "Delete")
        self._remove.setVisible(table in rules.house.entries)
        (self._rows if table.name else self._name).setFocus()

    def _save(self) -> None:
        ref = self._workspace.app.house_rules.write_table(
            self._workspace.game.id, self._table, self._name.text(), self._dice.text(), self._rows.toPlainText()
        )
        self._on_close(ref if ref != self._table.ref else "")

    def _revert(self) -> None:
        self._workspace.app.house_rules.revert(self._workspace.game.id, self._table.ref)
        self._on_close("")


def blank_table() -> Entry:
    return Entry("table", "", group="Your tables", origin=Origin.HOUSE)
