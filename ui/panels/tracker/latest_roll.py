"""The dice that have just settled a reminder, or several like ones. They stay until anything else happens."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from gm_assistant.battle.events import Answered, Rolled
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.timeline import Validity
from gm_assistant.dice.steps import Step
from ui.widgets.basics import column, label, set_look
from ui.widgets.dice_tray import DiceTray

LARGEST_DIE, TALLEST_DICE = 40, 150


class LatestRoll(QFrame):
    """A card of drawn dice, and what they came to."""

    def __init__(self) -> None:
        super().__init__()
        self._words, self._dice = label(look="strong", wrap=True), DiceTray(LARGEST_DIE, TALLEST_DICE)
        self.setLayout(column(self._words, self._dice, spacing=2, margin=6))
        set_look(self, "card")
        self.hide()

    def show_latest(self, history: BattleHistory) -> None:
        rolls = list(_latest(history))[::-1]
        self.setVisible(bool(rolls))
        if not rolls:
            return
        units, steps = history.state.units, list[Step]()
        for roll in rolls:
            if isinstance(roll, Rolled):
                steps += roll.steps
            else:
                who = units[roll.unit].name if roll.unit in units else ""
                steps += (replace(step, subject=step.subject or who, name="") for step in roll.steps)
        self._dice.show_steps(tuple(steps))
        self._words.show_text(_words(rolls))


def _latest(history: BattleHistory) -> Iterator[Answered | Rolled]:
    """The last first."""
    title = None
    for step in (each for each in reversed(history.timeline.steps) if each.validity is Validity.IN_FORCE):
        answer = next((each for each in step.events if isinstance(each, Answered)), None)
        if answer and answer.is_automatic:
            continue
        if answer and answer.steps and title in (None, answer.title):
            title = answer.title
            yield answer
            continue
        if answer and title is None:
            yield from (each for each in reversed(step.events) if isinstance(each, Rolled) and each.steps)
        return


def _words(rolls: list[Answered | Rolled]) -> str:
    answers = [each for each in rolls if isinstance(each, Answered)]
    if not answers:
        return " ".join(each.result for each in rolls if isinstance(each, Rolled))
    replies = Counter(each.reply for each in answers)
    told = (f"{count} × {reply}" if answers[1:] else reply for reply, count in replies.items())
    return f"{answers[0].title}: {', '.join(told)}"
