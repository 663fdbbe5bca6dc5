"""Settles what is owed, as a player would."""

from collections.abc import Callable

from gm_assistant.battle.events import Answered, TokenMoved
from gm_assistant.battle.reminders import Agenda, Reminder, Reply
from gm_assistant.battle.survey import surveyed, unsurveyed
from gm_assistant.engine.actions import Answer
from gm_assistant.forecast.outcome import LeftOut
from gm_assistant.forecast.playout import Playout
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.commander import SEEN_TO

MOST_ROUNDS = 2000
FOR_THE_GM = "Reminders that only a GM can act on"


def settle(playout: Playout, is_eager: Callable[[str], bool]) -> None:
    """`is_eager` says whether the unit with some id seeks close combat."""
    for _ in range(MOST_ROUNDS):
        for watch in playout.watches:
            if due := watch.due(playout.state):
                break
        else:
            return
        playout.deploy()
        for reminder in due:
            reply = playout.commander.reply(reminder, playout, is_eager(reminder.unit))
            if _has_changed_things(playout, reminder, reply):
                watch.is_stale = True
                break
            # Even an answer that changes nothing may bring the next question.
            watch.is_stale = watch.is_stale or reply is not SEEN_TO
    raise RuntimeError(f"“{due[0].title}” is asked for ever")


def meet_hazards(playout: Playout) -> None:
    """The mines, traps and hotspots that this phase's moves have met. Only for these does the map ask the rules."""
    playout.state = surveyed(playout.state)
    for _ in range(MOST_ROUNDS):
        due = Agenda.of(playout.state, playout.game.tracker.discoveries(playout.state)).due
        if (met := next((each for each in due if each.topic.startswith("hazard/")), None)) is None:
            break
        _has_changed_things(playout, met, None)
    playout.state = unsurveyed(playout.state)


def _has_changed_things(playout: Playout, reminder: Reminder, reply: Reply | None) -> bool:
    """If so, any other reminder may be out of date."""
    cup = playout.cup()
    if reply is None and reminder.has_own_dice:
        reply = reminder.rolled(cup)
        if reply.sequel and not (reply.events or reminder.test):
            playout.left_out.add(LeftOut(FOR_THE_GM, reminder.title))
    elif reply is None and reminder.procedure and _is_rolled(playout, reminder):
        return True
    elif reply is None:
        reply = _usual(playout, reminder)
    before = playout.state
    events = playout.do(Answer(reminder, reply, cup.steps))
    if parent := before.placings.get(reminder.unit):
        for unit in [each for each in playout.state.units.values() if each.id not in before.units and each.is_on_table]:
            playout.record(f"{unit.name} on the map", [TokenMoved(unit.id, parent.spot)])
    return not all(isinstance(each, Answered) for each in events)


def _is_rolled(playout: Playout, reminder: Reminder) -> bool:
    units = playout.state.units
    scene = Scene(units[reminder.unit], units[reminder.other or reminder.unit], playout.state, model=reminder.model)
    if not playout.resolve(reminder.procedure, scene):
        return False
    if reminder.key not in playout.state.answered:
        playout.record(reminder.title, [Answered(reminder.key, reminder.unit, "", "Done"), *reminder.if_waived])
    return True


def _usual(playout: Playout, reminder: Reminder) -> Reply:
    reply = reminder.replies[0]
    if not (reply.events or reminder.other):
        playout.left_out.add(LeftOut(FOR_THE_GM, reminder.title))
    return reply
