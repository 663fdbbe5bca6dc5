"""The rolls behind a result, with the ways to set one by hand."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import LineKind
from gm_assistant.generators.request import pickable
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from ui.panels.generators.tree import RollTree
from ui.widgets.basics import MenuItem, column, frame, label, menu_button, row
from ui.widgets.inputs import Choice, Field, whole_number


class Rolls(QWidget):
    """The tree of rolls, above what can be done to the selected one."""

    def __init__(
        self,
        on_reroll: Callable[[Spot], object],
        on_lock: Callable[[Spot], object],
        on_score: Callable[[Spot, int], object],
        on_edit: Callable[[Entry], object],
    ) -> None:
        super().__init__()
        self._on_reroll, self._on_lock, self._on_score, self._on_edit = on_reroll, on_lock, on_score, on_edit
        self._shown: tuple[Batch, Rulebook] | None = None
        self._table: Entry | None = None
        """The one that the selected line was rolled on."""
        self._tree = RollTree(on_reroll, on_lock)
        self._tree.currentItemChanged.connect(lambda: self._show_line())
        self._pick = Choice[int]("Pick a row", self._set_score)
        self._pick.setPlaceholderText("Pick a row")
        self._real_dice = Field("Real dice", "Real dice", width=104)
        self._real_dice.returnPressed.connect(self._take_real_dice)
        self._line_bar = frame(row(self._pick, self._real_dice, menu_button("This line", self._line_menu)))
        self._advice = label("Select a roll to pick its result, or to enter real dice.", "muted", wrap=True)
        self.setLayout(column(self._tree, self._line_bar, self._advice))

    def show_batch(self, batch: Batch, rules: Rulebook) -> None:
        self._shown = batch, rules
        self._tree.show_batch(batch)
        self._show_line()

    def _show_line(self) -> None:
        if not self._shown:
            return
        batch, rules = self._shown
        line = batch.line(self._tree.spot) if self._tree.spot else None
        self._table = rules.get(line.table) if line and line.table else None
        rows = pickable(self._table) if self._table and line and line.dice else {}
        if line and line.sort is LineKind.CHANCE:
            rows = {"Yes": 1, "No": 100}
        self._pick.offer(rows.items(), None)
        self._pick.setEnabled(bool(rows))
        self._line_bar.setVisible(bool(line))
        self._advice.setVisible(not line)
        self._real_dice.setEnabled(bool(line and line.dice))
        self._real_dice.setPlaceholderText(f"Real {line.dice}" if line and line.dice else "Real dice")

    def _set_score(self, score: int) -> None:
        if spot := self._tree.spot:
            self._on_score(spot, score)

    def _take_real_dice(self) -> None:
        typed = self._real_dice.text().strip()
        self._set_score(100 if typed == "00" else whole_number(typed, "The dice's total"))
        self._real_dice.clear()

    def _line_menu(self) -> Iterator[MenuItem]:
        if not (self._shown and (spot := self._tree.spot)):
            yield "Choose a line first", None
            return
        yield "Re-roll", partial(self._on_reroll, spot)
        yield "Unlock" if spot in self._shown[0].locks else "Lock", partial(self._on_lock, spot)
        if self._table:
            yield "Edit its table", partial(self._on_edit, self._table)
