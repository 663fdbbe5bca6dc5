"""The target numbers that shooting and hand-to-hand combat share."""

from collections.abc import Iterable
from math import ceil

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.calculation import Form, Strip, Wounds
from gm_assistant.combat.target import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.play.state import UnitState
from gm_assistant.rules.entry import Entry, Origin, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.places import cell_place
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader.armour import Protection, protections
from gm_assistant.systems.rogue_trader.profile import score, wounds

AFTER_A_SIX = {7: 4, 8: 5, 9: 6}
BEST_HIT = 2


def looked_up(why: str, rule: Entry, row: int, column: int) -> Reason:
    """A cell of the rule's chart, counting from 1. Its value is 0 where the chart has no number."""
    chart = rule.charts[0]
    row, column = max(1, min(row, len(chart.rows))) - 1, max(1, min(column, len(chart.columns) - 1))
    return Reason(why, exact(chart.rows[row][column]) or 0, rule.origin_of(cell_place(chart, row, column)))


def modifier(entry: Entry, key: str, why: str = "") -> Reason:
    return Reason(why or key.replace("_", " "), entry.number(key), entry.origin_of(key))


def toggles(form: Form, rule: Entry, labels: dict[str, str], prefix: str = "") -> list[Reason]:
    return [modifier(rule, key) for key, label in labels.items() if form.toggle(prefix + key, label)]


def other_modifier(form: Form, prefix: str = "") -> Reason:
    return Reason("GM", form.count(prefix + "other", "Hit ±", 0, -9, 9))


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
    reason = Reason(cell.why, 0, cell.origin)
    if strength < 1 or not cell.value:
        return TargetNumber("To wound", reason, (), None)
    return TargetNumber("To wound", reason, (), (Check(ceil(cell.value)),))


def _save(protection: Protection, weapon: Entry) -> TargetNumber:
    base, *others = protection.score.reasons
    changes = [
        *(Reason(each.why, -each.value, each.origin) for each in others),
        modifier(weapon, "save_modifier", "weapon"),
    ]
    counted = tuple(reason for reason in changes if reason.value)
    needed = ceil(base.value - sum(reason.value for reason in counted))
    if "no-save" in weapon.tags:
        return TargetNumber(protection.name, base, (), None, "this weapon allows no save")
    if needed > 6:
        return TargetNumber(protection.name, base, counted, None)
    return TargetNumber(protection.name, base, counted, (Check(needed),) if needed > 1 else ())


def blow(hit: TargetNumber, strength: int, weapon: Entry, victim: Model, rules: Rulebook) -> Blow:
    saves = tuple(_save(protection, weapon) for protection in protections(victim, rules))
    damage = weapon.figures.get("damage", 1)
    return Blow(hit, to_wound(strength, victim, rules), saves, damage if isinstance(damage, str) else str(ceil(damage)))


def weapon_strength(weapon: Entry, user: Model) -> int:
    if "user-strength" in weapon.tags:
        return score(user, "S") + int(weapon.number("strength_bonus"))
    return ceil(average(weapon.figures.get("strength")))


def has_plain_effect(weapon: Entry) -> bool:
    """Whether hit, wound and save describe what it does."""
    has_strength = "user-strength" in weapon.tags or exact(weapon.figures.get("strength")) is not None
    return has_strength and "own-rules" not in weapon.tags


def strip(heading: str, weapon: Entry, attack: Blow, *first: TargetNumber) -> Strip:
    mark = weapon.origin_of("damage").mark if weapon.origin is Origin.BOOK else ""
    damage = "" if attack.damage == "1" else f" · {attack.damage}{mark} wounds each"
    return Strip(heading + damage, (*first, attack.wound, *attack.saves))


def wounds_left(unit: UnitState, models: Iterable[Model]) -> Wounds:
    return {model.id: max(1, wounds(model) - unit.wounds_on(model)) for model in models}
