"""Collisions, crashes, and getting out of what is left."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm, Together, Varying, blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.notation import plus
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, crews, gauges, vocabulary
from gm_assistant.games.rogue_trader.gauges import FASTEST, top_speed
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.vehicles import loses_control
from gm_assistant.games.rogue_trader.profile import score, with_statuses, with_type, wounds
from gm_assistant.games.rogue_trader.statuses import AIRBORNE, EXPLODED, FALLING, HEIGHT, SPEED, following_turn
from gm_assistant.games.rogue_trader.turn import FIRE
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Trial
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook

INCHES_PER_DIE, ROCK, SAFE_SPEED, EJECTS_ON = 5, 10, 10, 4
LEVELS = ("From attack level", "From +10", "From +20", "From +30", "From +40")
SURE = rolls.SURE_HIT
WHOLE = Breakdown((Reason("all of it", 1),))
EXPLOSION = Entry("weapon", "Explosion", figures={"strength": 3})


def collision(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    mover, struck = _bulk(scene.attacker), _bulk(scene.target)
    hits_scenery = form.toggle("scenery", "It hits scenery instead")
    toughness = form.count("toughness", "Its T", ROCK, 1, 10) if hits_scenery else score(struck, "T")
    usual = gauges.speed(scene.attacker, mover, 0) or top_speed(mover)
    if not hits_scenery and struck.profile.kind == "vehicle" and struck.id != mover.id:
        usual += gauges.speed(scene.target, struck, 0)
    form.new_row()
    speed = form.count("speed", "Speed, both together ″", usual, 1, FASTEST)
    dice, difference = f"{ceil(speed / INCHES_PER_DIE)}D4", toughness - score(mover, "T")
    own, share = plus(dice, difference), with_type(mover, rules).changed(vocabulary.RAMMING, WHOLE).total
    if share != 1 and (form.toggle("building", "A building") if hits_scenery else struck.profile.kind == "structure"):
        own = f"({own})x{share.numerator}/{share.denominator}".replace("x1/", "/")
    parties = [(scene.attacker, mover, own)]
    parties += [] if hits_scenery else [(scene.target, struck, plus(dice, -difference))]
    is_solid = hits_scenery or struck.profile.kind in ("vehicle", "structure")
    spun = (
        event
        for unit, model, _ in parties
        if is_solid and model.profile.kind == "vehicle"
        for event in loses_control(unit, model, scene.state, following_turn(unit, scene.state))
    )
    notes = (f"The scenery takes {plus(dice, -difference)}.",) if hits_scenery else ()
    return replace(_damage(parties, "D4 per 5″, and the difference in T", rules), notes=notes, events=tuple(spun))


def crash(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, beneath, too_heavy = scene.attacker, _bulk(scene.target), scene.attacker.models_with.get(FALLING, [])
    falling = too_heavy[0] if too_heavy else _bulk(unit)
    dice = f"{form.choice('height', 'Height', LEVELS, gauges.height_band(unit, falling)) + 1}D4"
    form.new_row()
    times = "xD6" if form.toggle("graviton", "Graviton hit", bool(too_heavy)) else ""
    chute, is_wreck = falling.effects.immune(vocabulary.FALLING), unit.is_slain(falling)
    parties = [] if is_wreck else [(unit, falling, "0" if chute else dice + times)]
    if is_wreck or form.toggle("lands", f"It lands on {scene.target.name}"):
        damage = plus(dice, score(falling, "T") - score(beneath, "T"))
        parties.append((scene.target, beneath, f"({damage}){times}" if times else damage))
    scatter = Aside("Where it falls", Deviation(TargetNumber.automatic("Deviates", ""), "D12", Fraction(0)))
    gauged = unit.condition(falling.id).gauges
    down: list[Event] = [Gauged(unit.id, falling.id, each, 0) for each in (HEIGHT, SPEED) if gauged.get(each)]
    down += [ModelStatusSet(unit.id, (falling.id,), FALLING, on=False)] if too_heavy else []
    if sum(map(gauges.can_fly, unit.standing)) == 1:
        down.append(StatusSet(unit.id, AIRBORNE, on=False))
    notes = (f"{chute.name}: it floats down unharmed.",) if chute else ()
    calculation = _damage(parties, "D4 per height band", rules)
    return replace(calculation, asides=(scatter,), notes=notes, events=tuple(down), model=falling.id)


def boarding(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Getting on or off a vehicle that is moving fast."""
    unit = scene.target
    speed = form.count("speed", "Vehicle's speed ″", gauges.last_move(unit, scene.state) or SAFE_SPEED + 3, 0, FASTEST)
    order = [model for model in unit.falling_order if model.profile.kind != "vehicle"] or unit.falling_order
    jumping = victims.ask_how_many(form, "models", "Models", order)
    hits = unit.for_each(jumping, lambda model: rolls.to_wound(speed - SAFE_SPEED, score(model, "T"), rules))
    blows = [Blow(SURE, form.ruled("", wound), ()) for wound in hits]
    note = "An automatic hit at a strength of the speed less 10, with no save."
    return victims.hit_once(unit, victims.tally(unit, jumping, rules), "Jumping", blows, [blows[0].wound], note)


