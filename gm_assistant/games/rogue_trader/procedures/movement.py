"""How far a model can go, and how a vehicle or a flyer handles."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from gm_assistant.battle.events import Gauged
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader import armour, crews, gauges, vocabulary
from gm_assistant.games.rogue_trader.gauges import FASTEST
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.clouds import ask_inside
from gm_assistant.games.rogue_trader.profile import characteristic, with_statuses, with_type
from gm_assistant.games.rogue_trader.statuses import FRENZIED, ROUTING, SPEED
from gm_assistant.measures import bare_sign
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Trial, thrown
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number, signed

GROUNDS = {"Open": 1, "Difficult": 2, "Very difficult": 4}
"""What an inch of each costs."""
EXTRA_TURN = Fraction(1, 2)
CLIMB, DIVE, USUAL_WINGS = 20, 10, 20


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    slowest_first = sorted(victims.carriers(unit) or unit.standing, key=lambda model: armour.move(model, rules).total)
    movers = {unit.unit.label_of(model): model for model in slowest_first}
    model = with_statuses(
        unit, list(movers.values())[form.choice("model", "Model", list(movers)) if len(movers) > 1 else 0], rules
    )
    if hindrance := model.effects.forbidden(vocabulary.MOVING):
        return Calculation(notes=(f"{model.title} cannot move: {hindrance.name.lower()}.",))
    aboard = sum(not unit.is_slain(each) for each in crews.crew_of(unit, model))
    aboard += sum(len(each.standing) for each in crews.passengers(unit, scene.state)) if scene.state else 0
    effects = with_type(model, rules)
    if effects.depends_on(vocabulary.TWO_UP):
        effects = effects.given({vocabulary.TWO_UP: form.toggle("pillion", "Pillion", aboard > 1)})
    if gauges.can_fly(model) and form.toggle(
        "air", "Flying", gauges.is_airborne(unit, model) or gauges.only_flies(model)
    ):
        calculation = _flying(unit, model, effects, form)
        return replace(calculation, notes=(*calculation.notes, *model.effects.reminders(vocabulary.ON_THE_MOVE)))
    is_vehicle = model.profile.kind == "vehicle"
    if not is_vehicle and (fields := ask_inside(scene, form, "In", vocabulary.MOVE)):
        model = replace(model, gear=(*model.gear, *map(Item, fields)))
    calculation = _driving(unit, model, effects, form) if is_vehicle else _on_foot(unit, model, rules, form)
    # A type's rule has the rolls for sticking in bad ground, and for surfacing.
    throws = (
        throw for entry, _, _ in effects.sources if entry.kind == "rule" and entry.effects for throw in entry.rolls
    )
    asides = tuple(Aside(throw.name, Branches(thrown(throw))) for throw in throws)
    return replace(calculation, notes=(*calculation.notes, *effects.reminders(vocabulary.ON_THE_MOVE)), asides=asides)


def _on_foot(unit: UnitState, model: Model, rules: Rulebook, form: Form) -> Calculation:
    move = armour.move(model, rules)
    allowance = Readout("Move", _inches(move.total)), Readout("Charge or run", _inches(2 * move.total))
    form.new_row(rare=True)
    if form.toggle("double", "Charging or running", model.effects.has(ROUTING.id) or model.effects.has(FRENZIED.id)):
        move = move.plus("double rate", move.total)
    whole = move.total
    form.new_row(rare=True)
    move = move.plus("obstacles", -whole / 2 * form.count("obstacles", "Obstacles", 0, 0, 4))
    move = move.plus("turns", -EXTRA_TURN * max(form.count("turns", "Turns of up to 90°", 0, 0, 12) - 1, 0))
    form.new_row(rare=True)
    grounds = {
        ground: model.effects.changed(vocabulary.BAD_GROUND, Breakdown((Reason("", cost),))).total if cost > 1 else cost
        for ground, cost in GROUNDS.items()
    }
    for ground, cost in list(grounds.items())[1:]:
        move = move.plus(f"{ground.lower()} ground", -cost * form.distance(ground, f"{ground} ″", 0, 40))
    base, *costs = move.reasons
    reasons = (
        f"M {number(base.value)}{bare_sign()}",
        *(f"{each.why} {signed(each.value)}{bare_sign()}" for each in costs),
    )
    left = [
        Readout(
            ground,
            _inches(max(move.total, Fraction(0)) / cost),
            reasons if cost == 1 else (f"{1 / Fraction(cost)} rate",),
        )
        for ground, cost in grounds.items()
    ]
    notes = (f"That is {number(-move.total)}″ more than it has.",) if move.total < 0 else ()
    return Calculation(strips=(Strip("", allowance), Strip("Move left", tuple(left))), notes=notes)


def _driving(unit: UnitState, vehicle: Model, effects: Effects, form: Form) -> Calculation:
    fastest, gain, ratio = (characteristic(vehicle, key, effects).total for key in ("land_speed", "land_acc", "TRR"))
    speed = form.count("speed", "Speed ″", gauges.speed(unit, vehicle, int(fastest)), 0, FASTEST)
    notes = (f"That is over its safe {number(fastest)}″: roll Overspeed.",) if speed > fastest else ()
    strips = (Strip("", _handling(speed, gain, ratio, 0, 2 * fastest)),)
    return Calculation(strips=strips, notes=notes, events=_at_speed(unit, vehicle, speed))


def _flying(unit: UnitState, flyer: Model, effects: Effects, form: Form) -> Calculation:
    keys = "air_speed", "air_acc", "air_min", "TRR"
    fastest, gain, slowest, ratio = (characteristic(flyer, key, effects).total for key in keys)
    is_taking_off = form.toggle("take off", "Taking off")
    if not fastest:
        # The book leaves some wings to the dice, or to the GM.
        fastest = Fraction(form.count("top speed", "Top speed ″", USUAL_WINGS, 1, FASTEST))
        gain, ratio = fastest / 4, Fraction(1)
    loads = form.count("loads", "Loads", 1, 1, 6) if effects.has("one-load") else 1
    fastest, gain = fastest / loads, gain / loads
    form.new_row()
    usual = int(gain) if is_taking_off else gauges.speed(unit, flyer, int(fastest))
    speed = form.count("speed", "Speed ″", usual, 0, FASTEST)
    limit = 2 * fastest if flyer.profile.kind == "vehicle" else fastest
    up, down = (max(ceil(speed / inches), 0 if slowest else 1) for inches in (CLIMB, DIVE))
    heights = (
        Readout("Levels up", str(up), (f"1 for each {CLIMB}″",)),
        Readout("Levels down", str(down), (f"1 for each {DIVE}″", "more is a crash")),
        Readout("Landing speed", _inches(2 * gain), ("at most, from attack level",)),
    )
    warnings = {
        f"It takes off at no more than {number(gain)}″.": is_taking_off and speed > gain,
        f"That is under its least speed of {number(slowest)}″: roll Crash.": speed < slowest and not is_taking_off,
        f"That is over its safe {number(fastest)}″: roll Overspeed.": fastest < speed <= limit,
        f"It cannot go faster than {number(limit)}″.": speed > limit,
    }
    strips = Strip("", _handling(speed, gain, ratio, slowest, limit)), Strip("", heights)
    notes = tuple(note for note, applies in warnings.items() if applies)
    calculation = Calculation(strips=strips, notes=notes, events=_at_speed(unit, flyer, speed))
    if loads == 1:
        return calculation
    risk = form.ruled("", TargetNumber.at_least("Crashes", f"{loads} loads", 8 - loads))
    resolver = Branches(Trial(risk, Result("It crashes", "Roll Crash."), Result("It stays up")))
    return replace(calculation, strips=(*strips, Strip("", (risk,))), resolver=resolver, results=resolver.results)


def _at_speed(unit: UnitState, mover: Model, speed: int) -> tuple[Gauged, ...]:
    """Like machines of one unit keep pace with each other."""
    alike = (model for model in unit.standing if model.profile.ref == mover.profile.ref)
    return tuple(Gauged(unit.id, model.id, SPEED, speed) for model in alike)


def _handling(
    speed: int, gain: Fraction, ratio: Fraction, least: Fraction | int, most: Fraction
) -> tuple[Readout, ...]:
    return (
        Readout("Turning radius", _inches(speed * ratio), (f"speed × {number(ratio)}",)),
        Readout("Slowest next", _inches(max(speed - 2 * gain, Fraction(least))), (f"sheds {number(2 * gain)}″",)),
        Readout("Fastest next", _inches(min(speed + gain, most)), (f"gains {number(gain)}″",)),
    )


def _inches(distance: Fraction) -> str:
    """Rounded up to the half inch, as the book does."""
    return f"{number(Fraction(ceil(distance * 2), 2))}″"
