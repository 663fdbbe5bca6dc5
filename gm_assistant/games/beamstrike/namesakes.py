"""Some weapons are on both the foot chart and the vehicle chart. The bearer decides which one a list means."""

from msgspec.structs import replace

from gm_assistant.forces.building import stock_model
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.checks import machines
from gm_assistant.games.beamstrike.kinds import TANK_GUN
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook


def as_meant(model: Model, rules: Rulebook) -> Model:
    """A weapon stays if it is the profile's standard gear, or if the model lists both versions."""
    listed = {item.entry.ref for item in model.gear}
    for place, item in enumerate(model.gear):
        other = _namesake(item.entry, rules)
        if other and other.ref not in listed and not _is_standard(item.entry, model, rules):
            changed = replace(model, gear=(*model.gear[:place], replace(item, entry=other), *model.gear[place + 1 :]))
            if _suits(other, model, changed, rules):
                model = changed
    return model


def _namesake(entry: Entry, rules: Rulebook) -> Entry | None:
    linked = map(rules.get, entry.see) if entry.kind == "weapon" else ()
    return next((each for each in linked if each and each.kind == "weapon"), None)


def _is_standard(weapon: Entry, model: Model, rules: Rulebook) -> bool:
    return any(item.entry.ref == weapon.ref for item in stock_model(model.profile, rules).gear)


def _suits(weapon: Entry, before: Model, after: Model, rules: Rulebook) -> bool:
    """Only a machine with gun space takes from the vehicle chart, and then only what it can mount."""
    if weapon.group != TANK_GUN:
        return profile.is_on_foot(before)
    has_space = bool(before.figure("main_gun"))
    return has_space and set(machines.findings(after, rules)) <= set(machines.findings(before, rules))
