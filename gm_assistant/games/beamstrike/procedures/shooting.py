"""One unit fires a volley, of any mix of aimed shots, cones and blasts, at another."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import fighters, firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer, ask_aim
from gm_assistant.games.beamstrike.procedures.attack import fire, take_aim
from gm_assistant.games.beamstrike.procedures.guns import Armoury, forms_of, sorts_of
from gm_assistant.plugin.calculation import Calculation, Readout, Scene
from gm_assistant.plugin.firing import Arm, FirePlan, Group, Salvo
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

CLOSE_ONLY = "Only pistols, auto-lasers, shotguns, SMGs, palm flamers and thrown grenades are used in close combat."


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not scene.target.standing:
        return nobody_left(scene)
    vehicle, is_close = ask_target(scene.target, form), ask_close_combat(scene, form)
    line = [vehicle] if vehicle else _ask_line(scene.target, rules, form)
    sorts = [(sort, forms_of(sort.first, line[0], is_close, rules)) for sort in sorts_of(scene, rules)]
    hindrances = tuple(dict.fromkeys(reason for sort, _ in sorts for reason in sort.hindrances))

    def nobody(*notes: str) -> tuple[str, ...]:
        said = f"Nobody in {scene.attacker.name} is shooting.", *([CLOSE_ONLY] if is_close else []), *hindrances
        return tuple(dict.fromkeys((*said, *notes, *unloaded(scene, rules))))

    if not (armed := [Firer(sort.first, each) for sort, forms in sorts for each in forms]):
        return Calculation(notes=nobody())
    aim = ask_aim(scene, armed, line[0], is_close, rules, form)
    plan = Armoury(scene, aim, line[0], sorts).plan(form)
    if not (firing := [group for group in plan.groups if group.candidates]):
        plan.ask(bool, len(line))
        return Calculation(notes=nobody(*plan.notes()), firers=plan.rows())
    lead = _lead(firing, scene, line[0], rules, form)
    leading, others = [arm.firer for arm in lead.candidates], [arm.firer for arm in plan.at_any_range]
    sights = take_aim(scene, aim, leading, others, line, form)
    if not (salvos := plan.ask(sights.reaches, len(line))):
        return Calculation(notes=nobody(*plan.notes()), firers=plan.rows())
    fired = [(_firer_of(each), each.shots) for each in salvos]
    calculation = fire(sights, fired, plan.acted(), form)
    strips = zip(salvos, calculation.strips[-len(salvos) :], strict=True)
    scores = {salvo.place: strip.numbers for salvo, strip in strips}
    rows = plan.rows(scores)
    if profile.is_vehicle(line[0]):
        # A squad may have more weapons than there is room to show, and few of them get through armour.
        order = sorted(range(len(rows)), key=lambda place: not _can_penetrate(scores.get(place, ())))
        rows = tuple(rows[place] for place in order)
    templates = (which_template(each.weapon, rules) for each in salvos if each.covered)
    empty = [] if is_close else _without_packs((sort.first for sort, _ in sorts), rules)
    notes = *hindrances, *empty, *templates, *plan.notes(), *_on_dividing(plan), *calculation.notes
    return replace(
        calculation,
        grid=replace(sights.grid, weapon=plan.caption(lead)),
        notes=tuple(dict.fromkeys(notes)),
        firers=rows,
    )


def _lead(firing: list[Group[Firer]], scene: Scene, victim: Model, rules: Rulebook, form: Form) -> Group[Firer]:
    """Whose scores the grid has: the first who may fire, and at a vehicle the first who can get through its armour."""
    able = [group for group in firing if any(arm.reach for arm in group.candidates)] or firing
    if not (able[1:] and profile.is_vehicle(victim)):
        return able[0]
    # The facing is asked for later, beneath the controls that depend on this choice.
    facing = list(terms.FACINGS)[form.setting("facing", 0, 0, len(terms.FACINGS) - 1)]
    hull = vehicles.Hull(scene, victim, rules, facing)

    def pierces(arm: Arm[Firer]) -> bool:
        damage = vehicles.class_of(arm.weapon)
        return damage not in DAMAGE_CLASSES or hull.penetration(arm.weapon, damage).checks is not None

    def merit(group: Group[Firer]) -> tuple[bool, bool]:
        """A rifleman's grenade counts for less than a weapon that pierces as far as it reaches."""
        return pierces(max(group.candidates, key=lambda arm: arm.reach)), pierces(group.candidates[0])

    return max(able, key=merit)


