"""What goes wrong with vehicles, dreadnoughts and robots."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges
from gm_assistant.games.rogue_trader.gauges import FASTEST, top_speed
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.statuses import CONFUSED, OUT_OF_CONTROL, following_turn
from gm_assistant.games.rogue_trader.turn import FIRE
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial
from gm_assistant.rules.rulebook import Rulebook

DIRECTIONS = ("turning left", "turning right", "straight ahead")


def of_a_machine(
    procedure: Callable[[Rulebook, Scene, Model, Form], Calculation],
) -> Callable[[Rulebook, Scene, Form], Calculation]:
    def calculate(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
        machines = [model for model in scene.target.standing if model.profile.kind in MACHINES]
        if not machines:
            return Calculation(notes=(f"{scene.target.name} has no vehicle, dreadnought or robot.",))
        titles = [f"{model.title} {place}" for place, model in enumerate(machines, 1)]
        machine = machines[form.choice("machine", "Machine", titles) if len(machines) > 1 else 0]
        return replace(procedure(rules, scene, machine, form), model=machine.id)

    return calculate


@of_a_machine
def special_damage(rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit = scene.target
    this_turn = scene.state.moment.player_turn if scene.state else None
    known = sum(each.wounds for each in unit.condition(machine.id).injuries if each.when.player_turn == this_turn)
    damage = form.count("damage", "Damage this turn", max(known, 1), 1, 99)
    test = chance_of_special_damage(damage)
    if form.toggle("sure", "Malfunction or haywire"):
        test, damage = TargetNumber.automatic("Special damage", "an unmodified D10"), 1
    test, dice = form.ruled("", test), effect_dice(damage)
    rolled = Fork("Effect", dice, lambda total: effect(total, unit, machine, scene.state, rules))
    resolver = Branches(Trial(test, rolled, Result("No special damage")))
    numbers = (test, Readout("Effect", dice, ("+1 for each point after the first",)))
    notes = ("If it is destroyed, roll Crew saves.",) if victims.carried(unit) else ()
    return resolver.showing(*numbers, notes=notes)


def chance_of_special_damage(damage: int) -> TargetNumber:
    return TargetNumber.at_least("Special damage", f"{damage} in 6", 7 - damage)


def effect_dice(damage: int) -> str:
    return f"D10+{damage - 1}".removesuffix("+0")


def effect(total: int, unit: UnitState, machine: Model, state: BattleState | None, rules: Rulebook) -> Result:
    chart = rules[f"rule:{machine.profile.kind} special damage"].charts[0]
    row = [row for row in chart.rows if int(re.split(r"\D", str(row[0]))[0]) <= total][-1]
    name, events = str(row[1]).rstrip("!"), list[Event]()
    if row == chart.rows[-1]:
        events.append(destroyed(unit, machine))
    elif "control" in name.lower():
        until = following_turn(unit, state) if name.startswith("Temporary") else None
        events.append(StatusSet(unit.id, OUT_OF_CONTROL, until=until))
    else:
        marks = [name, CONFUSED] if name == "Weapons lost" else [name]
        events += [ModelStatusSet(unit.id, (machine.id,), mark) for mark in marks]
    return Result(name, str(row[2]), tuple(events))


def destroyed(unit: UnitState, machine: Model) -> Wounded:
    return Wounded(unit.id, victims.wounds_left(unit, [machine]), (machine.id,), FIRE)


@of_a_machine
def out_of_control(_rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit = scene.target
    speed = form.count("speed", "Speed last turn ″", gauges.speed(unit, machine, top_speed(machine)), 0, FASTEST)

    def at(inches: int) -> tuple[Event, ...]:
        return (Gauged(unit.id, machine.id, gauges.SPEED, inches),)

    def course(inches: int, face: int) -> Result:
        direction = DIRECTIONS[(face - 1) // 2]
        radius = f", on a radius of {inches}″" if "turning" in direction else ""
        return Result(f"Goes on, {direction}", f"It moves {inches}″{radius}.", at(inches))

    def moved(change: int) -> Node:
        if speed + change <= 0 or not speed:
            return Result("Halts", "It stays halted while it is out of control.", at(0))
        return Fork("Direction", "D6", partial(course, speed + change))

    numbers = (Readout("Speed", f"{speed}+D10−D10"), Readout("Direction", "D6", ("1–2 left, 3–4 right, 5–6 ahead",)))
    resolver = Branches(Fork("Faster, then slower", "D10-D10", moved))
    # A course picked from a list would carry a distance that nobody rolled.
    picks = tuple(Result(result.headline) for result in resolver.results)
    return Calculation(
        strips=(Strip("", numbers),), notes=("Move it before other models.",), resolver=resolver, results=picks
    )


@of_a_machine
def overspeed(_rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit, is_turning = scene.target, form.toggle("turning", "Turning")
    was_wild = form.toggle("wild", "Out of control last turn", OUT_OF_CONTROL in unit.statuses)
    why, needed = ("after losing control", 4) if was_wild else ("turning", 5) if is_turning else ("going straight", 6)
    test = form.ruled("", TargetNumber.at_least("Loses control", why, needed))
    lost = Result(
        "Out of control next turn",
        events=(StatusSet(unit.id, OUT_OF_CONTROL, until=following_turn(unit, scene.state)),),
    )
    resolver = Branches(Trial(test, lost, Result("Under control")))
    notes = (f"Test above {top_speed(machine)}″. It can reach {2 * top_speed(machine)}″.",)
    return resolver.showing(test, notes=notes)
