"""A model's characteristics as it plays: edits, mutations, bionics and the weight of its gear."""

from math import ceil

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader import crews
from gm_assistant.games.rogue_trader.kinds import PERSONAL
from gm_assistant.games.rogue_trader.vocabulary import FIGURES, LIMIT
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

HIGHEST = 10
EDITED = "edited"
MEASURED = ("M", "land_speed", "land_acc", "air_speed", "air_acc", "air_min", "TRR")
UNCAPPED = (*MEASURED, "W", "A", "D")
NEVER_BELOW_ONE = ("WS", "S", "T", "W", "I")


def with_statuses(unit: UnitState, model: Model, rules: Rulebook) -> Model:
    """The model, carrying its own statuses and its unit's as gear, so that they bear on all that is asked of it.

    A machine is without the weapons that it has lost, and a dreadnought has its pilot's mind.
    """
    if model.profile.kind == "dreadnought" and (pilot := crews.pilot_of(unit, model)):
        model = replace(model, edits=model.edits | {key: score(pilot, key) for key in PERSONAL})
    statuses = unit.statuses_of(model) + crews.implied(unit, model)
    if not statuses:
        return model
    if statuses not in (known := _by_statuses(model, rules)):
        held = tuple(Item(rules.status(status)) for status in statuses)
        known[statuses] = replace(model, gear=crews.working_gear(model, statuses) + held)
    return known[statuses]


@by_identity(1024)
def _by_statuses(_model: Model, _rules: Rulebook) -> dict[tuple[Status, ...], Model]:
    """Where they are kept, so that the effects of each are gathered only once."""
    return {}


def with_type(model: Model, rules: Rulebook) -> Effects:
    """Its effects, and those of the rules that its profile links to, such as the rule for all crawlers."""
    linked = (rules.get(link) for link in model.profile.see)
    return model.effects.plus(*(entry for entry in linked if entry and entry.kind == "rule"))


def characteristic(model: Model, key: str, effects: Effects | None = None) -> Breakdown:
    """Dice count as their mean. `effects` takes the place of the model's own, to add what an attack knows."""
    profile, edited = model.profile, average(model.figures.get(key))
    base = Breakdown((Reason(profile.name, average(profile.figures.get(key)), profile.origin_of(key)),))
    base = base.brought_to("edited", edited, reason_id=EDITED)
    changed = (effects or model.effects).changed(FIGURES[key], base)
    if changed == base:
        return base
    lowest = 1 if key in NEVER_BELOW_ONE and edited else 0
    highest = max(ceil(edited), HIGHEST) + (effects or model.effects).total(LIMIT)
    limited = changed.within("limit", lowest, None if key in UNCAPPED else highest)
    return limited if key in MEASURED else limited.brought_to("rounded up", ceil(limited.total), Origin.SUGGESTED)


def score(model: Model, key: str, effects: Effects | None = None) -> int:
    figure = model.edits.get(key, model.profile.figures.get(key, 0))
    is_plain = isinstance(figure, int) and not (effects or model.effects).touches(FIGURES[key])
    return int(figure) if is_plain else ceil(characteristic(model, key, effects).total)


def is_psyker(model: Model) -> bool:
    return bool(model.figures.get("mastery") or model.figures.get("psi_level") or model.items("power"))


def best_of_race(model: Model, rules: Rulebook) -> Entry | None:
    """Its major hero, whose characteristics are the most that the race can have."""
    race = (entry for entry in rules.entries("creature") if entry.group == model.profile.group)
    return next((entry for entry in race if "major-hero" in entry.tags), None)


def wounds(model: Model) -> int:
    return max(1, score(model, "D" if model.profile.kind in ("vehicle", "structure") else "W"))
