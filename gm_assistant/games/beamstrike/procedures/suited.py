"""The procedures that a unit is likely to need in each phase."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import profile, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.plugin.calculation import MOVEMENT


def suited(unit: UnitState, state: BattleState) -> list[str]:
    models = [run[0] for run in unit.runs]
    needed: dict[str, bool] = {}
    match state.moment.phase:
        case turn.FIRST_MOVE | turn.SECOND_MOVE:
            needed = {
                MOVEMENT: True,
                "Hand-to-hand": True,
                "Jet pack": any(profile.may(model, terms.JUMPING) for model in models),
                "Collision": any(map(profile.is_vehicle, models)),
                "Obstacle": True,
            }
        case turn.FIRING:
            has_support = any("module" in model.profile.tags for model in models)
            needed = {"Fire support": has_support, "Shooting": True, "Demolition": True}
        case turn.MORALE:
            needed = {"Suppression": True, "Troop roll": True, "Victory": True}
        case turn.CLOSE_COMBAT:
            needed = {"Troop roll": True, "Shooting": True, "Hand-to-hand": True}
        case turn.END:
            needed = {"Victory": True}
    return [name for name, is_needed in needed.items() if is_needed]
