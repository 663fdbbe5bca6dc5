"""The calculator's list of procedures."""

from functools import partial

from gm_assistant.games.beamstrike.procedures import rolls
from gm_assistant.games.beamstrike.procedures.blasts import automatic_hit, template
from gm_assistant.games.beamstrike.procedures.collisions import collision
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.games.beamstrike.procedures.morale import suppression
from gm_assistant.games.beamstrike.procedures.movement import jump, movement
from gm_assistant.games.beamstrike.procedures.obstacles import collapse, obstacle
from gm_assistant.games.beamstrike.procedures.riders import rider_hit
from gm_assistant.games.beamstrike.procedures.shooting import shooting
from gm_assistant.games.beamstrike.procedures.vehicles import penetrating_hit
from gm_assistant.games.beamstrike.turn import FIRE, MELEE, MISHAP
from gm_assistant.games.beamstrike.victory import victory
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.rules.rulebook import Rulebook

OTHERS = (
    ("Troop roll", MISHAP, "Rolling", rolls.troop_roll),
    ("Suppression", MISHAP, "Testing", suppression),
    ("Fire support", MISHAP, "Calling", rolls.fire_support),
    ("Automatic hit", FIRE, "Hit", automatic_hit),
    ("Vehicle hit", FIRE, "Hit", penetrating_hit),
    ("Rider hit", FIRE, "Hit", rider_hit),
    ("Demolition", MISHAP, "Attacking", rolls.demolition),
    ("Collapse", MISHAP, "Caught", collapse),
    ("Obstacle", MISHAP, "Crossing", obstacle),
    ("Jet pack", MISHAP, "Jumping", jump),
    ("Collision", MISHAP, "Struck", collision),
    ("Movement", MISHAP, "Moving", movement),
    ("Victory", MISHAP, "Selected", victory),
)


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure("Shooting", FIRE, ("Firer", "Target"), partial(shooting, rules), True, fallen_may_act=True),
        Procedure("Template", FIRE, ("Firer", "Target"), partial(template, rules), fallen_may_act=True),
        Procedure("Hand-to-hand", MELEE, ("Attacker", "Defender"), partial(melee, rules), True),
        *(Procedure(name, cause, (role,), partial(calculate, rules)) for name, cause, role, calculate in OTHERS),
    ]
