"""Who is in a melee together. A melee is made of fights, each between two units."""

from math import ceil
from typing import NamedTuple

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.rules.status import IN_MELEE, Status


def melee_of(unit: UnitState, state: BattleState) -> list[UnitState]:
    """The unit, its foes, their other foes and so on, in the order of the armies."""
    found, waiting = {unit.id}, [unit]
    while waiting:
        for foe in state.linked(waiting.pop(), IN_MELEE):
            if foe.id not in found:
                found.add(foe.id)
                waiting.append(foe)
    return [each for each in state.units.values() if each.id in found]


def are_locked(unit: UnitState, other: UnitState) -> bool:
    return (IN_MELEE, other.id) in unit.links


class Share(NamedTuple):
    """The models that a unit has for one of its fights. Each model strikes in only one."""

    fresh: list[Model]
    """Those that have yet to strike in this phase."""
    usual: int
    """How many of them take part, if they are spread evenly over the fights that are left."""
    is_divided: bool
    """Whether the unit has other fights."""


def share_of(unit: UnitState, foe: UnitState, models: list[Model], fought: Status, state: BattleState | None) -> Share:
    """`fought` is the game's status for a unit or a model that has struck."""
    if state is None:
        return Share(models, len(models), is_divided=False)
    others = [each for each in state.linked(unit, IN_MELEE) if each.id != foe.id]
    fresh = [model for model in models if fought not in unit.condition(model.id).statuses]
    fights = 1 + sum(not each.did(fought, state.moment) for each in others)
    return Share(fresh, ceil(len(fresh) / fights), bool(others) or len(fresh) < len(models))
