"""What the GM can settle before rolling."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.generators.request import GeneratorRequest, asked_tables, pickable
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.rulebook import Rulebook
from ui.widgets.basics import STRETCH, MenuItem, button, column, frame, label, menu_button, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Field, Stepper, whole_number

BOOK_ONLY = "Book only"
FEW_CHIPS, MANY_CHIPS = 2, 7
LARGEST_MODIFIER = 100
QUESTION_WIDTH = 256


class GeneratorOptions(QWidget):
    """A generator's questions, budget and switches."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        """`on_change` is for a choice that calls for a new roll."""
        super().__init__()
        self._on_change = on_change
        self._most_chips, self._suggested = FEW_CHIPS, 0
        self._source = Entry("", "")
        self._asked: list[Entry] = []
        self._picks: dict[str, int] = {}
        self._on: set[str] = set()
        self._points: Field | None = None
        self._modifier, self._drawn = 0, frozenset[str]()
        self._choices = Flow()
        self._chips = list[QWidget]()
        self._modifying = Stepper("Modifier", self._set_modifier, "")
        self._no_repeats = toggle("No repeats", False, lambda _on: self.show_drawn(frozenset()))
        self._put_back = button("", lambda: self.show_drawn(frozenset()), "quiet", name="Put them back")
        self._for_a_table = frame(
            row(label("Modifier", "muted"), self._modifying, self._no_repeats, self._put_back, STRETCH)
        )
        self.setLayout(column(self._choices, self._for_a_table))

    def show_source(self, source: Entry, rules: Rulebook) -> None:
        if (source, asked_tables(source, rules)) != (self._source, self._asked):
            self.show_order(GeneratorRequest(source, book_only=BOOK_ONLY in self._on), rules)

    def show_order(self, order: GeneratorRequest, rules: Rulebook) -> None:
        source = order.source
        self._source, self._asked = source, asked_tables(source, rules)
        self._picks, self._points = dict(order.picks), None
        self._on = {*order.switches, *([BOOK_ONLY] if order.book_only else [])}
        questions: list[QWidget] = list(map(self._question, self._asked))
        if "budget" in source.figures:
            self._points = Field("Points", width=120)
            self._points.setText(str(order.points or ""))
            self._points.returnPressed.connect(self._on_change)
            questions.append(self._points)
        self._chips = []
        self._choices.show_only(questions)
        self._for_a_table.setVisible(bool(source.rows))
        self._no_repeats.setChecked(order.no_repeats)
        self._set_modifier(order.modifier)
        self.show_drawn(order.drawn)
        self.suggest_points(self._suggested)
        self._show_chips()

    def suggest_points(self, points: int) -> None:
        """The budget until one is typed. With 0, the generator's own."""
        self._suggested = points
        if self._points:
            self._points.setPlaceholderText(f"{points or self._source.figures['budget']} points")

    def set_roomy(self, is_roomy: bool) -> None:
        if (most := MANY_CHIPS if is_roomy else FEW_CHIPS) != self._most_chips:
            self._most_chips = most
            self._show_chips()

    def order(self, figures: dict[str, Figure]) -> GeneratorRequest:
        typed = self._points.text().strip() if self._points else ""
        points = whole_number(typed, "The budget") if typed else self._suggested
        switches = frozenset(self._on - {BOOK_ONLY})
        order = GeneratorRequest(self._source, dict(self._picks), switches, BOOK_ONLY in self._on, points, figures)
        return replace(order, modifier=self._modifier, no_repeats=self._no_repeats.isChecked(), drawn=self._drawn)

    def show_drawn(self, drawn: frozenset[str]) -> None:
        self._drawn = drawn if self._no_repeats.isChecked() else frozenset()
        self._put_back.setText(f"Put {len(self._drawn)} back")
        self._put_back.setVisible(bool(self._drawn))

    def _set_modifier(self, modifier: int) -> None:
        self._modifier = modifier
        self._modifying.show_value(modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER)

    def _question(self, table: Entry) -> QWidget:
        choice = Choice[int | None](table.name, partial(self._pick, table.ref), QUESTION_WIDTH)
        choice.offer([(f"{table.name}: any", None), *pickable(table).items()], self._picks.get(table.ref), True)
        return choice

    def _pick(self, table: str, score: int | None) -> None:
        if score is None:
            self._picks.pop(table, None)
        else:
            self._picks[table] = score
        self._on_change()

    def _show_chips(self) -> None:
        """The first few switches, and any that are on. The rest wait in a menu."""
        switches = self._source.switches
        shown = [name for place, name in enumerate(switches) if place < self._most_chips or name in self._on]
        others: list[MenuItem] = [(name, partial(self._switch, name, True)) for name in switches if name not in shown]
        chips = [toggle(name, name in self._on, partial(self._switch, name)) for name in (BOOK_ONLY, *shown)]
        more = [menu_button("More options", lambda: others)] if others else []
        for old in self._chips:
            self._choices.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._chips = [*chips, *more]
        for new in self._chips:
            self._choices.addWidget(new)

    def _switch(self, name: str, on: bool) -> None:
        self._on = self._on | {name} if on else self._on - {name}
        self._show_chips()
        self._on_change()
