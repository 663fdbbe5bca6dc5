"""What Beamstrike adds to record sheets, matchup cards and the quick reference."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.combat.form import Form
from gm_assistant.forces.caching import remembered
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, weapons
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer
from gm_assistant.games.beamstrike.procedures.attack import fire
from gm_assistant.games.beamstrike.procedures.casualties import AimedFire, Burst, Spray
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.printables import Scores, Track, duel, scores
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


class Matchups:
    """Shots are slow to work out, and what the target holds makes no difference to them, so they are kept."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._shots = remembered(lambda model: remembered(lambda target: list(_shots(model, target, rules))))

    def of(self, scene: Scene) -> Iterator[Scores]:
        [model], [target] = scene.attacker.standing, scene.target.standing
        if target.profile.kind != "asset":
            worn = tuple(item for item in target.gear if item.entry.kind not in ("weapon", "pack", "melee"))
            yield from self._shots(model)(replace(target, gear=worn))
            strips = melee(self._rules, scene, Form()).strips if profile.is_on_foot(model) else ()
            yield from (scores("Hand-to-hand", strip.numbers) for strip in strips[:1])


def _shots(model: Model, target: Model, rules: Rulebook) -> Iterator[Scores]:
    scene = duel(model, target)
    for weapon in weapons.everything(model, rules):
        if "damage" in weapon.figures and weapon.number("range") and not _bounces(weapon, scene, rules):
            pattern = Spray if "cone-only" in weapon.tags else Burst if "blast" in weapon.figures else AimedFire
            shot = fire(scene, [(Firer(model, weapon), 1)], [target], pattern, rules, Form())
            attack = f"{weapon.name}, from the front" if profile.is_vehicle(target) else weapon.name
            yield scores(attack, shot.strips[0].numbers, shot.grid)


def _bounces(weapon: Entry, scene: Scene, rules: Rulebook) -> bool:
    """Whether it cannot pierce the target even from behind."""
    [target], damage = scene.target.standing, vehicles.class_of(weapon)
    if not profile.is_vehicle(target) or damage == VARIES or rules["rule:non-penetrating-hits"].number("in_use"):
        return False
    hull = vehicles.Hull(scene, replace(target, gear=()), rules, "rear")
    return damage not in DAMAGE_CLASSES or hull.penetration(weapon, damage).checks is None
