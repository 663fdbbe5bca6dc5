"""The cards that ask: one for a reminder, and one for what followed from a mistake."""

from collections.abc import Callable, Iterator
from functools import partial
from textwrap import fill

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.choices import OPEN, ROLL, Choices, choices
from gm_assistant.battle.reminders import WAIVED, Reminder
from gm_assistant.measures import as_typed
from ui.panels.tracker.answering import MOST_SHARED_REPLIES, answer, like, shared_choices
from ui.state.workspace import Workspace
from ui.widgets.basics import Menu, MenuItem, Stretched, button, column, fill_menu, frame, label, literal, row, set_look
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing

MARGIN = 7
BUTTON_PADDING = 26
MOST_LETTERS, LETTERS_OF_PADDING = 110, 6
"""Answers that have more between them would push all else out of sight, so they go in a menu."""
MOST_SEQUELS = 4


def prompt(workspace: Workspace, reminder: Reminder, session: BattleSession) -> Showing:
    state, fellows = session.state, like(reminder, session)
    is_late = reminder.when.player_turn != state.moment.player_turn or reminder.key in state.passed_over
    reason = f"{reminder.reason} Owed since {state.heading(reminder.when)}." if is_late else reminder.reason
    basis = list(filter(None, reminder.test.reasons)) if reminder.test else []
    if reminder.is_secret:
        basis.append("secret")
    words: tuple[str, ...] = (reminder.heading(state), reason.strip(), reminder.score, ", ".join(basis))
    words = tuple(map(as_typed, words)) if reminder.is_typed else words
    own = choices(reminder) if fellows else choices(reminder) | {WAIVED: "Waive"}
    shared = shared_choices(fellows) if fellows else {}
    return Showing(Prompt, (workspace,), (reminder.key, words, own, [each.key for each in fellows], shared))


class Prompt(QFrame):
    """The card for the reminder that is open."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._key, self._fellows = workspace, "", list[str]()
        self._buttons, self._listed, self._shared = Choices(), Choices(), Choices()
        self._words = label(look="strong", wrap=True), label(wrap=True), label(look="score"), label("", "small", True)
        title, reason, score, basis = self._words
        self._answers = Recycler(Flow())
        # A bare row with nothing in view would upset the heights of all the rest, and cut the last buttons off.
        self._needed = frame(row(score, Stretched(basis), spacing=8))
        self.setLayout(column(title, reason, self._needed, self._answers, spacing=2, margin=MARGIN))
        # However long a button is, the card is no wider than the panel.
        self.setMinimumWidth(1)
        set_look(self, "warning")

    def present(self, key: str, words: tuple[str, ...], own: Choices, fellows: list[str], shared: Choices) -> None:
        self._key, self._fellows, self._shared = key, fellows, shared
        self.setAccessibleName(words[0])
        for each, text in zip(self._words, words, strict=True):
            each.show_text(text)
        self._needed.setVisible(any(words[2:]))
        replies = {name: text for name, text in own.items() if name not in (ROLL, WAIVED, OPEN)}
        letters = sum(len(text) + LETTERS_OF_PADDING for text in replies.values())
        self._listed = replies if len(replies) > MOST_SHARED_REPLIES and letters > MOST_LETTERS else {}
        self._buttons = {name: text for name, text in own.items() if name not in self._listed}
        self._show_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show_buttons()

    def _show_buttons(self) -> None:
        texts = {name: self._wrapped(text) for name, text in self._buttons.items()}
        parts = [Showing(Chip, (self._answer, ""), (name, None, text)) for name, text in texts.items()]
        if self._listed:
            parts.append(Showing(MenuChip, (self._chart_items,), ("Choose the answer",)))
        if self._shared:
            parts.append(
                Showing(MenuChip, (self._shared_items,), ("Answer them all", None, f"All {len(self._fellows)}"))
            )
        self._answers.present(parts)

    def _wrapped(self, text: str) -> str:
        """A button does not wrap its own text."""
        room, metrics = self.width() - 2 * MARGIN - BUTTON_PADDING, self.fontMetrics()
        letters, wrapped = len(text), text
        while letters > 10 and metrics.size(0, literal(wrapped)).width() > room:
            letters -= 2
            wrapped = fill(text, letters)
        return wrapped

    def _answer(self, choice: str) -> None:
        answer(self._workspace, [self._key], choice)

    def _chart_items(self) -> Iterator[MenuItem]:
        return ((text, partial(self._answer, name)) for name, text in self._listed.items())

    def _shared_items(self) -> Iterator[MenuItem]:
        for name, text in self._shared.items():
            yield "Roll for each" if name == ROLL else text, partial(answer, self._workspace, self._fellows, name)


class MenuChip(Chip):
    """A button of a prompt that opens a menu."""

    def __init__(self, items: Menu) -> None:
        super().__init__(lambda _name: None, "", "chevron-down")
        menu = QMenu(self)
        menu.aboutToShow.connect(lambda: fill_menu(menu, items()))
        self.setMenu(menu)


class Sequels(QFrame):
    """Shows what followed from a mistake that has been mended, and asks whether that is to go too."""

    def __init__(self, take_back: Callable[[], object], keep: Callable[[], object]) -> None:
        super().__init__()
        self._list = label(wrap=True)
        title = label("This followed from what you corrected", "strong", wrap=True)
        buttons = row(button("Take back too", take_back, "primary", "undo"), button("Keep it", keep), spacing=4)
        self.setLayout(column(title, self._list, buttons, spacing=4, margin=MARGIN))
        self.setAccessibleName("What followed")
        set_look(self, "chosen")

    def present(self, *sequels: str) -> None:
        rest = [f"and {len(sequels) - MOST_SEQUELS} more, which the log marks"] if sequels[MOST_SEQUELS:] else []
        self._list.setText("\n".join(f"• {each}" for each in (*sequels[:MOST_SEQUELS], *rest)))
