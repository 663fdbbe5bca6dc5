"""What the game adds to counters and the quick reference."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.plugin.printables import Role, modifiers
from gm_assistant.rules.kinds import FigureFormat, FigureSpec

ROLES = {
    kinds.HEAVY_WEAPONS: Role.HEAVY,
    kinds.LEADERS: Role.LEADER,
    kinds.HEROES: Role.HERO,
    **dict.fromkeys(kinds.VEHICLES, Role.VEHICLE),
}
# The text gives no sizes. These are ours.
FOOTPRINTS = {kinds.ATTACK_VEHICLES: (50, 80), kinds.HEAVY_VEHICLES: (85, 140), kinds.TRANSPORTS: (70, 120)}
REFERENCE_FIGURES: dict[str, tuple[FigureSpec, ...]] = {
    "the-round": (),
    "rolls": (FigureSpec("needed", "Score needed", FigureFormat.SCORE),),
    "movement": (
        FigureSpec("standard", "Standard move", FigureFormat.INCHES),
        FigureSpec("transport", "Boarding or leaving", FigureFormat.INCHES),
    ),
    "cohesion": (),
    "shooting": modifiers(cover="Target in cover"),
    **dict.fromkeys(("damage", "heroic-save", "close-combat", "locked-combat", "breaking-away"), ()),
    "fear-tests": modifiers(cover="In cover"),
    "retreat": (),
    "army-rout": modifiers(modifier="To each test"),
}


def role(model: Model) -> Role:
    usual = Role.ROBOT if model.effects.has("droid") else Role.LEADER if model.leader else Role.TROOPER
    return ROLES.get(profile.category(model), usual)
