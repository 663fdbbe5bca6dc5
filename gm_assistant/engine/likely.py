"""The best guess at what happens next: who acts, with which procedure, and on whom. None of it is calculated."""

from typing import NamedTuple

from gm_assistant.battle import tokens
from gm_assistant.battle.measuring import enemies_by_distance, is_in_sight
from gm_assistant.battle.melees import are_locked
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.open_actions import objection
from gm_assistant.engine.position import Position
from gm_assistant.plugin.calculation import MOVEMENT, Procedure


class Go(NamedTuple):
    """A unit's turn to do something."""

    unit: UnitState
    reminder: Reminder | None = None
    """Where that is something owed, rather than what the phase is for."""


def next_go(at: Position, after: UnitState | None = None) -> Go | None:
    """Fights come first, except that moves are finished before them. `after` is the unit that has just had its go."""
    actor, owed = next_actor(at, after), [*fights(at), *(each for each in at.agenda.due if each.procedure)]
    if actor and (not fights(at) or MOVEMENT in at.game.suited(actor, at.state)):
        return Go(actor)
    return next((Go(at.state.units[each.unit], each) for each in owed), None)


def next_actor(at: Position, after: UnitState | None = None) -> UnitState | None:
    """One that the GM has passed over waits until the rest have had their go."""
    units = at.state.units
    actors = [units[each.unit] for each in at.actors] if at.state.phase.deed else []
    if not actors or after is None:
        return next(iter(actors), None)
    if not at.state.moment.side and after.side != actors[0].side:
        # The sides alternate, and it is the other's go.
        return actors[0]
    places = {unit_id: place for place, unit_id in enumerate(units)}
    later = (each for each in actors if each.side == after.side and places[each.id] > places[after.id])
    others = (each for each in actors if each.side != after.side)
    return next(later, None) or next(others, actors[0])


def fights(at: Position) -> list[Reminder]:
    """What is owed in this phase between two units."""
    return [each for each in at.agenda.due if each.procedure and each.other and each.when == at.state.moment]


def likely_target(unit: UnitState, procedure: Procedure, at: Position, by_map: bool = False) -> UnitState | None:
    """Of the enemies that it can attack, the one that it is locked with, last attacked, or was last attacked by.

    Failing those, the one that its side last attacked or was attacked by. Where it can attack none, one of the rest.
    With `by_map`, the nearest in sight comes before all but one that it is locked with.
    """
    state = at.state
    friends = state.units_of(unit.side)
    owed = [{each.unit, each.other} for each in fights(at)]
    nearest = _nearest_in_sight(unit, procedure, at) if by_map else None

    def likelihood(enemy: UnitState) -> tuple[int, ...]:
        return (
            not objection(procedure, unit, enemy, at),
            enemy.is_on_table,
            {unit.id, enemy.id} in owed,
            are_locked(unit, enemy),
            enemy is nearest,
            state.is_fighting(enemy),
            enemy.attacked_by.get(unit.id, -1),
            unit.attacked_by.get(enemy.id, -1),
            max(enemy.attacked_by.values(), default=-1),
            max(friend.attacked_by.get(enemy.id, -1) for friend in friends or [unit]),
        )

    return max((each for each in state.units.values() if each.side != unit.side), key=likelihood, default=None)


def _nearest_in_sight(unit: UnitState, procedure: Procedure, at: Position) -> UnitState | None:
    """Of those that it can attack, as far as the map can be believed."""
    state = at.state
    if tokens.believed(unit, state) is None:
        return None
    believed = (each for each in enemies_by_distance(unit, state) if not tokens.is_stale(each, state))
    open_to_it = (each for each in believed if not (state.is_unseen(each) or objection(procedure, unit, each, at)))
    return next((each for each in open_to_it if is_in_sight(unit, each, state, at.game.tracker.stature)), None)
