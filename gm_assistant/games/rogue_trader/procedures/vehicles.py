"""What goes wrong with vehicles, dreadnoughts and robots."""

import re
from collections.abc import Callable, Collection
from functools import partial
from itertools import count

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, vocabulary
from gm_assistant.games.rogue_trader.gauges import FASTEST, top_speed
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.profile import score, with_statuses, with_type
from gm_assistant.games.rogue_trader.statuses import (
    CONFUSED,
    EXPLODED,
    OUT_OF_CONTROL,
    RAN_WILD,
    SMOULDERING,
    SPEED,
    following_turn,
)
from gm_assistant.games.rogue_trader.turn import FIRE
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

_VEHICLE_DAMAGE = ("auxiliary-power", "", "power-loss", "mechanical-jam", "weapons-loss", "systems-failure", "")
_WALKER_DAMAGE = ("arm", "loss-of-coordination", "power-loss", "mechanical-jam", "weapons-lost", "systems-failure", "")
HALTS = (Status("systems-failure"), SMOULDERING)
ONCE_ONLY = (*HALTS, Status("mechanical-jam"))
FIRE_ARCS = ((5, "22½°"), (7, "45°"))
"""For an Int of up to so much."""
DIRECTIONS = ("turning left", "turning right", "straight ahead")


def damage_statuses(machine: Model) -> list[Status | None]:
    """What each row of its chart leaves, but the last, which destroys it. None is a loss of control."""
    ids = _VEHICLE_DAMAGE if machine.profile.kind == "vehicle" else _WALKER_DAMAGE
    return [*(Status(each) if each else None for each in ids), SMOULDERING]


def is_damage(status: Status, machine: Model) -> bool:
    return Status(status.id) in damage_statuses(machine)


def is_out_of_control(unit: UnitState, machine: Model) -> bool:
    return OUT_OF_CONTROL in unit.statuses_of(machine)


