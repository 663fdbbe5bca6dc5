"""What Beamstrike adds to record sheets, matchup cards and the quick reference."""

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.weapons import SPRAYED
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.printables import Track
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook


def blanks(model: Model) -> tuple[str, ...]:
    if profile.is_vehicle(model):
        return "☐ Stunned", "☐ Immobilised", "☐ Weapons out", "☐ Crew shaken", "☐ Shield down", "Passengers"
    return ("Race", "Sex", "Age", "Loyalty", "Story") if profile.is_hero(model) else ()


def tracks(model: Model) -> list[Track]:
    spent = (item for item in model.items("weapon") if {"one-shot", "demolition"} & set(item.entry.tags))
    return [Track(item.entry.name, item.count) for item in spent]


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
