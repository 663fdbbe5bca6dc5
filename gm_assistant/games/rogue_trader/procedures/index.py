"""The calculator's list of procedures, and its comparison of weapons."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader.procedures import (
    blasts,
    defences,
    melee,
    morale,
    movement,
    psionics,
    shooting,
    vehicles,
    wrecks,
)
from gm_assistant.games.rogue_trader.procedures.aim import limits
from gm_assistant.games.rogue_trader.turn import FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation

COMMON = (
    ("Shooting", FIRE, ("Firer", "Target"), shooting.shooting),
    ("Blast", FIRE, ("Firer", "Target"), blasts.blasts),
    ("Hand-to-hand", MELEE, ("Attacker", "Defender"), melee.melee),
)
OTHERS = (
    ("Morale and psychology", MISHAP, ("Testing",), morale.tests),
    ("Shock", MISHAP, ("Shaken",), morale.shock),
    ("Psionics", FIRE, ("Psyker", "Target"), psionics.psionics),
    ("Movement", MISHAP, ("Moving",), movement.movement),
    ("Mines and support", FIRE, ("Target",), blasts.bombardment),
    ("Planetary defences", FIRE, ("Target",), defences.defence_fire),
    ("Burning", FIRE, ("On fire",), blasts.flames),
    ("Special damage", FIRE, ("Damaged",), vehicles.special_damage),
    ("Out of control", MISHAP, ("Moving",), vehicles.out_of_control),
    ("Overspeed", MISHAP, ("Moving",), vehicles.overspeed),
    ("Collision", MISHAP, ("Moving", "Struck"), wrecks.collision),
    ("Crash", MISHAP, ("Falling", "Beneath"), wrecks.crash),
    ("Crew saves", MISHAP, ("Crew",), wrecks.crew_saves),
    ("Boarding at speed", MISHAP, ("Jumping",), wrecks.boarding),
    ("Building collapse", MISHAP, ("Inside",), wrecks.collapse),
)
RANGES = {"Short": ("short", Cover.NONE), "Short, hard cover": ("short", Cover.HARD), "Long": ("long", Cover.NONE)}


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure(name, cause, roles, partial(calculate, rules), is_common)
        for is_common, listed in ((True, COMMON), (False, OTHERS))
        for name, cause, roles, calculate in listed
    ]


def weapon_trials(rules: Rulebook, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
    """One of the rank and file, unhurt, with this weapon alone. A blast is taken to cover one model."""
    trooper = scene.attacker.falling_order[0]
    kept = tuple(item for item in trooper.gear if item.entry.kind != "weapon")
    armed = replace(trooper, gear=(Item(weapon), *kept))
    alone = Scene(UnitState("", replace(scene.attacker.unit, models=(armed,))), scene.target)
    fire = blasts.blasts if weapon.figures.get("area") else shooting.shooting
    trials = {}
    for name, (band, cover) in RANGES.items() if "long" in weapon.figures else ():
        situation = Situation(limits(weapon)[band], cover)
        trials[name] = fire(rules, replace(alone, situation=situation), Form({"covered": 1}))
    if "close-combat" in weapon.tags:
        # The target is given no blows back, so that only the weapon is judged.
        harmless = replace(scene.target.unit, models=tuple(map(_harmless, scene.target.unit.models)))
        trials["Hand-to-hand"] = melee.melee(rules, Scene(alone.attacker, replace(scene.target, unit=harmless)), Form())
    return trials


def _harmless(model: Model) -> Model:
    return replace(model, edits=model.edits | {"A": 0}, gear=tuple(item for item in model.gear if not item.entry.modes))
