"""Victory points. A model that has routed, even off the table, counts as alive."""

from fractions import Fraction
from typing import NamedTuple

from gm_assistant.battle.audience import GM, knows
from gm_assistant.battle.setup import Objective
from gm_assistant.battle.state import BattleState
from gm_assistant.rules import names


class ObjectiveScore(NamedTuple):
    """How often an objective has been met."""

    objective: Objective
    times: int
    counted: int | None
    """What the battle makes it, where it can tell."""

    @property
    def worth(self) -> Fraction:
        return Fraction(str(self.objective.points))

    @property
    def points(self) -> Fraction:
        return self.worth * self.times


def by_objective(state: BattleState) -> list[ObjectiveScore]:
    counts = ((objective, _counted(objective, state)) for objective in state.battle.objectives)
    return [
        ObjectiveScore(each, state.scored.get(place, count or 0), count) for place, (each, count) in enumerate(counts)
    ]


def totals(state: BattleState, reader: str = GM) -> dict[str, Fraction]:
    """By side, from the objectives that the reader knows of. A side is not told what its enemies have scored."""
    every = [each for each in by_objective(state) if knows(reader, each.objective.audience)]
    return {
        side: Fraction(sum(each.points for each in every if each.objective.side == side))
        for side in state.battle.sides
        if knows(reader, (side,))
    }


def _counted(objective: Objective, state: BattleState) -> int | None:
    own = [names.key(model.title) for unit in state.units_of(objective.side) for model in unit.standing]
    enemies = [
        unit for unit in state.units.values() if unit.side != objective.side and objective.enemy in ("", unit.side)
    ]
    match objective.counts:
        case "alive":
            return int(names.key(objective.model) in own)
        case "survivors":
            aims = (each for each in state.battle.objectives if each.side == objective.side)
            characters = {names.key(each.model) for each in aims if each.counts == "alive"}
            return sum(title not in characters for title in own)
        case "target slain":
            key = names.key(objective.model)
            targets = [(unit, model) for unit in enemies for model in unit.unit.models if names.key(model.title) == key]
            return int(bool(targets) and all(unit.is_slain(model) for unit, model in targets))
        case "enemy losses":
            return sum(unit.unit.size - len(unit.standing) for unit in enemies)
        case "enemy slain":
            return int(not any(unit.standing for unit in enemies))
        case "enemy beaten":
            return int(not any(map(state.is_fighting, enemies)))
        case "status":
            return int(objective.side in _sides_with(objective.status, state))
        case "enemy status":
            return int(bool(enemies) and {unit.side for unit in enemies} <= _sides_with(objective.status, state))
    return None


def _sides_with(key: str, state: BattleState) -> set[str]:
    return {side for side, status in state.side_statuses if status.key == key}
