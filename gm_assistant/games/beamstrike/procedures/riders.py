"""A hit that gets through to a vehicle's driver or to a bike's rider, and the crash that may follow."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.events import Event, ModelStatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.damage import COUNTED, KILL, Hit, status_at
from gm_assistant.plugin.calculation import Calculation, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Fork, Node, extended
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

CREWMAN = Model("", Entry("troop", "Driver", figures={"training": "Regular", "armour": "UA"}))
"""One of those who come with a vehicle."""
MOST_RIDERS = 4


def owed(unit: UnitState, vehicle: Model) -> list[Status]:
    return [
        each
        for each in unit.condition(vehicle.id).statuses
        if each.id in (statuses.RIDER_HIT.id, statuses.DRIVER_HIT.id)
    ]


def rider_hit(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    hit = sorted((model for model in unit.standing if owed(unit, model)), key=lambda model: model.id != scene.model)
    vehicle = next(iter(hit), None) or vehicles.ask_vehicle(unit, form)
    if vehicle is None:
        return Calculation(notes=(f"{unit.name} has no vehicle.",))
    hull, is_bike, hits = vehicles.Hull(scene, vehicle, rules), profile.is_bike(vehicle), owed(unit, vehicle)
    aboard = [(each, model) for each, models in hull.aboard() for model in models if is_bike or model.post == "Crew"]
    if is_bike and not aboard:
        aboard = [(unit, model) for model in unit.standing if profile.is_on_foot(model)]
    aboard = sorted(aboard, key=lambda each: each[1].post != "Crew")[: min(1 + vehicle.figure("capacity"), MOST_RIDERS)]
    driver, *others = aboard or [(unit, CREWMAN)]
    usual = int(hits[0].value or 0) if hits else DAMAGE_CLASSES.index("Standard")
    damage = DAMAGE_CLASSES[form.choice("source", "What hits", [f"{each} hit" for each in DAMAGE_CLASSES], usual)]
    is_either = hits[0].id == statuses.RIDER_HIT.id if hits else vehicle.figures.get("sort") == "Bike"
    is_either = bool(others) and form.toggle("either", "Either rider", is_either)
    is_moving = is_bike and form.toggle("moving", "It is moving", True)
    weapon = Entry("weapon", "Hit", figures={"damage": damage})

    def struck(rider: tuple[UnitState, Model], title: str) -> Node:
        def then(fate: Result) -> Node:
            result = Result(f"{title}: {fate.headline.lower()}", events=tuple(_suffering(fate, *rider, hull)))
            return _driverless(result, others, hull, is_moving) if fate == KILL and rider is driver else result

        return extended(Hit(weapon, *rider, rules).fate(), then)

    root = at_driver = struck(driver, "Driver")
    if is_either:
        throw, at_gunner = rules["rule:vehicle-damage"].rolls[1], struck(others[0], "Gunner")
        root = Fork("rider", throw.dice, lambda face: at_driver if status_at(face, throw).id else at_gunner)
    notes = [] if aboard else ["Nobody is listed as its crew, so the driver is taken to be a Regular in UA."]
    return replace(Branches(root).showing(*Hit(weapon, *driver, rules).readouts(), notes=notes), model=vehicle.id)


def _suffering(fate: Result, unit: UnitState, rider: Model, hull: vehicles.Hull) -> list[Event]:
    """What hinders one of a vehicle's own crew hinders the vehicle."""
    if fate == KILL:
        return [] if rider is CREWMAN else [hull.killed(unit, [rider])]
    victim = hull.vehicle if rider is CREWMAN else rider
    return [ModelStatusSet(unit.id, (victim.id,), each) for each in COUNTED if each and COUNTED[each] == fate]


def _driverless(dead: Result, others: list[tuple[UnitState, Model]], hull: vehicles.Hull, is_moving: bool) -> Node:
    unit, vehicle, state = hull.unit, hull.vehicle, hull.scene.state
    until = None
    if state and unit.id in state.units and (others or not profile.is_bike(vehicle)):
        until = min(state.schedule.stage(unit.side, phase).next_after(state.moment) for phase in turn.MOVES)
    halts = ModelStatusSet(unit.id, (vehicle.id,), statuses.NO_DRIVER, until=until)
    stops = Result(dead.headline, "It stops for a move phase, and then another may drive.", (*dead.events, halts))
    if not is_moving:
        return stops
    crash, escape = hull.rules["rule:bikes"].rolls[:2]

    def thrown_off(rider: tuple[UnitState, Model], so_far: Result) -> Node:
        dies = Result(f"{so_far.headline}, rider killed", events=(*so_far.events, hull.killed(rider[0], [rider[1]])))
        return Fork("escape", escape.dice, lambda face: dies if status_at(face, escape).id else so_far)

    crashed: Node = Result(f"{dead.headline}, crash", events=(*dead.events, hull.killed(unit, [vehicle])))
    for rider in others:
        crashed = extended(crashed, partial(thrown_off, rider))
    return Fork("crash", crash.dice, lambda face: crashed if status_at(face, crash).id else stops)
