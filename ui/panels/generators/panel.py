"""Chooses a generator, rolls it, and shows the result above its rolls."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QSizePolicy

from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import LineKind
from gm_assistant.generators.request import pickable
from gm_assistant.rules.entry import Entry
from ui.panels.generators import sending
from ui.panels.generators.card import card
from ui.panels.generators.history import Past, RollHistory
from ui.panels.generators.options import GeneratorOptions
from ui.panels.generators.table_editor import TableEditor, blank_table
from ui.panels.generators.tree import RollTree
from ui.panels.panel import Panel
from ui.services.background import Progress
from ui.widgets import page
from ui.widgets.basics import MenuItem, Stretched, button, column, frame, literal, menu_button, row, splitter
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice, Field, Stepper, whole_number

MOST_AT_ONCE = 20
LAST_GENERATOR = "generator"


class GeneratorsPanel(Panel):
    """Rolls a generator or a table, and lets the GM change and use the result."""

    def build(self) -> QLayout:
        self.batch: Batch | None = None
        self._past: Past | None = None
        """The batch's place in the history."""
        self._system = ""
        self._source_ref, self._count = self.app.library.setting(LAST_GENERATOR), 1
        self._source = Choice[str]("Generator", self._choose)
        self._search = EntryPicker("Find", lambda entry: self._choose(entry.ref), width=104)
        self._options = GeneratorOptions(self._roll)
        self._seed = Field("Seed", "Seed")
        self._seed.returnPressed.connect(self._roll)
        self._how_many = Stepper("How many", self._set_count, "")
        self._roll_button = button("Roll", self._roll, "primary", "dice")
        self._roll_button.setMinimumWidth(96)
        self._rolling = Progress("Rolling")
        self._page, self._tree = page.Page("Result"), RollTree(self._reroll, self._lock)
        self._page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._tree.currentItemChanged.connect(lambda: self._show_line())
        self._pick = Choice[int]("Pick a row", self._set_score)
        self._pick.setPlaceholderText("Pick a row")
        self._real_dice = Field("Real dice", "Real dice", width=104)
        self._real_dice.returnPressed.connect(self._take_real_dice)
        self._line_bar = frame(row(self._pick, self._real_dice, menu_button("This line", self._line_menu)))
        self._rolls = frame(column(self._tree, self._line_bar))
        halves = splitter(self._page, self._rolls, (1000, 1000))
        self._send = button("", self._send_first, icon="add", name="Send the result")
        self._send.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        elsewhere = menu_button("Send elsewhere", self._other_destinations)
        self._sending = frame(row(Stretched(self._send), elsewhere, button("Copy", self._copy)))
        self._editor = TableEditor(self.workspace, self._close_editor)
        choosing = row(self._source, self._search, menu_button("Tables", self._table_menu))
        history = menu_button("History", self._history_menu, icon="history")
        rolling = row(history, self._seed, self._how_many, self._roll_button)
        self._main = frame(column(choosing, self._options, rolling, Stretched(halves), self._rolling, self._sending))
        self._follow_game()
        return column(self._main, self._editor)

    def _follow_game(self) -> None:
        if self.workspace.game.id != self._system:
            self._system, self.batch = self.workspace.game.id, None
            self._history = RollHistory(self.workspace, self._system)
            self._rolling.stop()
            self._editor.resume()

    def refresh(self) -> str | None:
        rules = self.workspace.game.rules
        self._follow_game()
        self._main.setVisible(not self._editor.is_open)
        self._editor.setVisible(self._editor.is_open)
        own = [table for table in rules.house.entries if table.rows and rules.is_own(table)]
        found = filter(None, [rules.get(self._source_ref)] if self._source_ref else [])
        listed = {entry.ref: entry for entry in (*rules.entries("generator"), *own, *found)}
        if not listed:
            return "This game has no generators."
        ordered = sorted(listed.values(), key=lambda entry: entry.group)
        self._source.offer(((f"{each.group} › {each.name}", each.ref) for each in ordered), self._source_ref, True)
        source = listed[self._source.chosen or ""]
        if self.batch and self.batch.results[0].order.source.ref != source.ref:
            self.batch = None
        self._search.look_in(rules, ["generator", "table"])
        self._options.show_source(source, rules)
        self._how_many.show_value(self._count, 1, MOST_AT_ONCE)
        self._roll_button.setText("Roll" if self._count == 1 else f"Roll {self._count}")
        self._rolls.setVisible(bool(self.batch))
        self._sending.setVisible(bool(self.batch))
        if not self.batch:
            self._page.show_html(page.prose(source.summary) + page.muted("Press Roll."))
            return None
        self._page.show_html(card(self.batch, self.workspace.game), keep_scroll=self.batch.seed is None)
        self._tree.show_batch(self.batch)
        self._show_line()
        places = sending.destinations(self.workspace, self.batch)
        self._send.setText(literal(places[0].title) if places else "Open a roster or a scenario")
        self._send.setEnabled(bool(places))
        return None

    def open(self, subject: str) -> None:
        self._follow_game()
        self._editor.put_aside()
        self._choose(subject)
        self._roll()

    def _show_line(self) -> None:
        line = self.batch.line(self._tree.spot) if self.batch and self._tree.spot else None
        table = self.workspace.game.rules.get(line.table) if line and line.table and line.dice else None
        chances = {"Yes": 1, "No": 100} if line and line.sort is LineKind.CHANCE else {}
        self._pick.offer((pickable(table) if table else chances).items(), None)
        self._line_bar.setVisible(bool(line))
        self._pick.setEnabled(bool(table or chances))
        self._real_dice.setEnabled(bool(line and line.dice))
        self._real_dice.setPlaceholderText(f"Real {line.dice}" if line and line.dice else "Real dice")

    def _choose(self, ref: str) -> None:
        self._source_ref, self.batch = ref, None
        self._rolling.stop()
        self.workspace.remember(LAST_GENERATOR, ref)
        self._search.clearFocus()
        self.redraw()

    def _set_count(self, count: int) -> None:
        self._count = count
        self.redraw()

    def _roll(self) -> None:
        typed = self._seed.text().strip()
        dice = SeededDice(whole_number(typed, "A seed") if typed else None)
        game, model = self.workspace.game, sending.selected_model(self.workspace)
        order = self._options.order(game.figures(model) if model else {})
        roll = partial(Batch.roll, order, self._count, game, dice, None if typed else self.batch)
        if order.budget and self._count > 1:
            # Several whole forces can take seconds.
            self._rolling.run(roll, self._show)
        else:
            self._show(roll())
        self._seed.clear()
        self._seed.clearFocus()

    def _show(self, batch: Batch, in_place_of: Past | None = None) -> None:
        self._rolling.stop()
        self.batch, self._past = batch, self._history.add(batch, in_place_of)
        self._options.show_drawn(batch.drawn)
        self.redraw()

    def _revise(self, batch: Batch) -> None:
        """The history keeps a result as it was rolled, and as it was last changed."""
        is_outdated = self.batch and (self.batch.seed is None or self.batch.results is batch.results)
        self._show(batch, self._past if is_outdated else None)

    def _history_menu(self) -> list[MenuItem]:
        items: list[MenuItem] = [(each.title, partial(self._recall, each)) for each in self._history.results]
        return items or [("Nothing rolled yet", None)]

    def _recall(self, past: Past) -> None:
        batch, rules = past.batch(), self.workspace.game.rules
        order = batch.results[0].order
        if rules.get(order.source.ref) is None:
            raise UserError(f"That result came from “{order.source.name}”, which has since been deleted or renamed.")
        self._options.show_order(order, rules)
        self._options.show_drawn(batch.drawn)
        self._source_ref, self.batch, self._past = order.source.ref, batch, past
        self.redraw()

    def _reroll(self, spot: Spot) -> None:
        if self.batch:
            self._revise(self.batch.rerolled(spot, self.workspace.game, SeededDice()))

    def _lock(self, spot: Spot) -> None:
        if self.batch:
            self._revise(self.batch.with_lock_toggled(spot))

    def _set_score(self, score: int) -> None:
        if self.batch and (spot := self._tree.spot):
            self._revise(self.batch.with_score(spot, score, self.workspace.game, SeededDice()))

    def _take_real_dice(self) -> None:
        typed = self._real_dice.text().strip()
        self._set_score(100 if typed == "00" else whole_number(typed, "The dice's total"))
        self._real_dice.clear()

    def _line_menu(self) -> Iterator[MenuItem]:
        if not (self.batch and (spot := self._tree.spot)):
            yield "Choose a line first", None
            return
        yield "Re-roll", partial(self._reroll, spot)
        yield "Unlock" if spot in self.batch.locks else "Lock", partial(self._lock, spot)
        if (line := self.batch.line(spot)) and line.table and (table := self.workspace.game.rules.get(line.table)):
            yield "Edit its table", partial(self._edit, table)

    def _table_menu(self) -> list[MenuItem]:
        source = self.workspace.game.rules.get(self._source.chosen or "")
        edit = partial(self._edit, source) if source and source.rows else None
        return [("New table", partial(self._edit, blank_table())), ("Edit this table", edit)]

    def _edit(self, table: Entry) -> None:
        self._editor.edit(table)
        self.redraw()
        self._editor.take_focus()

    def _close_editor(self, new_table: str) -> None:
        if new_table:
            self._choose(new_table)
        else:
            self.redraw()

    def _other_destinations(self) -> list[MenuItem]:
        places = sending.destinations(self.workspace, self.batch) if self.batch else []
        return [*places] or [("Open a roster or a scenario first", None)]

    def _send_first(self) -> None:
        if self.batch:
            sending.destinations(self.workspace, self.batch)[0].send()

    def _copy(self) -> None:
        if self.batch:
            QGuiApplication.clipboard().setText(sending.text_of(self.batch, self.workspace))
            self.workspace.said.emit(f"Copied {self.batch.title}.")
