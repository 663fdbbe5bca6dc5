"""Area weapons, whether a unit fires them or they come from a minefield or from off the table."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm, Varying, blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import firing, weapons
from gm_assistant.games.rogue_trader.procedures import targets, victims
from gm_assistant.games.rogue_trader.procedures.aim import COVERS, ask_aim, ask_range, firers
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation, deviates
from gm_assistant.games.rogue_trader.procedures.impact import Impact, has_effect, strength_dice, strength_of
from gm_assistant.games.rogue_trader.procedures.shooting import weapon_asides, weapon_notes
from gm_assistant.games.rogue_trader.statuses import BURNING
from gm_assistant.plugin.calculation import Aside, Calculation, Grid, Readout, Scene, Strip
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

MINE = "Mine"
SOLID = ("vehicle", "structure")


def blasts(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    able = (gun for guns in firers(scene.attacker, rules) for gun in guns)
    guns = list(
        {gun.weapon.name: gun for gun in able if gun.weapon.figures.get("area") or strength_dice(gun.weapon)}.values()
    )
    if not guns:
        return Calculation(notes=(f"Nobody in {scene.attacker.name} can fire an area weapon.",))
    firer = guns[form.choice("weapon", "Weapon", [gun.weapon.name for gun in guns])]
    weapon, covered = firer.weapon, _ask_covered(scene, "Under marker", form)
    form.new_row()
    is_indoors = form.toggle("indoors", "Indoors")
    is_lobbed = "indirect" in weapon.tags and form.toggle("indirect", "Indirect")
    guessing = Reason("a guess", form.toggle("guess", "Target unseen"))
    aim = ask_aim(scene, covered, rules, form, ask_range(form))
    band = aim.band_for(weapon) or "long"
    radius = weapon.number("area_long" if band != "short" and "area_long" in weapon.figures else "area")
    lobbing = rules["rule:Area weapons"].figures
    thrower = (
        replace(weapon, figures=weapon.figures | {"deviates": lobbing["indirect_deviates"], "deviation": "2D6"})
        if is_lobbed
        else weapon
    )
    test = form.ruled(weapon.name, deviates(radius, rules, thrower, guessing, Reason("same target", -aim.is_repeat)))
    deviation = Deviation(test, str(thrower.figures.get("deviation", "D6")), radius, Fraction(aim.inches, 2) or None)
    impact = Impact(
        weapon, strength_of(weapon, firer.model) - (band == "extreme"), band, aim.cover == "hard_cover", True
    )
    hit = form.ruled(weapon.name, targets.SURE_HIT) if is_indoors else aim.chosen_hit(firer, weapon.name)
    grid = None if "auto-hit" in weapon.tags else aim.grid(firer, "gap" if is_indoors else weapon.name)
    notes = [
        "Everyone in the room is hit. From outside, roll once to hit the opening." if is_indoors else "",
        "" if aim.inches else "It never strays by more than half the range, so enter that if it is close.",
        *aim.notes(),
        *firing.warnings(scene.attacker, firer.model, weapon, scene.state),
    ]
    calculation = _under_the_marker(impact, hit, grid, deviation, covered, scene, rules, form)
    events = (*firing.shots(scene.attacker, [(weapon, 1)], scene.state), *calculation.events)
    return replace(calculation, notes=(*filter(None, notes), *calculation.notes), events=events)


def bombardment(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Mines and support weapons, which have no firer."""
    arsenal, rule = rules.entries("weapon"), rules["rule:Shooting to hit"]
    support = [weapon for weapon in arsenal if weapon.group == "Support"]
    chosen = form.choice("weapon", "Weapon", [MINE, *(weapon.name for weapon in support)])
    carrier = support[chosen - 1] if chosen else rules["weapon:Mine missile"]
    weapon = carrier
    if "warhead" in carrier.tags:
        grenades = [each for each in arsenal if "grenade" in each.tags]
        frag = [each.name for each in grenades].index(rules["weapon:Frag grenade"].name)
        weapon = weapons.loaded(
            carrier, grenades[form.choice("warhead", "Warhead", [each.name for each in grenades], frag)]
        )
        weapon = weapon if chosen else replace(weapon, name=weapon.name.replace(carrier.name, MINE))
    form.new_row()
    covered = _ask_covered(scene, "Under marker" if chosen else "Entering", form)
    cover = list(COVERS)[form.choice("cover", "Cover", list(COVERS.values()))] if chosen else ""
    modifiers = [
        modifier(carrier, "hit_long", "weapon"),
        modifier(rule, cover, "cover"),
        targets.other_modifier(form),
    ]
    hit = targets.to_hit(targets.ballistic(int(rule.number("unmanned_bs")), rules), modifiers)
    if not chosen and form.toggle("swept", "Scanned or cleared"):
        hit = TargetNumber.at_least("To hit", "scanned or cleared", 6)
    elif chosen and "auto-hit" in weapon.tags:
        hit = targets.SURE_HIT
    radius = carrier.number("area") or weapon.number("area")
    deviation = None
    if chosen and "deviates" in carrier.figures:
        test = (
            TargetNumber.impossible("Deviates", "homing beacon")
            if form.toggle("homing", "Homing")
            else deviates(radius, rules, carrier)
        )
        # A bomb's first fragment is where it lands. A scatter missile throws all of its grenades from there.
        others = int(carrier.number("fragments")) - ("fragments" in carrier.figures and weapon is carrier)
        deviation = Deviation(
            form.ruled(weapon.name, test), str(carrier.figures.get("deviation", "D6")), radius, None, others
        )
    impact = Impact(weapon, int(weapon.number("strength")), "short", cover == "hard_cover", is_area=bool(chosen))
    return _under_the_marker(impact, form.ruled(weapon.name, hit), None, deviation, covered, scene, rules, form)


