"""The calculator's list of procedures."""

from collections.abc import Callable
from functools import partial

from gm_assistant.combat.form import Form
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.procedures import melee
from gm_assistant.games.star_wars.procedures.morale import cohesion, fear
from gm_assistant.games.star_wars.procedures.movement import movement
from gm_assistant.games.star_wars.procedures.shooting import shooting
from gm_assistant.games.star_wars.turn import FEAR, FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.rulebook import Rulebook

Calculate = Callable[[Rulebook, Scene, Form], Calculation]
PROCEDURES: tuple[tuple[str, str, tuple[str, ...], Calculate], ...] = (
    ("Shooting", FIRE, ("Firer", "Target"), shooting),
    ("Close combat", MELEE, ("Attacker", "Defender"), melee.close_combat),
    ("Locked combat", MELEE, ("First", "Second"), melee.locked_combat),
    ("Breaking away", MELEE, ("Leaving", "Enemy"), melee.breaking_away),
    ("Free attacks", MELEE, ("Attacker", "Leaving"), melee.free_attacks),
    ("Fear Test", FEAR, ("Testing",), fear),
    ("Cohesion", FEAR, ("Testing",), cohesion),
    ("Movement", MISHAP, ("Moving",), movement),
)


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure(
            name, cause, roles, partial(_if_complete, calculate, rules), calculate in (shooting, melee.close_combat)
        )
        for name, cause, roles, calculate in PROCEDURES
    ]


def _if_complete(calculate: Calculate, rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    for unit in (scene.attacker, scene.target):
        if not unit.standing:
            return Calculation(notes=(f"{unit.name} has no models left.",))
        for model, *_ in unit.runs:
            if gaps := profile.gaps(model, rules):
                return Calculation(notes=(f"{model.title} is incomplete: {gaps}. Edit the unit to fill it in.",))
    return calculate(rules, scene, form)
