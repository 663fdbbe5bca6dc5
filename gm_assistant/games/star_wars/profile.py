"""What a model is, and what its own abilities add."""

from collections import Counter
from collections.abc import Iterable

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.star_wars import kinds
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

WORKABLE = {"dice": (1, 10), "close_dice": (1, 10), "attacks": (0, 20), "close_attacks": (0, 20), "wounds": (1, 100)}


def category(model: Model) -> str:
    return str(model.figures.get("category", ""))


def is_leader(model: Model) -> bool:
    return category(model) == kinds.LEADERS


def is_heroic(model: Model) -> bool:
    return category(model) in (kinds.LEADERS, kinds.HEROES)


def is_added(model: Model) -> bool:
    """A heavy weapon that takes a place in a squad."""
    return category(model) == kinds.HEAVY_WEAPONS and "joins" in model.figures


def is_crewed(model: Model) -> bool:
    return "crewed-gun" in model.profile.tags


def body(unit: Unit) -> list[Model]:
    """Its own models, without attached Leaders and added heavy weapons."""
    return [model for model in unit.models if not (is_leader(model) or is_added(model))]


def unit_category(unit: Unit) -> str:
    counts = Counter[str]()
    for model in body(unit) or unit.models:
        counts[category(model)] += model.count
    return max(counts, key=counts.__getitem__, default="")


def has(model: Model, tag: str, weapon: Entry | None = None) -> bool:
    sources = [*(item.entry for item in model.items("ability")), *filter(None, [weapon])]
    return any(tag in entry.tags for entry in sources)


def close_key(model: Model, key: str) -> str:
    return f"close_{key}" if f"close_{key}" in model.figures else key


def bonus(entry: Entry, key: str, why: str = "") -> Reason:
    return modifier(entry, key, why or entry.name)


def own(model: Model, spec: FigureSpec, key: str = "") -> list[Reason]:
    """Its figure, then what its abilities add. `key` is that of a figure that stands in for the usual one."""
    base = Reason(spec.label, model.figure(key or spec.key), model.profile.origin_of(key or spec.key))
    return [base, *(bonus(item.entry, spec.key) for item in model.items("ability") if item.entry.number(spec.key))]


def own_move(model: Model, rules: Rulebook) -> list[Reason]:
    base, *bonuses = own(model, kinds.MOVE)
    return [base if "move" in model.figures else bonus(rules["rule:Movement"], "standard", "Move"), *bonuses]


def total(reasons: Iterable[Reason]) -> int:
    return int(sum(reason.value for reason in reasons))


def ranged_weapons(model: Model) -> list[Entry]:
    return [item.entry for item in model.items("weapon") if "combat-weapon" not in item.entry.tags]


def close_weapons(model: Model) -> list[Entry]:
    """A model that has a combat weapon must use it."""
    usable = [item.entry for item in model.items("weapon") if "not-in-close-combat" not in item.entry.tags]
    return [weapon for weapon in usable if "combat-weapon" in weapon.tags] or usable


def gaps(model: Model) -> str:
    """Why it cannot be played, or priced by the formula, if so. Dice and words are no figures here."""
    figures = model.figures
    missing = [kinds.CATEGORY.label] * (category(model) not in kinds.CATEGORIES)
    missing += [spec.label for spec in kinds.PROFILE if exact(figures.get(spec.key)) is None]
    for weapon in (item.entry for item in model.items("weapon")):
        wanted = (spec for spec in (kinds.POWER, kinds.HITS) if exact(weapon.figures.get(spec.key)) is None)
        missing += [f"{spec.label} for its {weapon.name}" for spec in wanted]
    if missing:
        return f"it has no {listed(missing, 'or')}"
    for spec in (*kinds.PROFILE, *kinds.IN_CLOSE_COMBAT):
        low, high = WORKABLE.get(spec.key, (0, 0))
        if high and spec.key in figures and not low <= model.figure(spec.key) <= high:
            return f"its {spec.label} must be from {low} to {high}"
    return ""
