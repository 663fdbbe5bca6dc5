"""Lists the generators, rolls the chosen one, and shows the result as cards beside its rolls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy

from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.exchange.files import file_name
from gm_assistant.generators.armies import points_to_match
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.handouts.generated import as_text
from gm_assistant.rules.entry import Entry
from gm_assistant.scenarios.plots import FORCE, can_plot
from ui.panels.generators import sending
from ui.panels.generators.card_view import CardView
from ui.panels.generators.cards import cards_of, footnote, points_of
from ui.panels.generators.history import Past, RollHistory
from ui.panels.generators.options import GeneratorOptions
from ui.panels.generators.rolls import Rolls
from ui.panels.generators.scenario_bar import ScenarioBar
from ui.panels.generators.subjects import SubjectList
from ui.panels.generators.table_editor import TableEditor, blank_table
from ui.panels.panel import Panel
from ui.services.background import Progress, Report
from ui.services.saving import Saver
from ui.state.workspace import TO_PRINT
from ui.widgets.basics import (
    STRETCH,
    Elided,
    MenuItem,
    Stretched,
    button,
    column,
    frame,
    label,
    literal,
    menu_button,
    row,
    toggle,
)
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Field, Stepper, whole_number

MOST_AT_ONCE = 20
NARROWEST_WITH_ROOM = 900
"""In a narrower panel, the list and the rolls each take the place of the cards while they are shown."""
LIST_WIDTH, ROLLS_WIDTH = 372, 400


class GeneratorsPanel(Panel):
    """Rolls a generator or a table, and lets the GM change and use the result."""

    def build(self) -> QLayout:
        self.batch: Batch | None = None
        self._past: Past | None = None
        """The batch's place in the history."""
        self._system, self._source, self._count = "", Entry("", ""), 1
        self._is_choosing, self._is_unrolled = False, False
        self._saver = Saver(self, self.workspace)
        self._editor = TableEditor(self.workspace, self._close_editor)
        self._list, self._work = frame(self._build_list()), frame(self._build_work())
        self._follow_game()
        return row(Stretched(self._list, 2), Stretched(self._work, 3), Stretched(self._editor, 3), spacing=14)

    def _build_list(self) -> QLayout:
        self._search = EntryPicker("Find", lambda entry: self.open(entry.ref))
        self._search.setPlaceholderText("Find a generator or a table…")
        self._subjects = SubjectList(self.open)
        return column(row(self._search, menu_button("Tables", self._table_menu, "Tables", "edit")), self._subjects)

    def _build_work(self) -> QLayout:
        self._back = button("All", self._show_list, icon="back", name="All generators")
        self._name, self._about = Elided(look="title"), label(look="muted", wrap=True)
        self._options = GeneratorOptions(self._roll)
        self._seed = Field("Seed", "Seed", width=64)
        self._seed.returnPressed.connect(self._roll)
        self._how_many = Stepper("How many", self._set_count, "")
        self._roll_button = button("Roll", self._roll, "primary", "dice")
        self._roll_button.setMinimumWidth(96)
        self._rolling = Progress("Rolling")
        history = menu_button("History", self._history_menu, icon="history")
        top = row(self._back, Stretched(self._name), history, self._seed, self._how_many, self._roll_button)

        self._title, self._points = Elided(look="score"), label(look="muted")
        self._show_rolls = toggle("Show the rolls", False, lambda _on: self._arrange())
        self._cards = CardView(self._reroll, self._lock)
        self._rolls = Rolls(self._reroll, self._lock, self._set_score, self._edit)
        self._scenario = ScenarioBar(self.workspace)
        self._sends = [
            button("", partial(self._send, place), icon="add", name=name)
            for place, name in enumerate(("Send the result", "Send the result to the second place"))
        ]
        for each in self._sends:
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._nowhere = label("Open a roster or a scenario to add this to it.", "muted")
        elsewhere = menu_button("Send elsewhere", self._other_destinations)
        self._result = frame(
            column(
                row(Stretched(self._title), self._points, self._show_rolls),
                Stretched(row(Stretched(self._cards), Stretched(self._rolls), spacing=8)),
                self._scenario,
                row(*map(Stretched, (*self._sends, self._nowhere)), elsewhere, button("Copy", self._copy)),
            )
        )
        return column(top, self._about, self._options, self._rolling, Stretched(self._result, 100), STRETCH)

    def _follow_game(self) -> None:
        if self.workspace.game.id != self._system:
            self._system, self._source, self.batch = self.workspace.game.id, Entry("", ""), None
            self._history = RollHistory(self.workspace, self._system)
            self._rolling.stop()
            self._editor.resume()

    def refresh(self) -> str | None:
        self._follow_game()
        game, roster, ref = self.workspace.game, self.workspace.roster, self.workspace.place.generator
        rules = game.rules
        own = [table for table in rules.house.entries if table.rows and rules.is_own(table)]
        sources = [*rules.entries("generator"), *own]
        source = (rules.get(ref) if ref else None) or rules.get(FORCE) or next(iter(sources), None)
        if source is None:
            return "This game has no generators."
        if source.ref != self._source.ref:
            self._rolling.stop()
            self.batch, self._is_unrolled, self._is_choosing = None, True, not ref
            QTimer.singleShot(0, self, self._roll_first)
        self._source = source
        self._subjects.show_sources(sources, source.ref)
        self._search.look_in(rules, ["generator", "table"])
        self._name.setText(source.name)
        self._about.setText(source.summary)
        self._options.show_source(source, rules)
        self._options.suggest_points(points_to_match(roster, game) if roster and "budget" in source.figures else 0)
        self._how_many.show_value(self._count, 1, MOST_AT_ONCE)
        self._roll_button.setText("Roll" if self._count == 1 else f"Roll {self._count}")
        self._result.setVisible(bool(self.batch))
        if self.batch:
            self._show_result(self.batch)
        self._arrange()
        return None

    def _show_result(self, batch: Batch) -> None:
        game, first, is_one = self.workspace.game, batch.results[0], len(batch.results) == 1
        cards = cards_of(batch, game)
        self._title.setText(batch.title)
        self._points.show_text(points_of(first, game) if is_one else "")
        self._cards.show_cards(cards, batch.locks, footnote(batch, cards))
        self._rolls.show_batch(batch, game.rules)
        is_a_plot = bool(is_one and first.sides and can_plot(game.rules) and not self.workspace.session_in_play)
        self._scenario.setVisible(is_a_plot)
        if is_a_plot:
            self._scenario.show_plot(first)
        places = sending.destinations(self.workspace, batch)
        for each, place in zip(self._sends, [*places, None, None], strict=False):
            each.setText(literal(place.title) if place else "")
        self._nowhere.setVisible(not places)

    def _arrange(self) -> None:
        has_room, shows_rolls = self.width() >= NARROWEST_WITH_ROOM, self._show_rolls.isChecked()
        is_editing, is_choosing = self._editor.is_open, self._is_choosing and not has_room
        self._list.setVisible(has_room or (is_choosing and not is_editing))
        self._list.setMaximumWidth(LIST_WIDTH if has_room else self.width())
        self._editor.setVisible(is_editing)
        self._work.setVisible(not is_editing and not is_choosing)
        self._back.setVisible(not has_room)
        self._about.setVisible(bool(self._source.summary) and (has_room or not self.batch))
        self._rolls.setVisible(shows_rolls)
        self._rolls.setMaximumWidth(ROLLS_WIDTH if has_room else self.width())
        self._cards.setVisible(has_room or not shows_rolls)
        self._options.set_roomy(has_room)
        first, second = self._sends
        first.setVisible(bool(first.text()))
        second.setVisible(bool(second.text()) and has_room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def open(self, subject: str) -> None:
        if subject == TO_PRINT:
            self._print()
        elif subject:
            self._follow_game()
            self._editor.put_aside()
            self._turn_to(subject)
            self._roll()

    def _turn_to(self, ref: str) -> None:
        self._is_choosing = False
        self._search.clearFocus()
        self.workspace.go(generator=ref)
        self.redraw()
        self._is_unrolled = False

    def _show_list(self) -> None:
        self._is_choosing = True
        self._arrange()

    def _set_count(self, count: int) -> None:
        self._count = count
        self.redraw()

    def _roll_first(self) -> None:
        """A generator that comes into view is never blank."""
        if self._is_unrolled:
            self._roll()

    def _roll(self) -> None:
        self._is_unrolled, typed = False, self._seed.text().strip()
        dice = SeededDice(whole_number(typed, "A seed") if typed else None)
        game, model = self.workspace.game, sending.selected_model(self.workspace)
        order = self._options.order(game.figures(model) if model else {})
        self._run(partial(Batch.roll, order, self._count, game, dice, None if typed else self.batch), self._show_anew)
        self._seed.clear()
        self._seed.clearFocus()

    def _run(self, work: Callable[[Report], Batch], then: Callable[[Batch], None]) -> None:
        """A whole force can take seconds."""
        if "budget" in self._source.figures:
            self._rolling.run(work, then)
        else:
            then(work(bool))

    def _show_anew(self, batch: Batch) -> None:
        self._show(batch)
        self._cards.verticalScrollBar().setValue(0)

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
        self._turn_to(order.source.ref)
        self._rolling.stop()
        self._options.show_order(order, rules)
        self._options.show_drawn(batch.drawn)
        self.batch, self._past = batch, past
        self.redraw()

    def _reroll(self, spot: Spot) -> None:
        if batch := self.batch:
            game = self.workspace.game
            self._run(lambda _report: batch.rerolled(spot, game, SeededDice()), self._revise)

    def _lock(self, spot: Spot) -> None:
        if self.batch:
            self._revise(self.batch.with_lock_toggled(spot))

    def _set_score(self, spot: Spot, score: int) -> None:
        if batch := self.batch:
            game = self.workspace.game
            self._run(lambda _report: batch.with_score(spot, score, game, SeededDice()), self._revise)

    def _table_menu(self) -> list[MenuItem]:
        edit = partial(self._edit, self._source) if self._source.rows else None
        return [("New table", partial(self._edit, blank_table())), ("Edit this table", edit)]

    def _edit(self, table: Entry) -> None:
        self._editor.edit(table)
        self.redraw()
        self._editor.take_focus()

    def _close_editor(self, new_table: str) -> None:
        if new_table:
            self.open(new_table)
        else:
            self.redraw()

    def _other_destinations(self) -> list[MenuItem]:
        places = sending.destinations(self.workspace, self.batch) if self.batch else []
        return [*places, ("Print…", self._print)]

    def _send(self, place: int) -> None:
        if self.batch:
            sending.destinations(self.workspace, self.batch)[place].send()

    def _copy(self) -> None:
        if self.batch:
            QGuiApplication.clipboard().setText(sending.text_of(self.batch, self.workspace))
            self.workspace.said.emit(f"Copied {self.batch.title}.")

    def _print(self) -> None:
        # Imported here, since they load reportlab and look for printers.
        from gm_assistant.printing.rolled import rolled_pdf
        from ui.panels.printing.shown import print_shown

        if self.batch is None:
            raise UserError("Roll something first, and then print it.")
        results = [(each.title, as_text(each, self.workspace.game)) for each in self.batch.results]
        make = partial(rolled_pdf, self._source.name, results)
        print_shown(self, self.workspace, self._saver, file_name(self.batch.title), make)
