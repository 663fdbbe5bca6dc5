"""Readies a battle's forces for a forecast."""

from collections.abc import Iterator

from gm_assistant.battle import regrouping
from gm_assistant.battle.events import Event, Linked, StepBegan
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.position import Position
from gm_assistant.forces import editing
from gm_assistant.forecast.outcome import Deed
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Role
from gm_assistant.rules.status import ABOARD


def mustered(at: Position) -> tuple[Position, tuple[Deed, ...]]:
    """Without its incomplete units, and with passengers in units of their own, so that they can get out."""
    deeds: list[Deed] = []

    def record(label: str, events: list[Event]) -> None:
        nonlocal at
        deeds.append(Deed(label, (StepBegan(), *events)))
        at = at.after(deeds[-1].events)

    for unit in list(at.state.units.values()):
        if is_incomplete(unit, at.game):
            roster = editing.without(at.state.roster(unit.side), {unit.id})
            record(f"{unit.name} is left out", [at.state.edit_of(unit.side, roster, f"{unit.name} is left out.")])
        elif unit.is_in_play and (events := list(_seated_apart(unit, at.game, at.state))):
            record(f"the passengers of {unit.name}", events)
    return at, tuple(deeds)


def is_incomplete(unit: UnitState, game: Game) -> bool:
    return any(game.commander.is_incomplete(run[0]) for run in unit.runs)


def _seated_apart(unit: UnitState, game: Game, state: BattleState) -> Iterator[Event]:
    """One to a vehicle is a pillion rider or an escort, and stays."""
    passengers = [model for model in unit.standing if model.post == "Passenger"]
    vehicles = [model for model in unit.standing if game.role(model) in (Role.VEHICLE, Role.WALKER, Role.FLYER)]
    if not 0 < len(vehicles) < len(passengers):
        return
    for model in passengers:
        for event in list(regrouping.split_off(state, state.units[unit.id], model.id)):
            state = state.after(event)
            yield event
    yield Linked(state.owner(passengers[0].id).id, ABOARD, unit.id)
