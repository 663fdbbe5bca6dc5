"""One thing that is owed: why, the score, and a button for each way to answer it."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QPushButton

from gm_assistant.dice.source import SeededDice
from gm_assistant.play.reminders import WAIVED, Reminder, Reply
from gm_assistant.play.state import BattleState
from ui.widgets.basics import STRETCH, button, column, frame, label, row
from ui.workspace import Workspace

ROLL, OPEN = "Roll", "Open"
LETTERS_ACROSS, LETTERS_OF_PADDING = 44, 4


def choices(reminder: Reminder) -> dict[str, str]:
    """Each button's text, by the name of its answer. The usual four come first."""
    replies = {reply.name: _with_scores(reply) for reply in reminder.replies}
    usual = dict(list(replies.items())[: 2 if reminder.test else None])
    can_roll = reminder.test or reminder.dice or reminder.procedure
    tools = {OPEN: OPEN} if reminder.procedure and not reminder.test else {}
    waiver = {WAIVED: "Waive"} if can_roll or reminder.is_binding else {}
    return usual | tools | ({ROLL: ROLL} if can_roll else {}) | waiver | replies


def answer(workspace: Workspace, key: str, choice: str) -> None:
    """The reminder is looked up afresh, since what follows from it may have changed since its card was drawn."""
    if (table := workspace.table) is None:
        return
    for reminder in (each for each in table.agenda.due if each.key == key):
        if choice == OPEN:
            pair = {"attacker": reminder.unit, "target": reminder.other} if reminder.other else {}
            workspace.go("combat", procedure=reminder.procedure, subject=reminder.unit, **pair)
        elif choice == ROLL:
            table.roll_for(reminder, SeededDice())
        else:
            table.answer(reminder, next(each for each in (*reminder.replies, reminder.waiver) if each.name == choice))


def prompt(workspace: Workspace, reminder: Reminder, state: BattleState) -> tuple[Hashable, Callable[[], QLayout]]:
    """All that its card shows, and how to build the card."""
    title = ": ".join(filter(None, [reminder.title, reminder.subject(state)]))
    is_late = reminder.when.player_turn != state.moment.player_turn
    reason = reminder.reason + f" Owed since {state.battle.heading(reminder.when)}." * is_late
    basis = [*(reminder.test.reasons if reminder.test else ()), "secret" * reminder.is_secret]
    key, score, why, offered = reminder.key, reminder.score, ", ".join(filter(None, basis)), choices(reminder)

    def build() -> QLayout:
        words = column(label(title, "strong", wrap=True), label(reason, wrap=True), spacing=1)
        if score:
            words.addLayout(row(label(score, "score"), label(why, "small"), STRETCH, spacing=8))
        buttons = [button(text, partial(answer, workspace, key, name), name=name) for name, text in offered.items()]
        card = frame(
            column(words, *(row(*line, spacing=4) for line in _lines(buttons)), spacing=4, margin=7), "warning"
        )
        card.setAccessibleName(title)
        return column(card)

    return (key, title, reason, score, why, *offered.values()), build


def _with_scores(reply: Reply) -> str:
    scores = "–".join(dict.fromkeys(map(str, [*reply.scores[:1], *reply.scores[-1:]])))
    return reply.name if scores in ("", reply.name) else f"{scores}: {reply.name}"


def _lines(buttons: list[QPushButton]) -> Iterator[list[QPushButton]]:
    line: list[QPushButton] = []
    for each in buttons:
        if line and sum(len(one.text()) + LETTERS_OF_PADDING for one in (*line, each)) > LETTERS_ACROSS:
            yield line
            line = []
        line.append(each)
    yield line
