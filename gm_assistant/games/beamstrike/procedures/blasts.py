"""Cones and blasts over a squad or a vehicle, and hits that need no roll to hit."""

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import COVERED, Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, weapons
from gm_assistant.games.beamstrike.kinds import COVER_CHOICES, DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.aim import HIT, Firer
from gm_assistant.games.beamstrike.procedures.attack import ask_shields, blast_roll, fire
from gm_assistant.games.beamstrike.procedures.casualties import Burst, Peril, Salvo, Spray
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.shooting import (
    ask_target,
    exposed,
    nobody_left,
    template_firers,
    unloaded,
)
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.plugin.resolvers import Branches
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD
from gm_assistant.wording import number

MOST_TEMPLATES = 12


def template(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    by_name: dict[str, Firer] = {}
    for each in template_firers(scene, rules):
        by_name.setdefault(each.weapon.name, each)
    if not by_name:
        return Calculation(
            notes=(f"Nobody in {scene.attacker.name} can fire a cone or a blast.", *unloaded(scene, rules))
        )
    if not scene.target.standing:
        return nobody_left(scene)
    firer = list(by_name.values())[
        form.weapon("weapon", "Weapon", [(name, each.weapon) for name, each in by_name.items()])
    ]
    count = form.count("templates", "Firers", 1, 1, MOST_TEMPLATES)
    form.new_row()
    line = _ask_covered(scene.target, ask_target(scene.target, form), form)
    is_blast = "cone" not in firer.weapon.figures
    shots = count * (int(firer.weapon.number("shots")) or 1) if is_blast else count
    calculation = fire(scene, [(firer, shots)], line, Burst if is_blast else Spray, rules, form)
    return replace(calculation, notes=(_which_template(firer.weapon, rules), *calculation.notes))


def _which_template(weapon: Entry, rules: Rulebook) -> str:
    shape, suffix, extent = ("cone", "_length", "long") if "cone" in weapon.figures else ("blast", "", "across")
    inches = rules["rule:templates"].number(f"{shape}_{weapon.number(shape)}{suffix}")
    return f"Use {shape} {weapon.number(shape)}{f', {number(inches)}″ {extent}' if inches else ''}."


def automatic_hit(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """An off-table strike, an exploding vehicle, a falling room, or a wreck's occupants."""
    if not scene.target.standing:
        return nobody_left(scene)
    unit, munitions = scene.target, [each for each in rules.entries("munition") if "damage" in each.figures]
    sources = [Entry("weapon", f"{each} hit", figures={"damage": each}) for each in DAMAGE_CLASSES]
    sources += [weapons.loaded(Entry("weapon", "Strike"), each) for each in munitions]
    default = DAMAGE_CLASSES.index(wreck_damage(unit, scene) or "Standard")
    weapon = sources[form.choice("source", "What hits", [each.name for each in sources], default)]
    form.new_row()
    line = _ask_covered(unit, ask_target(unit, form, reaches_inside=True), form)
    line = ask_shields(unit, line, weapon, form)
    if profile.is_vehicle(line[0]):
        hull = vehicles.Hull(scene, line[0], rules, "side")
        resolver, test = Branches(hull.struck(weapon, False, form)), hull.penetration(weapon, vehicles.class_of(weapon))
        return resolver.showing(form.ruled(weapon.name, test))
    cover = Cover(form.choice("cover", "Cover from the blast", COVER_CHOICES, scene.situation.cover or Cover.NONE))
    reaches = blast_roll(cover, Effects(), rules, form)
    perils = unit.for_each(line, lambda model: Peril.of(HIT, Hit(weapon, unit, model, rules), reaches))
    burst = Burst(unit, line, (Salvo(weapon.name, 1, perils),))
    readouts = tuple(Hit(weapon, unit, line[0], rules).readouts())
    strip = Strip("", (reaches, *readouts) if reaches.checks else readouts)
    return Calculation(strips=(strip,), resolver=burst, tallies=burst.tallies)


def wreck_damage(unit: UnitState, scene: Scene) -> str:
    """The class of the hit that its occupants take, if it rode in a vehicle that has been knocked out."""
    others = (scene.state.units.get(other) for other in unit.linked(ABOARD)) if scene.state else ()
    found = {status for each in (unit, *others) if each for own in each.conditions.values() for status in own.statuses}
    return "High" if statuses.KO2 in found else "Low" if statuses.KO1 in found else ""


def _ask_covered(unit: UnitState, vehicle: Model | None, form: Form) -> list[Model]:
    line = exposed(unit)
    return [vehicle] if vehicle else line[: form.count(COVERED, "Figures under it", len(line), 1, len(line))]