def _can_penetrate(scores: Sequence[TargetNumber | Readout]) -> bool:
    """The first is the score to hit, which changes with the range. The order of the rows must not."""
    return bool(scores[1:]) and all(each.checks is not None for each in scores[1:] if isinstance(each, TargetNumber))


def _firer_of(salvo: Salvo[Firer]) -> Firer:
    return salvo.firer._replace(covered=salvo.covered, name=salvo.name, fellows=tuple(arm.model for arm in salvo.arms))


def _on_dividing(plan: FirePlan[Firer]) -> Iterator[str]:
    """Figures may pick their own targets, but few may send their own weapons at two."""
    fired = [arm for salvo in plan.fired for arm in salvo.arms]
    shooters, places = {arm.model.id for arm in fired}, {salvo.place for salvo in plan.fired}
    held = (arm.model for group in plan.groups if group.place not in places for arm in group.options[0] if arm.is_ready)
    for model in (each for each in held if each.id in shooters):
        if profile.is_vehicle(model):
            yield "Guns in one turret, or fixed to face one way, must all fire at the same target."
        elif not weapons.splits_fire(model):
            yield "Only an ambidextrous hero may fire a figure's other weapon at another target."


def which_template(weapon: Entry, rules: Rulebook) -> str:
    shape, suffix, extent = ("cone", "_length", "long") if "cone" in weapon.figures else ("blast", "", "across")
    inches = rules["rule:templates"].number(f"{shape}_{weapon.number(shape)}{suffix}")
    return f"Use {shape} {weapon.number(shape)}{f', {number(inches)}″ {extent}' if inches else ''}."


def ask_close_combat(scene: Scene, form: Form) -> bool:
    """In that phase the GM can still say that this is ordinary fire, entered late."""
    is_phase = bool(scene.state and scene.state.moment.phase == turn.CLOSE_COMBAT)
    return is_phase and form.toggle("close", "In close combat", True)


def nobody_left(scene: Scene) -> Calculation:
    return Calculation(notes=(f"Nobody is left in {scene.target.name}.",))


def unloaded(scene: Scene, rules: Rulebook) -> list[str]:
    unit = scene.attacker
    carried = (weapon for model in unit.standing for weapon in weapons.carried(model))
    spent = dict.fromkeys(weapon.name for weapon in carried if firers.is_spent(unit, unit.standing, weapon))
    return [*_without_packs(unit.standing, rules), *(f"{name} has been used." for name in spent)]


def _without_packs(models: Iterable[Model], rules: Rulebook) -> list[str]:
    empty = dict.fromkeys(weapon.name for model in models for weapon in weapons.lacking_a_pack(model, rules))
    return [f"{name} needs a grenade pack." for name in empty]


def ask_target(unit: UnitState, form: Form, reaches_inside: bool = False) -> Model | None:
    """None where it is the unit's figures that are attacked."""
    vehicle = vehicles.ask_vehicle(unit, form)
    has_riders = any(reaches_inside or model.post != "Passenger" for model in exposed(unit))
    is_owed = reaches_inside and statuses.PASSENGERS_HIT in unit.statuses
    return None if vehicle and has_riders and form.toggle("riders", "At its riders", is_owed) else vehicle


def exposed(unit: UnitState) -> list[Model]:
    on_foot = [model for model in unit.falling_order if not profile.is_vehicle(model)]
    return sorted(on_foot, key=lambda model: model.post in INSIDE)


def _ask_line(unit: UnitState, rules: Rulebook, form: Form) -> list[Model]:
    """In the order that they are shot at. The firer may try to pick one off."""
    line = exposed(unit)
    labels = [
        fighters.label(unit, each, rules) if unit.condition(each.id).statuses else unit.unit.label_of(each)
        for each in line
    ]
    choices = list(dict.fromkeys(labels))
    if choices[1:]:
        form.new_row(rare=True)
        chosen = choices[form.choice("victim", "Aim at", [f"Aim at: {each}" for each in choices])]
        line.insert(0, line.pop(labels.index(chosen)))
    return line