def of_a_machine(
    procedure: Callable[[Rulebook, Scene, Model, Form], Calculation],
) -> Callable[[Rulebook, Scene, Form], Calculation]:
    def calculate(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
        unit = scene.target
        machines = [model for model in unit.standing if model.profile.kind in MACHINES]
        if not machines:
            return Calculation(notes=(f"{unit.name} has no vehicle, dreadnought or robot.",))
        titles = [f"{model.title} {place}" for place, model in enumerate(machines, 1)]
        troubled = [(each.id == scene.model, is_out_of_control(unit, each), unit.wounds_on(each)) for each in machines]
        likeliest = troubled.index(max(troubled))
        machine = machines[form.choice("machine", "Machine", titles, likeliest) if len(machines) > 1 else 0]
        return replace(procedure(rules, scene, with_statuses(unit, machine, rules), form), model=machine.id)

    return calculate


@of_a_machine
def special_damage(rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    if proof := with_type(machine, rules).immune(vocabulary.SPECIAL_DAMAGE):
        return Calculation(notes=(f"{proof.name} take no special damage.",))
    this_turn = state.moment.player_turn if state else None
    known = sum(each.wounds for each in unit.condition(machine.id).injuries if each.when.player_turn == this_turn)
    damage = form.count("damage", "Damage this turn", max(known, 1), 1, 99)
    test, until = chance_of_special_damage(damage), None
    is_passing = machine.profile.kind == "robot" and form.toggle("malfunction", "Malfunction, for this turn")
    if form.toggle("sure", "Haywire") or is_passing:
        test, damage = TargetNumber.automatic("Special damage", "an unmodified D10"), 1
    if is_passing and state:
        until = state.schedule.end_of_this_turn(state.moment)
    test, dice = form.ruled("", test), effect_dice(damage)
    rolled = Fork("Effect", dice, lambda total: effect(total, unit, machine, state, rules, until))
    resolver = Branches(Trial(test, rolled, Result("No special damage")))
    numbers = (test, Readout("Effect", dice, ("+1 for each point after the first",)))
    notes = ("If it is destroyed, roll Crew saves.",) if victims.carried(unit) else ()
    return resolver.showing(*numbers, notes=notes)


@of_a_machine
def robot_targeting(_rules: Rulebook, _scene: Scene, robot: Model, form: Form) -> Calculation:
    """Whether it tells a friend from the enemy beyond."""
    if robot.profile.kind != "robot":
        return Calculation(notes=(f"{robot.title} is no robot.",))
    intelligence = score(robot, "Int")
    arc = next((arc for most, arc in FIRE_ARCS if intelligence <= most), "90°")
    test = form.ruled("", TargetNumber.at_most("Picks the enemy", Reason("Int", intelligence)))
    wrong = Result("Shoots the friend", "Work out the shots as usual, with the friend as the target.")
    note = "It must shoot at the nearest enemy in its arc. Test only if a friend in that arc is nearer."
    resolver = Branches(Trial(test, Result("Shoots the enemy"), wrong))
    return resolver.showing(test, Readout("Fire arc", arc, ("a turret has 90°",)), notes=[note])


def chance_of_special_damage(damage: int) -> TargetNumber:
    return TargetNumber.at_least("Special damage", f"{damage} in 6", 7 - damage)


def effect_dice(damage: int) -> str:
    return f"D10+{damage - 1}".removesuffix("+0")


def effect(
    total: int,
    unit: UnitState,
    machine: Model,
    state: BattleState | None,
    rules: Rulebook,
    until: Moment | None = None,
) -> Result:
    """`until` is the end of a malfunction. Damage is for good."""
    chart = rules[f"rule:{machine.profile.kind} special damage"].charts[0]
    place = max(place for place, row in enumerate(chart.rows) if int(re.split(r"\D", str(row[0]))[0]) <= total)
    if place == 0 and machine.profile.kind == "vehicle" and not machine.items("weapon"):
        # It can have no turret to jam.
        place = 1
    row, events = chart.rows[place], list[Event]()
    if row == chart.rows[-1]:
        events += exploded(unit, machine)
    elif status := damage_statuses(machine)[place]:
        held = unit.condition(machine.id).statuses
        left = [_once_more(status, held), CONFUSED] if status.id == "weapons-lost" else [_once_more(status, held)]
        fresh = (each for each in left if not (until and each in held))
        events += [ModelStatusSet(unit.id, (machine.id,), each, until=until) for each in fresh]
        if status in HALTS and gauges.speed(unit, machine, 0):
            events.append(Gauged(unit.id, machine.id, SPEED, 0))
    else:
        # The first loss of control in a vehicle's chart is only for a turn.
        events += loses_control(unit, machine, state, following_turn(unit, state) if place == 1 else until)
    return Result(str(row[1]).rstrip("!"), str(row[2]), tuple(events))


def _once_more(status: Status, held: Collection[Status]) -> Status:
    """Damage that can come again is numbered from the second time, so that each has its effect."""
    if status in ONCE_ONLY or status not in held:
        return status
    return next(status.of(times) for times in count(2) if status.of(times) not in held)


def loses_control(unit: UnitState, machine: Model, state: BattleState | None, until: Moment | None) -> list[Event]:
    """Where a unit has several machines, the others are not affected."""
    if sum(model.profile.kind in MACHINES for model in unit.standing) < 2:
        return [StatusSet(unit.id, OUT_OF_CONTROL, until=until)]
    is_passing = state is None or Holder(unit.id, machine.id, OUT_OF_CONTROL) in state.durations
    if is_out_of_control(unit, machine) and not is_passing:
        return []
    return [ModelStatusSet(unit.id, (machine.id,), OUT_OF_CONTROL, until=until)]


def exploded(unit: UnitState, machine: Model) -> tuple[Event, ...]:
    wrecked = Wounded(unit.id, victims.wounds_left(unit, [machine]), (machine.id,), FIRE)
    return ModelStatusSet(unit.id, (machine.id,), EXPLODED), wrecked


@of_a_machine
def out_of_control(_rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit = scene.target
    speed = form.count("speed", "Speed last turn ″", gauges.speed(unit, machine, top_speed(machine)), 0, FASTEST)

    def at(inches: int) -> tuple[Event, ...]:
        return (Gauged(unit.id, machine.id, SPEED, inches),)

    def course(inches: int, face: int) -> Result:
        direction = DIRECTIONS[(face - 1) // 2]
        radius = f", on a radius of {inches}″" if face <= 4 else ""
        return Result(f"Goes on, {direction}", f"It moves {inches}″{radius}.", at(inches))

    def moved(change: int) -> Node:
        if speed + change <= 0 or not speed:
            return Result("Halts", "It stays halted while it is out of control.", at(0))
        return Fork("Direction", "D6", partial(course, speed + change))

    numbers = (Readout("Speed", f"{speed}+D10−D10"), Readout("Direction", "D6", ("1–2 left, 3–4 right, 5–6 ahead",)))
    resolver = Branches(Fork("Faster, then slower", "D10-D10", moved))
    # A course picked from a list would carry a distance that nobody rolled.
    picks = tuple(Result(result.headline) for result in resolver.results)
    return replace(resolver.showing(*numbers, notes=["Move it before other models."]), results=picks)


@of_a_machine
def overspeed(_rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit, is_turning = scene.target, form.toggle("turning", "Turning")
    last = unit.deeds.get(RAN_WILD)
    ran_wild = bool(last and scene.state and last.turn == scene.state.moment.turn - 1)
    was_wild = form.toggle("wild", "Out of control last turn", ran_wild or is_out_of_control(unit, machine))
    why, needed = ("after losing control", 4) if was_wild else ("turning", 5) if is_turning else ("going straight", 6)
    test = form.ruled("", TargetNumber.at_least("Loses control", why, needed))
    wild = loses_control(unit, machine, scene.state, following_turn(unit, scene.state))
    lost = Result("Out of control next turn", events=tuple(wild))
    resolver = Branches(Trial(test, lost, Result("Under control")))
    safe = gauges.safe_speed(unit, machine)
    notes = (f"Test above {safe}″. It can reach {2 * safe}″.",)
    return resolver.showing(test, notes=notes)
