"""Leadership, and the losses that call for a test of it."""

from fractions import Fraction
from math import ceil, floor

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ROUTING, UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import FRENZIED, HATING
from gm_assistant.games.rogue_trader.turn import FIRE, MELEE
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


def can_rout(unit: UnitState) -> bool:
    if FRENZIED in unit.statuses or HATING in unit.statuses:
        return False
    return any("Ld" in model.figures and "never-routs" not in model.profile.tags for model in unit.standing)


def figurehead(unit: UnitState, key: str) -> Model:
    """Whose characteristic the unit tests on: its leader's, or else that of the troops. For Cool, their worst."""
    troops = [model for model in unit.falling_order if key in model.figures and model.post != "Mount"] or unit.standing
    leaderless = min(troops, key=lambda model: score(model, key)) if key == "Cl" else troops[0]
    return next((model for model in troops if model.leader), leaderless)


def steadiness(unit: UnitState, key: str, *modifiers: Reason) -> TargetNumber:
    model = figurehead(unit, key)
    whose = f"{model.title}'s" if model.leader else "The troops'"
    return TargetNumber.at_most(f"{key} test", Reason(f"{whose} {key}", score(model, key)), *modifiers)


def leadership(unit: UnitState, *modifiers: Reason) -> TargetNumber:
    return steadiness(unit, "Ld", *modifiers)


def losses_to_force_a_test(unit: UnitState, state: BattleState | None, rules: Rulebook) -> int | None:
    """How many more it must lose to fire this turn. None if no loss would bring a new test."""
    suffered = unit.injuries_during(state.moment) if state else []
    strength = len(unit.standing) + sum(injury.fatal for injury in suffered)
    needed = breaking_point(strength, rules) - sum(injury.fatal and injury.cause == FIRE for injury in suffered)
    return needed if 0 < needed < len(unit.standing) and can_rout(unit) and ROUTING not in unit.statuses else None


def breaking_point(strength: int, rules: Rulebook) -> int:
    rule = rules["rule:Rout test"]
    share = strength / (rule.number("one_loss_in") or Fraction(1))
    return ceil(share) if rule.number("exact_share_counts") else floor(share) + 1


def won_last_round(unit: UnitState, enemy: UnitState, state: BattleState) -> bool:
    """The two fight only in the turns of their own sides."""
    now = state.moment
    turns = (each.in_turn(turn) for turn in (now.turn - 1, now.turn) for each in state.schedule.openings())
    last = max(
        (each for each in turns if each < now and each.player_turn != now.player_turn),
        key=lambda each: (each.side in (unit.side, enemy.side), each),
    )

    def wounds(victim: UnitState, by: UnitState) -> int:
        return sum(each.wounds for each in victim.injuries_during(last) if (each.cause, each.by) == (MELEE, by.id))

    return wounds(enemy, unit) > wounds(unit, enemy)
