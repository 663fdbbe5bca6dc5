"""Which reminder is open, the ways to answer it, and what each of them does."""

from collections.abc import Sequence

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.choices import OPEN, ROLL, Choices, choices
from gm_assistant.battle.reminders import WAIVED, Reminder
from gm_assistant.engine.actions import AnswerByName
from gm_assistant.wording import counted
from ui.state.workspace import Workspace

MOST_SHARED_REPLIES = 3


def open_one(workspace: Workspace, session: BattleSession) -> Reminder | None:
    """The one that the GM has brought to the top, or else the most urgent."""
    chosen = session.position.reminder(workspace.place.reminder)
    return chosen or next(iter(session.agenda.due), None)


def like(reminder: Reminder, session: BattleSession) -> list[Reminder]:
    """Those that are due and ask the same question, itself among them. None for one that has lapsed."""
    due = session.agenda.due
    return [each for each in due if each.title == reminder.title] if reminder in due else []


def shared_choices(reminders: Sequence[Reminder]) -> Choices:
    """Those that can be given to them all at once. Each has its own dice, so one result of a chart cannot."""
    first, *others = map(choices, reminders)
    is_a_chart = any(each.dice or len(each.replies) > MOST_SHARED_REPLIES for each in reminders)
    shared = {name: text for name, text in first.items() if name != OPEN and all(name in each for each in others)}
    return {name: text for name, text in shared.items() if name in (ROLL, WAIVED) or not is_a_chart} if others else {}


def answer(workspace: Workspace, keys: Sequence[str], choice: str) -> None:
    """Each is looked up afresh, since what follows from it may have changed since its card was drawn."""
    if (session := workspace.session) is None:
        return
    actions = [AnswerByName(key, "" if choice == ROLL else choice) for key in keys]
    if choice == OPEN:
        if reminder := session.position.reminder(keys[0]):
            workspace.open_reminder(reminder)
    elif len(actions) == 1:
        session.do(actions[0])
    else:
        session.do_all(f"{counted(len(keys), 'reminder')}: {choice.lower()}", actions)


def bring_up(workspace: Workspace, key: str) -> None:
    """To the top of the tracker, and into the calculator if that is where it is settled."""
    session = workspace.session
    if session is None or (reminder := session.position.reminder(key)) is None:
        return
    with workspace.one_redraw():
        if reminder.procedure:
            workspace.open_reminder(reminder)
        workspace.go(reminder=key)
