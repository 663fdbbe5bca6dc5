"""What goes wrong with vehicles, dreadnoughts and robots."""

import re
from collections.abc import Callable
from functools import partial

from gm_assistant.combat.form import Form
from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.game.resolvers import Branches, Fork, Node, Trial
from gm_assistant.play.events import Event, Marked, StatusSet, Wounded
from gm_assistant.play.state import UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader.kinds import MACHINES
from gm_assistant.systems.rogue_trader.procedures import victims
from gm_assistant.systems.rogue_trader.profile import score
from gm_assistant.systems.rogue_trader.statuses import OUT_OF_CONTROL
from gm_assistant.systems.rogue_trader.turn import FIRE

FASTEST = 400
DIRECTIONS = ("turning left", "turning right", "straight ahead")


def of_a_machine(
    procedure: Callable[[Rulebook, Scene, Model, Form], Calculation],
) -> Callable[[Rulebook, Scene, Form], Calculation]:
    def calculate(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
        machines = [model for model in scene.target.standing if model.profile.kind in MACHINES]
        if not machines:
            return Calculation(notes=(f"{scene.target.name} has no vehicle, dreadnought or robot.",))
        titles = [f"{model.title} {place}" for place, model in enumerate(machines, 1)]
        return procedure(
            rules, scene, machines[form.choice("machine", "Machine", titles) if len(machines) > 1 else 0], form
        )

    return calculate


@of_a_machine
def special_damage(rules: Rulebook, scene: Scene, machine: Model, form: Form) -> Calculation:
    unit = scene.target
    this_turn = scene.state.moment.player_turn if scene.state else None
    known = sum(each.wounds for each in unit.condition(machine.id).injuries if each.when.player_turn == this_turn)
    extra = form.count("damage", "Damage this turn", max(known, 1), 1, 99) - 1
    test = TargetNumber.at_least("Special damage", f"{extra + 1} in 6", 6 - extra)
    if form.toggle("sure", "Malfunction or haywire"):
        test, extra = TargetNumber.automatic("Special damage", "an unmodified D10"), 0
    test = form.ruled("", test)
    chart = rules[f"rule:{machine.profile.kind} special damage"].charts[0]
    lowest = {int(re.split(r"\D", str(row[0]))[0]): row for row in chart.rows}

    def result(total: int) -> Result:
        row = lowest[max(start for start in lowest if start <= total)]
        name, effect = str(row[1]).rstrip("!"), str(row[2])
        return Result(name, effect, _consequences(name, row == chart.rows[-1], unit, machine))

    resolver = Branches(Trial(test, Fork("Effect", f"D10+{extra}", result), Result("No special damage")))
    effect = Readout("Effect", f"D10+{extra}" if extra else "D10", ("+1 for each point after the first",))
    notes = ("If it is destroyed, roll Crew saves.",) if victims.carried(unit) else ()
    return Calculation(strips=(Strip("", (test, effect)),), notes=notes, resolver=resolver, results=resolver.results)


def _consequences(name: str, is_destroyed: bool, unit: UnitState, machine: Model) -> tuple[Event, ...]:
    if is_destroyed:
        return (Wounded(unit.id, victims.wounds_left(unit, [machine]), (machine.id,), FIRE),)
    return (
        (StatusSet(unit.id, OUT_OF_CONTROL),) if "control" in name.lower() else (Marked(unit.id, (machine.id,), name),)
    )


@of_a_machine
def out_of_control(_rules: Rulebook, _scene: Scene, machine: Model, form: Form) -> Calculation:
    speed = form.count("speed", "Speed last turn ″", top_speed(machine), 0, FASTEST)

    def course(inches: int, face: int) -> Result:
        direction = DIRECTIONS[(face - 1) // 2]
        radius = f", on a radius of {inches}″" if "turning" in direction else ""
        return Result(f"Goes on, {direction}", f"It moves {inches}″{radius}.")

    def moved(change: int) -> Node:
        if speed + change <= 0 or not speed:
            return Result("Halts", "It stays halted while it is out of control.")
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
    lost = Result("Out of control next turn", events=(StatusSet(unit.id, OUT_OF_CONTROL),))
    resolver = Branches(Trial(test, lost, Result("Under control")))
    notes = (f"Test above {top_speed(machine)}″. It can reach {2 * top_speed(machine)}″.",)
    return Calculation(strips=(Strip("", (test,)),), notes=notes, resolver=resolver, results=resolver.results)


def top_speed(model: Model) -> int:
    return score(model, "land_speed") or score(model, "air_speed") or score(model, "M")
