"""Edits a timer."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.setup import Timer
from gm_assistant.rules.manifest import Phase
from ui.widgets.basics import column, label, row, toggle
from ui.widgets.inputs import Choice, Field


class TimerForm(QWidget):
    """A timer's title, length and end, and whether the players know of it."""

    def __init__(self, on_change: Callable[[Timer], object]) -> None:
        super().__init__()
        self.timer, self._on_change = Timer("", "", ""), on_change
        self.title = Field("Timer", "What it is for", lambda text: self.change(title=text.strip()))
        self.turns = Field("Turns", "3, or 4+D6", lambda text: self.change(turns=text.strip()), width=84)
        self._side = Choice[str]("Whose turn", lambda side: self.change(side=side))
        self._phase = Choice[str]("Which phase", lambda phase: self.change(phase=phase))
        self._open = toggle("Players know", False, lambda on: self.change(is_open=on))
        ending = row(label("Turns", "muted"), self.turns, label("ending in", "muted"), self._side, self._phase)
        self.setLayout(column(row(self.title, self._open), ending))

    def show_timer(self, timer: Timer, sides: Mapping[str, str], phases: Sequence[Phase]) -> None:
        """`sides` has their names by id."""
        self.timer = timer
        self.title.show_text(timer.title)
        self.turns.show_text(timer.turns)
        self._side.offer(((name, side) for side, name in sides.items()), timer.side)
        self._phase.offer(((phase.name, phase.id) for phase in phases), timer.phase)
        self._open.setChecked(timer.is_open)

    def as_typed(self) -> Timer:
        """With what is still in its fields, since a button does not take the focus from them."""
        return replace(self.timer, title=self.title.text().strip(), turns=self.turns.text().strip())

    def change(self, **changes: object) -> None:
        """What is refused goes back to how it was."""
        try:
            self._on_change(replace(self.as_typed(), **changes))
        finally:
            self.turns.setText(self.timer.turns)
            self.title.setText(self.timer.title)
            self._open.setChecked(self.timer.is_open)
