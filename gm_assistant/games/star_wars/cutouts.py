"""The symbol and the size of each model's counter."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.plugin.printables import Role

ROLES = {
    kinds.HEAVY_WEAPONS: Role.HEAVY,
    kinds.LEADERS: Role.LEADER,
    kinds.HEROES: Role.HERO,
    **dict.fromkeys(kinds.VEHICLES, Role.VEHICLE),
}
# The text gives no sizes. These are ours.
FOOTPRINTS = {kinds.ATTACK_VEHICLES: (50, 80), kinds.HEAVY_VEHICLES: (85, 140), kinds.TRANSPORTS: (70, 120)}


def role(model: Model) -> Role:
    usual = Role.ROBOT if model.effects.has("droid") else Role.LEADER if model.leader else Role.TROOPER
    return ROLES.get(profile.category(model), usual)
