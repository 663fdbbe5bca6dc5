"""Area weapons, whether a unit fires them or they come from a minefield or from off the table."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Event, StatusSet
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import COVERED, Form
from gm_assistant.combat.harm import Harm, Resisted, Varying, blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, morale, vocabulary, weapons
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.aim import ask_aim, firers
from gm_assistant.games.rogue_trader.procedures.barrage import Barrage
from gm_assistant.games.rogue_trader.procedures.defences import JUGGERNAUT, is_craft
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation, deviates
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.shooting import weapon_asides, weapon_notes
from gm_assistant.games.rogue_trader.profile import with_type
from gm_assistant.games.rogue_trader.statuses import BURNING, HAYWIRED
from gm_assistant.games.rogue_trader.weapons import has_effect, strength_dice
from gm_assistant.plugin.calculation import Aside, Calculation, Grid, Readout, Scene, Strip
from gm_assistant.plugin.resolvers import Casualties
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, stored
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import counted, number

MOST_TIMES, FATAL_DEPTH, LEAPS_ON = 20, 3, 6
SOLID = ("vehicle", "structure")


def blasts(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    able = (gun for guns in firers(scene.attacker, rules) for gun in guns)
    area = (gun for gun in able if gun.weapon.figures.get("area") or strength_dice(gun.weapon))
    guns = list({gun.weapon.name: gun for gun in area}.values())
    if not guns:
        return Calculation(notes=(f"Nobody in {scene.attacker.name} can fire an area weapon.",))
    firer = guns[form.weapon("weapon", "Weapon", [(gun.weapon.name, gun.weapon) for gun in guns])]
    weapon, situation = firer.weapon, scene.situation
    covered = victims.ask_how_many(form, COVERED, "Under marker", victims.exposed(scene.target))
    form.new_row()
    is_indoors, can_lob = form.toggle("indoors", "Indoors"), "indirect" in weapon.tags
    if can_lob:
        form.offer_sight(situation, "Indirect")
    is_guess = form.toggle("guess", "Target unseen", not (situation.in_sight or can_lob))
    form.offer_range(situation)
    aim = ask_aim(scene, covered[0], rules, form, is_blast=True)
    if "dodge_short" in weapon.figures and "kills" in weapon.tags and covered[0].profile.kind == "vehicle":
        form.new_row()
        moved = aim.situation.target_moved or 0
        is_moving = form.toggle("moving", "The vehicle is moving", bool(moved))
        aim = aim._replace(situation=replace(aim.situation, target_moved=max(moved, 1) if is_moving else 0))
    if "cover_save" in weapon.figures and "auto-hit" in weapon.tags:
        # With no roll to hit there is no grid, which is where cover is usually picked.
        form.new_row()
        is_sheltered = form.toggle("sheltered", "In hard cover or a building", is_indoors or aim.cover is Cover.HARD)
        aim = aim._replace(situation=replace(aim.situation, cover=Cover.HARD if is_sheltered else Cover.NONE))
    impact, thrower = aim.impact(firer, is_area=True), weapon
    radius = weapon.number("area_long" if impact.band != "short" and "area_long" in weapon.figures else "area")
    if can_lob and not situation.in_sight:
        lobbed = {"deviates": rules["rule:Area weapons"].figures["indirect_deviates"], "deviation": "2D6"}
        thrower = replace(weapon, figures=weapon.figures | lobbed)
    modifiers = Reason("a guess", 1 if is_guess else 0), Reason("same target", -1 if aim.is_repeat else 0)
    test = form.ruled(weapon.name, deviates(radius, rules, thrower, *modifiers))
    deviation = Deviation(test, str(thrower.figures.get("deviation", "D6")), radius, situation.inches)
    is_in_melee = scene.state is not None and bool(scene.state.linked(scene.target, IN_MELEE))
    hit = form.ruled(weapon.name, rolls.SURE_HIT) if is_indoors else aim.chosen_hit(firer, weapon.name)
    grid = None if "auto-hit" in weapon.tags else aim.grid([firer], "gap" if is_indoors else weapon.name)
    notes = [
        "Everyone in the room is hit. From outside, roll once to hit the opening." if is_indoors else "",
        "The target is in a melee, so do this again for any friends under the marker." if is_in_melee else "",
        ""
        if situation.inches or not test.chance
        else "A marker strays half the range at most, so enter that if it is close.",
        *aim.notes(),
        *gauges.warnings(scene, firer.model, weapon, rules),
    ]
    calculation = under_the_marker(impact, hit, grid, deviation, covered, scene, rules, form)
    events = (*gauges.shots(scene.attacker, [(weapon, 1)], scene.state), *calculation.events)
    return replace(calculation, notes=(*filter(None, notes), *calculation.notes), events=events)


def bombardment(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Mines and support weapons, which have no firer."""
    arsenal = rules.entries("weapon")
    mine = replace(rules["weapon:Mine missile"], name="Mine")
    support = [mine, *(each for each in arsenal if each.group == "Support")]
    support += [each for each in rules.entries("equipment") if "warhead" in each.tags]
    chosen = form.choice("weapon", "Weapon", [each.name for each in support])
    weapon = carrier = support[chosen]
    is_mine = chosen == 0
    if "warhead" in carrier.tags:
        grenades = [each for each in arsenal if "grenade" in each.tags]
        frag = grenades.index(rules["weapon:Frag grenade"])
        warhead = grenades[form.choice("warhead", "Warhead", [each.name for each in grenades], frag)]
        weapon = replace(weapons.loaded(carrier, warhead), kind="weapon")
        if is_mine:
            # A mine's gas or field is gone at once.
            weapon = replace(weapon, rolls=tuple(throw for throw in weapon.rolls if not throw.every))
        elif "deviates" in carrier.figures and not {"area", "fragments"} & carrier.figures.keys():
            size = form.count("size", "Times the grenade's radius", 2, 1, MOST_TIMES)
            weapon = replace(weapon, figures=weapon.figures | {"area": stored(weapon.number("area") * size)})
    form.new_row()
    label = "Entering" if is_mine else "Under marker"
    covered = victims.ask_how_many(form, COVERED, label, victims.exposed(scene.target))
    cover = Cover(0 if is_mine else form.choice("cover", "Cover", rules.manifest.covers, scene.situation.cover or 0))
    skill, effects = int(rules["rule:Shooting to hit"].number("unmanned_bs")), Effects().at(Situation(cover=cover))
    hit = rolls.to_shoot(carrier if is_mine else weapon, skill, "long", effects, rules, [rolls.other_modifier(form)])
    is_scanning = all(model.effects.allowed(vocabulary.FINDING_MINES) for model in covered)
    if is_mine and form.toggle("swept", "Scanned or cleared", is_scanning):
        hit = TargetNumber.at_least("To hit", "scanned or cleared", 6)
    radius, deviation = carrier.number("area") or weapon.number("area"), None
    if not is_mine and "deviates" in carrier.figures:
        test = deviates(radius, rules, carrier)
        if form.toggle("homing", "Homing"):
            test = replace(test, base=Reason("homing beacon", 0), checks=None)
        # A bomb's first fragment is where it lands. A scatter missile throws all of its grenades from there.
        others = int(carrier.number("fragments"))
        if others and weapon is carrier:
            others -= 1
        distance = str(carrier.figures.get("deviation", "D6"))
        deviation = Deviation(form.ruled(weapon.name, test), distance, radius, fragments=others)
    impact = Impact(weapon, int(weapon.number("strength")), "short", cover is Cover.HARD, is_area=not is_mine)
    return under_the_marker(impact, form.ruled(weapon.name, hit), None, deviation, covered, scene, rules, form)


