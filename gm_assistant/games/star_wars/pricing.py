"""The text has no way to price a unit, so this formula is ours. docs/star-wars.md sets it out."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.rules.entry import Entry, Origin, exact
from gm_assistant.rules.reasons import Breakdown, Reason

STANDARD_MOVE, NO_SAVE, ABILITY_POINT, COMMAND_POINT = 6, 5, 3, 15


def price(model: Model) -> Breakdown:
    """An incomplete model may have Points of its own. The formula still cannot price its weapons."""
    is_incomplete = bool(profile.gaps(model))
    if is_incomplete and exact(model.figures.get("points")) is None:
        return Breakdown((Reason(f"{model.title}, incomplete", 0, is_unknown=True),))
    return Breakdown((*_body(model), *(_line(item, model, is_incomplete) for item in model.gear)))


def _body(model: Model) -> Iterator[Reason]:
    if (points := exact(model.figures.get("points"))) is not None:
        yield Reason(model.profile.name, points, model.profile.origin_of("points"))
        return
    its = model.figure
    staying = Fraction(its("wounds") * (its("strength") + 2 * its("save")), 2)
    skill = its("CS") + its("courage") + its("initiative") + max(its("move") - STANDARD_MOVE, 0)
    yield Reason("Staying power", max(ceil(staying * Fraction(5 + profile.is_heroic(model), 5)), 1), Origin.SUGGESTED)
    yield Reason("Skill and speed", max(skill, 0), Origin.SUGGESTED)


def _line(item: Item, model: Model, is_incomplete: bool) -> Reason:
    if (points := exact(item.entry.figures.get("points"))) is not None:
        return Reason(str(item), item.count * points, item.entry.origin_of("points"))
    if is_incomplete and item.entry.kind == "weapon":
        return Reason(f"{item}, incomplete", 0, is_unknown=True)
    return Reason(str(item), item.count * max(ceil(_gear(item.entry, model)), 0), Origin.SUGGESTED)


def _gear(entry: Entry, model: Model) -> Fraction:
    if entry.kind == "weapon":
        return _weapon(entry, model)
    added = Fraction(sum(entry.number(spec.key) for spec in kinds.BONUSES))
    if entry.kind == "ability":
        return ABILITY_POINT * (added + len({"flight", "hover", "droid"} & {*entry.tags}))
    return COMMAND_POINT * added * (1 if "range" in entry.figures else 2) / (1 + ("if-stationary" in entry.tags))


def _weapon(weapon: Entry, model: Model) -> Fraction:
    is_close = "combat-weapon" in weapon.tags
    dice, attacks = (model.figure(profile.close_key(model, key) if is_close else key) for key in ("dice", "attacks"))
    skill = Fraction(model.figure("CS" if is_close else "BS") + 3, 6)
    piercing = NO_SAVE if profile.has(model, "no-armour-save", weapon) else -weapon.number("save_modifier")
    force = (weapon.number("damage") + 1) / 2 * (weapon.number("power") - 2 + 2 * piercing)
    return dice * attacks * (1 + profile.has(model, "linked", weapon)) * skill * force / (1 + is_close)
