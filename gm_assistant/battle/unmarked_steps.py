"""Release 0.1.0 did not mark where an action began, so the steps of its battles are told from their events."""

import re

from gm_assistant.battle import events
from gm_assistant.battle.events import Event, units_of
from gm_assistant.rules.status import SPLIT_FROM

RESULT = re.compile(r"[^,:]+, [^:]+: ")
"""How the note of a calculator's result begins: with the procedure and the unit."""


def goes_with(step: tuple[Event, ...], event: Event) -> bool:
    """Whether an event seems to come from the same action as those before it."""
    if visits := sum(isinstance(each, events.PhaseBegan) and each.is_aside for each in step):
        return visits == 1
    is_only_dice = all(isinstance(each, events.Rolled) and each.public for each in step)
    awaits_outcome, units = is_only_dice or _is_a_result(step[-1]), units_of(*step)
    wounds = [each for each in step if isinstance(each, events.Wounded)]
    match event:
        case events.Rolled():
            return is_only_dice and bool(event.public)
        case events.SideSet():
            return bool(units) or isinstance(step[0], events.Answered | events.SideSet | events.PhaseBegan)
        case events.Answered():
            return not event.title
        case events.Noted():
            has_dice = isinstance(step[0], events.Rolled) and isinstance(step[-1], events.Acted | events.Gauged)
            return _is_a_result(event) and not wounds and (is_only_dice or has_dice)
        case events.Wounded():
            is_aimed = event.by in units or event.unit in units_of(step[0])
            return awaits_outcome or (is_aimed and all(each.unit != event.unit for each in wounds))
        case events.Acted(is_told=True) if wounds:
            return any(each.by == event.unit for each in wounds)
        case events.Linked() if event.link == SPLIT_FROM:
            return True
    return bool(units_of(event)) and (awaits_outcome or not units.isdisjoint(units_of(event)))


def _is_a_result(event: Event) -> bool:
    return isinstance(event, events.Noted) and bool(RESULT.match(event.text))
