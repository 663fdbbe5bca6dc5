"""Equipment that a model spends its turn on: medicine, drugs and tools."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, Gauged, Healed, ModelStatusSet, StatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import statuses, vocabulary
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.weapon_notes import weapon_asides
from gm_assistant.games.rogue_trader.profile import score, with_statuses, wounds
from gm_assistant.games.rogue_trader.statuses import AFRAID, CONFUSED, DOSED, FRENZIED, HATING, TREATED
from gm_assistant.plugin.calculation import Calculation, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Trial
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status
from gm_assistant.rules.vocabulary import Term

STATES_OF_MIND = (FRENZIED, CONFUSED, AFRAID, HATING)
ASLEEP = (statuses.UNCONSCIOUS, statuses.ANAESTHETISED, statuses.COLLAPSED)
DISABILITIES = (*ASLEEP, statuses.DAZZLED, *map(Status, ("blinded", "hallucinating", "paralysed", "paralysed-by-gas")))
TAKES_A_TURN = "It takes the user's whole turn, standing still."
ANTIDOTE_WORKS_ON, COLLAPSES_ON, FREED_BY_A_CAN = 2, 6, 10


def usable_equipment(unit: UnitState) -> list[tuple[Entry, Callable[[Rulebook, Scene, Form], Calculation]]]:
    carried = {item.entry.ref: item.entry for model in unit.standing for item in model.items("equipment", "bionic")}
    return [(entry, use) for entry in carried.values() if (use := _use_of(entry))]


def equipment(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, usable = scene.attacker, usable_equipment(scene.attacker)
    if not usable:
        return Calculation(notes=(f"Nobody in {unit.name} has equipment that takes a turn to use.",))
    _, use = usable[form.choice("item", "Item", [entry.name for entry, _ in usable])]
    return use(rules, scene, form)


def _use_of(entry: Entry) -> Callable[[Rulebook, Scene, Form], Calculation] | None:
    effects = Effects().plus(entry)
    if use := next((use for action, use in USES.items() if effects.allowed(action)), None):
        return use
    told = tuple(effects.reminders(vocabulary.ON_USE))
    return (lambda *_: Calculation(notes=told, asides=weapon_asides([entry]))) if told else None


def _ask_patients(scene: Scene, form: Form) -> UnitState:
    own, other = scene.attacker, scene.target
    if own.id == other.id:
        return own
    return (own, other)[form.choice("on", "On", [f"On {own.name}", f"On {other.name}"], int(own.side == other.side))]


def _cures(unit: UnitState, curable: tuple[Status, ...], rules: Rulebook) -> Iterator[Result]:
    for status in curable:
        label = rules.label(status).lower()
        if status in unit.statuses:
            yield Result(f"{unit.name} is no longer {label}", events=(StatusSet(unit.id, status, on=False),))
        for model in unit.models_with.get(status, ()):
            cured = ModelStatusSet(unit.id, (model.id,), status, on=False)
            yield Result(f"{unit.unit.label_of(model)} is no longer {label}", events=(cured,))


def _moods(unit: UnitState, rules: Rulebook) -> Iterator[Result]:
    for status in (each for each in STATES_OF_MIND if each not in unit.statuses):
        yield Result(f"{unit.name} becomes {rules.label(status).lower()}", events=(StatusSet(unit.id, status),))


def _ask_result(results: list[Result], form: Form) -> Result:
    distinct = {result.headline: result for result in results}
    form.new_row()
    return list(distinct.values())[form.choice("result", "Result", list(distinct))]


def _certain(result: Result, *notes: str) -> Calculation:
    """There is nothing to roll, so it can be applied at once."""
    return Calculation(notes=notes, events=result.events)


def _first_aid(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    def can_heal(model: Model) -> bool:
        is_living = model.profile.kind not in LIFELESS
        return is_living and unit.wounds_on(model) > 0 and TREATED not in unit.condition(model.id).gauges

    def healing(model: Model) -> Result:
        events = Healed(unit.id, model.id, 1), Gauged(unit.id, model.id, TREATED, 1)
        return Result(f"{unit.unit.label_of(model)} regains 1 wound", events=events)

    unit = _ask_patients(scene, form)
    results = [*map(healing, filter(can_heal, unit.standing)), *_cures(unit, DISABILITIES + STATES_OF_MIND, rules)]
    notes = TAKES_A_TURN, "It gives a model back only 1 wound in all, and cannot help the slain."
    return _certain(_ask_result([*results, *_moods(unit, rules)], form), *notes)


def _proof_against_drugs(unit: UnitState, rules: Rulebook) -> Calculation | None:
    if all(unit.effects(model, rules).immune(vocabulary.DRUGS) for model in unit.standing):
        return Calculation(notes=(f"No drug has any effect on {unit.name}.",))
    return None


def _reviving(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = _ask_patients(scene, form)
    if proof := _proof_against_drugs(unit, rules):
        return proof
    if not (results := list(_cures(unit, (*ASLEEP, CONFUSED), rules))):
        return Calculation(notes=(f"Nobody in {unit.name} is unconscious or confused.",))
    return _certain(_ask_result(results, form), TAKES_A_TURN)


def _freeing(_: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = _ask_patients(scene, form)
    if not (webbed := unit.models_with.get(statuses.WEBBED)):
        return Calculation(notes=(f"Nobody in {unit.name} is webbed.",))
    freed = tuple(model.id for model in victims.ask_how_many(form, "freed", "Sprayed", webbed[:FREED_BY_A_CAN]))
    result = Result(f"{len(freed)} freed", events=(ModelStatusSet(unit.id, freed, statuses.WEBBED, on=False),))
    return _certain(result, f"One can frees {FREED_BY_A_CAN} models in all.")


def _antidote(_: Rulebook, __: Scene, form: Form) -> Calculation:
    test = form.ruled("", TargetNumber.at_least("Antidote", "against a paralysing needle", ANTIDOTE_WORKS_ON))
    cured = Result("The paralysis ends", "Restore the model from its row.")
    return Branches(Trial(test, cured, Result("No effect"))).showing(test, notes=["By hand it takes a whole turn."])


def _dosing(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = _ask_patients(scene, form)
    if proof := _proof_against_drugs(unit, rules):
        return proof
    dose = _ask_result([*_moods(unit, rules), *_cures(unit, STATES_OF_MIND, rules)], form)
    taken: tuple[Event, ...] = (*dose.events, Acted(unit.id, DOSED, is_told=False))
    form.new_row()
    if not form.toggle("again", "Not the first dose", DOSED in unit.deeds):
        return _certain(replace(dose, events=taken), "It works at once, with no test.")
    dosed = victims.ask_how_many(form, "dosed", "Dosed", unit.falling_order)
    risk = form.ruled("", TargetNumber.at_least("Collapses", "any dose after the first", COLLAPSES_ON))
    tally, blow = (
        victims.tally(unit, dosed, rules),
        Blow(risk, rolls.SURE_HIT, (), "D4-1", marks=(statuses.COLLAPSED.key,)),
    )
    harm, collapsed = (
        blast("Frenzon", tally.room, [blow] * len(dosed)),
        victims.tally(unit, dosed, rules, statuses.COLLAPSED),
    )
    resolver = Casualties((CasualtyRoll(tally, harm, unit.name, leaves=(collapsed,)),))
    notes = ("A model that collapses takes D4−1 wounds, and is unconscious for D4 turns.",)
    return Calculation(
        strips=(Strip("", (risk,)),), notes=notes, resolver=resolver, tallies=resolver.tallies, events=taken
    )


def _questioning(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    prisoners = {scene.target.unit.label_of(model): model for model in scene.target.falling_order}
    victim = with_statuses(
        scene.target, prisoners[list(prisoners)[form.choice("who", "Victim", list(prisoners))]], rules
    )
    test = form.ruled("", TargetNumber.at_most("WP test", Reason("WP", score(victim, "WP"))))
    resolver = Branches(Trial(test, Result(f"{victim.title} holds out"), Result(f"{victim.title} tells all")))
    return resolver.showing(test, notes=["It takes a turn to attach. Test once in each turn after that."])


def _phasing(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    user = next(model for model in unit.standing if model.effects.allowed(vocabulary.PHASING))
    opened = (ModelStatusSet(unit.id, (user.id,), statuses.PHASING),)
    note = "After a turn of standing still, it opens a 1″ radius within 6″, and kills all who are there this turn."
    in_sight = victims.exposed(target)
    if not (caught := in_sight[: form.count("caught", f"Caught in {target.name}", 0, 0, len(in_sight))]):
        return _certain(Result("The field opens", events=opened), note)
    blows = [Blow(rolls.SURE_HIT, rolls.SURE_HIT, (), str(wounds(model))) for model in caught]
    calculation = victims.hit_once(target, victims.tally(target, caught, rules), "Phase field", blows, (), note)
    return replace(calculation, events=opened)


USES: dict[Term, Callable[[Rulebook, Scene, Form], Calculation]] = {
    vocabulary.FIRST_AID: _first_aid,
    vocabulary.REVIVING: _reviving,
    vocabulary.FREEING: _freeing,
    vocabulary.ANTIDOTE: _antidote,
    vocabulary.DOSING: _dosing,
    vocabulary.QUESTIONING: _questioning,
    vocabulary.PHASING: _phasing,
}
