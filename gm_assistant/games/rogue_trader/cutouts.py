"""Rogue Trader's templates, counters and status markers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gm_assistant.battle.units import HIDDEN, ROUTING
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import statuses, weapons
from gm_assistant.games.rogue_trader.procedures.deviation import deviates
from gm_assistant.games.rogue_trader.procedures.impact import strength_dice
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.plugin.printables import Footprint, Role, Template, TemplateShape, ruler
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

MARKERS = {
    **dict.fromkeys((HIDDEN, "Wound"), 8),
    **dict.fromkeys((ROUTING, "Recharging", "Following up"), 4),
    **dict.fromkeys((statuses.FRENZIED, statuses.HATING, statuses.AFRAID, statuses.CONFUSED), 2),
    **dict.fromkeys((statuses.BURNING, statuses.OUT_OF_CONTROL), 2),
}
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


def _blasts(attacks: Sequence[Entry], rules: Rulebook, more: Iterable[Fraction] = ()) -> list[Template]:
    radii = {*more, *(each.number(key) for each in attacks for key in ("area", "area_long"))} - {0}
    circles = [
        Template(
            f"{number(radius)}″ radius",
            TemplateShape.CIRCLE,
            radius,
            f"Deviates on {deviates(radius, rules)}",
            has_clock=radius >= 1,
            is_usual=radius <= LARGEST_USUAL_RADIUS,
        )
        for radius in sorted(radii)
    ]
    rolled = {strength_dice(each) for each in attacks if each.figures.get("area") == "varies"} - {""}
    return circles + [_hotspot(dice) for dice in sorted(rolled)]


def _hotspot(dice: str) -> Template:
    """Its radius is half the roll, so it has a ring for each."""
    *lesser, most = sorted(odds_of(dice).weights)
    rings = tuple((Fraction(level, 2), str(level)) for level in lesser if level > 0)
    return Template(
        f"Rad level {dice}", TemplateShape.CIRCLE, Fraction(most, 2), f"The rim is {most}", rings=rings, is_usual=False
    )


def _arcs(inches: int) -> list[Template]:
    is_short = inches == SHORT_ARC
    return [
        Template(
            f"{number(angle)}° arc" + f", {inches}″" * (not is_short),
            TemplateShape.WEDGE,
            Fraction(inches),
            spread=angle,
            is_usual=is_short,
        )
        for angle in ARCS
    ]


def role(model: Model) -> Role:
    profile, gear = model.profile, [item.entry for item in model.gear]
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
        Role.MEDIC: any(each.name == "Medi-pack" for each in gear),
        Role.HEAVY: any(each.group in ("Heavy", "Very heavy") for each in gear),
    }
    return next((each for each, holds in roles.items() if holds), Role.TROOPER)


def footprint(model: Model) -> Footprint | None:
    if model.profile.kind == "vehicle":
        return next((size for most, size in FOOTPRINTS.items() if score(model, "Cp") <= most), LARGEST_FOOTPRINT)
    return DREADNOUGHT if model.profile.kind == "dreadnought" else None
