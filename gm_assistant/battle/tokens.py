"""Where units are on the map, as far as the GM has said, and whether that can still be believed."""

from gm_assistant.battle.state import BattleState, Placing
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.rules.status import HIDDEN, Status


def placing_of(unit: UnitState, state: BattleState) -> Placing | None:
    """Its own, or that of whatever carries it. None if it is not on the map."""
    return state.placings.get(state.outermost(unit).id) if unit.is_on_table else None


def is_stale(unit: UnitState, state: BattleState) -> bool:
    """Whether it may have moved on the table since its token last did.

    A hidden unit moves nowhere but on the map. Any other is believed while its side's tokens are being kept up.
    """
    unit = state.outermost(unit)
    if (placing := state.placings.get(unit.id)) is None:
        return False
    deeds = (Status(phase.deed) for phase in state.rules.manifest.phases if phase.moves)
    if any(unit.deeds.get(deed, SET_UP) > placing.when for deed in deeds):
        return True
    last_chance = _last_chance_to_move(unit.side, state)
    if HIDDEN in unit.statuses or placing.when >= last_chance:
        return False
    friends = (each for each in state.units_of(unit.side) if HIDDEN not in each.statuses)
    theirs = (state.placings[each.id] for each in friends if each.id in state.placings)
    # A token that was itself let slip since this one was placed says nothing of it.
    return not any(each.when >= last_chance and each.since <= placing.when for each in theirs)


def believed(unit: UnitState, state: BattleState) -> Placing | None:
    """Its placing, unless that is stale."""
    return None if is_stale(unit, state) else placing_of(unit, state)


def when_placed(placing: Placing) -> str:
    return "at set-up" if placing.when == SET_UP else f"in turn {placing.when.turn}"


def is_moving(unit: UnitState, state: BattleState) -> bool:
    """Whether this is a phase in which it moves."""
    return state.phase.moves and state.is_turn_of(unit)


def _last_chance_to_move(side: str, state: BattleState) -> Moment:
    """The latest first move of a turn that is over."""
    manifest, now = state.rules.manifest, state.moment
    first = next((each for each in state.schedule.own(side) if manifest.phase(each.phase).moves), None)
    if first is None:
        return SET_UP
    turn = now.turn if first.step < now.step else now.turn - 1
    return first.in_turn(turn) if turn else SET_UP
