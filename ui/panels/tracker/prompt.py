"""One thing that is owed: why, the score, and a button for each way to answer it."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QFrame, QWidget

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.reminders import WAIVED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import Answer, RollFor
from ui.state.workspace import Workspace
from ui.widgets.basics import Stretched, column, label, row, set_look
from ui.widgets.recycler import Chip, Recycler, Showing

ROLL, OPEN = "Roll", "Open"
LETTERS_ACROSS, LETTERS_OF_PADDING = 44, 4
MOST_TOTALS = 20
Line = dict[str, str]
"""Each button's text, by the name of its answer."""


def choices(reminder: Reminder) -> Line:
    """The usual four come first."""
    replies = {reply.name: _with_scores(reply) for reply in reminder.replies}
    if reminder.dice and len(replies) > MOST_TOTALS:
        replies = {}
    usual = dict(list(replies.items())[: 2 if reminder.test else 0 if reminder.dice else None])
    can_roll = reminder.has_own_dice or reminder.procedure
    tools = {OPEN: OPEN} if reminder.procedure else {}
    waiver = {WAIVED: "Waive"} if can_roll or reminder.is_binding else {}
    return usual | ({ROLL: ROLL} if can_roll else {}) | waiver | tools | replies


def in_order(workspace: Workspace, session: BattleSession) -> list[Reminder]:
    return sorted(session.agenda.due, key=lambda each: each.key != workspace.place.reminder)


def answer(workspace: Workspace, key: str, choice: str) -> None:
    """The reminder is looked up afresh, since what follows from it may have changed since its card was drawn."""
    if (session := workspace.session) is None:
        return
    for reminder in (each for each in session.agenda.due if each.key == key):
        if choice == OPEN:
            workspace.open_reminder(reminder)
        elif choice == ROLL:
            session.do(RollFor(reminder), SeededDice())
        else:
            session.do(
                Answer(reminder, next(each for each in (*reminder.replies, reminder.waiver) if each.name == choice))
            )


def prompt(workspace: Workspace, reminder: Reminder, state: BattleState) -> Showing:
    title = reminder.heading(state)
    is_late = reminder.when.player_turn != state.moment.player_turn
    reason = f"{reminder.reason} Owed since {state.heading(reminder.when)}." if is_late else reminder.reason
    basis = list(filter(None, reminder.test.reasons)) if reminder.test else []
    if reminder.is_secret:
        basis.append("secret")
    content = (reminder.key, title, reason, reminder.score, ", ".join(basis), list(_lines(choices(reminder))))
    return Showing(Prompt, (workspace,), content)


class Prompt(QFrame):
    """The card for one reminder that is due."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._key = workspace, ""
        self._title, self._reason = label(look="strong", wrap=True), label(wrap=True)
        self._score, self._basis = label(look="score"), label(look="small", wrap=True)
        self._buttons = Recycler(column(spacing=4))
        needed = row(self._score, Stretched(self._basis), spacing=8)
        words = column(self._title, self._reason, needed, spacing=1)
        self.setLayout(column(words, self._buttons, spacing=4, margin=7))
        # However long a button is, the card is no wider than the panel.
        self.setMinimumWidth(1)
        set_look(self, "warning")

    def present(self, key: str, title: str, reason: str, score: str, basis: str, lines: list[Line]) -> None:
        self._key = key
        self.setAccessibleName(title)
        for each, text in ((self._title, title), (self._reason, reason), (self._score, score), (self._basis, basis)):
            each.show_text(text)
        self._buttons.present(Showing(ButtonLine, (self._answer,), (line,)) for line in lines)

    def _answer(self, choice: str) -> None:
        answer(self._workspace, self._key, choice)


class ButtonLine(QWidget):
    """One row of a prompt's buttons."""

    def __init__(self, on_click: Callable[[str], object]) -> None:
        super().__init__()
        self._on_click, self._buttons = on_click, Recycler(row(spacing=4))
        self.setLayout(row(self._buttons))

    def present(self, line: Line) -> None:
        self._buttons.present(Showing(Chip, (self._on_click, ""), (name, None, text)) for name, text in line.items())


def _with_scores(reply: Reply) -> str:
    scores = "–".join(dict.fromkeys(map(str, [*reply.scores[:1], *reply.scores[-1:]])))
    return reply.name if scores in ("", reply.name) else f"{scores}: {reply.name}"


def _lines(buttons: Line) -> Iterator[Line]:
    line: Line = {}
    for name, text in buttons.items():
        if line and sum(len(each) + LETTERS_OF_PADDING for each in (*line.values(), text)) > LETTERS_ACROSS:
            yield line
            line = {}
        line[name] = text
    yield line
