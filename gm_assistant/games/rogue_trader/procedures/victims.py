"""Who in a unit can be hit, and how their losses are counted."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import COVERED, Form
from gm_assistant.combat.harm import Harm, blast
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.kinds import CREWED
from gm_assistant.games.rogue_trader.morale import losses_to_force_a_test
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import with_statuses, wounds
from gm_assistant.games.rogue_trader.statuses import OUT_OF_REACH
from gm_assistant.plugin.calculation import Calculation, Readout, Scene, Strip, Tally
from gm_assistant.plugin.firing import usually_covered
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import STATUS, Status

Shown = Sequence[TargetNumber | Readout]
AURAS = ("No aura", "Aura +1", "Aura +2", "Aura +3", "Aura +4")


def carriers(unit: UnitState) -> list[Model]:
    return [model for model in unit.falling_order if model.profile.kind in CREWED or model.post == "Mount"]


def carried(unit: UnitState) -> list[Model]:
    return [model for model in unit.falling_order if model.post in (*INSIDE, "Rider")]


def exposed(unit: UnitState) -> list[Model]:
    """In the order that they fall, without those who are shut inside a machine."""
    is_shut_in = any(model.post != "Mount" and "open" not in model.profile.tags for model in carriers(unit))
    in_sight = [model for model in unit.falling_order if not (is_shut_in and model.post in INSIDE)]
    # Nothing harms these, so they must not draw the fire.
    frozen = [model for status in OUT_OF_REACH for model in unit.models_with.get(status, ())]
    return sorted(in_sight, key=lambda model: model in frozen) if frozen else in_sight


def ask_how_many(form: Form, key: str, label: str, models: list[Model], usual: int = 0) -> list[Model]:
    """The first so many. Unless told otherwise, all."""
    return models[: form.count(key, label, usual or len(models), 1, len(models))]


def ask_covered(form: Form, radius: Fraction, unit: UnitState) -> list[Model]:
    """Those under a marker."""
    return ask_how_many(form, COVERED, "Under marker", exposed(unit), usually_covered(2 * radius))


def wounds_left(unit: UnitState, models: Iterable[Model]) -> Wounds:
    return {model.id: max(1, wounds(model) - unit.wounds_on(model)) for model in models}


def _wounds_left_with_statuses(unit: UnitState, models: list[Model], rules: Rulebook) -> Wounds:
    def in_full(model: Model) -> int:
        return wounds(model if model.items(STATUS.name) else unit.bearing_statuses(model, rules))

    pairs = zip(models, unit.for_each(models, in_full), strict=True)
    return {model.id: max(1, full - unit.wounds_on(model)) for model, full in pairs}


def tally(unit: UnitState, models: Iterable[Model], rules: Rulebook, inflicted: Status | str = "") -> Tally:
    """Of wounds, or else of those who get a status, which may be given as a figure names it."""
    if not inflicted:
        return Tally(unit.id, f"Wounds on {unit.name}", _wounds_left_with_statuses(unit, list(models), rules))
    status = rules.status_named(inflicted) if isinstance(inflicted, str) else inflicted
    return Tally(unit.id, f"{rules.label(status)} in {unit.name}", {model.id: 1 for model in models}, status)


def hit_once(unit: UnitState, count: Tally, name: str, blows: Sequence[Blow], shown: Shown, *notes: str) -> Calculation:
    """Each model that is counted takes one of the blows."""
    resolver = Casualties((CasualtyRoll(count, blast(name, count.room, blows), unit.name),))
    return Calculation(strips=(Strip("", tuple(shown)),), notes=notes, resolver=resolver, tallies=(count,))


def sorts(unit: UnitState, models: Iterable[Model], rules: Rulebook) -> list[Model]:
    """One of each run of like models, with its statuses."""
    return list({each.id: each for each in unit.for_each(models, lambda one: with_statuses(unit, one, rules))}.values())


def left_on(unit: UnitState, models: Sequence[Model], impacts: Sequence[Impact], rules: Rulebook) -> tuple[Tally, ...]:
    """Of each status that the attacks leave on those who survive them."""
    left = (status for victim in sorts(unit, models, rules) for impact in impacts for status in impact.leaves(victim))
    return tuple(tally(unit, models, rules, status) for status in dict.fromkeys(map(rules.status_named, left)))


def reminders(unit: UnitState, models: Sequence[Model], impacts: Sequence[Impact], rules: Rulebook) -> list[str]:
    """Those of the attackers and of their victims, each once."""
    victims = sorts(unit, models, rules)
    occasions = ((each, vocabulary.ON_FIGHTING if each.is_melee else vocabulary.ON_SHOOTING) for each in impacts)
    return list(dict.fromkeys(words for each, occasion in occasions for words in each.reminders(occasion, victims)))


def toll_of_fire(scene: Scene, count: Tally, harm: Harm, impacts: Sequence[Impact], rules: Rulebook) -> CasualtyRoll:
    """With the chance that it forces a rout test."""
    target = scene.target
    needed = None if count.status else losses_to_force_a_test(target, scene.attacker, scene.state, rules)
    models = list(filter(None, map(target.unit.model, count.room)))
    return CasualtyRoll(
        count,
        harm,
        target.name,
        () if needed is None else (("Leaves it a rout test", range(needed, len(target.standing))),),
        left_on(target, models, impacts, rules),
        tuple(throw for impact in impacts for throw in impact.weapon.rolls if throw.each_hit),
    )
