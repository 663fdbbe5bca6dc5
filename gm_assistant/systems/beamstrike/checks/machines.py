"""What a vehicle, a turret or a gun may mount and carry."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import arsenal, figures, pricing
from gm_assistant.systems.beamstrike.checks.troops import Finding
from gm_assistant.systems.beamstrike.figures import carries, figure
from gm_assistant.systems.beamstrike.kinds import HEAVY, TANK_GUN
from gm_assistant.wording import counted, listed, number


def findings(model: Model, rules: Rulebook) -> Iterator[Finding]:
    """A ready-made machine is as the book prints it, so it is checked only once something is added."""
    added = pricing.extras(model, rules)
    if model.profile.gear and not added and "drives" not in model.figures:
        return
    main = [weapon for weapon in arsenal.weapons(model) if "size" in weapon.figures]
    light = [weapon for weapon in arsenal.weapons(model) if "size" not in weapon.figures]
    if (size := sum(weapon.number("size") for weapon in main)) > figure(model, "main_gun"):
        yield "gun", f"it has room for main guns of size {figure(model, 'main_gun')}, not {size}"
    if any(item.entry.name == "Targeter" for item in added) and all(each.group == TANK_GUN for each in main + light):
        yield "targeter", "a targeter cannot be fitted to a tank gun"
    if "robot" in model.profile.tags:
        most = figure(model, "heavy_weapons")
        if len(main) + bool(light) > 1 or len(light) > most or any(weapon.group != HEAVY for weapon in light):
            yield "mounts", f"it mounts one tank gun, or up to {most} heavy weapons"
    elif figures.is_vehicle(model):
        yield from _fittings(model, main)
    elif len(main + light) > (most := figure(model, "weapons") or bool(figure(model, "main_gun"))):
        yield "mounts", f"it mounts {counted(int(most), 'weapon')} at most"


def auxiliary_used(model: Model) -> int:
    """A light weapon takes a space unless a turret or pintle holds it. The first shield takes none."""
    accessories = model.items("accessory")
    held = sum(item.entry.number("guns") * item.count for item in accessories)
    light = sum("size" not in weapon.figures for weapon in arsenal.weapons(model))
    shields = sum(item.count for item in model.items("shield"))
    return int(
        sum(item.entry.number("auxiliary") * item.count for item in accessories)
        + max(light - held, 0)
        + max(shields - 1, 0)
    )


def _fittings(model: Model, main: list[Entry]) -> Iterator[Finding]:
    is_mecha = model.figures.get("sort") == "Mecha"
    if "drives" in model.figures:
        allowed = [name.strip() for name in str(model.figures["drives"]).split(",")]
        fitted = [item.entry.name for item in model.items("locomotion") for _ in range(item.count)]
        if len(fitted) != 1 or fitted[0] not in allowed:
            yield "drive", f"it needs one locomotion: {listed((name.lower() for name in allowed), 'or')}"
    if "auxiliary" in model.figures and (used := auxiliary_used(model)) > figure(model, "auxiliary"):
        yield "auxiliary", f"it has {counted(figure(model, 'auxiliary'), 'auxiliary space')}, and uses {used}"
    if len(main) > 1 + is_mecha and not carries(model, "Gun linkage"):
        yield "linkage", "main guns that share a mount need a gun linkage"
    for entry in (item.entry for item in model.gear):
        needs = {
            "a mecha": "mecha-only" in entry.tags and not is_mecha,
            "Mecha melee capability": entry.kind == "accessory"
            and entry.number("melee")
            and not carries(model, "Mecha melee capability"),
            "a hull of class 2 or more": entry.name in ("Command array", "Sensor array") and figure(model, "hull") < 2,
            "a figure on foot": "figure-only" in entry.tags or entry.kind == "melee",
        }
        yield from ((f"{entry.ref}/{need}", f"{entry.name} needs {need}") for need, holds in needs.items() if holds)


def capacity(model: Model) -> int:
    places = figure(model, "capacity")
    if "troops-or-command" not in model.profile.tags:
        return places
    return 0 if carries(model, "Command array") else places // 2 if carries(model, "Sensor array") else places


def overloading(passengers: list[Model], carriers: list[Model], rules: Rulebook) -> str:
    places = sum(capacity(model) * model.count for model in carriers if figures.is_vehicle(model))
    needed = sum(Fraction(model.count) / (figures.armour(model, rules).number("room") or 1) for model in passengers)
    if needed <= places:
        return ""
    return f"its passengers take the room of {number(Fraction(ceil(needed * 10), 10))} FI, and it has room for {places}"


def crews(unit: Unit, rules: Rulebook) -> Iterator[Finding]:
    passengers = [model for model in unit.models if model.post == "Passenger"]
    if objection := overloading(passengers, list(unit.models), rules):
        yield "capacity", objection
    wanted = sum(figure(model, "crew") * model.count for model in unit.models)
    crew = [model for model in unit.models if figures.is_on_foot(model)]
    if sum(model.count for model in crew) < wanted:
        yield "crew", f"its guns need a crew of {wanted}"
    elif wanted and not any(carries(model, "Gunner") for model in crew):
        yield "gunner", "its guns are at −2 without a Gunner"
