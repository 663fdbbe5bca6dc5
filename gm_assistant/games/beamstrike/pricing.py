"""A figure costs its training, its armour and its gear; anything else, its printed price and whatever is added."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.forces.building import stock_model
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

ROLLED = "rolled"
"""The note on a hero's ability that came from the dice, and so is free."""


def price(model: Model, rules: Rulebook) -> Breakdown:
    bought = extras(model, rules)
    gear = (_item(item, model, rules) for item in bought)
    total = Breakdown((*_body(model, rules), *gear, *_adaptations(bought, model, rules), *_trade_ins(model, rules)))
    if model.post == REINFORCEMENT:
        rule = rules["rule:reinforcements"]
        reduced = total.total * rule.number("price")
        return total.brought_to("Held back as a reinforcement", reduced, rule.origin_of("price"))
    return total


def extras(model: Model, rules: Rulebook) -> list[Item]:
    """The gear that its profile's price does not include. One with no price of its own includes none."""
    standard = stock_model(model.profile, rules).gear if "points" in model.profile.figures else ()
    included = Counter({item.entry.ref: item.count for item in standard})
    found = []
    for item in model.gear:
        free = min(item.count, included[item.entry.ref])
        included[item.entry.ref] -= free
        if item.count > free:
            found.append(Item(item.entry, item.count - free, item.note))
    return found


def owners(entry: Entry, rules: Rulebook) -> list[Entry]:
    """The traits of which its bearer needs one."""
    written = (name for name in str(entry.figures.get("only", "")).split(",") if name)
    return [trait for name in written for trait in rules.named(name, ["trait"])[:1]]


def is_native(entry: Entry, model: Model, rules: Rulebook) -> bool:
    """Whether it is made for the model's own race or allegiance."""
    return any(trait.ref == item.entry.ref for trait in owners(entry, rules) for item in model.items("trait"))


def may_borrow(entry: Entry, model: Model) -> bool:
    return bool(model.effects.struck_by(entry).allowed(terms.BORROWING))


def is_rolled(item: Item, model: Model) -> bool:
    is_ability = item.entry.kind == "skill" and "upgrade" not in item.entry.tags
    return is_ability and profile.is_hero(model) and ROLLED in names.words(item.note)


def unit_costs(unit: Unit, rules: Rulebook) -> Iterator[Reason]:
    """A lone vibro sword is not charged its half point."""
    carried = [
        (model, item) for model in unit.models for item in model.items("melee") if item.entry.number("points") % 1
    ]
    if [model.count * item.count for model, item in carried] == [1]:
        [(model, item)] = carried
        rate = rules["rule:reinforcements"].number("price") if model.post == REINFORCEMENT else 1
        yield Reason(f"The only {item.entry.name.lower()} in its unit", -(item.entry.number("points") % 1) * rate)


def _body(model: Model, rules: Rulebook) -> Iterator[Reason]:
    level = profile.training(model, rules)
    if "points" in model.profile.figures or model.profile.kind != "troop":
        yield modifier(model.profile, "points", model.profile.name)
        yield from _refits(model, rules)
    else:
        suit = profile.armour(model, rules)
        yield from (modifier(level, "points", level.name), modifier(suit, "points", f"{suit.name} armour"))
    if second := profile.second_training(model, rules):
        yield modifier(second, "points", second.name)
    if profile.is_vehicle(model) and "training" in model.edits:
        yield modifier(level, "crew_points", f"{level.name} crew")


def _refits(model: Model, rules: Rulebook) -> Iterator[Reason]:
    """The book sells a robot or a package only as printed, so a change costs what it would on a trooper."""
    for key in ("training", "armour"):
        printed, fitted = (rules.get(f"{key}:{each.get(key)}") for each in (model.profile.figures, model.figures))
        if printed and fitted and printed != fitted and not profile.is_vehicle(model):
            difference = fitted.number("points") - printed.number("points")
            yield Reason(f"{fitted.name} in place of {printed.name}", difference, Origin.SUGGESTED)


def _adaptations(bought: list[Item], model: Model, rules: Rulebook) -> Iterator[Reason]:
    for item in bought if model.effects.has("species") else ():
        points = model.effects.struck_by(item.entry).total(terms.SURCHARGE)
        if points and not is_native(item.entry, model, rules):
            yield Reason(f"Adapting {item}", points * item.count)


def _trade_ins(model: Model, rules: Rulebook) -> Iterator[Reason]:
    for item in stock_model(model.profile, rules).gear if "trades-in" in model.profile.tags else ():
        if item.entry.number("points") and all(item.entry.ref != each.entry.ref for each in model.gear):
            yield modifier(item.entry, "points", f"Without {item}", -item.count)


def _item(item: Item, model: Model, rules: Rulebook) -> Reason:
    entry = item.entry
    if "jet-pack" in entry.tags:
        return modifier(profile.armour(model, rules), "jet_pack", str(item), item.count)
    key = "vehicle_points" if profile.is_vehicle(model) and "vehicle_points" in entry.figures else "points"
    return modifier(entry, key, str(item), 0 if is_rolled(item, model) else item.count)
