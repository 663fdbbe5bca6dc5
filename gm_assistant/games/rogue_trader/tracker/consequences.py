"""What follows from an event with no question asked."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import (
    Acted,
    Altered,
    Answered,
    Event,
    Linked,
    ModelStatusSet,
    PhaseBegan,
    Resolved,
    Rolled,
    StatusSet,
    TokenMoved,
    Wounded,
)
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import statuses
from gm_assistant.games.rogue_trader.tracker import riding, vehicles, weapon_effects
from gm_assistant.games.rogue_trader.tracker.arrivals import lost_aboard
from gm_assistant.games.rogue_trader.turn import MELEE
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, IN_MELEE

FOR_A_TURN = (statuses.STANDING_STILL, statuses.SHOCKED)
PLAIN = (PhaseBegan, TokenMoved, Resolved, Rolled, Answered)
"""Nothing follows from these."""
GIVES_IT_AWAY = (statuses.FIRED, statuses.CHARGED, statuses.FOUGHT, statuses.DASHED)


def with_consequences(event: Event, before: BattleState) -> Iterator[Event]:
    if isinstance(event, PLAIN):
        yield event
        return
    state = before
    for each in _expanded(event, before):
        for shared in (each, *_ended_with(each, state)):
            yield shared
            state = state.after(shared)
    for each in riding.carried_along(event, before):
        yield each
        state = state.after(each)
    if isinstance(event, (Wounded, StatusSet, Linked)):
        yield from (
            StatusSet(unit.id, statuses.PURSUING, on=False)
            for unit in before.units.values()
            if _has_no_quarry(unit, state)
        )


def _expanded(event: Event, state: BattleState) -> Iterator[Event]:
    match event:
        case StatusSet(on=True, until=None) | ModelStatusSet(on=True, until=None) if event.status in FOR_A_TURN:
            yield replace(event, until=statuses.following_turn(state.units[event.unit], state))
        case StatusSet(on=True, until=None) | ModelStatusSet(on=True, until=None) if until := _end_of(event, state):
            yield replace(event, until=until)
        case StatusSet(status=status, on=True) if status == statuses.ROUTING:
            yield event
            yield from (
                StatusSet(event.unit, each, on=False) for each in (HIDDEN, statuses.PURSUING, statuses.STANDING_STILL)
            )
            if state.units[event.unit].deeds.get(statuses.MOVED, state.moment) > state.moment:
                # The test was answered late, and the move that the unit has made since was not a router's.
                yield Acted(event.unit, statuses.MOVED, on=False, is_told=False)
        case Acted(deed=deed, on=True) if deed == statuses.FIRED and _is_silent(state.units[event.unit], state):
            yield event
        case Acted(deed=deed, on=True) if deed == statuses.MOVED and vehicles.runs_wild(state.units[event.unit]):
            yield from (event, Acted(event.unit, statuses.RAN_WILD, is_told=False))
        case ModelStatusSet(on=True) if event.status in weapon_effects.WITH_SEQUELS:
            yield from weapon_effects.sequel(event, state)
        case Altered(size=0):
            yield from (event, *weapon_effects.thawed(event, state), *weapon_effects.lifted(event, state))
        case Acted(deed=deed, on=True) if deed in GIVES_IT_AWAY:
            yield from (event, StatusSet(event.unit, HIDDEN, on=False))
        case Linked(link=link, on=True) if link == IN_MELEE:
            yield event
            yield from (StatusSet(each, HIDDEN, on=False) for each in (event.unit, event.other))
        case Wounded():
            if event.cause == MELEE and event.by and state.units[event.by].side != state.units[event.unit].side:
                yield from _expanded(Linked(event.by, IN_MELEE, event.unit), state)
                for each in (event.by, event.unit):
                    yield from _expanded(Acted(each, statuses.FOUGHT, is_told=False), state)
            yield event
            yield from _broken_powers(state.units[event.unit], event, state.rules)
            yield from lost_aboard(event, state)
        case _:
            yield event


def _ended_with(event: Event, state: BattleState) -> Iterator[Event]:
    """A telepathic link that ends for one ends for all."""
    if isinstance(event, ModelStatusSet) and not event.on and "shared" in state.rules.status(event.status).tags:
        for unit in state.units.values():
            bearers = (model.id for model in unit.models_with.get(event.status, ()))
            if others := tuple(each for each in bearers if each not in event.models):
                yield ModelStatusSet(unit.id, others, event.status, on=False)


def _end_of(event: StatusSet | ModelStatusSet, state: BattleState) -> Moment | None:
    """For a status whose entry says how long it lasts."""
    entry = state.rules.status(event.status)
    if phase := str(entry.figures.get("until_phase", "")):
        return state.schedule.stage(state.units[event.unit].side, phase).next_after(state.moment)
    if turns := int(entry.number("turns")):
        return statuses.following_turn(state.units[event.unit], state, turns)
    return state.schedule.end_of_this_turn(state.moment) if "this-turn" in entry.tags else None


def _is_silent(unit: UnitState, state: BattleState) -> bool:
    return unit.did(statuses.FIRED_UNSEEN, state.moment)


def _broken_powers(unit: UnitState, event: Wounded, rules: Rulebook) -> Iterator[Event]:
    for model in event.wounds:
        for status in unit.condition(model).statuses:
            if "ends-when-wounded" in statuses.power_behind(status.id, rules).tags + rules.status(status).tags:
                yield ModelStatusSet(unit.id, (model,), status, on=False)


def _has_no_quarry(before: UnitState, state: BattleState) -> bool:
    """For a unit that was pursuing already, so that the GM can still set the status by hand."""
    if statuses.PURSUING not in before.statuses:
        return False
    unit = state.units[before.id]
    quarry = [foe for foe in state.linked(unit, IN_MELEE) if statuses.ROUTING in foe.statuses]
    return statuses.PURSUING in unit.statuses and unit.is_on_table and bool(before.linked(IN_MELEE)) and not quarry
