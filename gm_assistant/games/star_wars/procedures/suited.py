"""The procedures that a unit is likely to need in each phase."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import turn
from gm_assistant.plugin.calculation import MOVEMENT
from gm_assistant.rules.status import IN_MELEE


def suited(unit: UnitState, state: BattleState) -> list[str]:
    is_locked = bool(state.linked(unit, IN_MELEE))
    match state.moment.phase:
        case turn.MOVEMENT:
            return ["Breaking away", MOVEMENT] if is_locked else [MOVEMENT, "Cohesion"]
        case turn.SHOOTING:
            return ["Shooting", "Fear Test"]
        case turn.CLOSE_COMBAT:
            return ["Close combat", "Locked combat", "Fear Test"]
    return []
