"""How far a figure or a vehicle goes in one move phase or one jump."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import morale, profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import GROUNDS
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.fighters import label
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip, Tally
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Trial
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import first_true, listed, number, signed

HALF = Fraction(1, 2)
CONDITIONS = {terms.NIGHT: "Night", terms.BAD_WEATHER: "Bad weather", terms.HIGH_GRAVITY: "High gravity"}
SURE = TargetNumber.automatic("", "")


def floats(model: Model, rules: Rulebook) -> bool:
    gait = profile.gait(model, rules)
    return profile.is_aircraft(model) or bool(gait and "floats" in gait.tags)


def rates(model: Model, rules: Rulebook, unit: UnitState | None = None) -> dict[str, Fraction]:
    """On each ground that it can cross. With its unit, after its statuses and damage."""
    gait, effects = profile.gait(model, rules), _effects(model, rules, unit)
    usual = {key: Breakdown((modifier(gait, key),)) for key in GROUNDS if gait and key in gait.figures}
    own = {key: effects.changed(terms.RATES[key], each) for key, each in usual.items()}
    return {key: effects.changed(terms.MOVE, each).total for key, each in own.items()}


def _effects(model: Model, rules: Rulebook, unit: UnitState | None) -> Effects:
    if unit is None:
        return profile.effects(model, rules)
    condition = unit.condition(model.id)
    dents = (rules.status(each) for each in statuses.SUSPENSION for _ in range(condition.gauges.get(each, 0)))
    return profile.effects(model, rules, unit).plus(*dents).given({terms.WILD: statuses.FAULTY in condition.statuses})


def slowed(inches: Breakdown, model: Model, scene: Scene, rules: Rulebook, form: Form) -> Breakdown:
    """Only the conditions that would change this model's pace are asked about."""
    is_commanded = profile.is_vehicle(model) and profile.is_commanded(scene.target, scene.state)
    effects = profile.effects(model, rules, scene.target).plus(rules["rule:adverse-conditions"])
    effects, facts, probe = effects.given({terms.COMMANDED: is_commanded}), {}, Breakdown((Reason("", 1),))
    for fact, title in CONDITIONS.items():
        if effects.given({fact: True}).changed(terms.PACE, probe) != effects.changed(terms.PACE, probe):
            prevails = bool(scene.state and fact in terms.WEATHER and scene.state.uses(fact.id))
            facts[fact] = form.toggle(fact.id.replace("-", " "), title, prevails)
    return effects.given(facts).changed(terms.PACE, inches)


def explained(inches: Breakdown) -> tuple[str, ...]:
    return tuple(f"{each.why.lower()} {signed(each.value)}″" for each in inches.reasons[1:])


def why_not_advance(unit: UnitState, state: BattleState) -> str:
    """Those who have rallied move as usual, and so do those who ignore morale."""
    is_broken = state.side_has(unit.side, statuses.BROKEN)
    wavers = (
        morale.is_wavering(unit.side, state, state.rules)
        and statuses.RALLIED not in unit.statuses
        and not all(morale.ignores_it(model, state.rules) for model in unit.standing)
    )
    reasons = {
        f"Its army is {'broken' if is_broken else 'shaken'}, so it may not advance.": wavers,
        "It is suppressed, so it may move only to better cover.": statuses.SUPPRESSED in unit.statuses,
        "It is split up, so it must regroup before it advances.": statuses.SPLIT_UP in unit.statuses,
    }
    return first_true(reasons)


def _cautions(scene: Scene) -> tuple[str, ...]:
    unit, state = scene.target, scene.state
    reason = why_not_advance(unit, state) if state and unit.id in state.units else ""
    return (reason,) if reason else ()


def _stuck(unit: UnitState, rules: Rulebook) -> dict[str, str]:
    """By model, what keeps it from moving."""
    causes = ((model, _effects(model, rules, unit).forbidden(terms.MOVING)) for model in unit.falling_order)
    return {model.id: cause.name.lower() for model, cause in causes if cause}


def _no_move(name: str, cause: str) -> Calculation:
    return Calculation(strips=(Strip("", (Readout(name, "No", (cause,)),)),), notes=(f"It cannot move: {cause}.",))


