"""Points: the printed value for a stock profile, and the book's formulas for the rest."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor

from msgspec.structs import replace

from gm_assistant.forces.caching import remembered
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS, PERSONAL, VEHICLE
from gm_assistant.games.rogue_trader.profile import characteristic
from gm_assistant.rules.entry import Origin, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

BODY_FIGURES = (*CHARACTERISTICS, *(spec.key for spec in VEHICLE), "save")


def pricer(rules: Rulebook) -> Callable[[Model], Breakdown]:
    """The formula is slow, and of a model's gear only mutations bear on it, so its answers are kept apart."""
    body = remembered(partial(_body, rules=rules))

    def price(model: Model) -> Breakdown:
        bare = replace(model, gear=tuple(model.items("mutation")))
        return Breakdown((*body(bare), *_psionics(model, rules), *_gear(model)))

    return remembered(price)


def _body(model: Model, rules: Rulebook) -> tuple[Reason, ...]:
    profile = model.profile
    if profile.kind == "structure":
        return ()
    formula = _vehicle(model, rules) if profile.kind == "vehicle" else _creature(model, rules)
    if "points" not in profile.figures or not _is_stock(model):
        return formula.reasons
    printed = profile.number("points")
    aside = "" if printed == formula.total else f" (the formula gives {number(formula.total)})"
    return (Reason(profile.name + aside, printed, profile.origin_of("points")),)


def _is_stock(model: Model) -> bool:
    profile, mutations = model.profile, model.items("mutation")
    house_changes = {key for key, origin in profile.origins.items() if origin is Origin.HOUSE}
    changed = set(model.edits) | {effect.on for item in mutations for effect in item.entry.effects + item.rolled}
    if "points" not in house_changes:
        changed |= house_changes
    return changed.isdisjoint(BODY_FIGURES) and _traits(model) == set(profile.tags)


def _traits(model: Model) -> set[str]:
    return {*model.profile.tags, *(tag for item in model.items("mutation") for tag in item.entry.tags)}


def _creature(model: Model, rules: Rulebook) -> Breakdown:
    rates, traits = rules["rule:Creature points"], _traits(model)
    is_dreadnought = model.profile.kind == "dreadnought"
    chart = rates.charts[0]
    points = Breakdown((Reason(f"{model.profile.name}: base", rates.number("human"), rates.origin_of("human")),))
    for key, human, rate in zip(CHARACTERISTICS, *(row[1:] for row in chart.rows), strict=True):
        if not (is_dreadnought and key in PERSONAL):
            value, each = characteristic(model, key).total, exact(rate) or 0
            points = points.plus(f"{key} {number(value)}", (value - (exact(human) or 0)) * each)
    pips = Breakdown((Reason("", _save_pips(model)),))
    natural_pips = max(model.effects.changed(vocabulary.SAVE, pips).total, Fraction(0))
    points = points.plus("natural save", natural_pips * rates.number("save_pip"))
    if points.total > 10:
        whole = ceil(points.total)
        multiplier = Fraction(3, 2) if whole <= 15 else ceil(whole / 10)
        origin = Origin.INFERRED if whole > 100 else Origin.BOOK
        points = points.brought_to(f"over 10, so {whole} × {number(multiplier)}", whole * multiplier, origin)
    lowest = rates.number("minimum_for_a_mount" if "mount" in traits else "minimum")
    points = points.within("minimum", lowest)
    for trait in [*sorted(traits & {"flying", "burrowing"})[:1], *(traits & {"psychic"})]:
        share = Fraction(floor(points.total * rates.number("bonus_per_cent") / 100))
        points = points.plus(trait, max(rates.number("flat_bonus"), share))
    return Breakdown((*points.reasons, modifier(rates, "dreadnought"))) if is_dreadnought else points


def _save_pips(model: Model) -> Fraction:
    """A 6 is one pip, 5+ is two, and no save is none."""
    save = average(model.figures.get("save"))
    return max(7 - save, Fraction(0)) if save else Fraction(0)


def turn_ratio_price(model: Model, rules: Rulebook) -> Fraction | None:
    prices = {exact(ratio): exact(points) for ratio, points in rules["rule:Vehicle points"].charts[0].rows}
    return prices.get(exact(model.figures.get("TRR")))


def _vehicle(model: Model, rules: Rulebook) -> Breakdown:
    rates, points = rules["rule:Vehicle points"], Breakdown()
    for spec in VEHICLE:
        value = average(model.figures.get(spec.key))
        cost = (turn_ratio_price(model, rules) or 0) if spec.key == "TRR" else value * rates.number(spec.key)
        points = points.plus(f"{spec.label} {number(value)}", cost, rates.origin_of(spec.key))
    return points.plus("save", _save_pips(model) * rates.number("save_pip"))


def _psionics(model: Model, rules: Rulebook) -> tuple[Reason, ...]:
    rates, points = rules["rule:Psyker points"], Breakdown()
    for key, label in (("mastery", "Mastery"), ("psi_level", "Psi-level")):
        level = average(model.figures.get(key))
        points = points.plus(f"{label} {number(level)}", level * rates.number(key), rates.origin_of(key))
    for item in model.items("power"):
        rate = f"level_{item.entry.number('level')}_power"
        points = points.plus(item.entry.name, rates.number(rate), rates.origin_of(rate))
    return points.reasons


def _gear(model: Model) -> Iterator[Reason]:
    plain = [item for item in model.gear if "plain" in item.entry.tags and model.profile.kind != "vehicle"]
    for item in model.gear:
        entry, count = item.entry, item.count
        if plain and item is plain[0]:
            count -= 1
            yield Reason(f"{entry.name} (the first is free)", 0)
        if "points" in entry.figures and count:
            yield modifier(entry, "points", f"{entry.name} ×{count}" if count > 1 else entry.name, count)