def _ask_covered(scene: Scene, label: str, form: Form) -> list[Model]:
    in_sight = victims.exposed(scene.target)
    return in_sight[: form.count("covered", label, len(in_sight), 1, len(in_sight))]


def _under_the_marker(
    impact: Impact,
    hit: TargetNumber,
    grid: Grid | None,
    deviation: Deviation | None,
    covered: Sequence[Model],
    scene: Scene,
    rules: Rulebook,
    form: Form,
) -> Calculation:
    weapon, target = impact.weapon, scene.target
    asides = (*([Aside("Deviation", deviation)] if deviation else []), *weapon_asides([weapon]))
    placing = [deviation.test] if deviation else []
    notes = weapon_notes([weapon])
    form.new_row()
    stays = scene.state is not None and features.lingers(weapon) and form.toggle("stays", "Stays on the table", True)
    events = (features.placed(weapon),) * stays
    if not has_effect(weapon):
        return Calculation(strips=(Strip("", tuple(placing)),), notes=tuple(notes), asides=asides, events=events)
    form.new_row(rare=True)
    aura, tally = victims.auras(target, form, rules), victims.tally_for(target, covered, impact.mark)
    clipping = _ask_clipping(weapon, covered, form)

    def blows(strength: int) -> tuple[Blow, ...]:
        def against(model: Model) -> Blow:
            blow = impact._replace(strength=strength).blow(hit, model, aura(model), rules, form)
            return replace(blow, damage=clipping) if clipping and model.profile.kind in SOLID else blow

        return target.for_each(covered, against)

    def harm_at(strength: int) -> Harm:
        return blast(weapon.name, tally.room, blows(strength))

    first = [*placing, *([] if grid and hit.checks != () else [hit])]
    dice = strength_dice(weapon)
    level = form.count("level", "Strength (0 to roll)", 0, 0, 10) if dice else impact.strength
    strip = impact.strip("", blows(level or 1)[0], *first)
    harm = harm_at(level) if level or not dice else Varying("Strength", dice, harm_at)
    if dice and not level:
        rolled = Readout(
            "Strength",
            dice,
            ("one roll for all", "the radius is half of it" if weapon.figures.get("area") == "varies" else ""),
        )
        strip = Strip("", (*first, rolled, *strip.numbers[len(first) + 1 :]))
    resolver = Casualties((victims.toll_of_fire(scene, tally, harm, [weapon], rules),))
    size = (
        [f"Place the {number(deviation.radius)}″ marker first: the odds are for those under it."]
        if deviation and deviation.radius
        else []
    )
    outlook = deviation.odds if deviation else None
    return Calculation(grid, (strip,), (*size, *notes), resolver, asides, outlook, resolver.tallies, events=events)


def flames(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """The hit that a burning model takes in every hand-to-hand phase."""
    unit, flamer = scene.target, rules["weapon:Flamer"]
    alight = unit.marked.get(BURNING, [])
    order = alight + [model for model in unit.falling_order if model not in alight]
    hit = order[: form.count("burning", "On fire", len(alight) or 1, 1, len(order))]
    impact, tally = Impact(flamer, int(flamer.number("strength")), is_area=True), victims.wound_tally(unit, hit)
    blows = unit.for_each(
        hit, lambda model: impact.blow(targets.SURE_HIT, model, victims.aura_on(unit, model, rules), rules, form)
    )
    resolver = Casualties((CasualtyRoll(tally, blast("Flames", tally.room, blows), unit.name),))
    return Calculation(strips=(impact.strip("", blows[0]),), resolver=resolver, tallies=(tally,))


def _ask_clipping(weapon: Entry, covered: Sequence[Model], form: Form) -> str:
    """A vortex bites into a building or a vehicle, rather than removing it whole."""
    per_half_inch = weapon.figures.get("clipping")
    if per_half_inch and any(model.profile.kind in SOLID for model in covered):
        form.new_row()
        return f"{form.count('depth', 'Half-inches that it cuts in', 2, 1, 12)}{per_half_inch}"
    return ""
