"""Rout and rally tests that are owed."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from gm_assistant.combat.target import Check, TargetNumber
from gm_assistant.play.events import StatusSet
from gm_assistant.play.reminders import Reminder
from gm_assistant.play.state import BattleState, Injury, UnitState
from gm_assistant.play.turn import Moment
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader.profile import score
from gm_assistant.systems.rogue_trader.targets import modifier
from gm_assistant.systems.rogue_trader.turn import FIRE, FRENZIED, MELEE, RALLYING, ROUTING


def reminders(state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for unit in state.units.values():
        if ROUTING in unit.statuses:
            owed = _rally(unit, state.moment, rules)
        elif unit.injuries and FRENZIED not in unit.statuses:
            owed = _rout(unit, state, rules)
        else:
            continue
        if _can_lose_heart(unit):
            yield from (reminder for reminder in owed if reminder.key not in state.answered)


def _can_lose_heart(unit: UnitState) -> bool:
    return any("Ld" in model.figures and "never-routs" not in model.profile.tags for model in unit.standing)


def _leadership(unit: UnitState, *modifiers: Reason) -> TargetNumber:
    troops = [model for model in unit.falling_order() if "Ld" in model.figures and model.post != "Mount"]
    leader = next((model for model in troops if model.leader), None)
    value = score(leader or (troops or unit.standing)[0], "Ld")
    base = Reason(f"{leader.title}'s Ld" if leader else "The troops' Ld", value)
    needed = value + int(sum(reason.value for reason in modifiers))
    return TargetNumber("Leadership", base, modifiers, (Check(needed, "2D6", low=True),))


def _rout(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """A test stays owed until it is answered. Whatever befell the unit before it last rallied is behind it."""
    fresh_start = max(unit.ended.get(status, -1) for status in (ROUTING, FRENZIED))
    injuries = sorted((each for each in unit.all_injuries() if each.order > fresh_start), key=lambda each: each.order)
    for (turn, side), group in groupby(injuries, key=lambda injury: injury.when.player_turn):
        suffered = list(group)
        reasons = {FIRE: _heavy_losses(unit, suffered, rules), MELEE: _lost_round(unit, suffered, state)}
        for cause, reason in reasons.items():
            if reason:
                yield Reminder(
                    f"rout/{unit.id}/{turn}/{side}/{cause}",
                    unit.id,
                    "Rout test",
                    reason,
                    _leadership(unit),
                    if_failed=(StatusSet(unit.id, ROUTING),),
                )


def _heavy_losses(unit: UnitState, suffered: list[Injury], rules: Rulebook) -> str:
    rule = rules["rule:Rout test"]
    lost = sum(injury.fatal and injury.cause == FIRE for injury in suffered)
    slain_since = sum(injury.fatal and injury.order >= suffered[0].order for injury in unit.all_injuries())
    strength, share = len(unit.standing) + slain_since, lost * rule.number("one_loss_in")
    is_enough = share >= strength if rule.number("exact_share_counts") else share > strength
    return f"Lost {lost} of {strength} to fire in one turn." if lost and is_enough else ""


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
        alone = [modifier(rules["rule:Rallying"], "lone_model")] if len(unit.standing) == 1 else []
        yield Reminder(
            f"rally/{unit.id}/{moment.turn}",
            unit.id,
            "Rally test",
            f"Routing since turn {broke.turn}. If it rallies, it stands still next turn.",
            _leadership(unit, *alone),
            if_passed=(StatusSet(unit.id, ROUTING, on=False),),
        )
