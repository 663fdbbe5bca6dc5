"""Rogue Trader's templates, counters and status markers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary, weapons
from gm_assistant.games.rogue_trader.procedures.deviation import deviates
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.weapons import strength_dice
from gm_assistant.plugin.printables import Footprint, Role, Template, TemplateShape, costliest, ruler
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation
from gm_assistant.wording import number

RADII = tuple(Fraction(halves, 2) for halves in (1, 2, 3, 4, 6))
ARCS = (Fraction(90), Fraction(45), Fraction(45, 2))
LARGEST_USUAL_RADIUS, SHORT_ARC, LONG_ARC = 4, 4, 24
# The book gives no sizes. These are ours, by how many a vehicle carries.
FOOTPRINTS = {1: (25, 50), 2: (50, 75), 8: (70, 110), 20: (85, 140)}
LARGEST_FOOTPRINT, DREADNOUGHT = (170, 200), (50, 50)


def needed(models: Sequence[Model], rules: Rulebook) -> list[Template]:
    attacks = [each for model in models for each in weapons.carried(model) + weapons.natural(model)]
    attacks += [item.entry for model in models for item in model.items("power")]
    has_robots = any(model.profile.kind == "robot" and weapons.carried(model) for model in models)
    return [*_blasts(attacks, rules), *(_arcs(SHORT_ARC) if has_robots else [])]


def stock(rules: Rulebook) -> list[Template]:
    attacks = [form for kind in ("weapon", "power") for entry in rules.entries(kind) for form in entry.forms()]
    clock = Template("Deviation clock", TemplateShape.CLOCK, Fraction(3, 2), "D12: direction")
    return [*_blasts(attacks, rules, RADII), clock, *_arcs(SHORT_ARC), ruler(24), *_arcs(LONG_ARC), ruler(72, False)]


def of_weapon(weapon: Entry, situation: Situation, rules: Rulebook) -> Template | None:
    is_far = situation.inches is not None and situation.inches > weapon.number("short")
    radius = weapon.number("area_long" if is_far and "area_long" in weapon.figures else "area")
    return _circle(radius, rules) if radius else next(iter(_blasts([weapon], rules)), None)


def _blasts(attacks: Sequence[Entry], rules: Rulebook, more: Iterable[Fraction] = ()) -> list[Template]:
    radii = {*more, *(each.number(key) for each in attacks for key in ("area", "area_long"))} - {0}
    rolled = {strength_dice(each) for each in attacks if each.figures.get("area") == "varies"} - {""}
    return [_circle(radius, rules) for radius in sorted(radii)] + [_hotspot(dice) for dice in sorted(rolled)]


def _circle(radius: Fraction, rules: Rulebook) -> Template:
    title, note = f"{number(radius)}″ radius", f"Deviates on {deviates(radius, rules)}"
    is_usual = radius <= LARGEST_USUAL_RADIUS
    return Template(title, TemplateShape.CIRCLE, radius, note, has_clock=radius >= 1, is_usual=is_usual)


def _hotspot(dice: str) -> Template:
    """Its radius is half the roll, so it has a ring for each."""
    *lesser, most = sorted(odds_of(dice).weights)
    rings = tuple((Fraction(level, 2), str(level)) for level in lesser if level > 0)
    title, note = f"Rad level {dice}", f"The rim is {most}"
    return Template(title, TemplateShape.CIRCLE, Fraction(most, 2), note, rings=rings, is_usual=False)


def _arcs(inches: int) -> list[Template]:
    is_short = inches == SHORT_ARC
    titles = {angle: f"{number(angle)}° arc" if is_short else f"{number(angle)}° arc, {inches}″" for angle in ARCS}
    return [
        Template(titles[each], TemplateShape.WEDGE, Fraction(inches), spread=each, is_usual=is_short) for each in ARCS
    ]


def role(model: Model) -> Role:
    profile = model.profile
    roles = {
        Role.FLYER: profile.kind == "vehicle" and score(model, "air_speed") and not score(model, "land_speed"),
        Role.VEHICLE: profile.kind == "vehicle",
        Role.WALKER: profile.kind == "dreadnought",
        Role.ROBOT: profile.kind == "robot",
        Role.POST: profile.kind == "structure",
        Role.BEAST: profile.group in ("Alien creature", "Warp creature", "Plant"),
        Role.PSYKER: "psi_level" in model.figures,
        Role.HERO: {"minor-hero", "major-hero"} & set(profile.tags),
        Role.LEADER: model.leader,
        Role.MEDIC: model.effects.allowed(vocabulary.MEDICAL_CARE),
        Role.HEAVY: any(item.entry.group in ("Heavy", "Very heavy") for item in model.gear),
    }
    return next((each for each, holds in roles.items() if holds), Role.TROOPER)


def main_weapon(model: Model) -> Entry | None:
    """A gun that takes two hands, or else the best of its pistols and blades. Grenades do not show."""
    held = [item.entry for item in model.items("weapon") if "grenade" not in item.entry.tags]
    return costliest(each for each in held if each.group in ("Basic", "Heavy", "Very heavy")) or costliest(held)


def footprint(model: Model) -> Footprint | None:
    if model.profile.kind == "vehicle":
        return next((size for most, size in FOOTPRINTS.items() if score(model, "Cp") <= most), LARGEST_FOOTPRINT)
    return DREADNOUGHT if model.profile.kind == "dreadnought" else None
