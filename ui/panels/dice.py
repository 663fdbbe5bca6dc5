"""A tray that rolls any expression, openly or in secret."""

from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.battle.events import Rolled
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.expression import Roll
from gm_assistant.dice.source import SeededDice
from gm_assistant.dice.steps import faces_of
from ui.panels.panel import Panel
from ui.widgets.basics import STRETCH, Stretched, button, column, label, row, toggle
from ui.widgets.dice_tray import DiceTray
from ui.widgets.inputs import Field

HANDY = ("D3", "D4", "D6", "2D6", "D10", "D12", "D20", "D100")
LARGEST_DIE, TALLEST_DICE = 44, 110


class DicePanel(Panel):
    """Buttons for common dice, and a field for any expression."""

    def build(self) -> QLayout:
        self._expression = Field("Dice expression", "Such as 10x 6D6, D6! or 4D6kh3")
        self._expression.returnPressed.connect(self._roll_typed)
        self._secret = toggle("Secret", False, lambda _on: None, look="")
        self.total, self._faces = label("", "figure"), label("In a battle, each roll goes in the log.", "muted", True)
        self.total.setMinimumWidth(0)
        handy = row(*(button(dice, partial(self._roll, dice), "tight") for dice in HANDY), spacing=2)
        self._dice = DiceTray(LARGEST_DIE, TALLEST_DICE, has_captions=False)
        result = row(self.total, Stretched(column(self._dice, self._faces, spacing=2)), spacing=12)
        typed = row(self._expression, button("Roll", self._roll_typed, icon="dice"), self._secret)
        return column(handy, typed, result, STRETCH)

    def refresh(self) -> None:
        """It shows nothing but its own last roll."""

    def _roll_typed(self) -> None:
        self._roll(self._expression.text())
        self._expression.clearFocus()

    def _roll(self, expression: str) -> None:
        cup, name = Cup.of(SeededDice()), expression.strip().upper().replace("X", "×")
        total, faces = cup.total(name), faces_of(cup.steps)
        text = Roll(total, faces).described(name)
        self.workspace.log_roll(Rolled(text, faces, self._secret.isChecked(), name, cup.steps, str(total)))
        self.total.setText(str(total))
        self._dice.show_steps(cup.steps)
        self._faces.setText(f"{name}, in secret" if self._secret.isChecked() else name)
