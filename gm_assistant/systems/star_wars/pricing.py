"""The text has no way to price a unit, so this formula is ours. docs/star-wars.md sets it out."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from gm_assistant.forces.roster import Model
from gm_assistant.rules.entry import Entry, Origin, exact
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.systems.star_wars import kinds, profile

STANDARD_MOVE, NO_SAVE, ABILITY_POINT, COMMAND_POINT = 6, 5, 3, 15


def price(model: Model) -> Breakdown:
    if profile.gaps(model):
        return Breakdown((Reason(f"{model.title}, incomplete", 0, is_unknown=True),))
    gear = (_line(str(item), item.entry, _gear(item.entry, model), item.count) for item in model.gear)
    return Breakdown((*_body(model), *gear))


def _body(model: Model) -> Iterator[Reason]:
    if (points := exact(model.figures.get("points"))) is not None:
        yield Reason(model.profile.name, points, model.profile.origin_of("points"))
        return
    its = partial(profile.figure, model)
    staying = Fraction(its("wounds") * (its("strength") + 2 * its("save")), 2)
    skill = its("CS") + its("courage") + its("initiative") + max(its("move") - STANDARD_MOVE, 0)
    yield Reason("Staying power", ceil(staying * Fraction(5 + profile.is_heroic(model), 5)), Origin.SUGGESTED)
    yield Reason("Skill and speed", skill, Origin.SUGGESTED)


def _line(name: str, entry: Entry, by_formula: Fraction, count: int) -> Reason:
    if "points" in entry.figures:
        return Reason(name, count * entry.number("points"), entry.origin_of("points"))
    return Reason(name, count * max(ceil(by_formula), 0), Origin.SUGGESTED)


def _gear(entry: Entry, model: Model) -> Fraction:
    if entry.kind == "weapon":
        return _weapon(entry, model)
    added = Fraction(sum(entry.number(spec.key) for spec in kinds.BONUSES))
    if entry.kind == "ability":
        return ABILITY_POINT * (added + len({"flight", "hover", "droid"} & {*entry.tags}))
    return COMMAND_POINT * added * (1 if "range" in entry.figures else 2) / (1 + ("if-stationary" in entry.tags))


def _weapon(weapon: Entry, model: Model) -> Fraction:
    is_close = "combat-weapon" in weapon.tags
    dice, attacks = (
        profile.figure(model, profile.close_key(model, key) if is_close else key) for key in ("dice", "attacks")
    )
    skill = Fraction(profile.figure(model, "CS" if is_close else "BS") + 3, 6)
    piercing = NO_SAVE if profile.has(model, "no-armour-save", weapon) else -weapon.number("save_modifier")
    force = (weapon.number("damage") + 1) / 2 * (weapon.number("power") - 2 + 2 * piercing)
    return dice * attacks * (1 + profile.has(model, "linked", weapon)) * skill * force / (1 + is_close)
