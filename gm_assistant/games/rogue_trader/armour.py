"""What a model's armour saves on, and what its load does to its move."""

from typing import NamedTuple

from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.profile import bonuses, characteristic, effects_on
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook

NO_SAVE = 7


class Protection(NamedTuple):
    """One saving throw. The breakdown totals the score needed."""

    name: str
    score: Breakdown


def suits(model: Model) -> list[Entry]:
    return [item.entry for item in model.items("armour") if not {"field", "shield"} & set(item.entry.tags)]


def fields(model: Model) -> list[Entry]:
    return [item.entry for item in model.items("armour") if "field" in item.entry.tags]


def combination(model: Model, rules: Rulebook) -> Entry | None:
    worn = {suit.ref for suit in suits(model)}
    known = rules.entries("combination") if len(worn) > 1 else []
    return next((pair for pair in known if set(map(reference, pair.see)) == worn), None)


def protections(model: Model, rules: Rulebook, with_shield: bool = True) -> list[Protection]:
    """In the order that they are rolled. The armour save is always among them, even if it cannot succeed."""
    field = min((field for field in fields(model) if field.number("save")), key=_save, default=None)
    score = _armour_score(model, rules, with_shield)
    if field is None:
        return [Protection("Save", score)]
    if bonus := field.number("armour_bonus"):
        combined = score.plus(field.name, -bonus, field.origin_of("armour_bonus"))
        return [Protection("Save", min(combined, _own_score(field), key=lambda each: each.total))]
    both = [Protection("Save", score), Protection("Field", _own_score(field))]
    return both[::-1] if "rolled-first" in field.tags else both


def move(model: Model, rules: Rulebook) -> Breakdown:
    allowance = characteristic(model, "M")
    if model.profile.kind in MACHINES:
        return allowance
    pair = combination(model, rules)
    loads = [(item.entry, item.count) for item in model.gear if not (pair and item.entry in suits(model))]
    load = Breakdown()
    for entry, count in [*loads, *([(pair, 1)] if pair else [])]:
        load = load.plus(entry.name, count * entry.number("move_penalty"), entry.origin_of("move_penalty"))
    penalty = load.changed_by(effects_on("move_penalty", model))
    if penalty.total <= 0:
        return allowance
    slowed = Breakdown(
        allowance.reasons + tuple(Reason(each.why, -each.value, each.origin) for each in penalty.reasons)
    )
    return slowed.within("limit", 0)


def _save(entry: Entry) -> int:
    return int(entry.number("save")) or NO_SAVE


def _own_score(entry: Entry) -> Breakdown:
    return Breakdown((Reason(entry.name, _save(entry), entry.origin_of("save")),))


def _armour_score(model: Model, rules: Rulebook, with_shield: bool) -> Breakdown:
    natural = int(characteristic(model, "save", ()).total)
    body = Reason(model.profile.name if natural else "No armour", natural or NO_SAVE, model.profile.origin_of("save"))
    worn = [*suits(model), *filter(None, [combination(model, rules)])]
    score = min([Breakdown((body,)), *map(_own_score, worn)], key=lambda each: each.total)
    shield = next((item.entry for item in model.items("armour") if "shield" in item.entry.tags), None)
    if shield and with_shield:
        score = score.plus(shield.name, _save(shield) - NO_SAVE, shield.origin_of("save"))
    for pips in bonuses("save", model):
        score = score.plus(pips.why, -pips.value, pips.origin)
    return score.within("limit", None, NO_SAVE)
