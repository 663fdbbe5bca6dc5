"""The calculator's list of procedures, and its comparison of weapons."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Item
from gm_assistant.games.beamstrike import arsenal
from gm_assistant.games.beamstrike.procedures import rolls
from gm_assistant.games.beamstrike.procedures.collisions import collision
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.games.beamstrike.procedures.movement import movement
from gm_assistant.games.beamstrike.procedures.shooting import automatic_hit, shooting, template
from gm_assistant.games.beamstrike.procedures.vehicles import penetrating_hit
from gm_assistant.games.beamstrike.turn import FIRE, MELEE, MISHAP
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

OTHERS = (
    ("Troop roll", MISHAP, "Rolling", rolls.troop_roll),
    ("Suppression", MISHAP, "Testing", rolls.suppression),
    ("Fire support", MISHAP, "Calling", rolls.fire_support),
    ("Automatic hit", FIRE, "Hit", automatic_hit),
    ("Vehicle hit", FIRE, "Hit", penetrating_hit),
    ("Demolition", MISHAP, "Attacking", rolls.demolition),
    ("Jet pack", MISHAP, "Jumping", rolls.jump),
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
    if arsenal.is_launcher(weapon):
        kept += list(trooper.items("pack")) or [Item(rules["pack:Specialised grenade pack"])]
    alone = Scene(
        UnitState("", replace(scene.attacker.unit, models=(replace(trooper, gear=(Item(weapon), *kept)),))),
        scene.target,
    )
    fire = shooting if shooting(rules, alone, Form()).grid else template
    if (grid := fire(rules, alone, Form()).grid) is None:
        return {}
    across = len(grid.columns)
    nearest = next((column for column, cell in enumerate(grid.cells[:across]) if cell.checks is not None), 0)
    situations = {"Nearest": nearest, "Nearest, hard cover": 2 * across + nearest, "Furthest": across - 1}
    return {name: fire(rules, alone, Form({"situation": cell, "covered": 1})) for name, cell in situations.items()}
