"""What a vehicle, a turret or a gun may mount and carry."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks.troops import Finding, needs_pack
from gm_assistant.games.beamstrike.kinds import HEAVY, INFANTRY, SUPPORT, TANK_GUN
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed, number


def findings(model: Model, rules: Rulebook) -> Iterator[Finding]:
    guns = weapons.carried(model)
    if (size := sum(weapon.number("size") for weapon in guns)) > (space := model.figure("main_gun")):
        room = f"room for main guns of size {space}, not {size}" if space else f"no room for a main gun of size {size}"
        yield "gun", f"it has {room}"
    if model.effects.total(terms.TARGETERS) and {weapon.group for weapon in guns} == {TANK_GUN}:
        yield "targeter", "a targeter cannot be fitted to a tank gun"
    if "robot" in model.profile.tags:
        yield from _robot(model, guns)
    elif profile.is_vehicle(model):
        yield from _hull(model, guns)
        yield from _bike(model, guns, rules)
    else:
        yield from _emplacement(model, guns)
    yield from _misfits(model)


def auxiliary_used(model: Model) -> int:
    """A light weapon takes a space unless a turret or pintle holds it. The first shield takes none."""
    accessories = model.items("accessory")
    held = sum(item.entry.number("guns") * item.count for item in accessories)
    light = sum("size" not in weapon.figures for weapon in weapons.carried(model))
    shields = sum(item.count for item in model.items("shield"))
    fitted = sum(item.entry.number("auxiliary") * item.count for item in accessories)
    return int(fitted + max(light - held, 0) + max(shields - 1, 0))


def _robot(model: Model, guns: list[Entry]) -> Iterator[Finding]:
    most, groups = model.figure("heavy_weapons"), [weapon.group for weapon in guns]
    if groups != [TANK_GUN] and (len(groups) > most or set(groups) - {HEAVY}):
        yield "mounts", f"it mounts one tank gun, or up to {most} heavy weapons"
    if model.figures.get("training") == "Hero":
        yield "hero", "a robot or android cannot be a hero"


def _emplacement(model: Model, guns: list[Entry]) -> Iterator[Finding]:
    is_artillery = bool(model.figure("main_gun"))
    if len(guns) > (most := model.figure("weapons") or int(is_artillery)):
        yield "mounts", f"it mounts {counted(most, 'weapon')} at most"
    if is_artillery and any(weapon.group != TANK_GUN for weapon in guns):
        yield "class", "it mounts only a tank gun"
    if not is_artillery and any(weapon.group == TANK_GUN and "size" not in weapon.figures for weapon in guns):
        yield "class", "it cannot mount a tank gun"
    if any(map(needs_pack, guns)) and not model.items("pack"):
        yield "pack", "its launcher needs a grenade pack"


def _hull(model: Model, guns: list[Entry]) -> Iterator[Finding]:
    if "drives" in model.figures:
        allowed = [name.strip() for name in str(model.figures["drives"]).split(",")]
        fitted = [item.entry.ref for item in model.items("locomotion") for _ in range(item.count)]
        if len(fitted) != 1 or fitted[0] not in (reference(f"locomotion:{name}") for name in allowed):
            yield "drive", f"it needs one locomotion: {listed((name.lower() for name in allowed), 'or')}"
    if "auxiliary" in model.figures and (used := auxiliary_used(model)) > model.figure("auxiliary"):
        yield "auxiliary", f"it has {counted(model.figure('auxiliary'), 'auxiliary space')}, and uses {used}"
    turrets = sum(item.count for item in model.gear if "turret-mount" in item.entry.tags)
    mounts = turrets + (2 if model.figures.get("sort") == "Mecha" else 1)
    if sum("size" in weapon.figures for weapon in guns) > mounts and not model.effects.has("gun-linkage"):
        yield "linkage", "main guns that share a mount need a gun linkage"
    if changed := [each.id for each in terms.BODY if each.id in model.edits]:
        yield "changed", f"the book has no price for changing its {listed(changed)}"


def _bike(model: Model, guns: list[Entry], rules: Rulebook) -> Iterator[Finding]:
    """A skimmer's AI-turret takes what any other does."""
    is_skimmer = "skimmer" in model.profile.tags
    if not (model.figures.get("sort") == "Bike" or is_skimmer) or (is_skimmer and model.effects.has("ai-turret")):
        return
    most = int(rules["rule:army-limits"].number("bike_weapons"))
    groups = [INFANTRY, SUPPORT] if model.figure("hull") else [INFANTRY]
    if len(guns) > most:
        yield "mounts", f"it mounts {counted(most, 'weapon')} at most, not {len(guns)}"
    if len({weapon.ref for weapon in guns}) > 1 or any(weapon.group not in groups for weapon in guns):
        yield "class", f"it mounts one type of {listed(map(str.lower, groups), 'or')} weapon"


def _misfits(model: Model) -> Iterator[Finding]:
    is_vehicle, is_mecha = profile.is_vehicle(model), model.figures.get("sort") == "Mecha"
    for entry in (item.entry for item in model.gear):
        is_personal = entry.kind == "melee" or {"figure-only", "hero-only", "sniper", "demolition"} & set(entry.tags)
        is_claw = entry.kind == "accessory" and entry.number("melee")
        needs = {
            "a vehicle": not is_vehicle and (entry.kind in ("locomotion", "accessory") or "vehicle-only" in entry.tags),
            "a mecha": is_vehicle and "mecha-only" in entry.tags and not is_mecha,
            "Mecha melee capability": is_mecha and is_claw and not profile.may(model, terms.BRAWLING),
            "a hull of class 2 or more": is_vehicle and "array" in entry.tags and profile.hull(model) < 2,
            "a hull with gun space": is_vehicle and "turret-mount" in entry.tags and not model.figure("main_gun"),
            "a figure on foot": is_personal or (entry.kind == "skill" and not profile.is_artificial(model)),
        }
        yield from ((f"{entry.ref}/{need}", f"{entry.name} needs {need}") for need, holds in needs.items() if holds)


def seating(passengers: list[Model], carriers: list[Model], rules: Rulebook) -> tuple[Fraction, int]:
    """The room that the passengers need, and that there is, both in FI."""
    vehicles = filter(profile.is_vehicle, carriers)
    places = sum(profile.characteristic(model, terms.CAPACITY) * model.count for model in vehicles)
    needed = sum(Fraction(model.count) / (profile.armour(model, rules).number("room") or 1) for model in passengers)
    return Fraction(ceil(needed * 10), 10), places


def overloading(passengers: list[Model], carriers: list[Model], rules: Rulebook) -> str:
    needed, places = seating(passengers, carriers, rules)
    if needed <= places:
        return ""
    return f"its passengers take the room of {number(needed)} FI, and it has room for {places}"


def crews(unit: Unit, rules: Rulebook) -> Iterator[Finding]:
    passengers = [model for model in unit.models if model.post == "Passenger"]
    if objection := overloading(passengers, [model for model in unit.models if model.post != "Passenger"], rules):
        yield "capacity", objection
    wanted = sum(model.figure("crew") * model.count for model in unit.models)
    crew = [model for model in unit.models if profile.is_on_foot(model)]
    if sum(model.count for model in crew) < wanted:
        yield "crew", f"its guns need a crew of {wanted}, such as the Tripod crewman"
    elif wanted and not any(profile.may(model, terms.GUNNERY) for model in crew):
        yield "gunner", "its guns are at −2 without a Gunner"
