"""What the rules allow now, as far as can be told without a tape measure. The GM can still do anything else."""

from collections.abc import Iterator

from gm_assistant.battle.melees import are_locked
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.engine.actions import Answer, BattleAction, Finish, Give, NextPhase, Resolve, RollFor
from gm_assistant.engine.position import Position
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.rules import names
from gm_assistant.rules.status import FLED, HIDDEN, IN_MELEE, OFF_TABLE


def open_actions(at: Position) -> list[BattleAction]:
    """What is owed first, then what the phase is for, then what can be said of each unit, and last moving on."""
    return [*answers(at), *acts(at), *orders(at), NextPhase()]


def answers(at: Position) -> Iterator[BattleAction]:
    for reminder in at.agenda.due:
        if reminder.has_own_dice or _can_be_rolled(at, reminder.procedure, reminder.unit, reminder.other):
            yield RollFor(reminder)
        yield from (Answer(reminder, reply) for reply in reminder.replies)


def acts(at: Position) -> Iterator[BattleAction]:
    """For each unit that may still act in this phase: its attacks, and being done."""
    state = at.state
    procedures = [each for each in at.game.procedures() if names.slug(each.name) in state.phase.procedures]
    for unit in dict.fromkeys(actor.unit for actor in at.actors):
        for procedure in procedures:
            for target in state.units.values():
                is_possible = not objection(procedure, state.units[unit], target, at)
                if is_possible and _can_be_rolled(at, procedure.name, unit, target.id):
                    yield Resolve(procedure.name, unit, target.id)
        if state.phase.deed:
            yield Finish(unit)


def orders(at: Position) -> Iterator[BattleAction]:
    for unit in at.state.units.values():
        if unit.is_in_play:
            yield from (Give(unit.id, order) for order in at.game.tracker.orders(unit, at.state) if not order.warning)


def objection(procedure: Procedure, unit: UnitState, target: UnitState, at: Position) -> str:
    """Why the one cannot attack the other. A unit in a melee strikes only at those in it, and nobody shoots at them."""
    state, is_melee = at.state, at.game.is_melee(procedure)
    if target.side == unit.side:
        return f"{target.name} is on the same side."
    if {OFF_TABLE, FLED} & unit.statuses.keys():
        return f"{unit.name} is not on the table."
    if not (unit.standing or procedure.fallen_may_act):
        return f"{unit.name} has no models left."
    if not target.is_on_table:
        return f"{target.name} is not on the table." if target.standing else f"{target.name} has no models left."
    if is_melee and state.linked(unit, IN_MELEE):
        return "" if are_locked(unit, target) else f"{target.name} is not fighting {unit.name}."
    if state.is_unseen(target):
        return f"{target.name} is {'hidden' if HIDDEN in target.statuses else 'aboard a vehicle'}."
    is_fire = procedure.is_common and not is_melee
    locked = (each for each in (unit, target) if is_fire and state.linked(each, IN_MELEE))
    return next((f"{each.name} is in a melee." for each in locked), "")


def _can_be_rolled(at: Position, name: str, unit: str, target: str) -> bool:
    procedures = (each for each in at.game.procedures() if each.name == name)
    units = at.state.units
    return any(
        each.calculate(Scene(units[unit], units[target or unit], at.state), Form()).resolver for each in procedures
    )
