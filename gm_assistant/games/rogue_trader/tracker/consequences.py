"""What follows from an event with no question asked."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import HIDDEN, IN_MELEE, ROUTING, UnitState
from gm_assistant.games.rogue_trader.statuses import AFRAID, PURSUING, SHOCKED, STANDING_STILL, following_turn
from gm_assistant.games.rogue_trader.tracker.landings import lost_aboard
from gm_assistant.games.rogue_trader.turn import CHARGED, DASHED, FIRED, FOUGHT, MELEE
from gm_assistant.rules.rulebook import Rulebook

GIVES_IT_AWAY = (FIRED, CHARGED, FOUGHT, DASHED)


def with_consequences(event: Event, before: BattleState, rules: Rulebook) -> Iterator[Event]:
    state = before
    for each in _expanded(event, before, rules):
        yield each
        state = state.after(each)
    if isinstance(event, (Wounded, StatusSet, Linked)):
        yield from (
            StatusSet(unit.id, PURSUING, on=False) for unit in before.units.values() if _has_no_quarry(unit, state)
        )


def _expanded(event: Event, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    match event:
        case StatusSet(status=status, on=True, until=None) if status == STANDING_STILL:
            yield replace(event, until=following_turn(state.units[event.unit], state))
        case StatusSet(status=status, on=True, until=None) if status == AFRAID:
            yield replace(event, until=state.schedule.end_of_this_turn(state.moment))
        case ModelStatusSet(mark=mark, on=True, until=None) if mark == SHOCKED:
            yield replace(event, until=following_turn(state.units[event.unit], state))
        case StatusSet(status=status, on=True) if status == ROUTING:
            yield event
            yield from (StatusSet(event.unit, each, on=False) for each in (HIDDEN, PURSUING, STANDING_STILL))
        case Acted(deed=deed, on=True) if deed in GIVES_IT_AWAY:
            yield from (event, StatusSet(event.unit, HIDDEN, on=False))
        case Linked(link=link, on=True) if link == IN_MELEE:
            yield event
            yield from (StatusSet(each, HIDDEN, on=False) for each in (event.unit, event.other))
        case Wounded():
            if event.cause == MELEE and event.by and state.units[event.by].side != state.units[event.unit].side:
                for each in (
                    Linked(event.by, IN_MELEE, event.unit),
                    Acted(event.by, FOUGHT, is_told=False),
                    Acted(event.unit, FOUGHT, is_told=False),
                ):
                    yield from _expanded(each, state, rules)
            yield event
            yield from _broken_powers(state.units[event.unit], event, rules)
            yield from lost_aboard(event, state)
        case _:
            yield event


def _broken_powers(unit: UnitState, event: Wounded, rules: Rulebook) -> Iterator[Event]:
    for model in event.wounds.keys() - event.slain:
        for mark in unit.condition(model).marks:
            if (power := rules.get(f"power:{mark}")) and "ends-when-wounded" in power.tags:
                yield ModelStatusSet(unit.id, (model,), mark, on=False)


def _has_no_quarry(before: UnitState, state: BattleState) -> bool:
    """For a unit that was pursuing already, so that the GM can still set the status by hand."""
    if PURSUING not in before.statuses:
        return False
    unit = state.units[before.id]
    quarry = [foe for foe in state.linked(unit, IN_MELEE) if ROUTING in foe.statuses]
    return PURSUING in unit.statuses and unit.is_on_table and bool(before.linked(IN_MELEE)) and not quarry
