"""What a model is, and whether it is complete."""

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.star_wars import kinds
from gm_assistant.games.star_wars.vocabulary import HITS, POWER, PROFILE
from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import exact
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

WORKABLE = {"dice": (1, 10), "close_dice": (1, 10), "attacks": (0, 20), "close_attacks": (0, 20), "wounds": (1, 100)}


def category(model: Model) -> str:
    return str(model.figures.get("category", ""))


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


@by_identity(256)
def unit_category(unit: Unit) -> str:
    categories = [category(model) for model in body(unit) or unit.models for _ in range(model.count)]
    return max(dict.fromkeys(categories), key=categories.count, default="")


def gaps(model: Model, rules: Rulebook) -> str:
    """Why it cannot be played, or priced by the formula, if so. Dice and words are no figures here."""
    figures, unit, arms = model.figures, rules.kind("unit"), rules.kind("weapon")
    missing = [] if category(model) in kinds.CATEGORIES else [unit.spec("category").label]
    missing += [unit.spec(each.id).label for each in PROFILE if exact(figures.get(each.id)) is None]
    for weapon in (item.entry for item in model.items("weapon")):
        wanted = (each.id for each in (POWER, HITS) if exact(weapon.figures.get(each.id)) is None)
        missing += [f"{arms.spec(key).label} for its {weapon.name}" for key in wanted]
    if missing:
        return f"it has no {listed(missing, 'or')}"
    for key, (low, high) in WORKABLE.items():
        if key in figures and not low <= model.figure(key) <= high:
            return f"its {unit.spec(key).label} must be from {low} to {high}"
    return ""
