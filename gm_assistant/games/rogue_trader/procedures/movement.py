"""How far a model can go, and how tightly a vehicle can turn."""

from fractions import Fraction
from math import ceil

from gm_assistant.battle.units import ROUTING, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges
from gm_assistant.games.rogue_trader.gauges import FASTEST, top_speed
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import CONFUSED, FRENZIED
from gm_assistant.plugin.calculation import Calculation, Readout, Scene, Strip
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number, signed

GROUNDS = {"Open": 1, "Difficult": 2, "Very difficult": 4}
"""What an inch of each costs."""
EXTRA_TURN = Fraction(1, 2)


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    slowest_first = sorted(victims.carriers(unit) or unit.standing, key=lambda model: armour.move(model, rules).total)
    movers = {unit.unit.label_of(model): model for model in slowest_first}
    model = list(movers.values())[form.choice("model", "Model", list(movers))]
    return _driving(unit, model, form) if model.profile.kind == "vehicle" else _on_foot(unit, model, rules, form)


def _on_foot(unit: UnitState, model: Model, rules: Rulebook, form: Form) -> Calculation:
    marks = unit.statuses_of(model)
    move = Breakdown((Reason("M", armour.move(model, rules).total),))
    move = move.plus("confused", -move.total / 2 * (CONFUSED in marks))
    move = move.plus(
        "double rate", move.total * form.toggle("double", "Charging or running", bool(marks & {ROUTING, FRENZIED}))
    )
    whole = move.total
    form.new_row()
    move = move.plus("obstacles", -whole / 2 * form.count("obstacles", "Obstacles", 0, 0, 4))
    move = move.plus("turns", -EXTRA_TURN * max(form.count("turns", "Turns of up to 90°", 0, 0, 12) - 1, 0))
    form.new_row()
    for ground, cost in list(GROUNDS.items())[1:]:
        move = move.plus(f"{ground.lower()} ground", -cost * form.count(ground, f"{ground} ″", 0, 0, 40))
    base, *costs = move.reasons
    reasons = (f"M {number(base.value)}", *(f"{each.why} {signed(each.value)}" for each in costs))
    left = [
        Readout(ground, _inches(max(move.total, Fraction(0)) / cost), reasons if cost == 1 else (f"1/{cost} rate",))
        for ground, cost in GROUNDS.items()
    ]
    notes = (f"That is {number(-move.total)}″ more than it has.",) if move.total < 0 else ()
    return Calculation(strips=(Strip("Move left", tuple(left)),), notes=notes)


def _driving(unit: UnitState, vehicle: Model, form: Form) -> Calculation:
    is_flying = bool(score(vehicle, "air_speed")) and form.toggle("air", "Flying", not score(vehicle, "land_speed"))
    marks, prefix = unit.statuses_of(vehicle), "air" if is_flying else "land"
    power, weight = (Fraction(1, 2) if mark in marks else Fraction(1) for mark in ("Power loss", "Weighed down"))
    fastest = (score(vehicle, f"{prefix}_speed") or top_speed(vehicle)) * power
    gain = score(vehicle, f"{prefix}_acc") * power * weight
    speed = form.count("speed", "Speed ″", gauges.speed(unit, vehicle, int(fastest)), 0, FASTEST)
    ratio = average(vehicle.figures.get("TRR")) / weight
    slowest = score(vehicle, "air_min") if is_flying else 0
    numbers = (
        Readout("Turning radius", _inches(speed * ratio), (f"speed × {number(ratio)}",)),
        Readout("Slowest next", _inches(max(speed - 2 * gain, Fraction(slowest))), (f"sheds {number(2 * gain)}″",)),
        Readout("Fastest next", _inches(min(speed + gain, 2 * fastest)), (f"gains {number(gain)}″",)),
    )
    notes = (f"That is over its safe {number(fastest)}″: roll Overspeed.",) if speed > fastest else ()
    return Calculation(strips=(Strip("", numbers),), notes=notes)


def _inches(distance: Fraction) -> str:
    """Rounded up to the half inch, as the book does."""
    return f"{number(Fraction(ceil(distance * 2), 2))}″"
