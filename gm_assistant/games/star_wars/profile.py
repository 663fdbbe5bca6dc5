"""What a model is, and whether it is complete."""

from collections import Counter

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.star_wars import kinds
from gm_assistant.rules.entry import exact
from gm_assistant.wording import listed

WORKABLE = {"dice": (1, 10), "close_dice": (1, 10), "attacks": (0, 20), "close_attacks": (0, 20), "wounds": (1, 100)}


def category(model: Model) -> str:
    return str(model.edits.get("category") or model.profile.figures.get("category", ""))


def is_leader(model: Model) -> bool:
    return category(model) == kinds.LEADERS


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


def gaps(model: Model) -> str:
    """Why it cannot be played, or priced by the formula, if so. Dice and words are no figures here."""
    figures = model.figures
    missing = [] if category(model) in kinds.CATEGORIES else [kinds.CATEGORY.label]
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
