"""Aimed shots at a squad, or anything at a vehicle: who fires what, and at whom."""

from msgspec.structs import replace

from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer
from gm_assistant.games.beamstrike.procedures.attack import fire
from gm_assistant.games.beamstrike.procedures.casualties import AimedFire
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

MOST_SHOTS = 200
HOLD_FIRE = "Hold fire"


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not scene.target.standing:
        return nobody_left(scene)
    vehicle = ask_target(scene.target, form)
    if salvos := _ask_salvos(scene, rules, form, is_at_vehicle=vehicle is not None):
        return fire(scene, salvos, [vehicle] if vehicle else _ask_line(scene.target, form), AimedFire, rules, form)
    bursts = dict.fromkeys(each.weapon.name for each in template_firers(scene, rules))
    advice = [f"For {listed(bursts)}, use Template."] if bursts else []
    return Calculation(notes=(f"Nobody in {scene.attacker.name} is shooting.", *advice, *unloaded(scene, rules)))


def nobody_left(scene: Scene) -> Calculation:
    return Calculation(notes=(f"Nobody is left in {scene.target.name}.",))


def unloaded(scene: Scene, rules: Rulebook) -> list[str]:
    carried = ((model, weapon) for model in scene.attacker.standing for weapon in weapons.carried(model))
    empty = dict.fromkeys(weapon.name for model, weapon in carried if not weapons.forms(weapon, model, rules))
    return [f"{name} needs a grenade pack." for name in empty]


def _is_template(weapon: Entry) -> bool:
    return "blast" in weapon.figures or "cone-only" in weapon.tags


def template_firers(scene: Scene, rules: Rulebook) -> list[Firer]:
    able = firers.able(scene.attacker, scene.state, rules)
    carried = zip(able, scene.attacker.for_each(able, lambda model: weapons.everything(model, rules)), strict=True)
    every = (Firer(model, way) for model, forms in carried for each in forms for way in _ways(each))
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


def _sort(model: Model, mount: list[Entry]) -> tuple[object, ...]:
    """Equal for those who shoot alike."""

    def bears_on_shooting(entry: Entry) -> bool:
        subjects = {*entry.figures, *(each.on or each.allows or each.immune for each in entry.effects)}
        return entry.kind == "trait" or any(term.id in subjects for term in terms.OF_SHOOTING)

    gear = (str(item) for item in model.gear if item.entry.kind != "weapon" and bears_on_shooting(item.entry))
    return model.figures.get("training", "Regular"), profile.is_vehicle(model), *(each.name for each in mount), *gear


def _ask_salvos(scene: Scene, rules: Rulebook, form: Form, is_at_vehicle: bool) -> firers.Salvos:
    """A row for each sort of firer, the most numerous first."""
    unit, able = scene.attacker, firers.able(scene.attacker, scene.state, rules)
    sorts: dict[object, tuple[list[Entry], list[Model]]] = {}
    armed = unit.for_each(able, lambda model: [(_sort(model, each), each) for each in weapons.mounts(model, rules)])
    for model, mounts in zip(able, armed, strict=True):
        for sort, mount in mounts:
            sorts.setdefault(sort, (mount, []))[1].append(model)
    salvos, extra_shots = [], {model.id: unit.effects(model, rules).total(terms.SHOTS) for model in able}
    for place, (mount, bearers) in enumerate(sorted(sorts.values(), key=lambda each: -len(each[1]))):
        options = [each for each in mount if "damage" in each.figures and (is_at_vehicle or not _is_template(each))]
        if not options:
            continue
        if is_at_vehicle:
            options.sort(key=lambda each: -(*DAMAGE_CLASSES, vehicles.class_of(each)).index(vehicles.class_of(each)))
        form.new_row()
        who = bearers[0].profile.name if bearers[1:] else bearers[0].title
        # Whoever's main weapon is a template will be firing that.
        default = len(options) if _is_template(mount[0]) and not is_at_vehicle else 0
        offers = [*((f"{who}: {each.name}", each) for each in options), (f"{who}: {HOLD_FIRE}", None)]
        if (chosen := form.weapon(f"weapon {place}", f"{who}'s weapon", offers, default)) < len(options):
            weapon = options[chosen]
            usual = sum((int(weapon.number("shots")) or 1) + extra_shots.pop(each.id, 0) for each in bearers)
            if "one-shot" in weapon.tags:
                usual = min(usual, len(firers.with_rounds(scene, weapon, rules)))
            if shots := form.count(f"shots {place}", "Shots", usual, 0, MOST_SHOTS):
                salvos.append((Firer(bearers[0], weapon), shots))
    return salvos


def ask_target(unit: UnitState, form: Form, reaches_inside: bool = False) -> Model | None:
    """None where it is the unit's figures that are attacked."""
    vehicle = vehicles.ask_vehicle(unit, form)
    has_riders = any(reaches_inside or model.post != "Passenger" for model in exposed(unit))
    return None if vehicle and has_riders and form.toggle("riders", "At its riders") else vehicle


def exposed(unit: UnitState) -> list[Model]:
    on_foot = [model for model in unit.falling_order if not profile.is_vehicle(model)]
    return sorted(on_foot, key=lambda model: model.post in INSIDE)


def _ask_line(unit: UnitState, form: Form) -> list[Model]:
    """In the order that they are shot at. The firer may try to pick one off."""
    line = exposed(unit)
    labels = list(map(unit.unit.label_of, line))
    choices = list(dict.fromkeys(labels))
    if choices[1:]:
        form.new_row(rare=True)
        chosen = choices[form.choice("victim", "Aim at", [f"Aim at: {each}" for each in choices])]
        line.insert(0, line.pop(labels.index(chosen)))
    return line
