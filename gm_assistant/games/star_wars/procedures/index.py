"""The calculator's list of procedures, and its comparison of weapons."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.procedures import rolls
from gm_assistant.games.star_wars.procedures.melee import close_combat, free_attacks
from gm_assistant.games.star_wars.procedures.shooting import shooting
from gm_assistant.games.star_wars.turn import FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

Calculate = Callable[[Rulebook, Scene, Form], Calculation]
PROCEDURES: tuple[tuple[str, str, tuple[str, ...], Calculate], ...] = (
    ("Shooting", FIRE, ("Firer", "Target"), shooting),
    ("Close combat", MELEE, ("Attacker", "Defender"), close_combat),
    ("Locked combat", MELEE, ("First", "Second"), rolls.locked_combat),
    ("Breaking away", MELEE, ("Leaving", "Enemy"), rolls.breaking_away),
    ("Free attacks", MELEE, ("Attacker", "Leaving"), free_attacks),
    ("Fear Test", "fear", ("Testing",), rolls.fear),
    ("Cohesion", "fear", ("Testing",), rolls.cohesion),
    ("Movement", MISHAP, ("Moving",), rolls.movement),
)
COMMON = ("Shooting", "Close combat")


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure(name, cause, roles, partial(_if_complete, calculate, rules), name in COMMON)
        for name, cause, roles, calculate in PROCEDURES
    ]


def _if_complete(calculate: Calculate, rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    for unit in (scene.attacker, scene.target):
        if not unit.standing:
            return Calculation(notes=(f"{unit.name} has no models left.",))
        for model, gaps in zip(unit.standing, unit.for_each(unit.standing, profile.gaps), strict=True):
            if gaps:
                return Calculation(notes=(f"{model.title} is incomplete: {gaps}. Edit the unit to fill it in.",))
    return calculate(rules, scene, form)


def weapon_trials(rules: Rulebook, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
    """One of the rank and file, with this weapon alone."""
    trooper = scene.attacker.falling_order[0]
    armed = replace(trooper, gear=(Item(weapon), *trooper.items("ability")))
    alone = Scene(UnitState("", replace(scene.attacker.unit, models=(armed,))), scene.target)
    return {
        "In the open": _if_complete(shooting, rules, alone, Form({"situation": 0})),
        "In cover": _if_complete(shooting, rules, alone, Form({"situation": 1})),
        "Close combat": _if_complete(close_combat, rules, alone, Form()),
    }
