"""Area weapons, whether a unit fires them or they come from a minefield or from off the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_assistant.combat.form import COVERED, Form
from gm_assistant.combat.markers import UnderMarkers
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, hazards, vocabulary, weapons
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.aim import Firer, ask_aim
from gm_assistant.games.rogue_trader.procedures.bursts import (
    ask_burst,
    ask_lingering,
    deviation_of,
    hotspots,
    is_area,
    jamming,
)
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation, deviates
from gm_assistant.games.rogue_trader.procedures.guns import guns_of
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.weapon_notes import weapon_asides, weapon_notes
from gm_assistant.games.rogue_trader.statuses import BURNING, FIRED
from gm_assistant.games.rogue_trader.weapons import has_effect
from gm_assistant.plugin.calculation import Aside, Calculation, Grid, Scene, Strip
from gm_assistant.plugin.firing import COVERED_NOTE, Arm, FirePlan
from gm_assistant.plugin.resolvers import Casualties
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import stored
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import counted, number

MOST_TIMES = 20


def blasts(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One marker, placed by hand: into a room, at a guess, or on those whom a stray one has caught."""
    unit, situation = scene.attacker, scene.situation
    plan = FirePlan[Firer](unit, FIRED, scene.state, Form())
    every = guns_of(scene, victims.exposed(scene.target)[0], rules)
    plan.add(every)
    waiting = {arm.gun for group in plan.groups for arms in group.options for arm in arms}
    area = (arm for arms in every for arm in arms if is_area(arm.weapon))
    guns: dict[str, Arm[Firer]] = {}
    for arm in sorted(area, key=lambda each: (bool(each.hindrance), each.gun not in waiting)):
        guns.setdefault(arm.weapon.name, arm)
    if not guns:
        return Calculation(notes=(f"Nobody in {unit.name} can fire an area weapon.",))
    arm = list(guns.values())[form.weapon("weapon", "Weapon", [(name, each.weapon) for name, each in guns.items()])]
    firer, weapon = arm.firer, arm.weapon
    in_sight = victims.exposed(scene.target)
    usual = len(in_sight) if form.setting("indoors", 0, 0, 1) else arm.covers
    covered = victims.ask_how_many(form, COVERED, "Under marker", in_sight, usual)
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
    impact = aim.impact(firer, is_area=True)
    deviation = deviation_of(impact, situation, is_guess, aim.is_repeat, rules, form)
    is_in_melee = scene.state is not None and bool(scene.state.linked(scene.target, IN_MELEE))
    hit = form.ruled(weapon.name, rolls.SURE_HIT) if is_indoors else aim.chosen_hit(firer, weapon.name)
    grid = None if "auto-hit" in weapon.tags else aim.grid([firer], [firer], "gap" if is_indoors else weapon.name)
    notes = [
        "Everyone in the room is hit. From outside, roll once to hit the opening." if is_indoors else "",
        "The target is in a melee, so do this again for any friends under the marker." if is_in_melee else "",
        ""
        if situation.inches or not deviation.test.chance
        else "A marker strays half the range at most, so enter that if it is close.",
        *aim.notes(),
        *gauges.warnings(scene, firer.model, weapon, rules),
    ]
    calculation = under_the_marker(impact, hit, grid, deviation, covered, scene, rules, form)
    events = (*gauges.shots(unit, [(weapon, [arm.model])], plan.acted([arm.gun]), scene.state), *calculation.events)
    return replace(
        calculation, notes=(*filter(None, notes), *calculation.notes), events=events, areas=hotspots(weapon, form)
    )


