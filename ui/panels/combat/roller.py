"""Rolls a resolver: with the app's dice, or by asking for real ones a handful at a time."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_assistant.dice.cup import Cup, MoreDiceError, Purpose, read_faces
from gm_assistant.dice.source import SeededDice
from gm_assistant.plugin.calculation import Outcome, Resolver
from ui.widgets.basics import button, label, row
from ui.widgets.inputs import Field

Then = Callable[[Outcome, Cup], object]


class Roller(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.uses_real_dice = False
        self._pending: tuple[Resolver, Then, MoreDiceError] | None = None
        self._handfuls: dict[Purpose, list[int]] = {}
        self._prompt = label(look="strong", wrap=True)
        self._faces = Field("Faces", "such as 1 4 6")
        self._faces.setFixedWidth(150)
        self._faces.returnPressed.connect(self._take_faces)
        layout = row(self._prompt, self._faces, button("", self.stop, "quiet", "close", "Stop rolling"))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def roll(self, resolver: Resolver, then: Then) -> None:
        self._handfuls = {}
        self._carry_on(resolver, then)

    def stop(self) -> None:
        self._pending = None
        self._faces.clearFocus()
        self.hide()

    def _carry_on(self, resolver: Resolver, then: Then) -> None:
        """Starts again from the top with the faces so far, which is cheap and needs no state in the resolver."""
        cup = Cup.of_real_dice(self._handfuls) if self.uses_real_dice else Cup.of(SeededDice())
        try:
            outcome = resolver.roll(cup)
        except MoreDiceError as wanted:
            self._pending = resolver, then, wanted
            self._prompt.setText(f"{'More for ' if wanted.purpose in self._handfuls else ''}{wanted}")
            self._faces.clear()
            self.show()
            self._faces.setFocus()
        else:
            self.stop()
            then(outcome, cup)

    def _take_faces(self) -> None:
        if self._pending:
            resolver, then, wanted = self._pending
            faces = read_faces(self._faces.text(), wanted.sides)
            self._handfuls.setdefault(wanted.purpose, []).extend(faces)
            self._carry_on(resolver, then)
