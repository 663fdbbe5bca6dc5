"""The calculator's list of procedures, and what it works out for Compare and the matchup cards."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.procedures import melee
from gm_assistant.games.star_wars.procedures.morale import cohesion, fear
from gm_assistant.games.star_wars.procedures.movement import movement
from gm_assistant.games.star_wars.procedures.shooting import shooting
from gm_assistant.games.star_wars.turn import FEAR, FIRE, MELEE, MISHAP
from gm_assistant.games.star_wars.weapons import ranged_weapons
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.printables import Scores, scores
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation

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


def _with_only(weapon: Entry, scene: Scene, cover: Cover | None = None) -> Scene:
    """One of the attacker's rank and file, with no other weapon."""
    trooper = scene.attacker.falling_order[0]
    armed = replace(trooper, gear=(Item(weapon), *trooper.items("ability")))
    alone = UnitState("", replace(scene.attacker.unit, models=(armed,)))
    return Scene(alone, scene.target, situation=Situation(cover=cover))


def weapon_trials(rules: Rulebook, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
    return {
        "In the open": _if_complete(shooting, rules, _with_only(weapon, scene, Cover.NONE), Form()),
        "In cover": _if_complete(shooting, rules, _with_only(weapon, scene, Cover.SOFT), Form()),
        "Close combat": _if_complete(melee.close_combat, rules, _with_only(weapon, scene), Form()),
    }


def matchup(rules: Rulebook, scene: Scene) -> Iterator[Scores]:
    for weapon in ranged_weapons(scene.attacker.standing[0]):
        shot = _if_complete(shooting, rules, _with_only(weapon, scene), Form())
        yield from (scores(weapon.name, strip.numbers, shot.grid) for strip in shot.strips)
    for strip in _if_complete(melee.close_combat, rules, scene, Form()).strips:
        yield scores("Close combat", strip.numbers)
