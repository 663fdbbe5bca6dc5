"""What Beamstrike adds to record sheets, matchup cards and the quick reference."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.combat.form import Form
from gm_assistant.forces.caching import remembered
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import arsenal, profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import firing, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.games.beamstrike.procedures.shoot import fire
from gm_assistant.games.beamstrike.procedures.volley import AimedFire, Burst, Spray
from gm_assistant.plugin.calculation import Grid, Scene
from gm_assistant.plugin.printables import Scores, Track, duel, modifiers, scores
from gm_assistant.rules import kinds
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.rulebook import Rulebook


def _scores(**labels: str) -> tuple[FigureSpec, ...]:
    return tuple(FigureSpec(key, label, kinds.FigureFormat.SCORE) for key, label in labels.items())


# A figure that its rule's words already give is left out.
REFERENCE_FIGURES: dict[str, tuple[FigureSpec, ...]] = {
    "Turn sequence": (),
    "Cover and concealment": (),
    "Hit modifiers": (
        *modifiers(
            soft_cover="Soft cover",
            hard_cover="Hard cover",
            reinforced_cover="Reinforced cover",
            smoke="Smoke",
            target_suppressed="Target is suppressed",
            airborne="Target is airborne",
            building="Target is a building",
            ecm="Target has ECM",
            night="Night",
            bad_weather="Bad weather",
            energy_storm="Energy storm",
            firer_suppressed="Firer is suppressed",
            shaken="Army is shaken",
            undeployed="Weapon not deployed",
            indirect="Indirect fire",
            non_gunner="Not a trained gunner",
            ai_turret="AI turret",
            crew_shaken="Crew is shaken",
            turret_jammed="Turret is jammed",
            gun_sight="Gun sight is damaged",
            targeter_near="Targeter, near",
            targeter_far="Targeter, far",
        ),
        FigureSpec("targeter_range", "Near is up to", kinds.FigureFormat.INCHES),
    ),
    "Infantry damage": (),
    "Suppression": modifiers(
        leader_in_squad="Leader in the squad",
        leader_near="Leader near",
        hard_cover="Hard cover",
        reinforced_cover="Reinforced cover",
        below_half="Below half strength",
        beam_or_flame="Beam or flame weapon",
        total_2_or_3="Total 2 or 3 weapon",
    ),
    "Blasts": _scores(soft_cover="Soft cover", hard_cover="Hard cover", reinforced_cover="Reinforced cover"),
    "Fire support": _scores(
        no_leader="No leader",
        leader_in_squad="Leader in the squad",
        leader="Called by a leader",
        command_vehicle="Command vehicle",
    ),
    "Demolition": modifiers(sapper="Sapper", total_2="Total 2 weapon", total_3="Total 3 weapon"),
    "Close combat": (FigureSpec("reach", "Reach", kinds.FigureFormat.INCHES),),
    "Hand-to-hand combat": (
        *modifiers(
            extra_opponent="Each extra opponent",
            glancing_hit="After a glancing hit",
            robot="Robot or android",
            hull_class="Vehicle, per hull class",
            mecha_2="Mecha, hull 2",
            mecha_3="Mecha, hull 3",
            mecha_4="Mecha, hull 4",
        ),
        FigureSpec("most_attackers", "Most attackers on one"),
    ),
    "Morale": (
        FigureSpec("trooper", "A trooper is worth"),
        FigureSpec("hero", "A hero is worth"),
        FigureSpec("vehicle", "A vehicle is worth"),
        *_scores(breaks_on="Breaks on"),
    ),
    "Vehicle penetration": (
        *modifiers(rear="Hull class from the rear", smoke="Smoke"),
        *_scores(intercepted_on="Intercepted on"),
    ),
    "Vehicle damage": _scores(stun_ends_on="A stun ends on"),
}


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
    for weapon in arsenal.everything(model, rules):
        if "damage" in weapon.figures and weapon.number("range") and not _bounces(weapon, scene, rules):
            firer = Firer(model, weapon)
            pattern = Spray if "cone-only" in weapon.tags else Burst if "blast" in weapon.figures else AimedFire
            aim = firing.ask_aim(scene, [firer], target, rules, Form())
            shot = fire(scene, aim, [(firer, 1)], [target], pattern, Form())
            attack = weapon.name + ", from the front" * profile.is_vehicle(target)
            yield scores(attack, shot.strips[0].numbers, shot.grid and _by_range(shot.grid))


def _bounces(weapon: Entry, scene: Scene, rules: Rulebook) -> bool:
    """Whether it cannot pierce the target even from behind."""
    [target], damage = scene.target.standing, vehicles.class_of(weapon)
    if not profile.is_vehicle(target) or damage == VARIES or rules["rule:Non-penetrating hits"].number("in_use"):
        return False
    hull = vehicles.Hull(scene, replace(target, gear=()), rules, "rear")
    return damage not in DAMAGE_CLASSES or hull.penetration(weapon, damage).checks is None


def _by_range(grid: Grid) -> Grid:
    """The calculator has it the other way round."""
    across = len(grid.columns)
    cells = tuple(cell for column in range(across) for cell in grid.cells[column::across])
    return Grid(grid.key, grid.columns, grid.rows, cells, 0)
