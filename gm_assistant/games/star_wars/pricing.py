"""The text has no way to price a unit, so this formula is ours. docs/star-wars.md sets it out."""

from fractions import Fraction
from math import ceil

from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.stats import Combatant
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, Origin, exact
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook

STANDARD_MOVE, NO_SAVE, ABILITY_POINT, COMMAND_POINT = 6, 5, 3, 15


def price(model: Model, rules: Rulebook) -> Breakdown:
    """An incomplete model may have Points of its own. The formula still cannot price its weapons."""
    fighter, is_incomplete = Combatant.of(model, rules), bool(profile.gaps(model, rules))
    if is_incomplete and exact(model.figures.get("points")) is None:
        return Breakdown((Reason(f"{model.title}, incomplete", 0, is_unknown=True),))
    return Breakdown((*_body(fighter), *(_line(item, fighter, is_incomplete) for item in model.gear)))


def _body(fighter: Combatant) -> list[Reason]:
    model, its = fighter.model, fighter.model.figure
    if (points := exact(model.figures.get("points"))) is not None:
        return [Reason(model.profile.name, points, model.profile.origin_of("points"))]
    staying = Fraction(its("wounds") * (its("strength") + 2 * its("save")), 2)
    if fighter.allowed(terms.HEROIC_SAVE):
        staying *= Fraction(6, 5)
    skill = its("CS") + its("courage") + its("initiative") + max(its("move") - STANDARD_MOVE, 0)
    return [
        Reason("Staying power", max(ceil(staying), 1), Origin.SUGGESTED),
        Reason("Skill and speed", max(skill, 0), Origin.SUGGESTED),
    ]


def _line(item: Item, fighter: Combatant, is_incomplete: bool) -> Reason:
    if (points := exact(item.entry.figures.get("points"))) is not None:
        return Reason(str(item), item.count * points, item.entry.origin_of("points"))
    if is_incomplete and item.entry.kind == "weapon":
        return Reason(f"{item}, incomplete", 0, is_unknown=True)
    cost = _weapon(item.entry, fighter) if item.entry.kind == "weapon" else _ability(item.entry, fighter.rules)
    return Reason(str(item), item.count * max(ceil(cost), 0), Origin.SUGGESTED)


def _ability(entry: Entry, rules: Rulebook) -> Fraction:
    alone = Effects().plus(entry, *rules.general_rules)
    added = Fraction(sum(map(alone.total, terms.BONUSES)))
    if entry.kind == "ability":
        others = alone.allowed(terms.FLYING), alone.allowed(terms.HOVERING), alone.immune(terms.FEAR)
        return ABILITY_POINT * (added + sum(map(bool, others)))
    cost = COMMAND_POINT * added * (1 if "range" in entry.figures else 2)
    return cost / 2 if "if-stationary" in entry.tags else cost


def _weapon(weapon: Entry, fighter: Combatant) -> Fraction:
    is_close = "combat-weapon" in weapon.tags
    armed = fighter.using(weapon).given({terms.IN_CLOSE_COMBAT: is_close})
    shots = armed.own(terms.DICE) * armed.own(terms.ATTACKS) * armed.strikes()
    skill = Fraction(armed.own(terms.CS if is_close else terms.BS) + 3, 6)
    piercing = NO_SAVE if armed.allowed(terms.PIERCING) else -armed.total(terms.ENEMY_SAVE)
    cost = shots * skill * (armed.total(terms.HITS) + 1) / 2 * (armed.total(terms.POWER) - 2 + 2 * piercing)
    return cost / 2 if is_close else cost
