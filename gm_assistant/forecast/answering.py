"""Settles what is owed, as a player would."""

from collections.abc import Callable

from gm_assistant.battle.events import Answered, TokenMoved
from gm_assistant.battle.reminders import Agenda, Reminder, Reply
from gm_assistant.battle.survey import surveyed, unsurveyed
from gm_assistant.engine.actions import Answer
from gm_assistant.forecast.outcome import LeftOut
from gm_assistant.forecast.table import Table
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.commander import SEEN_TO

MOST_ROUNDS = 2000
FOR_THE_GM = "Reminders that only a GM can act on"


def settle(table: Table, is_eager: Callable[[str], bool]) -> None:
    """`is_eager` says whether the unit with some id seeks close combat."""
    for _ in range(MOST_ROUNDS):
        for watch in table.watches:
            if due := watch.due(table.state):
                break
        else:
            return
        table.deploy()
        for reminder in due:
            reply = table.commander.reply(reminder, table, is_eager(reminder.unit))
            if _has_changed_things(table, reminder, reply):
                watch.is_stale = True
                break
            # Even an answer that changes nothing may bring the next question.
            watch.is_stale = watch.is_stale or reply is not SEEN_TO
    raise RuntimeError(f"“{due[0].title}” is asked for ever")


def meet_hazards(table: Table) -> None:
    """The mines, traps and hotspots that this phase's moves have met. Only for these does the map ask the rules."""
    table.state = surveyed(table.state)
    for _ in range(MOST_ROUNDS):
        due = Agenda.of(table.state, table.game.tracker.discoveries(table.state)).due
        if (met := next((each for each in due if each.topic.startswith("hazard/")), None)) is None:
            break
        _has_changed_things(table, met, None)
    table.state = unsurveyed(table.state)


def _has_changed_things(table: Table, reminder: Reminder, reply: Reply | None) -> bool:
    """If so, any other reminder may be out of date."""
    cup = table.cup()
    if reply is None and reminder.has_own_dice:
        reply = reminder.rolled(cup)
        if reply.sequel and not (reply.events or reminder.test):
            table.left_out.add(LeftOut(FOR_THE_GM, reminder.title))
    elif reply is None and reminder.procedure and _is_rolled(table, reminder):
        return True
    elif reply is None:
        reply = _usual(table, reminder)
    before = table.state
    events = table.do(Answer(reminder, reply, cup.steps))
    if parent := before.placings.get(reminder.unit):
        for unit in [each for each in table.state.units.values() if each.id not in before.units and each.is_on_table]:
            table.record(f"{unit.name} on the map", [TokenMoved(unit.id, parent.spot)])
    return not all(isinstance(each, Answered) for each in events)


def _is_rolled(table: Table, reminder: Reminder) -> bool:
    units = table.state.units
    scene = Scene(units[reminder.unit], units[reminder.other or reminder.unit], table.state, model=reminder.model)
    if not table.resolve(reminder.procedure, scene):
        return False
    if reminder.key not in table.state.answered:
        table.record(reminder.title, [Answered(reminder.key, reminder.unit, "", "Done"), *reminder.if_waived])
    return True


def _usual(table: Table, reminder: Reminder) -> Reply:
    reply = reminder.replies[0]
    if not (reply.events or reminder.other):
        table.left_out.add(LeftOut(FOR_THE_GM, reminder.title))
    return reply
