"""The calculator's list of procedures, and its comparison of weapons."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item
from gm_assistant.games.beamstrike import weapons
from gm_assistant.games.beamstrike.procedures import rolls
from gm_assistant.games.beamstrike.procedures.blasts import automatic_hit, template
from gm_assistant.games.beamstrike.procedures.collisions import collision
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.games.beamstrike.procedures.morale import suppression
from gm_assistant.games.beamstrike.procedures.movement import jump, movement
from gm_assistant.games.beamstrike.procedures.shooting import shooting
from gm_assistant.games.beamstrike.procedures.vehicles import penetrating_hit
from gm_assistant.games.beamstrike.turn import FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation

OTHERS = (
    ("Troop roll", MISHAP, "Rolling", rolls.troop_roll),
    ("Suppression", MISHAP, "Testing", suppression),
    ("Fire support", MISHAP, "Calling", rolls.fire_support),
    ("Automatic hit", FIRE, "Hit", automatic_hit),
    ("Vehicle hit", FIRE, "Hit", penetrating_hit),
    ("Demolition", MISHAP, "Attacking", rolls.demolition),
    ("Jet pack", MISHAP, "Jumping", jump),
    ("Collision", MISHAP, "Struck", collision),
    ("Movement", MISHAP, "Moving", movement),
)


def procedures(rules: Rulebook) -> list[Procedure]:
    return [
        Procedure("Shooting", FIRE, ("Firer", "Target"), partial(shooting, rules), True, fallen_may_act=True),
        Procedure("Template", FIRE, ("Firer", "Target"), partial(template, rules), True, fallen_may_act=True),
        Procedure("Hand-to-hand", MELEE, ("Attacker", "Defender"), partial(melee, rules), True),
        *(Procedure(name, cause, (role,), partial(calculate, rules)) for name, cause, role, calculate in OTHERS),
    ]


def weapon_trials(rules: Rulebook, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
    """One of the rank and file, with this weapon alone. A template is taken to cover one figure."""
    trooper = scene.attacker.falling_order[0]
    kept = [item for item in trooper.gear if item.entry.kind not in ("weapon", "pack")]
    if weapons.is_launcher(weapon):
        kept += list(trooper.items("pack")) or [Item(rules["pack:specialised-grenade-pack"])]
    alone = Scene(
        UnitState("", replace(scene.attacker.unit, models=(replace(trooper, gear=(Item(weapon), *kept)),))),
        scene.target,
    )
    fire = shooting if shooting(rules, alone, Form()).grid else template
    if (grid := fire(rules, alone, Form()).grid) is None:
        return {}
    reached = (span for span, cells in zip(grid.spans, grid.cells, strict=True) if cells[0].checks is not None)
    nearest = next(reached, grid.spans[0]).inches
    situations = {
        "Nearest": Situation(nearest, Cover.NONE),
        "Nearest, hard cover": Situation(nearest, Cover.HARD),
        "Furthest": Situation(grid.spans[-1].inches, Cover.NONE),
    }
    return {
        name: fire(rules, replace(alone, situation=each), Form({"covered": 1})) for name, each in situations.items()
    }
