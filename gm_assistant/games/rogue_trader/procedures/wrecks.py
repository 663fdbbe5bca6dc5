"""Collisions, crashes, and getting out of what is left."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm, Together, Varying, blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges
from gm_assistant.games.rogue_trader.gauges import FASTEST, top_speed
from gm_assistant.games.rogue_trader.procedures import targets, victims
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation
from gm_assistant.games.rogue_trader.profile import score, wounds
from gm_assistant.games.rogue_trader.statuses import OUT_OF_CONTROL, following_turn
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Trial
from gm_assistant.rules.rulebook import Rulebook

INCHES_PER_DIE, ROCK, SAFE_SPEED, EJECTS_ON = 5, 10, 10, 4
LEVELS = ("From attack level", "From +10", "From +20", "From +30", "From +40")
SURE = targets.SURE_HIT


def collision(_rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    mover, struck = _bulk(scene.attacker), _bulk(scene.target)
    speed = form.count(
        "speed", "Speed, both together ″", gauges.speed(scene.attacker, mover, 0) or top_speed(mover), 1, FASTEST
    )
    form.new_row()
    hits_scenery = form.toggle("scenery", "It hits scenery instead")
    toughness = form.count("toughness", "Its T", ROCK, 1, 10) if hits_scenery else score(struck, "T")
    dice, difference = f"{ceil(speed / INCHES_PER_DIE)}D4", toughness - score(mover, "T")
    parties = [(scene.attacker, mover, _plus(dice, difference))]
    parties += [] if hits_scenery else [(scene.target, struck, _plus(dice, -difference))]
    is_solid = hits_scenery or struck.profile.kind in ("vehicle", "structure")
    spun = (
        StatusSet(unit.id, OUT_OF_CONTROL, until=following_turn(unit, scene.state))
        for unit, model, _ in parties
        if is_solid and model.profile.kind == "vehicle"
    )
    notes = (f"The scenery takes {_plus(dice, -difference)}.",) if hits_scenery else ()
    return _damage(parties, "D4 per 5″, and the difference in T", notes, events=tuple(spun))


def crash(_rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    falling, beneath = _bulk(scene.attacker), _bulk(scene.target)
    dice = f"{form.choice('height', 'Height', LEVELS, gauges.height_band(scene.attacker, falling)) + 1}D4"
    form.new_row()
    times = "xD6" if form.toggle("graviton", "Graviton hit") else ""
    parties = [(scene.attacker, falling, dice + times)]
    if form.toggle("lands", f"It lands on {scene.target.name}"):
        damage = _plus(dice, score(falling, "T") - score(beneath, "T"))
        parties.append((scene.target, beneath, f"({damage}){times}" if times else damage))
    scatter = Aside("Where it falls", Deviation(TargetNumber.automatic("Deviates", ""), "D12", Fraction(0)))
    return _damage(parties, "D4 per height band", asides=(scatter,))


def boarding(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Getting on or off a vehicle that is moving fast."""
    unit = scene.target
    speed = form.count("speed", "Vehicle's speed ″", SAFE_SPEED + 3, 0, FASTEST)
    order = [model for model in unit.falling_order if model.profile.kind != "vehicle"] or unit.falling_order
    jumping = order[: form.count("models", "Models", len(order), 1, len(order))]
    blows = unit.for_each(
        jumping, lambda model: Blow(SURE, form.ruled("", targets.to_wound(speed - SAFE_SPEED, model, rules)), ())
    )
    tally = victims.wound_tally(unit, jumping)
    resolver = Casualties((CasualtyRoll(tally, blast("Jumping", tally.room, blows), unit.name),))
    notes = ("An automatic hit at a strength of the speed less 10, with no save.",)
    return Calculation(strips=(Strip("", (blows[0].wound,)),), notes=notes, resolver=resolver, tallies=(tally,))


