"""Cones and blasts over a squad or a vehicle, and hits that need no roll to hit."""

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import COVERED, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import COVER_CHOICES, DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.aim import HIT, Firer, deepened
from gm_assistant.games.beamstrike.procedures.attack import blast_roll, fire
from gm_assistant.games.beamstrike.procedures.casualties import Burst, Peril, Salvo, Spray
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.firers import Salvos, is_spent
from gm_assistant.games.beamstrike.procedures.shields import ask_shields
from gm_assistant.games.beamstrike.procedures.shooting import (
    CLOSE_ONLY,
    HOLD_FIRE,
    Sort,
    ask_close_combat,
    ask_target,
    exposed,
    is_template,
    nobody_left,
    sorts_of,
    templates_of,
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
    is_close = ask_close_combat(scene, form)
    bearers: dict[str, list[tuple[Sort, Entry]]] = {}
    armed = ((sort, each) for sort in sorts_of(scene, rules) for each in templates_of(sort.first, is_close, rules))

    def holds_fire(sort: Sort, weapon: Entry) -> bool:
        return not sort.eager or is_spent(scene.attacker, sort.models, weapon)

    # A flamer or a launcher has nothing else to do, while those with hand grenades will mostly be shooting.
    for sort, weapon in sorted(
        armed, key=lambda each: (holds_fire(*each), not is_template(each[1]), "thrown" in each[1].tags)
    ):
        bearers.setdefault(weapon.name, []).append((sort, weapon))
    if not bearers:
        nobody = f"Nobody in {scene.attacker.name} can fire a cone or a blast."
        return Calculation(notes=(nobody, *([CLOSE_ONLY] if is_close else []), *unloaded(scene, rules)))
    if not scene.target.standing:
        return nobody_left(scene)
    offers: list[tuple[str, Entry | None]] = [(name, each[0][1]) for name, each in bearers.items()]
    first, usual = next(iter(bearers.values()))[0]
    if holds_fire(first, usual):
        offers.insert(0, (HOLD_FIRE, None))
    name, chosen = offers[form.weapon("weapon", "Weapon", offers)]
    if chosen is None or not (salvos := _ask_firers(bearers[name], scene.attacker, rules, form)):
        return Calculation(
            notes=(f"Nobody in {scene.attacker.name} is firing.", *first.hindrances, *unloaded(scene, rules))
        )
    form.new_row()
    line = _ask_covered(scene.target, ask_target(scene.target, form), form)
    calculation = fire(scene, salvos, line, Spray if "cone" in chosen.figures else Burst, is_close, rules, form)
    return replace(calculation, notes=(_which_template(chosen, rules), *calculation.notes))


def _ask_firers(bearers: list[tuple[Sort, Entry]], unit: UnitState, rules: Rulebook, form: Form) -> Salvos:
    """A count for each sort who has the weapon, since each has its own skill."""
    salvos = []
    for place, (sort, weapon) in enumerate(bearers):
        key, label = f"templates {place}" if place else "templates", sort.title if bearers[1:] else "Firers"
        if count := form.count(key, label, 0 if place else 1, 0 if bearers[1:] else 1, MOST_TEMPLATES):
            rate = 1 if "cone" in weapon.figures else int(weapon.number("shots")) or 1
            shots = weapons.barrels(sort.first, weapon) * rate + unit.effects(sort.first, rules).total(terms.SHOTS)
            salvos.append((Firer(sort.first, weapon), count * shots))
    return salvos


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
    line, switching = ask_shields(unit, line, weapon, form)
    if profile.is_vehicle(line[0]):
        hull = vehicles.Hull(scene, line[0], rules, "side")
        resolver, test = Branches(hull.struck(weapon, False, form)), hull.penetration(weapon, vehicles.class_of(weapon))
        return replace(resolver.showing(form.ruled(weapon.name, test)), events=tuple(switching))
    cover = Cover(form.choice("cover", "Cover from the blast", COVER_CHOICES, scene.situation.cover or Cover.NONE))
    # Nothing shelters those inside a vehicle that is hit.
    is_inside = bool(wreck_damage(unit, scene))
    in_smoke = not is_inside and form.toggle("in smoke", "In smoke")

    def reaches(model: Model) -> TargetNumber:
        depth = cover if is_inside else deepened(cover, profile.effects(model, rules, unit), in_smoke)
        return blast_roll(depth, Effects(), rules, form)

    perils = unit.for_each(line, lambda model: Peril.of(HIT, Hit(weapon, unit, model, rules), reaches(model)))
    burst = Burst(unit, line, (Salvo(weapon.name, 1, perils),))
    test, readouts = reaches(line[0]), tuple(Hit(weapon, unit, line[0], rules).readouts())
    strip = Strip("", (test, *readouts) if test.checks else readouts)
    return Calculation(strips=(strip,), resolver=burst, tallies=burst.tallies)


def wreck_damage(unit: UnitState, scene: Scene) -> str:
    """The class of the hit that its occupants take, if it rode in a vehicle that has been knocked out or holed."""
    others = (scene.state.units.get(other) for other in unit.linked(ABOARD)) if scene.state else ()
    found = {status for each in (unit, *others) if each for own in each.conditions.values() for status in own.statuses}
    return (
        "High"
        if statuses.KO2 in found
        else "Low"
        if statuses.KO1 in found or statuses.PASSENGERS_HIT in unit.statuses
        else ""
    )


def _ask_covered(unit: UnitState, vehicle: Model | None, form: Form) -> list[Model]:
    line = exposed(unit)
    return [vehicle] if vehicle else line[: form.count(COVERED, "Figures under it", len(line), 1, len(line))]
