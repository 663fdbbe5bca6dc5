"""To hit, to wound and to save: the target numbers that every sort of attack shares."""

from collections.abc import Iterable
from math import ceil

from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.armour import Protection, negated
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.places import cell_place
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

AFTER_A_SIX = {7: 4, 8: 5, 9: 6}
BEST_HIT = 2
SURE_HIT = TargetNumber.automatic("To hit", "hits without a roll")


def looked_up(why: str, rule: Entry, row: int, column: int) -> Reason:
    """A cell of the rule's chart, counting from 1. Its value is 0 where the chart has no number."""
    chart = rule.charts[0]
    row, column = max(1, min(row, len(chart.rows))) - 1, max(1, min(column, len(chart.columns) - 1))
    return Reason(why, exact(chart.rows[row][column]) or 0, rule.origin_of(cell_place(chart, row, column)))


def toggles(form: Form, rule: Entry, labels: dict[str, str], prefix: str = "", **known: bool) -> list[Reason]:
    """Those of the rule's modifiers that are ticked. `known` has what the battle says of each."""
    ticked = (key for key, label in labels.items() if form.toggle(prefix + key, label, known.get(key, False)))
    return [modifier(rule, key) for key in ticked]


def other_modifier(form: Form, prefix: str = "") -> Reason:
    return Reason("GM", form.count(prefix + "other", "Hit ±", 0, -9, 9))


def to_shoot(
    weapon: Entry, skill: int, band: str, own: Effects, rules: Rulebook, others: Iterable[Reason] = ()
) -> TargetNumber:
    """`own` is the firer's effects, in the situation of the shot."""
    if "auto-hit" in weapon.tags:
        return SURE_HIT
    rule, ranged = rules["rule:Shooting to hit"], vocabulary.HIT_SHORT if band == "short" else vocabulary.HIT_LONG
    own = own.plus(rule)
    modifiers = [modifier(weapon, ranged.id, "short" if band == "short" else "long")]
    modifiers += [*own.modifiers(ranged), *own.modifiers(vocabulary.HIT), *others]
    return _to_hit(looked_up(f"BS {skill}", rule, 1, skill), modifiers)


def to_strike(skill: int, defence: int, own: Effects, rules: Rulebook, others: Iterable[Reason]) -> TargetNumber:
    """`own` is the striker's effects, with the weapon that it uses."""
    rule = rules["rule:Hand-to-hand combat"]
    modifiers = [*others, *own.plus(rule).modifiers(vocabulary.HIT_MELEE)]
    return _to_hit(looked_up(f"WS {skill} v {defence}", rule, skill, defence), modifiers)


def _to_hit(base: Reason, modifiers: Iterable[Reason]) -> TargetNumber:
    counted = tuple(reason for reason in modifiers if reason.value)
    needed = ceil(base.value - sum(reason.value for reason in counted))
    if needed in AFTER_A_SIX:
        remark = f"needs {needed}: roll twice"
        return TargetNumber("To hit", base, counted, (Check(6), Check(AFTER_A_SIX[needed])), remark)
    if needed > max(AFTER_A_SIX):
        return TargetNumber("To hit", base, counted, None, f"needs {needed}: cannot hit")
    remark = "a 1 always misses" if needed < BEST_HIT else ""
    return TargetNumber("To hit", base, counted, (Check(max(needed, BEST_HIT)),), remark)


def to_wound(strength: int, toughness: int, rules: Rulebook, *modifiers: Reason) -> TargetNumber:
    cell = looked_up(f"S {strength} against T {toughness}", rules["rule:Wounding"], strength, toughness)
    checks = (Check(ceil(cell.value)),) if strength > 0 and cell.value else None
    if checks and modifiers:
        return TargetNumber.modified("To wound", cell, *modifiers)
    return TargetNumber("To wound", Reason(cell.why, 0, cell.origin), (), checks)


def to_save(protection: Protection, *modifiers: Reason) -> TargetNumber:
    base, *others = protection.score.reasons
    return TargetNumber.modified(protection.name, base, *negated(others), *modifiers)
