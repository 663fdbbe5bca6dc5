"""Leadership, and the tests of it that are owed."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from math import ceil, floor

from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.play.events import StatusSet
from gm_assistant.play.reminders import Reminder
from gm_assistant.play.state import BattleState, Injury, UnitState
from gm_assistant.play.turn import Moment
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader.profile import score
from gm_assistant.systems.rogue_trader.statuses import FRENZIED, HATING, PURSUING, ROUTING
from gm_assistant.systems.rogue_trader.turn import FIRE, MELEE, RALLYING

ROUT_TEST, RALLY_TEST, PURSUIT_TEST = "Rout test", "Rally test", "Test not to pursue"


def reminders(state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for unit in state.units.values():
        if ROUTING in unit.statuses:
            owed = [*_rally(unit, state.moment, rules), *_pursuits(unit, state)] if unit.standing else []
        else:
            owed = list(_rout(unit, state, rules)) if unit.conditions and can_rout(unit) else []
        yield from (reminder for reminder in owed if reminder.key not in state.answered)


def can_rout(unit: UnitState, in_melee: bool = False) -> bool:
    if FRENZIED in unit.statuses or (in_melee and HATING in unit.statuses):
        return False
    return any("Ld" in model.figures and "never-routs" not in model.profile.tags for model in unit.standing)


def figurehead(unit: UnitState, key: str) -> Model:
    """Whose characteristic the unit tests on: its leader's, or else that of the troops. For Cool, their worst."""
    troops = [
        model for model in unit.falling_order() if key in model.figures and model.post != "Mount"
    ] or unit.standing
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
    needed = _breaking_point(strength, rules) - sum(injury.fatal and injury.cause == FIRE for injury in suffered)
    return needed if 0 < needed < len(unit.standing) and can_rout(unit) and ROUTING not in unit.statuses else None


def won_last_round(unit: UnitState, enemy: UnitState, state: BattleState) -> bool:
    now, sides = state.moment, state.battle.sides
    before = sides.index(now.side) - 1
    last = Moment(now.turn - (before < 0), sides[before], now.phase)

    def wounds(victim: UnitState, by: UnitState) -> int:
        return sum(each.wounds for each in victim.injuries_during(last) if (each.cause, each.by) == (MELEE, by.id))

    return wounds(enemy, unit) > wounds(unit, enemy)


def _breaking_point(strength: int, rules: Rulebook) -> int:
    rule = rules["rule:Rout test"]
    share = strength / (rule.number("one_loss_in") or Fraction(1))
    return ceil(share) if rule.number("exact_share_counts") else floor(share) + 1


def _pursuits(routers: UnitState, state: BattleState) -> Iterator[Reminder]:
    """For those whose blows have just broken the routers."""
    broke = routers.statuses[ROUTING]
    winners = {each.by for each in routers.injuries_during(broke) if each.cause == MELEE}
    for unit in (state.units[winner] for winner in sorted(winners & state.units.keys())):
        if broke.player_turn == state.moment.player_turn and unit.standing and ROUTING not in unit.statuses:
            yield Reminder(
                f"pursuit/{unit.id}/{routers.id}/{broke.turn}/{broke.side}",
                unit.id,
                PURSUIT_TEST,
                f"{routers.name} runs 4″. Passed holds back; Failed pursues, as it may also choose to.",
                leadership(unit),
                if_failed=(StatusSet(unit.id, PURSUING),),
            )


def _rout(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """A test stays owed until it is answered. Whatever befell the unit before it last rallied is behind it."""
    fresh_start = max(unit.ended.get(status, -1) for status in (ROUTING, FRENZIED))
    injuries = sorted((each for each in unit.all_injuries() if each.order > fresh_start), key=lambda each: each.order)
    for (turn, side), group in groupby(injuries, key=lambda injury: injury.when.player_turn):
        suffered = list(group)
        reasons = {FIRE: _heavy_losses(unit, suffered, rules), MELEE: _lost_round(unit, suffered, state)}
        for cause, reason in reasons.items():
            if reason and can_rout(unit, in_melee=cause == MELEE):
                yield Reminder(
                    f"rout/{unit.id}/{turn}/{side}/{cause}",
                    unit.id,
                    ROUT_TEST,
                    reason,
                    leadership(unit),
                    if_failed=(StatusSet(unit.id, ROUTING),),
                )


def _heavy_losses(unit: UnitState, suffered: list[Injury], rules: Rulebook) -> str:
    lost = sum(injury.fatal and injury.cause == FIRE for injury in suffered)
    slain_since = sum(injury.fatal and injury.order >= suffered[0].order for injury in unit.all_injuries())
    strength = len(unit.standing) + slain_since
    return f"Lost {lost} of {strength} to fire in one turn." if lost >= _breaking_point(strength, rules) else ""


def _lost_round(unit: UnitState, suffered: list[Injury], state: BattleState) -> str:
    taken, dealt = Counter[str](), Counter[str]()
    for injury in suffered:
        if injury.cause == MELEE:
            taken[injury.by] += injury.wounds
    for enemy in (other for other in state.units.values() if taken and other.side != unit.side):
        for injury in enemy.injuries_during(suffered[0].when):
            # Wounds entered with no opponent picked are set against each other.
            if injury.cause == MELEE and (injury.by == unit.id or (not injury.by and "" in taken)):
                dealt[injury.by and enemy.id] += injury.wounds
    # Beating one enemy while losing to another is a draw.
    if not taken - dealt or dealt - taken:
        return ""
    return f"Lost the round, {dealt.total()} to {taken.total()} in wounds. Push it back 2″."


def _rally(unit: UnitState, moment: Moment, rules: Rulebook) -> Iterator[Reminder]:
    broke = unit.statuses[ROUTING]
    if (moment.side, moment.phase) == (unit.side, RALLYING.name) and broke.player_turn != moment.player_turn:
        rule = rules["rule:Rallying"]
        alone = Reason("alone", rule.number("lone_model") * (len(unit.standing) == 1), rule.origin_of("lone_model"))
        yield Reminder(
            f"rally/{unit.id}/{moment.turn}",
            unit.id,
            RALLY_TEST,
            f"Routing since turn {broke.turn}. If it rallies, it stands still next turn.",
            leadership(unit, alone),
            if_passed=(StatusSet(unit.id, ROUTING, on=False),),
        )
