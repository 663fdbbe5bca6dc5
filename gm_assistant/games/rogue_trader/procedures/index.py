"""The calculator's list of procedures."""

from functools import partial

from gm_assistant.games.rogue_trader.procedures import (
    blasts,
    charges,
    defences,
    equipment,
    fields,
    leaps,
    melee,
    morale,
    movement,
    psionics,
    shooting,
    special_attacks,
    vehicles,
    wrecks,
)
from gm_assistant.games.rogue_trader.turn import FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.rules.rulebook import Rulebook

COMMON = (
    ("Shooting", FIRE, ("Firer", "Target"), shooting.shooting),
    ("Hand-to-hand", MELEE, ("Attacker", "Defender"), melee.melee),
)
OTHERS = (
    ("Blast", FIRE, ("Firer", "Target"), blasts.blasts),
    ("Shock", MISHAP, ("Shaken",), morale.shock),
    ("Psionics", FIRE, ("Psyker", "Target"), psionics.psionics),
    ("Special attacks", FIRE, ("Attacker", "Victim"), special_attacks.special_attack),
    ("Movement", MISHAP, ("Moving",), movement.movement),
    ("Jump packs", MISHAP, ("Jumping",), leaps.jump),
    ("Teleport", MISHAP, ("Travelling",), leaps.teleport),
    ("Dropping things", FIRE, ("Flyer", "Target"), leaps.dropping),
    ("Running from a charge", MISHAP, ("Charger", "Running"), charges.running_away),
    ("Use equipment", MISHAP, ("User", "Subject"), equipment.equipment),
    ("Conversion flash", MISHAP, ("Nearby",), fields.conversion_flash),
    ("Power field", FIRE, ("Firer", "Shielded"), fields.power_field),
    ("Mines and support", FIRE, ("Target",), blasts.bombardment),
    ("Clouds and hotspots", FIRE, ("Inside",), blasts.lingering),
    ("Planetary defences", FIRE, ("Target",), defences.defence_fire),
    ("Burning", FIRE, ("On fire",), blasts.flames),
    ("Special damage", FIRE, ("Damaged",), vehicles.special_damage),
    ("Robot targeting", FIRE, ("Robot",), vehicles.robot_targeting),
    ("Robot explosion", MISHAP, ("Nearby",), wrecks.explosion),
    ("Out of control", MISHAP, ("Moving",), vehicles.out_of_control),
    ("Overspeed", MISHAP, ("Moving",), vehicles.overspeed),
    ("Collision", MISHAP, ("Moving", "Struck"), wrecks.collision),
    ("Crash", MISHAP, ("Falling", "Beneath"), wrecks.crash),
    ("Crew saves", MISHAP, ("Crew",), wrecks.crew_saves),
    ("Boarding at speed", MISHAP, ("Jumping",), wrecks.boarding),
    ("Building collapse", MISHAP, ("Inside",), wrecks.collapse),
)


def procedures(rules: Rulebook, tests_owed: morale.TestsOwed) -> list[Procedure]:
    tests = "Morale and psychology", MISHAP, ("Testing",), partial(morale.tests, tests_owed)
    return [
        Procedure(name, cause, roles, partial(calculate, rules), is_common, calculate is wrecks.crash)
        for is_common, listed in ((True, COMMON), (False, (tests, *OTHERS)))
        for name, cause, roles, calculate in listed
    ]