def lingering(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A cloud, a hotspot, a patch of wire or the weather attacks whoever stays in it or crosses it."""
    present = [feature.entry for feature in scene.state.features.values()] if scene.state else []
    # Hotspots may be secret, so the battle does not list them.
    hotspots = [each for each in rules.entries("weapon") if "radiation" in each.tags]
    weather = [attack for each in rules.entries("weather") for attack in weapons.attacks_of(each)]
    every = (each for each in present + hotspots + weather if each.kind == "weapon" and has_effect(each))
    hazards = list({each.name: each for each in every}.values())
    if not hazards:
        return Calculation(notes=("Nothing harmful is on the table.",))
    weapon = hazards[form.choice("weapon", "Hazard", [each.name for each in hazards])]
    covered = victims.ask_how_many(form, "covered", "Inside", victims.exposed(scene.target))
    skill = int(rules["rule:Shooting to hit"].number("unmanned_bs"))
    hit = form.ruled(
        weapon.name, rolls.to_shoot(weapon, skill, "short", Effects(), rules, [rolls.other_modifier(form)])
    )
    # It is on the table already.
    weapon = replace(weapon, rolls=tuple(throw for throw in weapon.rolls if throw.each_hit))
    impact = Impact(weapon, int(weapon.number("strength")), is_area=True)
    return under_the_marker(impact, hit, None, None, covered, scene, rules, form)


def under_the_marker(
    impact: Impact,
    hit: TargetNumber,
    grid: Grid | None,
    deviation: Deviation | None,
    covered: Sequence[Model],
    scene: Scene,
    rules: Rulebook,
    form: Form,
) -> Calculation:
    impact = _jamming(impact, covered, rules)
    weapon, target = impact.weapon, scene.target
    asides = (
        *([Aside("Deviation", deviation)] if deviation else []),
        *weapon_asides([weapon, *armour.fields(covered[0])]),
    )
    placing = [deviation.test] if deviation else []
    notes = weapon_notes([weapon]) + victims.reminders(target, covered, [impact], rules)
    form.new_row()
    stays = scene.state is not None and features.lingers(weapon) and form.toggle("stays", "Stays on the table", True)
    events: tuple[Event, ...] = (features.placed(weapon),) if stays else ()
    if stays and scene.state and "whole-side" in weapon.tags:
        left = map(rules.status_named, impact.leaves(covered[0]))
        events += tuple(StatusSet(unit.id, each) for each in left for unit in scene.state.units_of(target.side))
    if not has_effect(weapon):
        return Calculation(strips=(Strip("", tuple(placing)),), notes=tuple(notes), asides=asides, events=events)
    follows, under = "following-fire" in weapon.tags, len(covered)
    covered = victims.exposed(target) if follows else covered
    form.new_row(rare=True)
    aura, tally = form.choice("aura", "Aura", victims.AURAS), victims.tally(target, covered, rules, impact.inflicts)
    clipped = _ask_clipping(weapon, covered, form)

    def blows(strength: int) -> tuple[Blow, ...]:
        whole = replace(impact, strength=strength).blows(hit, target, covered, rules, form, aura)
        return tuple(map(clipped, whole, covered))

    # Psychology is one test for the whole unit, on its leader's Cool.
    is_psychology = weapon.figures.get("resisted_by") == "Cl"
    nerve = form.ruled(weapon.name, morale.steadiness(target, "Cl", rules)) if is_psychology else None

    def harm_at(strength: int) -> Harm:
        if nerve:
            return Resisted(
                nerve, blast(weapon.name, tally.room, [replace(each, saves=()) for each in blows(strength)])
            )
        if follows:
            return Barrage(weapon.name, tally.room, blows(strength), under)
        return blast(weapon.name, tally.room, blows(strength))

    first = [*placing, *([] if grid and hit.checks != () else [hit])]
    dice = strength_dice(weapon)
    level = form.count("level", "Strength (0 to roll)", 0, 0, 10) if dice else impact.strength
    shown = blows(level or 1)[0]
    strip = impact.strip("", replace(shown, saves=(nerve,)) if nerve else shown, *first)
    harm = harm_at(level) if level or not dice else Varying("Strength", dice, harm_at)
    if dice and not level:
        size = "the radius is half of it" if weapon.figures.get("area") == "varies" else ""
        rolled = Readout("Strength", dice, ("one roll for all", size))
        strip = Strip("", (*first, rolled, *strip.numbers[len(first) + 1 :]))
    resolver = Casualties((victims.toll_of_fire(scene, tally, harm, [impact], rules),))
    if deviation and deviation.radius:
        notes.insert(0, f"Place the {number(deviation.radius)}″ marker first: the odds are for those under it.")
    if follows:
        notes.append(f"The odds take each further marker to land on the next {counted(under, 'model')}.")
    outlook = deviation.odds if deviation else None
    return Calculation(grid, (strip,), tuple(notes), resolver, asides, outlook, resolver.tallies, events=events)


def flames(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """The hit that a burning model takes in every hand-to-hand phase."""
    unit, flamer = scene.target, rules["weapon:Flamer"]
    alight = unit.models_with.get(BURNING, [])
    order = alight + [model for model in unit.falling_order if model not in alight]
    hit = victims.ask_how_many(form, "burning", "On fire", order, len(alight) or 1)
    impact = Impact(flamer, int(flamer.number("strength")), is_area=True)
    blows = impact.blows(rolls.SURE_HIT, unit, hit, rules, form)
    return victims.hit_once(unit, victims.tally(unit, hit, rules), "Flames", blows, impact.strip("", blows[0]).numbers)


def _jamming(impact: Impact, covered: Sequence[Model], rules: Rulebook) -> Impact:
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
