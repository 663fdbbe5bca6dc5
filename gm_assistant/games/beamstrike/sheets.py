"""What Beamstrike adds to record sheets, matchup cards and the quick reference."""

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.checks.machines import auxiliary_used
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.weapons import SPRAYED
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.printables import Mount, Track
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed, number


def blanks(model: Model) -> tuple[str, ...]:
    if profile.is_vehicle(model):
        return "☐ Stunned", "☐ Immobilised", "☐ Weapons out", "☐ Crew shaken", "☐ Shield down", "Passengers"
    return ("Race", "Sex", "Age", "Loyalty", "Story") if profile.is_hero(model) else ()


def tracks(model: Model) -> list[Track]:
    spent = (item for item in model.items("weapon") if {"one-shot", "demolition"} & set(item.entry.tags))
    return [Track(item.entry.name, item.count) for item in spent]


def mounts(model: Model) -> list[Mount]:
    """A roster does not say which light weapon is in which mount, so where there is a choice it is left open."""
    if not profile.is_vehicle(model):
        return []
    main = tuple(item for item in model.items("weapon") if "size" in item.entry.figures)
    light = tuple(item for item in model.items("weapon") if item not in main)
    found = [Mount(_main_mount(model), main)] if main else []
    if light:
        holders = [item for item in model.items("accessory") if item.entry.number("guns")]
        places = [item.entry.name for item in holders]
        if sum(item.count for item in light) > sum(item.count * item.entry.number("guns") for item in holders):
            places.append("fixed mount" if places else "Fixed mount")
        found.append(Mount(listed(places, "or"), light))
    room = []
    if space := model.figure("main_gun"):
        room.append(f"{number(sum(item.count * item.entry.number('size') for item in main))} of {space} main gun space")
    if spaces := model.figure("auxiliary"):
        room.append(f"{auxiliary_used(model)} of {spaces} auxiliary spaces")
    return [*found, Mount("Room", note=f"{listed(room)} used")] if room else found


def _main_mount(model: Model) -> str:
    sort = model.figures.get("sort")
    if sort in ("Tank", "Walker") or any("turret-mount" in item.entry.tags for item in model.gear):
        return "Turret, all round"
    return "Arms" if sort == "Mecha" else "Hull, fixed"


def blank_models(rules: Rulebook) -> dict[str, Model]:
    troop, vehicle = (rules.entries(kind)[0] for kind in ("troop", "vehicle"))
    return {
        "Squad": Model("", troop, edits={"training": "Regular"}),
        "Heroes": Model("", troop, edits={"training": "Hero"}),
        "Vehicles": Model("", vehicle),
    }


def matchup_title(weapon: Entry, scene: Scene, rules: Rulebook) -> str:
    [target] = scene.target.standing
    if target.profile.kind == "asset" or "damage" not in weapon.figures or _bounces(weapon, scene, rules):
        return ""
    if SPRAYED in weapon.tags:
        return ""
    return f"{weapon.name}, from the front" if profile.is_vehicle(target) else weapon.name


def _bounces(weapon: Entry, scene: Scene, rules: Rulebook) -> bool:
    """Whether it cannot pierce the target even from behind."""
    [target], damage = scene.target.standing, vehicles.class_of(weapon)
    if not profile.is_vehicle(target) or damage == VARIES or rules["rule:non-penetrating-hits"].number("in_use"):
        return False
    hull = vehicles.Hull(scene, replace(target, gear=()), rules, "rear")
    return damage not in DAMAGE_CLASSES or hull.penetration(weapon, damage).checks is None
