"""Cones and blasts over a squad or a vehicle, and hits that need no roll to hit."""

from msgspec.structs import replace

from gm_assistant.battle.events import Gun
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import COVERED, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import hazards, profile, statuses, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import COVER_CHOICES, DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.aim import HIT, Firer, ask_aim, deepened, smoke_between
from gm_assistant.games.beamstrike.procedures.attack import blast_roll, fire, take_aim
from gm_assistant.games.beamstrike.procedures.casualties import Fire, Pattern, Peril, Salvo
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.firers import is_spent
from gm_assistant.games.beamstrike.procedures.guns import (
    Armoury,
    Sort,
    covered_by,
    forms_of,
    is_template,
    sorts_of,
    templates_of,
)
from gm_assistant.games.beamstrike.procedures.shields import ask_shields
from gm_assistant.games.beamstrike.procedures.shooting import (
    CLOSE_ONLY,
    ask_close_combat,
    ask_target,
    exposed,
    nobody_left,
    unloaded,
    which_template,
)
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.plugin.firing import COVERED_NOTE, HOLD_FIRE, FirePlan
from gm_assistant.plugin.resolvers import Branches
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD

MOST_TEMPLATES = 12


def template(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One sort of template by itself: smoke, or a blast that has caught a second unit."""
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
    if chosen is None or not any(counts := _ask_firers(bearers[name], form)):
        return Calculation(
            notes=(f"Nobody in {scene.attacker.name} is firing.", *first.hindrances, *unloaded(scene, rules))
        )
    form.new_row()
    line = _ask_covered(scene.target, ask_target(scene.target, form), form, covered_by(chosen, rules))
    firing = [(count, sort, weapon) for count, (sort, weapon) in zip(counts, bearers[name], strict=True) if count]
    salvos = [
        (
            Firer(sort.first, weapon, covered=len(line), fellows=tuple(sort.models[:count])),
            count * _shots(sort.first, weapon, scene.attacker, rules),
        )
        for count, sort, weapon in firing
    ]
    shooters = [firer for firer, _ in salvos]
    aim = ask_aim(scene, shooters, line[0], is_close, rules, form)
    sorts = [(sort, forms_of(sort.first, line[0], is_close, rules)) for sort in sorts_of(scene, rules)]
    plan = Armoury(scene, aim, line[0], sorts).plan(Form())
    acted = plan.acted(gun for count, sort, weapon in firing for gun in _guns(plan, sort, weapon)[:count])
    sights = take_aim(scene, aim, [min(shooters, key=lambda each: bool(aim.bar(each)))], shooters, line, form)
    calculation = fire(sights, salvos, acted, form)
    return replace(calculation, notes=(which_template(chosen, rules), COVERED_NOTE, *calculation.notes))


def _guns(plan: FirePlan[Firer], sort: Sort, weapon: Entry) -> list[Gun]:
    """Those of the sort who have yet to fire. A vehicle's other weapons are no part of it."""
    ids = {model.id for model in sort.models}
    arms = (arm for group in plan.groups for option in group.options for arm in option if arm.model.id in ids)
    return list(
        dict.fromkeys(arm.gun for arm in arms if arm.weapon.ref == weapon.ref or not profile.is_vehicle(arm.model))
    )


def _ask_firers(bearers: list[tuple[Sort, Entry]], form: Form) -> list[int]:
    """A count for each sort who has the weapon, since each has its own skill."""
    counts = []
    for place, (sort, _) in enumerate(bearers):
        key, label = f"templates {place}" if place else "templates", sort.title if bearers[1:] else "Firers"
        counts.append(form.count(key, label, 0 if place else 1, 0 if bearers[1:] else 1, MOST_TEMPLATES))
    return counts


def _shots(model: Model, weapon: Entry, unit: UnitState, rules: Rulebook) -> int:
    rate = 1 if "cone" in weapon.figures else int(weapon.number("shots")) or 1
    return weapons.barrels(model, weapon) * rate + unit.effects(model, rules).total(terms.SHOTS)


def automatic_hit(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """An off-table strike, an exploding vehicle, a falling room, or a wreck's occupants."""
    if not scene.target.standing:
        return nobody_left(scene)
    unit, munitions = scene.target, [each for each in rules.entries("munition") if "damage" in each.figures]
    sources = [Entry("weapon", f"{each} hit", figures={"damage": each}) for each in DAMAGE_CLASSES]
    sources += [weapons.loaded(Entry("weapon", "Strike"), each) for each in munitions]
    default = DAMAGE_CLASSES.index(wreck_damage(unit, scene) or "Standard")
    met = hazards.first_owed(unit, scene.state)
    charge = met.entry if met and met.entry in munitions else None
    if charge:
        default = len(DAMAGE_CLASSES) + munitions.index(charge)
    weapon = sources[form.choice("source", "What hits", [each.name for each in sources], default)]
    form.new_row()
    line = _ask_covered(
        unit, ask_target(unit, form, reaches_inside=True), form, covered_by(charge, rules) if charge else 0
    )
    line, switching = ask_shields(unit, line, weapon, form)
    if profile.is_vehicle(line[0]):
        hull = vehicles.Hull(scene, line[0], rules, "side")
        resolver, test = Branches(hull.struck(weapon, False, form)), hull.penetration(weapon, vehicles.class_of(weapon))
        return replace(resolver.showing(form.ruled(weapon.name, test)), events=tuple(switching))
    cover = Cover(form.choice("cover", "Cover from the blast", COVER_CHOICES, scene.situation.cover or Cover.NONE))
    # Nothing shelters those inside a vehicle that is hit.
    is_inside = bool(wreck_damage(unit, scene))
    in_smoke = not is_inside and form.toggle("in smoke", "In smoke", smoke_between(scene)[1])

    def reaches(model: Model) -> TargetNumber:
        depth = cover if is_inside else deepened(cover, profile.effects(model, rules, unit), in_smoke)
        return blast_roll(depth, Effects(), rules, form)

    perils = unit.for_each(line, lambda model: Peril.of(HIT, Hit(weapon, unit, model, rules), reaches(model)))
    burst = Fire(unit, line, (Salvo(weapon.name, 1, perils, Pattern.BLAST),))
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


def _ask_covered(unit: UnitState, vehicle: Model | None, form: Form, usual: int = 0) -> list[Model]:
    """Unless told otherwise, all."""
    line = exposed(unit)
    return [vehicle] if vehicle else line[: form.count(COVERED, "Figures under it", usual or len(line), 1, len(line))]