def _ask_who(unit: UnitState, models: Iterable[Model], rules: Rulebook, form: Form) -> Model:
    sorts: dict[str, Model] = {}
    for model in models:
        sorts.setdefault(label(unit, model, rules), model)
    return list(sorts.values())[form.choice("model", "Who", list(sorts)) if len(sorts) > 1 else 0]


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, stuck = scene.target, _stuck(scene.target, rules)
    movers = sorted(unit.falling_order, key=lambda each: (not profile.is_vehicle(each), each.id in stuck))
    model = _ask_who(unit, movers, rules, form)
    if model.id in stuck:
        return _no_move("This move", stuck[model.id])
    effects, notes = _effects(model, rules, unit), _cautions(scene)
    if stuck:
        notes += (f"{len(stuck)} of them cannot move: {listed(dict.fromkeys(stuck.values()))}.",)
    if profile.is_aircraft(model):
        return Calculation(notes=(*notes, "It takes off, lands, hovers, or flies anywhere."))
    if (gait := profile.gait(model, rules)) is None:
        return Calculation(notes=(f"{model.title} has no means of moving.",))
    squad = [each for each in unit.standing if profile.is_on_foot(each) and not _is_independent(each)]
    facts = {terms.IN_A_SQUAD: squad[1:] and model in squad, terms.LED: any(map(profile.leads, unit.standing))}
    notes += tuple(effects.plus(rules["rule:coherency"]).given(facts).reminders(terms.ON_MOVING))
    form.new_row()
    keys, titles, usual = list(GROUNDS), list(GROUNDS.values()), rates(model, rules)
    first = form.choice("from", "Ground", [f"From: {each}" for each in titles], 1)
    grounds = {keys[first], keys[form.choice("into", "Second ground", [f"Into: {each}" for each in titles], first)]}
    form.new_row()
    shares = _ask_manoeuvres(model, gait, rules, form)
    is_sprinting = effects.depends_on(terms.SPRINTING) and form.toggle("agile", "Its fast move")
    both = (effects.changed(terms.RATES[key], Breakdown((modifier(gait, key),))).total for key in grounds)
    inches = Breakdown((Reason("", sum(both) / Fraction(len(grounds))),))
    inches = effects.given({terms.SPRINTING: is_sprinting}).changed(terms.MOVE, inches)
    for why, share in shares.items():
        inches = inches.brought_to(why, inches.total * share)
    form.new_row(rare=True)
    inches = slowed(inches, model, scene, rules, form)
    reasons = ("the mean of the two rates", *explained(inches)) if len(grounds) > 1 else explained(inches)
    text = f"{number(floor(inches.total) if 'reverse' in shares else inches.total)}″"
    move = Readout("This move", text, reasons) if grounds <= usual.keys() else Readout("This move", "No")
    shown = tuple(Readout(title, f"{number(usual[key])}″" if key in usual else "No") for key, title in GROUNDS.items())
    return Calculation(strips=(Strip("", (move,)), Strip(gait.name, shown)), notes=notes)


def _is_independent(model: Model) -> bool:
    return profile.is_hero(model) or model.effects.has("independent")


def _ask_manoeuvres(model: Model, gait: Entry, rules: Rulebook, form: Form) -> dict[str, Fraction]:
    is_vehicle, sort = profile.is_vehicle(model), model.figures.get("sort")
    # A vehicle that moves at a trooper's rates is on legs.
    drive = rules["locomotion:legged"] if is_vehicle and gait.kind == "armour" else gait
    is_jetcycle = sort == "Bike" and "floats" in drive.tags
    open_to = (
        ("reverse", "In reverse", is_vehicle and not is_jetcycle, drive.number("reverse")),
        ("sharp turn", "Turns over 90°", is_vehicle, HALF),
        ("stomping", "Stomping", sort == "Mecha" or profile.may(model, terms.STOMPING), HALF),
        ("wading", "In a shallow river", not {"floats", "legged"} & {*drive.tags}, HALF),
    )
    return {key: share for key, title, applies, share in open_to if applies and form.toggle(key, title)}


def jump(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule = scene.target, rules["rule:jet-packs"]

    def reach(model: Model) -> Fraction:
        usual = modifier(profile.armour(model, rules) if profile.is_on_foot(model) else model.profile, "jump")
        effects = profile.effects(model, rules, unit).plus(rule)
        return effects.changed(terms.JUMP, Breakdown((usual,))).total if usual.value else Fraction(0)

    def accident(model: Model) -> TargetNumber:
        suit, is_mecha = profile.armour(model, rules), profile.is_vehicle(model)
        base = modifier(rule, "mecha_accident", "Mecha") if is_mecha else modifier(suit, "accident", suit.name)
        skills = profile.effects(model, rules, unit).plus(rule).modifiers(terms.ACCIDENT)
        modifiers = (replace(each, value=-each.value) for each in skills)
        return form.ruled("", TargetNumber.on_dice("Accident", "2D6", base, *modifiers))

    if not (able := list(filter(reach, unit.falling_order))):
        return Calculation(notes=(f"Nobody in {unit.name} can jump.",))
    equipped = [model for model in able if profile.may(model, terms.JUMPING)]
    stuck = _stuck(unit, rules)
    first = _ask_who(unit, sorted(equipped or able, key=lambda model: model.id in stuck), rules, form)
    if first.id in stuck:
        return _no_move("Jump", stuck[first.id])
    inches = slowed(Breakdown((Reason("", reach(first)),)), first, scene, rules, form)
    form.new_row()
    longest = inches.total
    height = form.distance("height", "Height to clear ″", 0, int(longest))
    reasons = (f"{number(longest)}″ clears {number(longest / 2)}″", *explained(inches))
    length = Readout("Jump", f"{number(min(longest, 2 * (longest - height)))}″", reasons)
    strips = (Strip("", (length, accident(first))),)
    notes: tuple[str, ...] = ("Roll only for a landing out of sight or in a trench, or a drop of more than the jump.",)
    notes += _cautions(scene)
    if not equipped:
        notes += (f"Nobody in {unit.name} has a jet pack.",)
    if profile.is_vehicle(first):
        crash = vehicles.Hull(scene, first, rules, cause=turn.MISHAP).pierced(0)
        landing = Branches(Trial(accident(first), crash, Result("Lands safely")))
        return Calculation(strips=strips, notes=notes, resolver=landing, results=landing.results)
    free = (model for model in equipped or able if profile.is_on_foot(model) and model.id not in stuck)
    line = sorted(free, key=lambda model: model is not first)
    jumping = line[: form.count("models", "Landing blind", len(line), 1, len(line))]
    tally = Tally(unit.id, "Killed", {model.id: 1 for model in jumping})
    blows = unit.for_each(jumping, lambda model: Blow(SURE, accident(model), ()))
    landings = Casualties((CasualtyRoll(tally, blast("Landing", tally.room, blows), unit.name),))
    return Calculation(strips=strips, notes=notes, resolver=landings, tallies=(tally,))
