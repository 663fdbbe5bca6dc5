"""What one area weapon does to those under its marker, whether it is fired alone or as part of a volley."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Event, StatusSet
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.markers import Marker
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import hazards, morale, vocabulary
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.defences import JUGGERNAUT, is_craft
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation, deviates
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import with_type
from gm_assistant.games.rogue_trader.statuses import HAYWIRED
from gm_assistant.games.rogue_trader.weapons import has_effect, strength_dice
from gm_assistant.plugin.calculation import Area, Readout, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation

FATAL_DEPTH, LEAPS_ON = 3, 6
LEVEL = "level"
SOLID = ("vehicle", "structure")


class Burst(NamedTuple):
    """A marker, with the scores that follow its roll to hit."""

    marker: Marker
    numbers: victims.Shown


def is_area(weapon: Entry) -> bool:
    return bool(weapon.figures.get("area") or strength_dice(weapon))


def radius_of(impact: Impact) -> Fraction:
    weapon = impact.weapon
    return weapon.number("area_long" if impact.band != "short" and "area_long" in weapon.figures else "area")


def deviation_of(
    impact: Impact, situation: Situation, is_guess: bool, is_repeat: bool, rules: Rulebook, form: Form
) -> Deviation:
    weapon, radius = impact.weapon, radius_of(impact)
    if "indirect" in weapon.tags and not situation.in_sight:
        lobbed = {"deviates": rules["rule:Area weapons"].figures["indirect_deviates"], "deviation": "2D6"}
        weapon = replace(weapon, figures=weapon.figures | lobbed)
    modifiers = Reason("a guess", 1 if is_guess else 0), Reason("same target", -1 if is_repeat else 0)
    test = form.ruled(weapon.name, deviates(radius, rules, weapon, *modifiers))
    return Deviation(test, str(weapon.figures.get("deviation", "D6")), radius, situation.inches)


def ask_burst(
    impact: Impact,
    hit: TargetNumber,
    line: Sequence[Model],
    covered: int,
    aura: int,
    scene: Scene,
    rules: Rulebook,
    form: Form,
) -> Burst:
    """The marker covers the first so many of the line."""
    weapon, target = impact.weapon, scene.target
    if not has_effect(weapon):
        return Burst(Marker(weapon.name, covered, {}), ())
    clipped, dice = _ask_clipping(weapon, line[:covered], form), strength_dice(weapon)
    level = form.count(LEVEL, "Strength (0 to roll)", 0, 0, hazards.HIGHEST_LEVEL) if dice else impact.strength
    strength = dice if dice and not level else str(level)
    # Psychology is one test for the whole unit, on its leader's Cool.
    is_psychology = weapon.figures.get("resisted_by") == "Cl"
    nerve = form.ruled(weapon.name, morale.steadiness(target, "Cl", rules)) if is_psychology else None

    def blows_at(total: int) -> tuple[Blow, ...]:
        whole = map(clipped, replace(impact, strength=total).blows(hit, target, line, rules, form, aura), line)
        return tuple(replace(each, saves=()) if nerve else each for each in whole)

    blows = {total: blows_at(total) for total in odds_of(strength).weights}
    shown = blows[min(blows)][0]
    numbers = impact.strip("", replace(shown, saves=(nerve,)) if nerve else shown).numbers
    if strength == dice:
        size = "the radius is half of it" if weapon.figures.get("area") == "varies" else ""
        numbers = (Readout("Strength", dice, ("one roll for all", size)), *numbers[1:])
    follows = "following-fire" in weapon.tags
    return Burst(Marker(weapon.name, covered, blows, strength, follows, resisted_by=nerve), numbers)


def ask_lingering(impact: Impact, victim: Model, scene: Scene, rules: Rulebook, form: Form) -> tuple[Event, ...]:
    """The events of one that stays on the table."""
    weapon, state = impact.weapon, scene.state
    if not (state and features.lingers(weapon) and form.toggle("stays", "Stays on the table", True)):
        return ()
    left = map(rules.status_named, impact.leaves(victim)) if "whole-side" in weapon.tags else ()
    return features.placed(weapon), *(
        StatusSet(unit.id, each) for each in left for unit in state.units_of(scene.target.side)
    )


def hotspots(weapon: Entry, form: Form) -> tuple[Area, ...]:
    return hazards.hotspots(weapon, form.setting(LEVEL, 0, 0, hazards.HIGHEST_LEVEL))


def jamming(impact: Impact, covered: Sequence[Model], rules: Rulebook) -> Impact:
    """Against vehicles alone, haywire meets their armour and leaves a roll for special damage."""

    def is_prone(model: Model) -> bool:
        return model.profile.kind == "vehicle" and not with_type(model, rules).immune(vocabulary.SPECIAL_DAMAGE)

    weapon = impact.weapon
    if "jams-vehicles" not in weapon.tags or not all(map(is_prone, covered)):
        return impact
    tags = (*(tag for tag in weapon.tags if tag != "no-save"), "armour-saves")
    return replace(impact, weapon=replace(weapon, figures=weapon.figures | {"inflicts": HAYWIRED.id}, tags=tags))


def _ask_clipping(weapon: Entry, covered: Sequence[Model], form: Form) -> Callable[[Blow, Model], Blow]:
    """A vortex bites into a building or a vehicle, rather than removing it whole. Characters may leap clear."""
    if not (per_half_inch := weapon.figures.get("clipping")):
        return lambda blow, _: blow
    form.new_row()
    is_solid = [model.profile.kind in SOLID for model in covered]
    depth = form.count("depth", "Half-inches that it cuts in", FATAL_DEPTH, 1, 12) if any(is_solid) else 0
    may_leap = not all(is_solid) and form.toggle("leap", "May leap clear")

    def clipped(blow: Blow, model: Model) -> Blow:
        if model.profile.kind not in SOLID:
            return (
                replace(blow, saves=(TargetNumber.at_least("Save", "leaping clear", LEAPS_ON),)) if may_leap else blow
            )
        is_lost = depth >= FATAL_DEPTH and model.profile.kind == "vehicle" and not is_craft(model, JUGGERNAUT)
        if is_lost or not blow.wound.chance:
            return blow
        return replace(
            blow, wound=TargetNumber.automatic("Effect", "a piece is cut out"), damage=f"{depth}{per_half_inch}"
        )

    return clipped
