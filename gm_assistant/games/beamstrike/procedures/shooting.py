"""One unit fires at another: aimed shots at a squad, a cone or a blast over it, or anything at a vehicle."""

from collections import Counter

from msgspec.structs import replace

from gm_assistant.battle.units import ABOARD, INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import arsenal, profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import aim as aiming
from gm_assistant.games.beamstrike.procedures import firing, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.shoot import ask_shields, blast_roll, fire
from gm_assistant.games.beamstrike.procedures.volley import AimedFire, Burst, Peril, Salvo, Spray
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.games.beamstrike.turn import COVER_CHOICES
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.plugin.resolvers import Branches
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed, number

MOST_SHOTS, MOST_TEMPLATES = 200, 12
HOLD_FIRE = "Hold fire"
MATTERING = (
    "Targeter",
    "Support targeter",
    "Sniper",
    "Gunner",
    "Grenadier",
    "Gun skill",
    "Sharpshooter",
    "Quick fire",
    "Fanatic",
)
"""Gear that sets a firer apart from its fellows."""


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not scene.target.standing:
        return _nobody_left(scene)
    vehicle = _ask_vehicle(scene.target, form)
    salvos = _ask_salvos(scene, rules, form, is_at_vehicle=vehicle is not None)
    if not salvos:
        bursts = dict.fromkeys(each.weapon.name for each in _template_firers(scene, rules))
        advice = [f"For {listed(bursts)}, use Template."] if bursts else []
        return Calculation(notes=(f"Nobody in {scene.attacker.name} is shooting.", *advice, *_unloaded(scene, rules)))
    line = [vehicle] if vehicle else _ask_line(scene.target, form)
    aim = firing.ask_aim(scene, [firer for firer, _ in salvos], line[0], rules, form)
    return fire(scene, aim, salvos, line, AimedFire, form)


