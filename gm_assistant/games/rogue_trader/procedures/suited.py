"""The procedures that a unit is likely to need in each phase."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import gauges, turn, vocabulary
from gm_assistant.games.rogue_trader.procedures.equipment import usable_equipment
from gm_assistant.games.rogue_trader.procedures.special_attacks import attacks_of
from gm_assistant.plugin.calculation import MOVEMENT
from gm_assistant.rules.status import IN_MELEE, OFF_TABLE

TESTS = "Morale and psychology"


def suited(unit: UnitState, state: BattleState) -> list[str]:
    models = [run[0] for run in unit.runs]
    is_locked, is_flying = bool(state.linked(unit, IN_MELEE)), gauges.is_flying(unit)
    is_vehicle = any(model.profile.kind == "vehicle" for model in models)
    has_special_attack = bool(attacks_of([entry for model in models for entry in model.entries]))
    needed: dict[str, bool] = {}
    match state.moment.phase:
        case turn.MOVEMENT:
            needed = {
                MOVEMENT: True,
                "Teleport": OFF_TABLE in unit.statuses,
                TESTS: is_locked,
                "Jump packs": any(model.effects.touches(vocabulary.JUMP) for model in models),
                "Dropping things": is_flying,
                "Collision": is_vehicle,
            }
        case turn.SHOOTING:
            needed = {
                "Shooting": True,
                "Special attacks": has_special_attack,
                "Dropping things": is_flying,
                "Use equipment": bool(usable_equipment(unit)),
            }
        case turn.HAND_TO_HAND:
            needed = {"Hand-to-hand": True, "Special attacks": has_special_attack, TESTS: True}
        case turn.RESERVES:
            needed = {MOVEMENT: True}
        case turn.PSIONICS:
            needed = {"Psionics": True, "Special attacks": has_special_attack}
        case turn.RALLYING:
            needed = {TESTS: True}
    return [name for name, is_needed in needed.items() if is_needed]
