"""A model's characteristics as it plays: edits, mutations, bionics and the weight of its gear."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Effect, Origin
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason

HIGHEST = 10
UNCAPPED = ("M", "W", "A", "D")
NEVER_BELOW_ONE = ("WS", "S", "T", "W", "I")


def effects_on(key: str, model: Model, items: Iterable[Item] | None = None) -> list[tuple[str, Effect]]:
    sources = [(model.profile.name, model.profile.effects)]
    sources += [(item.entry.name, item.effects) for item in (model.gear if items is None else items)]
    return [(name, effect) for name, effects in sources for effect in effects if effect.on == key]


def bonuses(key: str, model: Model, items: Iterable[Item] | None = None) -> tuple[Reason, ...]:
    """Modifiers to a roll, such as "hit"."""
    return Breakdown().changed_by(effects_on(key, model, items)).reasons


def characteristic(model: Model, key: str, items: Iterable[Item] | None = None) -> Breakdown:
    """Dice count as their mean. `items` narrows the gear whose effects count."""
    profile, edited = model.profile, average(model.figures.get(key))
    base = Breakdown((Reason(profile.name, average(profile.figures.get(key)), profile.origin_of(key)),))
    base = base.brought_to("edited", edited)
    changed = base.changed_by(effects_on(key, model, items))
    if changed == base:
        return base
    lowest = 1 if key in NEVER_BELOW_ONE and edited else 0
    limited = changed.within("limit", lowest, None if key in UNCAPPED else max(ceil(edited), HIGHEST))
    return limited if key == "M" else limited.brought_to("rounded up", ceil(limited.total), Origin.SUGGESTED)


def score(model: Model, key: str) -> int:
    figure = model.edits.get(key, model.profile.figures.get(key, 0))
    # Most models have no effects at all, and this is asked hundreds of times for one volley.
    is_plain = not model.profile.effects and not any(item.entry.effects or item.rolled for item in model.gear)
    return figure if is_plain and isinstance(figure, int) else ceil(characteristic(model, key).total)


def wounds(model: Model) -> int:
    return max(1, score(model, "D" if model.profile.kind in ("vehicle", "structure") else "W"))


def save_pips(save: Fraction) -> Fraction:
    """A 6 is one pip, 5+ is two, and no save is none."""
    return max(7 - save, Fraction(0)) if save else Fraction(0)