def crew_saves(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    carrier = next(iter(crews.rides(unit, state)), unit)
    owed = [
        (hull, end)
        for topic, hull, end in crews.wrecks(unit, carrier)
        if not (state and Reminder(topic, end.when, "").key in state.answered)
    ]
    machines = [hull for hull, _ in owed] or crews.hulls(carrier)
    if carrier is unit:
        everyone = victims.carried(unit) or [model for model in unit.falling_order if model.profile.kind == "creature"]
        theirs = [model for hull in machines for model in crews.crew_of(unit, hull) if model in everyone]
    else:
        everyone, theirs = unit.falling_order, []
    if not everyone:
        return Calculation(notes=(f"{unit.name} has no crew.",))
    in_order = theirs + [model for model in everyone if model not in theirs]
    crew = victims.ask_how_many(form, "models", "Aboard", in_order, len(theirs))
    has_seats = form.toggle("seats", "Ejector seats", any(model.effects.has("ejector") for model in machines + crew))
    ejecting = [TargetNumber.at_least("Eject", "lands within D6″", EJECTS_ON)] if has_seats else []
    # A dreadnought's pilot cannot be saved by armour when the suit is simply shot to pieces.
    in_a_suit = any(model.profile.kind == "dreadnought" for model in machines)
    blew_up = any(EXPLODED in carrier.condition(model.id).statuses for model in machines)
    by_armour = not in_a_suit or form.toggle("exploded", "It exploded", blew_up)
    blows = unit.for_each(crew, lambda model: _save_or_die(unit, model, rules, form, by_armour, *ejecting))
    # Those who die in a vehicle that was shot are losses to fire.
    tally = replace(victims.tally(unit, crew, rules), cause=FIRE if any(end.cause == FIRE for _, end in owed) else "")
    return victims.hit_once(unit, tally, "Crew", blows, blows[0].saves, "Whoever does not save is killed outright.")


def explosion(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A robot blows up beside a unit."""
    unit = scene.target
    near = victims.ask_how_many(form, "models", "Within 1″", victims.exposed(unit), 1)
    impact = Impact(EXPLOSION, int(EXPLOSION.number("strength")), is_area=True)
    blows = impact.blows(SURE, unit, near, rules, form)
    shown, note = impact.strip("", blows[0]).numbers, "An automatic S 3 hit on everything within 1″ of the robot."
    return victims.hit_once(unit, victims.tally(unit, near, rules), EXPLOSION.name, blows, shown, note)


def collapse(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A section of a building falls in on a unit."""
    unit = scene.target
    inside = victims.ask_how_many(form, "models", "Inside or on top", victims.exposed(unit))
    tally = victims.tally(unit, inside, rules)

    def harm(model: Model) -> Harm:
        room, blow = {model.id: tally.room[model.id]}, _save_or_die(unit, model, rules, form)

        def at(strength: int) -> Harm:
            wound = rolls.to_wound(strength, score(model, "T"), rules)
            return blast("Collapse", room, [replace(blow, wound=wound, damage="D6")])

        return Varying("Strength", "D10", at) if model.profile.kind == "vehicle" else blast("Collapse", room, [blow])

    has_vehicle = any(model.profile.kind == "vehicle" for model in inside)
    stuck, free = Result("The vehicle is trapped"), Result("The vehicle is free")
    trapped = Trial(TargetNumber.at_least("Trapped", "", 6), stuck, free)
    hit = [Readout("A vehicle's hit", "S D10", ("D6 damage",))] if has_vehicle else []
    return Calculation(
        strips=(Strip("", (*hit, *_save_or_die(unit, inside[0], rules, form).saves)),),
        notes=("A creature that does not save is killed outright.",),
        resolver=Casualties((CasualtyRoll(tally, Together(tuple(map(harm, inside))), unit.name),)),
        asides=(Aside("Trapped?", Branches(trapped)),) if has_vehicle else (),
        tallies=(tally,),
    )


def _bulk(unit: UnitState) -> Model:
    return (victims.carriers(unit) or unit.falling_order or unit.unit.models)[0]


def _save_or_die(
    unit: UnitState, model: Model, rules: Rulebook, form: Form, by_armour: bool = True, *others: TargetNumber
) -> Blow:
    model = with_statuses(unit, model, rules)
    own = [rolls.to_save(each) for each in armour.protections(model, rules, with_shield=False)] if by_armour else []
    saves = [*own, *others] or [TargetNumber.impossible("Save", "only an ejector seat would do")]
    return Blow(SURE, SURE, tuple(form.ruled("", save) for save in saves), str(wounds(model)))


def _damage(parties: Sequence[tuple[UnitState, Model, str]], why: str, rules: Rulebook) -> Calculation:
    tolls, numbers = [], []
    for unit, model, damage in parties:
        tally = victims.tally(unit, [model], rules)
        tolls.append(CasualtyRoll(tally, blast(unit.name, tally.room, [Blow(SURE, SURE, (), damage)]), unit.name))
        numbers.append(Readout(model.title, damage.replace("-", "−").replace("x", "×"), (why,)))
    resolver = Casualties(tuple(tolls))
    return Calculation(strips=(Strip("", tuple(numbers)),), resolver=resolver, tallies=resolver.tallies)