def crew_saves(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    crew = victims.carried(unit) or [model for model in unit.falling_order if model.profile.kind == "creature"]
    if not crew:
        return Calculation(notes=(f"{unit.name} has no crew.",))
    crew = crew[: form.count("models", "Aboard", len(crew), 1, len(crew))]
    has_seats = any("ejector" in item.entry.tags for model in unit.unit.models for item in model.gear)
    ejecting = [TargetNumber.at_least("Eject", "lands within D6″", EJECTS_ON)] * form.toggle(
        "seats", "Ejector seats", has_seats
    )
    # A dreadnought's pilot cannot be saved by armour when the suit is simply shot to pieces.
    in_a_suit = any(model.profile.kind == "dreadnought" for model in unit.unit.models)
    by_armour = not in_a_suit or form.toggle("exploded", "It exploded")
    blows = unit.for_each(crew, lambda model: _save_or_die(model, rules, form, by_armour, *ejecting))
    tally = victims.wound_tally(unit, crew)
    resolver = Casualties((CasualtyRoll(tally, blast("Crew", tally.room, blows), unit.name),))
    notes = ("Whoever does not save is killed outright.",)
    return Calculation(strips=(Strip("", blows[0].saves),), notes=notes, resolver=resolver, tallies=(tally,))


def collapse(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A section of a building falls in on a unit."""
    unit, order = scene.target, victims.exposed(scene.target)
    inside = order[: form.count("models", "Inside or on top", len(order), 1, len(order))]
    tally = victims.wound_tally(unit, inside)

    def harm(model: Model) -> Harm:
        room = {model.id: tally.room[model.id]}
        if model.profile.kind != "vehicle":
            return blast("Collapse", room, [_save_or_die(model, rules, form)])
        saves = _save_or_die(model, rules, form).saves
        return Varying(
            "Strength",
            "D10",
            lambda strength: blast(
                "Collapse", room, [Blow(SURE, targets.to_wound(strength, model, rules), saves, "D6")]
            ),
        )

    has_vehicle = any(model.profile.kind == "vehicle" for model in inside)
    trapped = Branches(
        Trial(TargetNumber.at_least("Trapped", "", 6), Result("The vehicle is trapped"), Result("The vehicle is free"))
    )
    hit = [Readout("A vehicle's hit", "S D10", ("D6 damage",))] * has_vehicle
    return Calculation(
        strips=(Strip("", (*hit, *_save_or_die(inside[0], rules, form).saves)),),
        notes=("A creature that does not save is killed outright.",),
        resolver=Casualties((CasualtyRoll(tally, Together(tuple(map(harm, inside))), unit.name),)),
        asides=(Aside("Trapped?", trapped),) * has_vehicle,
        tallies=(tally,),
    )


def _bulk(unit: UnitState) -> Model:
    return (victims.carriers(unit) or unit.falling_order)[0]


def _plus(dice: str, amount: int) -> str:
    return f"{dice}{amount:+}" if amount else dice


def _save_or_die(model: Model, rules: Rulebook, form: Form, by_armour: bool = True, *others: TargetNumber) -> Blow:
    own = [targets.to_save(each) for each in armour.protections(model, rules, with_shield=False)] if by_armour else []
    saves = [*own, *others] or [TargetNumber.impossible("Save", "only an ejector seat would do")]
    return Blow(SURE, SURE, tuple(form.ruled("", save) for save in saves), str(wounds(model)))


def _damage(
    parties: Sequence[tuple[UnitState, Model, str]],
    why: str,
    notes: tuple[str, ...] = (),
    asides: tuple[Aside, ...] = (),
    events: tuple[StatusSet, ...] = (),
) -> Calculation:
    tolls = []
    for unit, model, damage in parties:
        tally = victims.wound_tally(unit, [model])
        tolls.append(CasualtyRoll(tally, blast(unit.name, tally.room, [Blow(SURE, SURE, (), damage)]), unit.name))
    resolver = Casualties(tuple(tolls))
    numbers = tuple(
        Readout(model.title, damage.replace("-", "−").replace("x", "×"), (why,)) for _, model, damage in parties
    )
    return Calculation(
        strips=(Strip("", numbers),),
        notes=notes,
        resolver=resolver,
        asides=asides,
        tallies=resolver.tallies,
        events=events,
    )
