"""Reinforcements, and the drop ships that bring them."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.battle.events import Acted, Event, Linked, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures.rolls import call_score
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, OFF_TABLE


@by_identity(256)
def is_drop_ship(unit: UnitState) -> bool:
    return any("drop-ship" in model.profile.tags for model in unit.standing)


def _is_waiting(unit: UnitState) -> bool:
    return unit.is_in_play and OFF_TABLE in unit.statuses and statuses.EVACUATED not in unit.statuses


def _best_call(army: list[UnitState], state: BattleState, rules: Rulebook) -> Reason | None:
    is_commanded = bool(army) and profile.is_commanded(army[0], state)
    scores = (_call_by(unit, is_commanded, rules) for unit in army)
    return min(filter(None, scores), key=lambda each: each.value, default=None)


@by_identity(256)
def _call_by(unit: UnitState, is_commanded: bool, rules: Rulebook) -> Reason | None:
    """Robots, androids and things cannot call."""
    crewed = (model for model in unit.standing if model.profile.kind in ("troop", "vehicle"))
    callers = [model for model in crewed if not profile.is_artificial(model)]
    return call_score(unit, callers, is_commanded, rules) if callers and not is_drop_ship(unit) else None


def call(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """One that is aboard another comes with it. A ship that has been down is offered only while troops wait."""
    friends, is_ship = state.units_of(unit.side), is_drop_ship(unit)
    army = [each for each in friends if each.is_on_table]
    is_idle = is_ship and OFF_TABLE in unit.ended and not any(_is_waiting(u) and not is_drop_ship(u) for u in friends)
    if not _is_waiting(unit) or is_idle or any(each in state.units for each in unit.linked(ABOARD)):
        return
    moved = Acted(unit.id, turn.move_deed(state.moment), is_told=False)
    comes: list[Event] = [StatusSet(unit.id, OFF_TABLE, on=False), moved]
    reason, last = "It comes if it is called with this score.", None
    if broke := state.side_statuses.get((unit.side, statuses.BROKEN)):
        if not any(statuses.RALLIED in each.statuses for each in army):
            return
        reason = "Its army is broken. It is lost unless it comes in this turn, within 8″ of a leader who rallied."
        last = state.schedule.end_of_next_turn(unit.side, broke)
        comes += [StatusSet(each.id, statuses.RALLIED) for each in (unit, *state.riders(unit))]
    score, replies = _best_call(army, state, rules), []
    if score:
        sequel = "Land it anywhere." if is_ship else "Place it within 2″ of its own edge. It moves no further."
        replies += [Reply(PASSED, tuple(comes), sequel), Reply(FAILED)]
    if not is_ship and any("pod" in model.profile.tags for each in army for model in each.standing):
        sequel = "A pod takes 5 figures or a light vehicle in each player turn."
        replies.append(Reply("Comes by pod", tuple(comes), sequel))
    reason = reason if score else "Nobody can call it, but it may come by pod."
    test = TargetNumber.modified("Call", score) if score else None
    owed = partial(each_turn, state, unit, turn.MOVES, "Reinforcement", OFF_TABLE, is_fleeting=True)
    every = owed(reason=reason, replies=(*replies, Reply("Not called")), test=test)
    yield from (each for each in every if replies and (last is None or each.when <= last))


def has_emptied(carrier: UnitState, state: BattleState) -> bool:
    """Whether it is a drop ship on the ground, and all that it brought have got off."""
    is_down = is_drop_ship(carrier) and statuses.LANDED in carrier.statuses
    return is_down and not any(OFF_TABLE in each.statuses for each in state.riders(carrier))


def drop_ship(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """It lands, unloads and leaves in three of its side's move phases. Whoever is aboard as it leaves is evacuated."""
    if not is_drop_ship(unit) or any(
        unit.effects(each, state.rules).forbidden(terms.LOADING) for each in unit.standing
    ):
        return
    owed, aboard = partial(each_turn, state, unit, turn.MOVES), state.riders(unit)
    if statuses.UNLOADED not in unit.statuses:
        out = [Linked(each.id, ABOARD, unit.id, on=False) for each in aboard if OFF_TABLE in each.statuses]
        moved = (Acted(each.unit, turn.move_deed(state.moment), is_told=False) for each in out)
        done = Reply("Done", (*out, *moved, StatusSet(unit.id, statuses.UNLOADED)))
        if statuses.LANDED in unit.statuses:
            yield from owed("Drop ship unloads", statuses.LANDED, reason="Place its troops within 1″.", replies=(done,))
    elif statuses.IMMOBILISED not in unit.models_with:
        safe: list[Event] = []
        for each in aboard:
            safe += Linked(each.id, ABOARD, unit.id, on=False), StatusSet(each.id, statuses.EVACUATED)
        done = Reply("Done", (*safe, StatusSet(unit.id, OFF_TABLE)))
        yield from owed("Drop ship leaves", statuses.UNLOADED, reason="It may be called again.", replies=(done,))
