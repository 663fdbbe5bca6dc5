"""To hit, to wound and to save: the target numbers that every sort of attack shares."""

from collections.abc import Iterable
from math import ceil

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.armour import Protection
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import CLUMSY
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


def toggles(form: Form, rule: Entry, labels: dict[str, str], prefix: str = "", on: Iterable[str] = ()) -> list[Reason]:
    """`on` has those that the battle knows to hold."""
    return [modifier(rule, key) for key, label in labels.items() if form.toggle(prefix + key, label, key in on)]


def other_modifier(form: Form, prefix: str = "") -> Reason:
    return Reason("GM", form.count(prefix + "other", "Hit ±", 0, -9, 9))


def clumsiness(unit: UnitState, model: Model) -> list[Reason]:
    """A vehicle's loss of power slows it, but does not spoil its aim."""
    marks = unit.statuses_of(model) - ({"Power loss"} if model.profile.kind == "vehicle" else set())
    return [Reason(mark.lower(), -1) for mark in CLUMSY if mark in marks]


def ballistic(skill: int, rules: Rulebook) -> Reason:
    return looked_up(f"BS {skill}", rules["rule:Shooting to hit"], 1, skill)


def weapon_skill(skill: int, defence: int, rules: Rulebook) -> Reason:
    return looked_up(f"WS {skill} v {defence}", rules["rule:Hand-to-hand combat"], skill, defence)


def to_hit(base: Reason, modifiers: Iterable[Reason]) -> TargetNumber:
    counted = tuple(reason for reason in modifiers if reason.value)
    needed = ceil(base.value - sum(reason.value for reason in counted))
    if needed in AFTER_A_SIX:
        remark = f"needs {needed}: roll twice"
        return TargetNumber("To hit", base, counted, (Check(6), Check(AFTER_A_SIX[needed])), remark)
    if needed > max(AFTER_A_SIX):
        return TargetNumber("To hit", base, counted, None, f"needs {needed}: cannot hit")
    remark = "a 1 always misses" if needed < BEST_HIT else ""
    return TargetNumber("To hit", base, counted, (Check(max(needed, BEST_HIT)),), remark)


def to_wound(strength: int, victim: Model, rules: Rulebook) -> TargetNumber:
    toughness = score(victim, "T")
    cell = looked_up(f"S {strength} against T {toughness}", rules["rule:Wounding"], strength, toughness)
    checks = (Check(ceil(cell.value)),) if strength > 0 and cell.value else None
    return TargetNumber("To wound", Reason(cell.why, 0, cell.origin), (), checks)


def to_save(protection: Protection, *modifiers: Reason) -> TargetNumber:
    base, *others = protection.score.reasons
    own = (Reason(each.why, -each.value, each.origin) for each in others)
    return TargetNumber.modified(protection.name, base, *own, *modifiers)
