"""An action as a GM takes it: nothing that was owed is lost on the way, and what needs no dice settles itself."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle.events import Event, PassedOver, PhaseBegan, StepBegan
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.turn import Moment
from gm_assistant.dice.source import Dice
from gm_assistant.engine.actions import Answer, BattleAction, take
from gm_assistant.engine.position import Position


class Played(NamedTuple):
    """What an action came to, as the steps to be stored."""

    label: str
    """For Undo."""
    events: list[Event]
    position: Position


def play(action: BattleAction, at: Position, dice: Dice) -> Played:
    label, events, after = _step(action, at, dice)
    if not events:
        return Played(label, [], at)
    if passed := list(_passed_over(events, at, after)):
        events += passed
        after = after.after(passed) if any(each.is_from_map for each in passed) else after.noting(passed)
    settled = settle(after, dice)
    return Played(label, events + settled.events, settled.position)


def play_all(label: str, actions: Iterable[BattleAction], at: Position, dice: Dice) -> Played:
    events = []
    for action in actions:
        _, more, at = play(action, at, dice)
        events += more
    return Played(label, events, at)


def settle(at: Position, dice: Dice) -> Played:
    """Answers each test that is due and can go only one way. Each is a step of its own, to be corrected by itself."""
    events = []
    while answer := next(
        (Answer(each, sure, is_automatic=True) for each in at.agenda.due if (sure := each.sure)), None
    ):
        _, more, at = _step(answer, at, dice)
        events += more
    return Played("", events, at)


def _step(action: BattleAction, at: Position, dice: Dice) -> Played:
    mark = StepBegan()
    marked = at.noting([mark])
    label, events = take(action, marked, dice)
    return Played(label, [mark, *events] if events else [], marked.after(events))


def _passed_over(events: list[Event], at: Position, after: Position) -> Iterator[PassedOver]:
    """Catching up is the GM's word that the tests were taken."""
    goal = after.state.moment
    if goal <= at.state.moment or any(isinstance(each, PhaseBegan) and each.is_catch_up for each in events):
        return
    state, still_due = after.state, {each.key for each in after.agenda.due}
    for key, (reminder, moment) in _due_on_the_way(at, goal).items():
        earlier, has_lapsed = state.passed_over.get(key), key not in still_due and not reminder.is_from_map
        if earlier is None or earlier.has_lapsed != has_lapsed:
            named = reminder.title, reminder.unit, reminder.subject(state)
            yield PassedOver(key, moment, *named, has_lapsed, reminder.procedure, reminder.is_from_map)


def _due_on_the_way(at: Position, goal: Moment) -> dict[str, tuple[Reminder, Moment]]:
    """Each with the last phase in which it was found."""
    found: dict[str, tuple[Reminder, Moment]] = {}
    while True:
        found |= {each.key: (each, at.state.moment) for each in at.agenda.due}
        if (moment := at.next_owed(before=goal)) is None:
            return found
        at = at.after([PhaseBegan(moment)])
