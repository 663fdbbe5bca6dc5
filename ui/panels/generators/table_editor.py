"""Writes a table of the GM's own, or changes one of the book's."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.table_text import FOLLOWS, characteristics, written
from ui.state.draft import Draft
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, MenuItem, button, column, label, menu_button, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Field

HELP = (
    "One row to a line, after its scores: “1-3 Bolt gun”. A piece of gear's name gives that gear. "
    "In other text, {2D6} is rolled and [Grenades] rolls on that table. "
    "A line that begins with > follows from the row above. "
    "With the dice left blank, write no scores: every line is as likely as the next."
)


class TableEditor(QWidget):
    """A table's name, dice and rows, as text."""

    def __init__(self, workspace: Workspace, on_close: Callable[[str], object]) -> None:
        """`on_close` gets the reference of a table that was made, or nothing."""
        super().__init__()
        self._workspace, self._on_close = workspace, on_close
        self._table, self.is_open = blank_table(), False
        self._name, self._dice = Field("Table name", "Name"), Field("Table dice", "Dice", width=80)
        self._rows = QPlainTextEdit()
        self._rows.setAccessibleName("Table rows")
        self._rows.setTabChangesFocus(True)
        self._draft = Draft(workspace, self._name, self._dice, self._rows)
        self._sub_roll = EntryPicker("Add a sub-roll", lambda table: self._follow_with(f"Roll on {table.name}"))
        adding = row(self._sub_roll, menu_button("Add an effect", self._effects, "Add an effect", "add"))
        self._remove = button("", self._revert, name="Remove your table")
        save = button("Save table", self._save, "primary", "check")
        buttons = row(self._remove, STRETCH, button("Cancel", self._close), save)
        self.setLayout(
            column(row(self._name, self._dice), self._rows, adding, label(HELP, "muted", wrap=True), buttons)
        )

    def resume(self) -> None:
        """Goes back to the table that was being written for this game, if there was one."""
        self.is_open = False
        if ref := self._workspace.app.library.setting(self._setting):
            self._open(ref, self._workspace.game.rules.get(ref) or blank_table())

    def edit(self, table: Entry) -> None:
        self._workspace.remember(self._setting, table.ref)
        self._open(table.ref, table)

    def put_aside(self) -> None:
        """What was typed comes back when that table is next edited."""
        self.is_open = False
        self._workspace.remember(self._setting, "")

    def take_focus(self) -> None:
        (self._rows if self._name.text() else self._name).setFocus()

    @property
    def _setting(self) -> str:
        return f"open table {self._workspace.game.id}"

    def _open(self, ref: str, table: Entry) -> None:
        game = self._workspace.game
        is_the_books = game.rules.without_house_rules(table.ref) is not None
        self._table, self.is_open = table, True
        self._draft.turn_to(f"{game.id} {ref}", [table.name, table.dice, written(table)])
        self._name.setReadOnly(is_the_books)
        self._sub_roll.look_in(game.rules, ["table"])
        self._remove.setText("Back to the book" if is_the_books else "Delete")
        self._remove.setVisible(table in game.rules.house.entries)

    def _effects(self) -> list[MenuItem]:
        items: list[MenuItem] = [
            (label, [(change, partial(self._follow_with, f"{key} {change}")) for change in ("+1", "-1", "= 1")])
            for key, label in characteristics(self._workspace.game.rules).items()
        ]
        return items or [("This game has no characteristics", None)]

    def _follow_with(self, sequel: str) -> None:
        """Beneath the row that the cursor is in."""
        self._rows.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
        line_break = "\n" if self._rows.textCursor().block().text().strip() else ""
        self._rows.insertPlainText(f"{line_break}    {FOLLOWS} {sequel}")
        self._rows.setFocus()

    def _close(self, new_table: str = "") -> None:
        self._draft.discard()
        self.put_aside()
        self._on_close(new_table)

    def _save(self) -> None:
        ref = self._workspace.app.house_rules.write_table(
            self._workspace.game.id, self._table, self._name.text(), self._dice.text(), self._rows.toPlainText()
        )
        self._close(ref if ref != self._table.ref else "")

    def _revert(self) -> None:
        self._workspace.app.house_rules.revert(self._workspace.game.id, self._table.ref)
        self._close()


def blank_table() -> Entry:
    return Entry("table", "", group="Your tables", origin=Origin.HOUSE)
