"""Beamstrike's templates, counters and status markers."""

from collections.abc import Sequence

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import HEAVY, SUPPORT, TANK_GUN
from gm_assistant.plugin.printables import Footprint, Role, Template, TemplateShape, costliest, ruler
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

CONES, BLASTS = (1, 2, 3), (1, 2, 3, 4)
# The book gives no sizes. These are ours, for 15 mm figures.
FOOTPRINTS = {"Bike": (18, 32), "Car": (32, 55), "Aircraft": (55, 70), "Tank": (42, 70)}
LEGGED = (40, 40)


def stock(rules: Rulebook) -> list[Template]:
    return [*_by_key(rules).values(), ruler(24), ruler(80, is_usual=False)]


def needed(models: Sequence[Model], rules: Rulebook) -> list[Template]:
    forms = [weapon for model in models for weapon in weapons.everything(model, rules)]
    keys = {f"{shape}_{each.figures[shape]}" for each in forms for shape in ("cone", "blast") if shape in each.figures}
    # Fire support can land any grenade or missile.
    if has_support := any("module" in model.profile.tags for model in models):
        keys |= {f"blast_{each.figures.get('blast')}" for each in rules.entries("munition")}
    blasts = (each for each in forms if "blast" in each.figures)
    if has_support or any(each.group == TANK_GUN or {"missile", "demolition"} & set(each.tags) for each in blasts):
        keys.add("crater")
    return [template for key, template in _by_key(rules).items() if key in keys]


def of_weapon(weapon: Entry, rules: Rulebook) -> Template | None:
    shape = "cone" if "cone" in weapon.figures else "blast"
    return _by_key(rules).get(f"{shape}_{weapon.figures.get(shape)}")


def _by_key(rules: Rulebook) -> dict[str, Template]:
    rule = rules["rule:templates"]

    def inches(key: str) -> str:
        return f"{number(rule.number(key))}″{rule.origin_of(key).mark}"

    def cone(key: str) -> Template:
        note = f"{inches(f'{key}_length')} long, {inches(f'{key}_width')} wide"
        return Template(title(key), TemplateShape.CONE, rule.number(f"{key}_length"), note, rule.number(f"{key}_width"))

    def circle(key: str) -> Template:
        return Template(title(key), TemplateShape.CIRCLE, rule.number(key) / 2, f"{inches(key)} across")

    def title(key: str) -> str:
        return key.replace("_", " ").capitalize()

    cones, circles = [f"cone_{size}" for size in CONES], [*(f"blast_{size}" for size in BLASTS), "crater"]
    return {key: cone(key) for key in cones} | {key: circle(key) for key in circles}


def role(model: Model) -> Role:
    sort = model.figures.get("sort")
    roles = {
        Role.FLYER: sort == "Aircraft",
        Role.WALKER: sort in ("Walker", "Mecha"),
        Role.VEHICLE: profile.is_vehicle(model),
        Role.POST: not profile.is_on_foot(model),
        Role.ROBOT: profile.is_artificial(model),
        Role.HERO: profile.is_hero(model),
        Role.LEADER: model.leader or profile.leads(model),
        Role.MEDIC: profile.may(model, terms.HEALING),
        Role.HEAVY: any(weapon.group in (SUPPORT, HEAVY) for weapon in weapons.carried(model)),
    }
    return next((each for each, holds in roles.items() if holds), Role.TROOPER)


def main_weapon(model: Model) -> Entry | None:
    """A main gun, or else the best of its other guns, or else of its pistols and blades."""
    guns = [each for each in weapons.carried(model) if not weapons.is_sidearm(each)]
    others = (item.entry for item in model.items("weapon", "melee"))
    return costliest(each for each in guns if "size" in each.figures) or costliest(guns) or costliest(others)


def footprint(model: Model) -> Footprint | None:
    return FOOTPRINTS.get(str(model.figures.get("sort")), LEGGED) if profile.is_vehicle(model) else None
