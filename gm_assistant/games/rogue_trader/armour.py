"""What a model's armour saves on, and what its load does to its move."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.profile import characteristic
from gm_assistant.games.rogue_trader.statuses import power_behind
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import STATUS

NO_SAVE, USUAL_LEGS = 7, 2
UNARMOURED, NATURAL = "unarmoured", "natural"


class Protection(NamedTuple):
    """One saving throw. The breakdown totals the score needed."""

    name: str
    score: Breakdown


def suits(model: Model) -> list[Entry]:
    return [item.entry for item in model.items("armour") if item.entry.traits.isdisjoint(("field", "shield"))]


def fields(model: Model) -> list[Entry]:
    return [item.entry for item in model.items("armour") if "field" in item.entry.tags]


def combination(model: Model, rules: Rulebook) -> Entry | None:
    worn = {suit.ref for suit in suits(model)}
    known = rules.entries("combination") if len(worn) > 1 else []
    return next((pair for pair in known if set(map(reference, pair.see)) == worn), None)


def protections(
    model: Model, rules: Rulebook, with_shield: bool = True, effects: Effects | None = None, aura: int | None = None
) -> list[Protection]:
    """In the order that they are rolled. The armour save is always among them, even if it cannot succeed.

    `aura` takes the place of any that the model has.
    """
    field = min((field for field in fields(model) if field.number("save")), key=_save, default=None)
    score = _armour_score(model, rules, with_shield, effects or model.effects)
    if field and (bonus := field.number("armour_bonus")):
        combined = score.plus(field.name, -bonus, field.origin_of("armour_bonus"))
        score, field = min(combined, _own_score(field), key=lambda each: each.total), None
    if aura is None:
        aura = max(
            (int(power_behind(item.entry.id, rules).number("aura")) for item in model.items(STATUS.name)), default=0
        )
    save = Protection("Save", score.plus("aura", -aura))
    if field is None:
        return [save]
    pips = negated((effects or model.effects).modifiers(vocabulary.OTHER_SAVES))
    both = [save, Protection("Field", Breakdown(_own_score(field).reasons + pips))]
    return both[::-1] if "rolled-first" in field.tags else both


def move(model: Model, rules: Rulebook) -> Breakdown:
    allowance = characteristic(model, "M")
    if model.effects.total(vocabulary.USELESS_LEGS) >= USUAL_LEGS:
        return allowance.brought_to("no legs", 0)
    pair, load = combination(model, rules), Breakdown()
    loads = [(item.entry, item.count) for item in model.gear if not (pair and item.entry in suits(model))]
    for entry, count in [*loads, (pair, 1)] if pair else loads:
        load = load.plus(entry.name, count * entry.number("move_penalty"), entry.origin_of("move_penalty"))
    load = model.effects.changed(vocabulary.LOAD, load)
    if load.total > 0 and model.profile.kind not in MACHINES:
        allowance = Breakdown(allowance.reasons + negated(load.reasons)).within("limit", 0)
    return model.effects.changed(vocabulary.MOVE, allowance)


def negated(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(replace(each, value=-each.value) for each in reasons)


def _save(entry: Entry) -> int:
    return int(entry.number("save")) or NO_SAVE


def _own_save(entry: Entry) -> Reason:
    return Reason(entry.name, _save(entry), entry.origin_of("save"))


def _own_score(entry: Entry) -> Breakdown:
    return Breakdown((_own_save(entry),))


def _armour_score(model: Model, rules: Rulebook, with_shield: bool, effects: Effects) -> Breakdown:
    body = Reason("No armour", NO_SAVE, id=UNARMOURED)
    if natural := int(average(model.figures.get("save"))):
        body = Reason(model.profile.name, natural, model.profile.origin_of("save"), id=NATURAL)
    worn = [*suits(model), *filter(None, [combination(model, rules)])]
    score = Breakdown((min([body, *map(_own_save, worn)], key=lambda each: each.value),))
    shield = next((item.entry for item in model.items("armour") if "shield" in item.entry.tags), None)
    if shield and with_shield:
        score = score.plus(shield.name, _save(shield) - NO_SAVE, shield.origin_of("save"))
    pips = negated(effects.modifiers(vocabulary.SAVE))
    return Breakdown(score.reasons + pips)
