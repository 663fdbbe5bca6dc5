"""Where units are on the map, as far as the GM has said, and whether that can still be believed."""

from collections.abc import Iterator

from gm_assistant.battle.state import BattleState, Placing
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.remembering import by_identity
from gm_assistant.rules.status import HIDDEN, Status


def placing_of(unit: UnitState, state: BattleState) -> Placing | None:
    """Its own, or that of whatever carries it. None if it is not on the map."""
    return state.placings.get(state.outermost(unit).id) if unit.is_on_table else None


def is_stale(unit: UnitState, state: BattleState) -> bool:
    """Whether it may have moved on the table since its token last did.

    A hidden unit moves nowhere but on the map. Any other is believed while its side's tokens are being kept up.
    """
    unit = state.outermost(unit)
    return unit.id in state.placings and unit.id in _stale_now(state)


@by_identity(4)
def _stale_now(state: BattleState) -> set[str]:
    """A map asks about every token in turn."""
    return _all_stale(state, None)


def _all_stale(state: BattleState, then: Moment | None) -> set[str]:
    return {unit for side in state.battle.sides for unit in _stale(side, state, then)}


def _stale(side: str, state: BattleState, then: Moment | None) -> Iterator[str]:
    units = [each for each in state.units_of(side) if each.id in state.placings]
    deeds = [Status(phase.deed) for phase in state.rules.manifest.phases if phase.moves]
    due = _last_chance_to_move(side, then or state.moment, state)
    shown = (state.placings[each.id] for each in units if HIDDEN not in each.statuses)
    kept_up_since = min((each.since for each in shown if each.when >= due), default=None)
    for unit in units:
        placing, moves = state.placings[unit.id], (unit.deeds[deed] for deed in deeds if deed in unit.deeds)
        # A token that was itself let slip since then says nothing of this one.
        is_kept_up = placing.when >= due or (kept_up_since is not None and kept_up_since <= placing.when)
        has_moved = any(placing.when < when and (then is None or when < then) for when in moves)
        if has_moved or not (is_kept_up or HIDDEN in unit.statuses):
            yield unit.id


def all_believed(state: BattleState, then: Moment | None = None) -> dict[str, Placing]:
    """By unit. With `then`, as they could be believed when that phase began."""
    if not state.placings:
        return {}
    stale = _all_stale(state, then) if then else _stale_now(state)
    carriers = ((unit, state.outermost(unit).id) for unit in state.units.values() if unit.is_on_table)
    return {unit.id: state.placings[each] for unit, each in carriers if each in state.placings and each not in stale}


def believed(unit: UnitState, state: BattleState) -> Placing | None:
    """Its placing, unless that is stale."""
    return None if is_stale(unit, state) else placing_of(unit, state)


def when_placed(placing: Placing) -> str:
    return "at set-up" if placing.when == SET_UP else f"in turn {placing.when.turn}"


def is_moving(unit: UnitState, state: BattleState) -> bool:
    """Whether this is a phase in which it moves."""
    return state.phase.moves and state.is_turn_of(unit)


def _last_chance_to_move(side: str, now: Moment, state: BattleState) -> Moment:
    """The latest first move of a turn that is over."""
    manifest = state.rules.manifest
    first = next((each for each in state.schedule.own(side) if manifest.phase(each.phase).moves), None)
    if first is None:
        return SET_UP
    turn = now.turn if first.step < now.step else now.turn - 1
    return first.in_turn(turn) if turn else SET_UP
