"""What each model of a unit could fire at a target, the best first."""

from fractions import Fraction
from functools import partial

from gm_assistant.combat.form import Form
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.aim import Firer, firers, limits
from gm_assistant.games.rogue_trader.procedures.bursts import is_area
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import with_statuses, wounds
from gm_assistant.games.rogue_trader.weapons import has_effect, inflicted, strength_dice, strength_of
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.firing import Arm, usually_covered
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook


def guns_of(scene: Scene, victim: Model, rules: Rulebook) -> list[list[Arm[Firer]]]:
    """A list of alternatives for each gun. A creature fires one, and a machine all of its own."""
    targets, victim = len(victims.exposed(scene.target)), with_statuses(scene.target, victim, rules)
    known: dict[object, Fraction] = {}

    def rank(carried: list[Entry], arm: Arm[Firer]) -> tuple[object, ...]:
        """The score to hit is left out, or a pistol would be drawn in place of a rifle at point-blank range."""
        if (harm := known.get(arm.likeness)) is None:
            each_hit = _harm(arm.firer.model, arm.weapon, arm.firer.effects, victim, rules)
            harm = known[arm.likeness] = each_hit * min(arm.covers or 1, targets)
        weapon = arm.weapon
        is_sidearm = "close-combat" in weapon.tags
        return (
            arm.is_spare,
            not harm,
            "grenade" in weapon.tags,
            not weapon.number("move_penalty"),
            is_sidearm and "following-fire" not in weapon.tags,
            bool(inflicted(weapon)),
            # A mode that must recharge is kept for when the GM asks for it.
            any(each.ref == weapon.ref and each.number("recharge") < weapon.number("recharge") for each in carried),
            -harm,
            -arm.reach,
        )

    found = []
    for guns in firers(scene.attacker, rules):
        mountings = _by_mounting(guns) if guns[0].model.profile.kind in MACHINES else [guns]
        for mounting, alternatives in enumerate(mountings):
            arms = [_arm(each, mounting, scene, rules) for each in alternatives]
            found.append(sorted(arms, key=partial(rank, [each.weapon for each in arms])) if arms[1:] else arms)
    return found


def _arm(firer: Firer, mounting: int, scene: Scene, rules: Rulebook) -> Arm[Firer]:
    model, weapon = firer.model, firer.weapon
    hindrance = gauges.hindrance(scene.attacker, model, weapon)
    may_be_slowed = not hindrance and "slow" in weapon.tags and gauges.has_firer_moved(scene, model)
    if may_be_slowed and gauges.is_slow_for(scene.attacker, model, weapon, scene.state, rules):
        hindrance = f"{weapon.name} cannot be fired after moving."
    covers = usually_covered(2 * usual_radius(weapon)) if is_area(weapon) else 0
    is_spare = "quantity" in weapon.figures or not has_effect(weapon)
    return Arm(firer, model, weapon, firer.likeness, limits(weapon)["long"], 1, covers, hindrance, is_spare, mounting)


def usual_radius(weapon: Entry) -> Fraction:
    """One that varies is half the strength that is rolled."""
    if weapon.figures.get("area") == "varies":
        return odds_of(strength_dice(weapon)).mean() / 2
    return weapon.number("area")


@by_identity(4096)
def _harm(model: Model, weapon: Entry, effects: Effects, victim: Model, rules: Rulebook) -> Fraction:
    """The wounds that one hit does on average."""
    if not has_effect(weapon):
        return Fraction(0)
    dice = strength_dice(weapon)
    strength = int(odds_of(dice).mean()) if dice else strength_of(weapon, model)
    impact = Impact(weapon, strength, is_area=is_area(weapon), user=effects)
    ways, most = impact.blow(rolls.SURE_HIT, victim, rules, Form()).ways(), max(wounds(victim), 1)
    return Fraction(sum(min(damage, most) * weight for damage, weight in ways.harming.items()), ways.total)


def _by_mounting(guns: list[Firer]) -> list[list[Firer]]:
    """The modes of one gun are alternatives, and a twin is another gun."""
    mountings: list[list[Firer]] = []
    for gun in guns:
        earlier = [each.weapon for each in mountings[-1]] if mountings else []
        if earlier and gun.weapon not in earlier and gun.weapon.ref == earlier[0].ref:
            mountings[-1].append(gun)
        else:
            mountings.append([gun])
    return mountings
