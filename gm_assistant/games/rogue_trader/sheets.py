"""What Rogue Trader adds to record sheets, matchup cards and the quick reference."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import checks, gauges, profile
from gm_assistant.games.rogue_trader.kinds import LIFELESS, MACHINES
from gm_assistant.plugin.printables import Mount, Track, modifiers, numbered_mounts
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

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


def tracks(model: Model) -> list[Track]:
    found = [Track("Damage", profile.wounds(model), is_damage=True)] if model.profile.kind in LIFELESS else []
    if "psi_level" in model.figures:
        found.append(Track("Psi-points", gauges.psi_level(model)))
    for item in model.items("weapon"):
        if "quantity" in item.entry.figures or ("grenade" in item.entry.tags and item.count > 1):
            found.append(Track(item.entry.name, int(item.entry.number("quantity") or 1) * item.count))
    return found


def mounts(model: Model) -> list[Mount]:
    """They are numbered, since only a weapon's note can say where on the machine it is."""
    if model.profile.kind not in MACHINES:
        return []
    found = numbered_mounts(item for item in model.items("weapon") if "grenade" not in item.entry.tags)
    if room := exact(model.figures.get("weapon_points")):
        used = checks.room_used(model, "weapon")
        found.append(Mount("Room", note=f"{number(used)} of {number(room)} weapon points used"))
    return found


def sheet_rules(model: Model, rules: Rulebook) -> list[Entry]:
    links = [f"rule:{model.profile.kind} special damage"] if model.profile.kind in MACHINES else []
    if "psi_level" in model.figures:
        links += ["rule:Using psychic powers", "rule:Psychic save"]
    return list(filter(None, map(rules.get, links)))


def blank_models(rules: Rulebook) -> dict[str, Model]:
    human, vehicle, robot = (rules.entries(kind)[0] for kind in ("creature", "vehicle", "robot"))
    return {
        "Unit": Model("", human),
        "Psykers": Model("", human, edits={"psi_level": 40}),
        "Vehicles": Model("", vehicle, edits={"D": 60}),
        "Robots and dreadnoughts": Model("", robot, edits={"W": 20}),
    }
