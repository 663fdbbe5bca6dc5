"""Who in a unit can be hit, and how their losses are counted."""

from collections.abc import Callable, Iterable, Sequence

from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm
from gm_assistant.combat.line import Wounds
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.morale import losses_to_force_a_test
from gm_assistant.games.rogue_trader.profile import wounds
from gm_assistant.plugin.calculation import Scene, Tally
from gm_assistant.plugin.resolvers import CasualtyRoll
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

AURAS = ("No aura", "Aura +1", "Aura +2", "Aura +3", "Aura +4")


def carriers(unit: UnitState) -> list[Model]:
    return [
        model
        for model in unit.falling_order
        if model.profile.kind in ("vehicle", "dreadnought") or model.post == "Mount"
    ]


def carried(unit: UnitState) -> list[Model]:
    return [model for model in unit.falling_order if model.post in (*INSIDE, "Rider")]


def exposed(unit: UnitState) -> list[Model]:
    """In the order that they fall, without those who are shut inside a machine."""
    is_shut_in = any(model.post != "Mount" and "open" not in model.profile.tags for model in carriers(unit))
    return [model for model in unit.falling_order if not (is_shut_in and model.post in INSIDE)]


def wounds_left(unit: UnitState, models: Iterable[Model]) -> Wounds:
    return {model.id: max(1, wounds(model) - unit.wounds_on(model)) for model in models}


def wound_tally(unit: UnitState, models: Iterable[Model]) -> Tally:
    return Tally(unit.id, f"Wounds on {unit.name}", wounds_left(unit, models))


def mark_tally(unit: UnitState, models: Iterable[Model], mark: str) -> Tally:
    return Tally(unit.id, f"{mark} in {unit.name}", {model.id: 1 for model in models}, mark)


def tally_for(unit: UnitState, models: Iterable[Model], mark: str) -> Tally:
    return mark_tally(unit, models, mark) if mark else wound_tally(unit, models)


def toll_of_fire(scene: Scene, tally: Tally, harm: Harm, weapons: Sequence[Entry], rules: Rulebook) -> CasualtyRoll:
    """With the chance that it forces a rout test."""
    target = scene.target
    needed = None if tally.mark else losses_to_force_a_test(target, scene.state, rules)
    left = next((str(weapon.figures["leaves"]) for weapon in weapons if "leaves" in weapon.figures), "")
    models = [model for model_id in tally.room if (model := target.unit.model(model_id))]
    return CasualtyRoll(
        tally,
        harm,
        target.name,
        () if needed is None else (("Leaves it a rout test", range(needed, len(target.standing))),),
        mark_tally(target, models, left) if left else None,
        tuple(throw for weapon in weapons for throw in weapon.rolls if throw.each_hit),
    )


def aura_on(unit: UnitState, model: Model, rules: Rulebook) -> int:
    powers = (rules.get(f"power:{mark}") for mark in unit.condition(model.id).marks)
    return max((int(power.number("aura")) for power in powers if power), default=0)


def auras(unit: UnitState, form: Form, rules: Rulebook, prefix: str = "") -> Callable[[Model], int]:
    """Those that the battle knows of, or one that the GM gives to everyone."""
    given = form.choice(prefix + "aura", "Aura", AURAS)
    return lambda model: given or aura_on(unit, model, rules)
