"""Points: the printed value for a stock profile, and the book's formulas for the rest."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS, PERSONAL, VEHICLE
from gm_assistant.games.rogue_trader.profile import characteristic, effects_on, save_pips
from gm_assistant.rules.entry import Figure, Origin, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

BODY_FIGURES = (*CHARACTERISTICS, *(spec.key for spec in VEHICLE), "save")


def price(model: Model, rules: Rulebook) -> Breakdown:
    return Breakdown((*_body(model, rules), *_psionics(model, rules), *_gear(model)))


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
    changed = set(model.edits) | {effect.on for item in mutations for effect in item.effects}
    if "points" not in house_changes:
        changed |= house_changes
    return changed.isdisjoint(BODY_FIGURES) and _traits(model) == set(profile.tags)


def _traits(model: Model) -> set[str]:
    return {*model.profile.tags, *(tag for item in model.items("mutation") for tag in item.entry.tags)}


def _creature(model: Model, rules: Rulebook) -> Breakdown:
    rates, mutations, traits = rules["rule:Creature points"], model.items("mutation"), _traits(model)
    is_dreadnought = model.profile.kind == "dreadnought"
    chart = rates.charts[0]
    points = Breakdown((Reason(f"{model.profile.name}: base", rates.number("human"), rates.origin_of("human")),))
    for key, human, rate in list(zip(chart.columns, *chart.rows, strict=True))[1:]:
        if not (is_dreadnought and key in PERSONAL):
            value = characteristic(model, str(key), mutations)
            points = points.plus(f"{key} {number(value.total)}", (value.total - _cell(human)) * _cell(rate))
    pips = Breakdown((Reason("", save_pips(characteristic(model, "save", ()).total)),))
    natural_pips = max(pips.changed_by(effects_on("save", model, mutations)).total, Fraction(0))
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
    return points.plus("dreadnought", rates.number("dreadnought") * is_dreadnought, rates.origin_of("dreadnought"))


def _cell(figure: Figure) -> Fraction:
    return exact(figure) or Fraction(0)


def turn_ratio_price(model: Model, rules: Rulebook) -> Fraction | None:
    prices = {exact(ratio): exact(points) for ratio, points in rules["rule:Vehicle points"].charts[0].rows}
    return prices.get(exact(model.figures.get("TRR")))


def _vehicle(model: Model, rules: Rulebook) -> Breakdown:
    rates, points = rules["rule:Vehicle points"], Breakdown()
    for spec in VEHICLE:
        value = average(model.figures.get(spec.key))
        cost = (turn_ratio_price(model, rules) or 0) if spec.key == "TRR" else value * rates.number(spec.key)
        points = points.plus(f"{spec.label} {number(value)}", cost, rates.origin_of(spec.key))
    return points.plus("save", save_pips(average(model.figures.get("save"))) * rates.number("save_pip"))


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
        is_free = bool(plain) and item is plain[0]
        if is_free:
            yield Reason(f"{item.entry.name} (the first is free)", 0)
        if "points" in item.entry.figures and item.count > is_free:
            yield _paid_for(item, item.count - is_free)


def _paid_for(item: Item, count: int) -> Reason:
    entry = item.entry
    return Reason(
        entry.name + (f" ×{count}" if count > 1 else ""), count * entry.number("points"), entry.origin_of("points")
    )