def bombardment(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Mines and support weapons, which have no firer."""
    arsenal = rules.entries("weapon")
    missile = rules["weapon:Mine missile"]
    mine = replace(missile, name="Mine")
    support = [mine, *(each for each in arsenal if each.group == "Support")]
    support += [each for each in rules.entries("equipment") if "warhead" in each.tags]
    chosen = form.choice("weapon", "Weapon", [each.name for each in support])
    weapon = carrier = support[chosen]
    is_mine = chosen == 0
    if "warhead" in carrier.tags:
        grenades, met = hazards.warheads(rules), hazards.first_owed(hazards.MINES, scene.target, scene.state)
        usual = met.weapon if met and met.weapon in grenades and met.weapon else rules["weapon:Frag grenade"]
        warhead = grenades[form.choice("warhead", "Warhead", [each.name for each in grenades], grenades.index(usual))]
        weapon = replace(weapons.loaded(carrier, warhead), kind="weapon")
        if is_mine:
            # A mine's gas or field is gone at once.
            weapon = replace(weapon, rolls=tuple(throw for throw in weapon.rolls if not throw.every))
        elif "deviates" in carrier.figures and not {"area", "fragments"} & carrier.figures.keys():
            size = form.count("size", "Times the grenade's radius", 2, 1, MOST_TIMES)
            weapon = replace(weapon, figures=weapon.figures | {"area": stored(weapon.number("area") * size)})
    form.new_row()
    radius, deviation = carrier.number("area") or weapon.number("area"), None
    if is_mine:
        covered = victims.ask_how_many(form, COVERED, "Entering", victims.exposed(scene.target))
    else:
        covered = victims.ask_covered(form, radius, scene.target)
    cover = Cover(0 if is_mine else form.choice("cover", "Cover", rules.manifest.covers, scene.situation.cover or 0))
    skill, effects = int(rules["rule:Shooting to hit"].number("unmanned_bs")), Effects().at(Situation(cover=cover))
    hit = rolls.to_shoot(carrier if is_mine else weapon, skill, "long", effects, rules, [rolls.other_modifier(form)])
    is_scanning = all(model.effects.allowed(vocabulary.FINDING_MINES) for model in covered)
    if is_mine and form.toggle("swept", "Scanned or cleared", is_scanning):
        hit = TargetNumber.at_least("To hit", "scanned or cleared", 6)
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
    calculation = under_the_marker(impact, form.ruled(weapon.name, hit), None, deviation, covered, scene, rules, form)
    if carrier == missile:
        return replace(calculation, areas=(hazards.minefield(radius, warhead),))
    return calculation if is_mine else replace(calculation, areas=hotspots(weapon, form))


def lingering(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A cloud, a hotspot, a patch of wire or the weather attacks whoever stays in it or crosses it."""
    present = [feature.entry for feature in scene.state.features.values()] if scene.state else []
    # Hotspots may be secret, so the battle does not list them.
    radiation = [each for each in rules.entries("weapon") if "radiation" in each.tags]
    weather = [attack for each in rules.entries("weather") for attack in weapons.attacks_of(each)]
    met = hazards.first_owed(hazards.CLOUDS, scene.target, scene.state)
    # What is owed may be for a cloud that has gone since.
    owed = [met.weapon] if met and met.weapon else []
    every = (each for each in present + radiation + weather + owed if each.kind == "weapon" and has_effect(each))
    named = {each.name: each for each in every}
    if not named:
        return Calculation(notes=("Nothing harmful is on the table.",))
    names = list(named)
    usual = met.weapon.name if met and met.weapon and met.weapon.name in named else names[0]
    weapon = named[names[form.choice("weapon", "Hazard", names, names.index(usual))]]
    if met and met.level and weapon.name == usual:
        level = form.count("level", "Strength", met.level, 1, hazards.HIGHEST_LEVEL)
        weapon = replace(weapon, figures=weapon.figures | {"strength": level})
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
    impact = jamming(impact, covered, rules)
    weapon, target = impact.weapon, scene.target
    asides = (
        *([Aside("Deviation", deviation)] if deviation else []),
        *weapon_asides([weapon, *armour.fields(covered[0])]),
    )
    placing = [deviation.test] if deviation else []
    notes = weapon_notes([weapon]) + victims.reminders(target, covered, [impact], rules)
    form.new_row()
    events = ask_lingering(impact, covered[0], scene, rules, form)
    if not has_effect(weapon):
        return Calculation(strips=(Strip("", tuple(placing)),), notes=tuple(notes), asides=asides, events=events)
    follows = "following-fire" in weapon.tags
    line = victims.exposed(target) if follows else covered
    form.new_row(rare=True)
    aura, tally = form.choice("aura", "Aura", victims.AURAS), victims.tally(target, line, rules, impact.inflicts)
    marker, numbers = ask_burst(impact, hit, line, len(covered), aura, scene, rules, form)
    strip = Strip("", (*placing, *([] if grid and hit.checks != () else [hit]), *numbers))
    resolver = Casualties((victims.toll_of_fire(scene, tally, UnderMarkers(tally.room, (marker,)), [impact], rules),))
    if deviation and deviation.radius:
        notes.insert(0, f"Place the {number(deviation.radius)}″ marker first: the odds are for those under it.")
        notes.append(COVERED_NOTE)
    if follows:
        notes.append(f"The odds take each further marker to land on the next {counted(len(covered), 'model')}.")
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
