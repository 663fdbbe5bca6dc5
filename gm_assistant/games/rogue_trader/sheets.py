"""What Rogue Trader adds to record sheets, matchup cards and the quick reference."""

from collections.abc import Iterator

from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, profile
from gm_assistant.games.rogue_trader.kinds import LIFELESS, MACHINES
from gm_assistant.games.rogue_trader.procedures import targets
from gm_assistant.games.rogue_trader.procedures.aim import ask_aim, firers
from gm_assistant.games.rogue_trader.procedures.impact import Impact, has_effect, strength_dice, strength_of
from gm_assistant.games.rogue_trader.procedures.index import MELEE_SOURCE, calculate
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.printables import Scores, Track, modifiers, scores
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.rulebook import Rulebook

REFERENCE_FIGURES: dict[str, tuple[FigureSpec, ...]] = {
    **dict.fromkeys(("Turn sequence", "Movement", "Difficult ground", "Obstacles", "Hiding", "Shooting"), ()),
    "Shooting to hit": modifiers(
        soft_cover="Soft cover",
        hard_cover="Hard cover",
        large_target="Large target",
        small_target="Small target",
        fast_target="Each 10″ of target's move",
        repeat_shot="Same target, neither moved",
        firer_wounded="Firer is wounded",
        firer_riding="Firer is riding",
        driving="Firer is driving",
        stand_and_fire="Stand and fire",
        improvised_missile="Thrown object",
    ),
    **dict.fromkeys(("Wounding", "Saving throws", "Area weapons", "Slow weapons", "Following fire", "Charging"), ()),
    "Hand-to-hand combat": modifiers(
        frenzied="Frenzied",
        charging="Charging",
        following_up="Following up",
        uphill="Uphill",
        over_obstacle="Across an obstacle",
        two_weapons="Two weapons",
        wrong_hand="Wrong hand",
        improvised="Improvised weapon",
    ),
    "Push-backs": (),
    "Rout test": (FigureSpec("one_loss_in", "Test on losing one in"),),
    "Routing": (),
    "Rallying": modifiers(lone_model="Lone model", cut_off="Cut off"),
}


def tracks(model: Model) -> Iterator[Track]:
    if model.profile.kind in LIFELESS:
        yield Track("Damage", profile.wounds(model), is_damage=True)
    if "psi_level" in model.figures:
        yield Track(gauges.PSI_POINTS, gauges.psi_level(model))
    for item in model.items("weapon"):
        if "quantity" in item.entry.figures or ("grenade" in item.entry.tags and item.count > 1):
            yield Track(item.entry.name, int(item.entry.number("quantity") or 1) * item.count)


def sheet_rules(model: Model, rules: Rulebook) -> list[Entry]:
    names = [f"{model.profile.kind} special damage"] * (model.profile.kind in MACHINES)
    names += ["Using psychic powers", "Psychic save"] * ("psi_level" in model.figures)
    return [rule for name in names if (rule := rules.get(f"rule:{name}"))]


def blank_models(rules: Rulebook) -> dict[str, Model]:
    human, vehicle, robot = (rules.entries(kind)[0] for kind in ("creature", "vehicle", "robot"))
    return {
        "Unit": Model("", human),
        "Psykers": Model("", human, edits={"psi_level": 40}),
        "Vehicles": Model("", vehicle, edits={"D": 60}),
        "Robots and dreadnoughts": Model("", robot, edits={"W": 20}),
    }


def matchup(scene: Scene, rules: Rulebook) -> Iterator[Scores]:
    [target] = scene.target.standing
    aim = ask_aim(scene, [target], rules, Form())
    for gun in {gun.weapon.name: gun for guns in firers(scene.attacker, rules) for gun in guns}.values():
        weapon = gun.weapon
        if has_effect(weapon) and not strength_dice(weapon):
            impact = Impact(weapon, strength_of(weapon, gun.model), is_area=bool(weapon.figures.get("area")))
            blow = impact.blow(targets.SURE_HIT, target, 0, rules, Form())
            yield scores(weapon.name, impact.strip("", blow).numbers, aim.grid(gun, ""))
    for strip in calculate(MELEE_SOURCE, rules, scene, Form()).strips:
        who, *_, weapon_name = strip.heading.split(" · ", 3)
        if who.endswith(scene.attacker.name):
            yield scores(f"Hand-to-hand: {weapon_name.lower()}", strip.numbers)
