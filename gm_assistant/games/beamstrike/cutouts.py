"""Beamstrike's templates, counters and status markers."""

from collections.abc import Sequence

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import arsenal, profile, turn
from gm_assistant.games.beamstrike.kinds import HEAVY, SUPPORT, TANK_GUN
from gm_assistant.plugin.printables import Footprint, Role, Template, TemplateShape, ruler
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

MARKERS = {
    turn.GLANCED: 14,
    **dict.fromkeys((turn.STUNNED, turn.CONCEALED, turn.DEPLOYED, turn.SUPPRESSED, "Smoke"), 7),
    **dict.fromkeys(("Medic's patient", "Malfunction", "Ammo or breakdown", "Shield up", "Shield down"), 4),
    **dict.fromkeys(("Energy shield", "Projectile shield", turn.IMMOBILISED, turn.WEAPONS_OUT, "No crew"), 3),
    **dict.fromkeys(("Knocked out", turn.HULL_DOWN, turn.RALLIED, "Army shaken", "Army broken"), 2),
    **dict.fromkeys(("Demolition charge", "Special item", "Stasis", "Burrow"), 2),
    **{f"Support targeter {letter}": 2 for letter in "ABC"},
}
CONES, BLASTS = (1, 2, 3), (1, 2, 3, 4)
# The book gives no sizes. These are ours, for 15 mm figures.
FOOTPRINTS = {"Bike": (18, 32), "Car": (32, 55), "Aircraft": (55, 70), "Tank": (42, 70)}
LEGGED = (40, 40)


def stock(rules: Rulebook) -> list[Template]:
    return [*_by_key(rules).values(), ruler(24), ruler(80, is_usual=False)]


def needed(models: Sequence[Model], rules: Rulebook) -> list[Template]:
    weapons = [weapon for model in models for weapon in arsenal.everything(model, rules)]
    keys = {
        f"{shape}_{each.figures[shape]}" for each in weapons for shape in ("cone", "blast") if shape in each.figures
    }
    # Fire support can land any grenade or missile.
    if has_support := any("module" in model.profile.tags for model in models):
        keys |= {f"blast_{each.figures.get('blast')}" for each in rules.entries("munition")}
    is_heavy = (
        each.group == TANK_GUN or {"missile", "demolition"} & set(each.tags)
        for each in weapons
        if "blast" in each.figures
    )
    keys |= {"crater"} if has_support or any(is_heavy) else set()
    return [template for key, template in _by_key(rules).items() if key in keys]


def _by_key(rules: Rulebook) -> dict[str, Template]:
    rule = rules["rule:Templates"]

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
        Role.MEDIC: profile.carries(model, "Medic"),
        Role.HEAVY: any(weapon.group in (SUPPORT, HEAVY) for weapon in arsenal.weapons(model)),
    }
    return next((each for each, holds in roles.items() if holds), Role.TROOPER)


def footprint(model: Model) -> Footprint | None:
    return FOOTPRINTS.get(str(model.figures.get("sort")), LEGGED) if profile.is_vehicle(model) else None
