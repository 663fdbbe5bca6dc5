"""Who attacks, and with what."""

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.vocabulary import ATTACKING, SHOOTING
from gm_assistant.rules.entry import Entry


def ranged_weapons(model: Model) -> list[Entry]:
    if model.effects.forbidden(SHOOTING) or model.effects.forbidden(ATTACKING):
        return []
    return [item.entry for item in model.items("weapon") if "combat-weapon" not in item.entry.tags]


def close_weapons(model: Model) -> list[Entry]:
    """A model that has a combat weapon must use it."""
    if profile.is_crewed(model) or model.effects.forbidden(ATTACKING):
        return []
    usable = [item.entry for item in model.items("weapon") if "not-in-close-combat" not in item.entry.tags]
    return [weapon for weapon in usable if "combat-weapon" in weapon.tags] or usable


def firers(unit: UnitState) -> list[Model]:
    """A crewed gun fires in place of its operators, while it has one."""
    if not any(map(profile.is_crewed, unit.standing)):
        return unit.falling_order
    body = [model for model in profile.body(unit.unit) if not unit.is_slain(model)]
    idle = [model for model in body if not profile.is_crewed(model)] or body
    return [model for model in unit.falling_order if model not in idle]
