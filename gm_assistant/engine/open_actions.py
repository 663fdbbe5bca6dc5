"""What the rules allow now, as far as can be told without a tape measure. The GM can still do anything else."""

from collections.abc import Iterator

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.engine.actions import Answer, BattleAction, Finish, Give, NextPhase, Resolve, RollFor
from gm_assistant.engine.position import Position
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.rules import names
from gm_assistant.rules.status import IN_MELEE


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
    for unit in dict.fromkeys(actor.unit for actor in at.game.tracker.actors(state)):
        for procedure in procedures:
            for target in _targets(procedure, state.units[unit], at):
                if _can_be_rolled(at, procedure.name, unit, target.id):
                    yield Resolve(procedure.name, unit, target.id)
        if state.phase.deed:
            yield Finish(unit)


def orders(at: Position) -> Iterator[BattleAction]:
    for unit in at.state.units.values():
        if unit.is_in_play:
            yield from (Give(unit.id, order) for order in at.game.tracker.orders(unit, at.state) if not order.warning)


def _targets(procedure: Procedure, unit: UnitState, at: Position) -> list[UnitState]:
    """A unit in a melee strikes only at those in it, and nobody else shoots at them."""
    state = at.state
    is_melee = any(phase.mutual and phase.cause == procedure.cause for phase in at.game.manifest.phases)
    if foes := state.linked(unit, IN_MELEE):
        return foes if is_melee else []
    enemies = (each for each in state.units.values() if each.side != unit.side and each.is_on_table)
    return [each for each in enemies if not state.is_unseen(each) and (is_melee or not state.linked(each, IN_MELEE))]


def _can_be_rolled(at: Position, name: str, unit: str, target: str) -> bool:
    procedures = (each for each in at.game.procedures() if each.name == name)
    units = at.state.units
    return any(
        each.calculate(Scene(units[unit], units[target or unit], at.state), Form()).resolver for each in procedures
    )
