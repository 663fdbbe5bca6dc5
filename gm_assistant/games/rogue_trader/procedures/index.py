"""The calculator's list of procedures, and its comparison of weapons."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item
from gm_assistant.games.rogue_trader.turn import DEFENCES, FIRE, MELEE, MISHAP
from gm_assistant.loading import loaded
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

MELEE_SOURCE = "melee:melee"
COMMON = (
    ("Shooting", FIRE, ("Firer", "Target"), "shooting:shooting"),
    ("Blast", FIRE, ("Firer", "Target"), "blasts:blasts"),
    ("Hand-to-hand", MELEE, ("Attacker", "Defender"), MELEE_SOURCE),
)
OTHERS = (
    ("Morale and psychology", MISHAP, ("Testing",), "morale:tests"),
    ("Shock", MISHAP, ("Shaken",), "morale:shock"),
    ("Psionics", FIRE, ("Psyker", "Target"), "psionics:psionics"),
    ("Movement", MISHAP, ("Moving",), "movement:movement"),
    ("Mines and support", FIRE, ("Target",), "blasts:bombardment"),
    (DEFENCES, FIRE, ("Target",), "landing:defences"),
    ("Burning", FIRE, ("On fire",), "blasts:flames"),
    ("Special damage", FIRE, ("Damaged",), "machines:special_damage"),
    ("Out of control", MISHAP, ("Moving",), "machines:out_of_control"),
    ("Overspeed", MISHAP, ("Moving",), "machines:overspeed"),
    ("Collision", MISHAP, ("Moving", "Struck"), "wrecks:collision"),
    ("Crash", MISHAP, ("Falling", "Beneath"), "wrecks:crash"),
    ("Crew saves", MISHAP, ("Crew",), "wrecks:crew_saves"),
    ("Boarding at speed", MISHAP, ("Jumping",), "wrecks:boarding"),
    ("Building collapse", MISHAP, ("Inside",), "wrecks:collapse"),
)
RANGES = {"Short": 0, "Short, hard cover": 2, "Long": 3}


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure(name, cause, roles, partial(calculate, source, rules), is_common)
        for is_common, listed in ((True, COMMON), (False, OTHERS))
        for name, cause, roles, source in listed
    ]


def weapon_trials(rules: Rulebook, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
    """One of the rank and file, unhurt, with this weapon alone. A blast is taken to cover one model."""
    trooper = scene.attacker.falling_order[0]
    kept = tuple(item for item in trooper.gear if item.entry.kind != "weapon")
    armed = replace(trooper, gear=(Item(weapon), *kept))
    alone = Scene(UnitState("", replace(scene.attacker.unit, models=(armed,))), scene.target)
    fire = "blasts:blasts" if weapon.figures.get("area") else "shooting:shooting"
    trials = {
        name: calculate(fire, rules, alone, Form({"situation": situation, "covered": 1}))
        for name, situation in RANGES.items()
        if "long" in weapon.figures
    }
    if "close-combat" in weapon.tags:
        # The target is given no blows back, so that only the weapon is judged.
        harmless = tuple(
            replace(
                model, edits=model.edits | {"A": 0}, gear=tuple(item for item in model.gear if not item.entry.modes)
            )
            for model in scene.target.unit.models
        )
        dummy = replace(scene.target, unit=replace(scene.target.unit, models=harmless))
        trials["Hand-to-hand"] = calculate(MELEE_SOURCE, rules, replace(alone, target=dummy), Form())
    return trials


def calculate(source: str, rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """`source` is a module of this package and its function, loaded when first used."""
    calculation: Calculation = loaded(f"{__package__}.{source}")(rules, scene, form)
    return calculation
