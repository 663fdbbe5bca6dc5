"""Which of a vehicle's shields is on, and whether a figure's is."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Event, ModelStatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.procedures.damage import shielding
from gm_assistant.games.beamstrike.statuses import SHIELD_ON, SHIELD_SETTINGS
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import Status


def ask_shields(unit: UnitState, line: list[Model], weapon: Entry, form: Form) -> tuple[list[Model], list[Event]]:
    """The models with only the shields that are on, and the events that record a vehicle's choice."""
    if not any(profile.shields(unit, model) for model in line):
        return line, []
    if choices := settings(unit, line[0]):
        form.new_row()
        vehicle, shields = line[0], list(choices.values())
        best = min(shields, key=lambda each: shielding(unit, _with_shields(vehicle, each), weapon).value)
        place = form.choice(
            "shield", "Active shield", [*choices, "No shield on"], shields.index(active(unit, vehicle) or best)
        )
        if place == len(shields):
            return [_with_shields(vehicle)], []
        return [_with_shields(vehicle, shields[place])], list(switching_to(shields[place], unit, vehicle))
    form.new_row(rare=True)
    return list(map(_with_shields, line)) if form.toggle("shield off", "Shield off") else line, []


def settings(unit: UnitState, vehicle: Model) -> dict[str, Entry]:
    """By title, where it has a choice. A multi-shield has one for each sort of weapon that it can stop."""
    found: dict[str, Entry] = {}
    for shield in profile.shields(unit, vehicle) if profile.is_vehicle(vehicle) else ():
        stops = [tag for tag in shield.tags if tag in SHIELD_SETTINGS]
        if stops[1:]:
            found |= {f"{shield.name} on: {tag.removeprefix('stops-')}": replace(shield, tags=(tag,)) for tag in stops}
        else:
            found[f"{shield.name} on"] = shield
    return found if len(found) > 1 else {}


def active(unit: UnitState, vehicle: Model) -> Entry | None:
    """The setting that its player last announced, if that shield still works."""
    own = unit.condition(vehicle.id).statuses.keys()
    return next((each for each in settings(unit, vehicle).values() if {*_marks(each, vehicle)} <= own), None)


def switching_to(setting: Entry | None, unit: UnitState, vehicle: Model) -> Iterator[Event]:
    own, wanted = unit.condition(vehicle.id).statuses, _marks(setting, vehicle) if setting else []
    stale = (each for each in own if each.id == SHIELD_ON.id or each in SHIELD_SETTINGS.values())
    yield from (ModelStatusSet(unit.id, (vehicle.id,), each, on=False) for each in stale if each not in wanted)
    yield from (ModelStatusSet(unit.id, (vehicle.id,), each) for each in wanted if each not in own)


def _marks(setting: Entry, vehicle: Model) -> list[Status]:
    is_narrowed = all(item.entry != setting for item in vehicle.items("shield"))
    return [SHIELD_ON.of(setting.link), *([SHIELD_SETTINGS[setting.tags[0]]] if is_narrowed else [])]


def _with_shields(model: Model, *shields: Entry) -> Model:
    return replace(model, gear=(*(item for item in model.gear if item.entry.kind != "shield"), *map(Item, shields)))