def template(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    able = _template_firers(scene, rules)
    if not able:
        return Calculation(
            notes=(f"Nobody in {scene.attacker.name} can fire a cone or a blast.", *_unloaded(scene, rules))
        )
    if not scene.target.standing:
        return _nobody_left(scene)
    by_name = {each.weapon.name: each for each in reversed(able)}
    titles = sorted(by_name, key=[each.weapon.name for each in able].index)
    firer = by_name[titles[form.choice("weapon", "Weapon", titles)]]
    count = form.count("templates", "Firers", 1, 1, MOST_TEMPLATES)
    form.new_row()
    line = _ask_covered(scene.target, _ask_vehicle(scene.target, form), form)
    is_blast = "cone" not in firer.weapon.figures
    shots = count * (int(firer.weapon.number("shots")) or 1 if is_blast else 1)
    aim = firing.ask_aim(scene, [firer], line[0], rules, form)
    calculation = fire(scene, aim, [(firer, shots)], line, Burst if is_blast else Spray, form)
    return replace(calculation, notes=(_which_template(firer.weapon, rules), *calculation.notes))


def _which_template(weapon: Entry, rules: Rulebook) -> str:
    shape, suffix, extent = ("cone", "_length", "long") if "cone" in weapon.figures else ("blast", "", "across")
    inches = rules["rule:Templates"].number(f"{shape}_{weapon.number(shape)}{suffix}")
    return f"Use {shape} {weapon.number(shape)}{f', {number(inches)}″ {extent}' * bool(inches)}."


def automatic_hit(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """An off-table strike, an exploding vehicle, a falling room, or a wreck's occupants."""
    if not scene.target.standing:
        return _nobody_left(scene)
    unit, munitions = scene.target, [each for each in rules.entries("munition") if "damage" in each.figures]
    sources = [Entry("weapon", f"{each} hit", figures={"damage": each}) for each in DAMAGE_CLASSES]
    sources += [arsenal.loaded(Entry("weapon", "Strike"), each) for each in munitions]
    default = DAMAGE_CLASSES.index(wreck_damage(unit, scene) or "Standard")
    weapon = sources[form.choice("source", "What hits", [each.name for each in sources], default)]
    form.new_row()
    line = _ask_covered(unit, _ask_vehicle(unit, form, reaches_inside=True), form)
    line = ask_shields(unit, line, weapon, form)
    if profile.is_vehicle(line[0]):
        hull = vehicles.Hull(scene, line[0], rules, "side")
        resolver, test = Branches(hull.struck(weapon, False, form)), hull.penetration(weapon, vehicles.class_of(weapon))
        return resolver.showing(form.ruled(weapon.name, test))
    reaches = blast_roll(form.choice("cover", "Cover from the blast", COVER_CHOICES), [], rules, form)
    perils = unit.for_each(line, lambda model: Peril.of(aiming.HIT, Hit(weapon, unit, model, rules), reaches))
    burst = Burst(unit, line, (Salvo(weapon.name, 1, perils),))
    strip = Strip("", (*[reaches] * bool(reaches.checks), *Hit(weapon, unit, line[0], rules).readouts()))
    return Calculation(strips=(strip,), resolver=burst, tallies=burst.tallies)


def wreck_damage(unit: UnitState, scene: Scene) -> str:
    """The class of the hit that its occupants take, if it rode in a vehicle that has been knocked out."""
    others = (scene.state.units.get(other) for other in unit.linked(ABOARD)) if scene.state else ()
    marks = {
        mark for each in (unit, *others) if each for condition in each.conditions.values() for mark in condition.marks
    }
    return "High" if "KO2" in marks else "Low" if "KO1" in marks else ""


def _nobody_left(scene: Scene) -> Calculation:
    return Calculation(notes=(f"Nobody is left in {scene.target.name}.",))


def _unloaded(scene: Scene, rules: Rulebook) -> list[str]:
    carried = ((model, weapon) for model in scene.attacker.standing for weapon in arsenal.weapons(model))
    empty = dict.fromkeys(weapon.name for model, weapon in carried if not arsenal.forms(weapon, model, rules))
    return [f"{name} needs a grenade pack." for name in empty]


def _is_template(weapon: Entry) -> bool:
    return "blast" in weapon.figures or "cone-only" in weapon.tags


def _template_firers(scene: Scene, rules: Rulebook) -> list[Firer]:
    unit = scene.attacker
    able = firing.able(unit, scene.state)
    carried = unit.for_each(able, lambda model: arsenal.everything(model, rules))
    every = (
        Firer(model, way)
        for model, weapons in zip(able, carried, strict=True)
        for each in weapons
        for way in _ways(each)
    )
    found = (each for each in every if _is_template(each.weapon) or "cone" in each.weapon.figures)
    # A flamer or a launcher has nothing else to do, while those with hand grenades will mostly be shooting.
    return sorted(found, key=lambda each: (not _is_template(each.weapon), "thrown" in each.weapon.tags))


def _ways(weapon: Entry) -> list[Entry]:
    """A weapon that has both a blast and a cone uses one or the other."""
    if not {"blast", "cone"} <= weapon.figures.keys():
        return [weapon]
    return [
        replace(weapon, name=f"{weapon.name}: {kept}", figures={k: v for k, v in weapon.figures.items() if k != other})
        for kept, other in (("blast", "cone"), ("cone", "blast"))
    ]


def _ask_salvos(scene: Scene, rules: Rulebook, form: Form, is_at_vehicle: bool) -> list[tuple[Firer, int]]:
    """A row for each sort of firer, the most numerous first."""
    unit, able = scene.attacker, firing.able(scene.attacker, scene.state)
    rows = [
        (model, mount)
        for model, mounts in zip(able, unit.for_each(able, lambda model: arsenal.mounts(model, rules)), strict=True)
        for mount in mounts
    ]
    sorts = [
        repr(
            (
                [each.name for each in mount],
                aiming.skill(model, rules),
                [str(item) for item in model.items("skill", "equipment") if item.entry.name in MATTERING],
            )
        )
        for model, mount in rows
    ]
    salvos, hurried = [], set[str]()
    for place, (sort, count) in enumerate(Counter(sorts).most_common()):
        model, mount = rows[sorts.index(sort)]
        options = [each for each in mount if "damage" in each.figures and (is_at_vehicle or not _is_template(each))]
        if not options:
            continue
        if is_at_vehicle:
            options.sort(key=lambda each: -(*DAMAGE_CLASSES, vehicles.class_of(each)).index(vehicles.class_of(each)))
        form.new_row()
        who = model.title if count == 1 else model.profile.name
        # Whoever's main weapon is a template will be firing that.
        default = len(options) if _is_template(mount[0]) and not is_at_vehicle else 0
        titles = [f"{who}: {title}" for title in (*(each.name for each in options), HOLD_FIRE)]
        if (chosen := form.choice(f"weapon {place}", f"{who}'s weapon", titles, default)) < len(options):
            weapon, bearers = options[chosen], (row[0] for row, each in zip(rows, sorts, strict=True) if each == sort)
            quick = {each.id for each in bearers if carries(each, "Quick fire")} - hurried
            hurried |= quick
            usual = count * (int(weapon.number("shots")) or 1) + len(quick)
            usual = min(usual, len(firing.with_rounds(scene, weapon))) if "one-shot" in weapon.tags else usual
            if shots := form.count(f"shots {place}", "Shots", usual, 0, MOST_SHOTS):
                salvos.append((Firer(model, weapon), shots))
    return salvos


def _ask_vehicle(unit: UnitState, form: Form, reaches_inside: bool = False) -> Model | None:
    """None where it is the unit's figures that are attacked."""
    vehicle = vehicles.ask_vehicle(unit, form)
    has_riders = any(reaches_inside or model.post != "Passenger" for model in _exposed(unit))
    return None if vehicle and has_riders and form.toggle("riders", "At its riders") else vehicle


def _exposed(unit: UnitState) -> list[Model]:
    on_foot = [model for model in unit.falling_order if not profile.is_vehicle(model)]
    return sorted(on_foot, key=lambda model: model.post in INSIDE)


def _ask_line(unit: UnitState, form: Form) -> list[Model]:
    """In the order that they are shot at. The firer may try to pick one off."""
    line = _exposed(unit)
    labels = list(map(unit.unit.label_of, line))
    choices = list(dict.fromkeys(labels))
    if choices[1:]:
        form.new_row(rare=True)
        chosen = choices[form.choice("victim", "Aim at", [f"Aim at: {each}" for each in choices])]
        line.insert(0, line.pop(labels.index(chosen)))
    return line


def _ask_covered(unit: UnitState, vehicle: Model | None, form: Form) -> list[Model]:
    line = _exposed(unit)
    return [vehicle] if vehicle else line[: form.count("covered", "Figures under it", len(line), 1, len(line))]
