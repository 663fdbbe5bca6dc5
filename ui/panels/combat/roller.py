"""Rolls a resolver: with the app's dice, or by asking about real ones a handful at a time."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gm_assistant.dice.cup import Cup
from gm_assistant.dice.goal import Band
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.real_dice import Question, RealDice
from gm_assistant.dice.source import SeededDice
from gm_assistant.dice.steps import Step, successes_in_words
from gm_assistant.errors import UserError
from gm_assistant.plugin.calculation import Outcome, Resolver
from gm_assistant.wording import capitalised, number
from ui.widgets.basics import STRETCH, Stretched, button, column, label, row, set_look
from ui.widgets.flow import Flow
from ui.widgets.inputs import Field
from ui.widgets.recycler import Chip, Recycler, Showing

Then = Callable[[Outcome, tuple[Step, ...]], object]
Rolling = Callable[[Resolver, Then], None]
MOST_BUTTONS = 33


def roll_now(resolver: Resolver, then: Then) -> None:
    cup = Cup.of(SeededDice())
    then(resolver.roll(cup), cup.steps)


class Roller(QFrame):
    """Says which dice to roll next, and takes the number of successes with one tap, or else the faces."""

    asking = Signal()
    """It has begun, or stopped."""

    def __init__(self) -> None:
        super().__init__()
        self._pending: tuple[RealDice[Outcome], Then] | None = None
        self._answers: dict[str, int] = {}
        """By the name of the button."""
        self._heading, self._question = label(look="strong", wrap=True), label(look="score", wrap=True)
        self._buttons, self._so_far = Recycler(Flow()), label(look="muted", wrap=True)
        self._number = Field("Number", "Number", width=80)
        self._number.returnPressed.connect(self._take_number)
        self._faces = Field("Faces", "or type the faces", width=150)
        self._faces.returnPressed.connect(self._take_faces)
        self._back = button("Back", self._go_back, "quiet", "back", "Back a step")
        top = row(Stretched(self._heading), self._back, button("", self.stop, "quiet", "close", "Stop rolling"))
        foot = row(self._number, self._faces, Stretched(self._so_far), STRETCH, spacing=8)
        self.setLayout(column(top, self._question, self._buttons, foot, spacing=4, margin=6))
        set_look(self, "chosen")
        self.hide()

    def ask(self, resolver: Resolver, then: Then) -> None:
        self._pending = RealDice(resolver.roll), then
        self.asking.emit()
        self._carry_on()

    def stop(self) -> None:
        self._pending = None
        self._faces.clearFocus()
        self._number.clearFocus()
        self.hide()
        self.asking.emit()

    @property
    def is_asking(self) -> bool:
        return self._pending is not None

    @property
    def _dice(self) -> RealDice[Outcome]:
        assert self._pending, "its controls show only while it is asking"
        return self._pending[0]

    def _carry_on(self) -> None:
        if self._dice.question:
            self._show(self._dice.question)
        elif self._pending:
            dice, then = self._pending
            self.stop()
            then(dice.outcome(), dice.steps)

    def _show(self, asked: Question) -> None:
        call = asked.call
        purpose, step = ", ".join(filter(None, call.purpose)), call.step(())
        handful = step.dice if asked.tosses == 1 else f"{asked.tosses} × {step.dice}"
        self._heading.setText(f"{capitalised(purpose)}: roll {handful}")
        self._question.setText(_question(asked))
        self._answers = _answers(asked)
        has_buttons = len(self._answers) <= MOST_BUTTONS
        buttons = [Showing(Chip, (self._tap, "key"), (name,)) for name in self._answers if has_buttons]
        if asked.rare:
            words = f"{'It is' if asked.left == 1 else 'Some are'} {_score(asked.rare)}"
            buttons.append(Showing(Chip, (self._count_rare, "key"), (words,)))
        self._buttons.present(buttons)
        self._number.setVisible(not has_buttons)
        self._so_far.setText(", ".join(successes_in_words(self._dice.steps)))
        self._back.setEnabled(self._dice.can_go_back)
        self._faces.clear()
        self._number.clear()
        self.show()
        (self._faces if has_buttons else self._number).setFocus()

    def _tap(self, name: str) -> None:
        self._give(self._answers[name])

    def _count_rare(self, _name: str) -> None:
        self._dice.count_rare()
        self._carry_on()

    def _take_number(self) -> None:
        text = self._number.text().strip()
        if not (text.removeprefix("-").isdecimal() and len(text) < 10):
            raise UserError(f"Type a whole number, not “{text}”.")
        self._give(int(text))

    def _give(self, answer: int) -> None:
        if self._dice.question and self._dice.question.bands:
            self._dice.give_successes(answer)
        else:
            self._dice.give_total(answer)
        self._carry_on()

    def _take_faces(self) -> None:
        self._dice.give_faces(self._faces.text())
        self._carry_on()

    def _go_back(self) -> None:
        self._dice.go_back()
        self._carry_on()


def _question(asked: Question) -> str:
    if not asked.bands:
        return "What does it come to?" if asked.tosses == 1 else "What does the next one come to?"
    score = _score(asked.bands[0])
    if asked.call.against:
        return f"Is the attacker {score}?" if asked.left == 1 else f"In how many is the attacker {score}?"
    if asked.left == 1:
        return f"Is {'the other' if asked.counted else 'it'} {score}?"
    return f"How many of the other {asked.left} are {score}?" if asked.counted else f"How many are {score}?"


def _score(band: Band) -> str:
    return f"{band.score} ({band.note})" if band.note else band.score


def _answers(asked: Question) -> dict[str, int]:
    if not asked.bands:
        return {number(total): total for total in sorted(odds_of(asked.call.expression).weights)}
    # No is where 0 would be, and Yes where 1 would be.
    return {"No": 0, "Yes": 1} if asked.left == 1 else {str(count): count for count in range(asked.left + 1)}
