"""The score to hit, and whether a hit is critical."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import arsenal, morale, profile
from gm_assistant.games.beamstrike.kinds import BANDS, HEAVY, SUPPORT, TANK_GUN
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.games.beamstrike.turn import CREW_SHAKEN, DEPLOYED, RALLIED, SUPPRESSED
from gm_assistant.plugin.calculation import Result
from gm_assistant.plugin.resolvers import Fork, Node, chances_of, extended
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

MISS, HIT, CRITICAL = Result("Miss"), Result("Hit"), Result("Critical hit")
LARGE_SPECIES = ("Thuntra", "Warbird", "Centaling")


class Firer(NamedTuple):
    model: Model
    weapon: Entry
    is_dodged: bool = False


class Aim(NamedTuple):
    """The circumstances that hold for everyone who fires."""

    attacker: UnitState
    target: UnitState
    rules: Rulebook
    modifiers: tuple[Reason, ...] = ()
    is_deployed: bool = True
    is_wavering: bool = False
    is_hull_down: bool = False
    is_airborne: bool = False
    through_smoke: bool = False
    in_smoke: bool = False
    at_night: bool = False
    is_indirect: bool = False
    has_moved: bool = False

    def to_hit(self, firer: Firer, victim: Model, inches: Fraction, cover: int) -> TargetNumber:
        weapon, band = firer.weapon, band_at(inches, firer.weapon, self.rules)
        if band is None:
            return TargetNumber.impossible("To hit", "out of range", "2D6")
        modifiers = (*self._of_firer(firer, inches, victim), *self._of_target(firer, victim, cover), *self.modifiers)
        dice = "2D6+D4" if carries(firer.model, "Sharpshooter") else "2D6"
        return TargetNumber.on_dice("To hit", dice, modifier(weapon, band, weapon.name), *modifiers)

    def _of_firer(self, firer: Firer, inches: Fraction, victim: Model) -> Iterator[Reason]:
        (model, weapon, _), rule = firer, self.rules["rule:Hit modifiers"]
        marks, is_mounted = self.attacker.statuses_of(model), not profile.is_on_foot(model)
        yield from skill(model, self.rules)
        if arsenal.is_favourite(model, weapon):
            yield from (each for each in profile.bonuses(model, "hit") if each.why == "gun skill")
        if "thrown" in weapon.tags or ("indirect" in weapon.tags and profile.is_hero(model)):
            yield from profile.bonuses(model, "grenade")
        yield modifier(weapon, "hit", "round")
        is_jammed, has_targeter = bool(carries(victim, "ECM")), arsenal.has_targeter(model, weapon)
        is_near = _within(inches, rule.number("targeter_range"), self.rules)
        yield modifier(rule, "targeter_near" if is_near else "targeter_far", "targeter", has_targeter and not is_jammed)
        gunners = [model] if not is_mounted else self.attacker.standing
        needs_gunner = (
            weapon.group in (HEAVY, TANK_GUN)
            and not profile.is_vehicle(model)
            and "automatic" not in model.profile.tags
        )
        is_wavering = self.is_wavering and RALLIED not in marks and not morale.ignores_it(model, self.rules)
        holds = {
            "ecm": is_jammed and profile.is_vehicle(model),
            "ai_turret": carries(model, "AI-turret") and weapon.group != TANK_GUN and not has_targeter,
            "undeployed": weapon.group == SUPPORT and not (self.is_deployed or is_mounted),
            "non_gunner": needs_gunner and not any(carries(each, "Gunner") for each in gunners),
            "indirect": self.is_indirect and "indirect" in weapon.tags,
            "firer_moved": self.has_moved and not is_mounted,
            "firer_suppressed": SUPPRESSED in marks,
            "shaken": is_wavering and CREW_SHAKEN not in marks,
            "crew_shaken": CREW_SHAKEN in marks,
            "gun_sight": "Gun sight" in marks and weapon.group == TANK_GUN,
            "turret_jammed": "Turret" in marks and weapon.group == TANK_GUN,
            "night": self.at_night and not (has_targeter or "targeter" in weapon.tags),
            "growwlan_at_night": self.at_night and carries(model, "Growwlan"),
            "spug_half_blind": (self.at_night or self.through_smoke) and carries(model, "Spug"),
        }
        yield from (modifier(rule, key) for key, applies in holds.items() if applies)

    def _of_target(self, firer: Firer, victim: Model, cover: int) -> Iterator[Reason]:
        rule, weapon = self.rules["rule:Hit modifiers"], firer.weapon
        sees_through = self.is_deployed and bool(carries(firer.model, "Sniper"))
        is_dug_in = DEPLOYED in self.target.statuses and bool(carries(victim, "Sniper"))
        in_smoke = self.in_smoke and not sees_through
        shelter = modifier(rule, profile.cover_key(cover + is_dug_in + in_smoke))
        yield shelter
        yield Reason("smartgun", int(shelter.value < 0 and "Smartgun" in weapon.aliases))
        is_smoky = self.through_smoke or (in_smoke and self.rules["rule:Smoke"].number("also_when_inside"))
        yield modifier(rule, "smoke", times=bool(is_smoky) and not sees_through)
        yield modifier(rule, "target_suppressed", times=SUPPRESSED in self.target.statuses)
        yield modifier(victim.profile, "target", "its size", not self.is_hull_down)
        if profile.is_on_foot(victim):
            yield modifier(profile.armour(victim, self.rules), "target", "its size")
        yield from (modifier(rule, each.lower(), each) for each in LARGE_SPECIES if carries(victim, each))
        if firer.is_dodged:
            yield from profile.bonuses(victim, "enemy_hit")
        if self.is_airborne:
            yield modifier(weapon, "air", "airborne") if "air" in weapon.figures else modifier(rule, "airborne")
        yield from (modifier(each, "enemy_hit", each.name.lower()) for each in profile.shields(self.target, victim))


def skill(model: Model, rules: Rulebook) -> list[Reason]:
    """What it adds with any weapon."""
    level = profile.training(model, rules)
    own = modifier(level, "crew_hit" if profile.is_vehicle(model) else "hit", level.name.lower())
    return [own, *(each for each in profile.bonuses(model, "hit") if each.why != "gun skill")]


def _within(inches: Fraction, edge: Fraction, rules: Rulebook) -> bool:
    return inches <= edge if rules["rule:Range bands"].number("edge_is_nearer") else inches < edge


def band_at(inches: Fraction, weapon: Entry, rules: Rulebook) -> str | None:
    """None where it cannot fire so far, or so near."""
    rule, reach = rules["rule:Range bands"], weapon.number("range")
    if inches > reach:
        return None
    band, *bounded, farthest = BANDS
    # Only the first two bands overlap in the book.
    if not (_within(inches, rule.number(band), rules) or reach <= rule.number(band)):
        band = next((each for each in bounded if inches <= rule.number(each)), farthest)
    return band if band in weapon.figures else None


def shot(test: TargetNumber, rules: Rulebook) -> Node:
    """Ends in a miss, a hit or a critical hit."""
    if test.checks is None:
        return MISS
    check, has_criticals = test.last_check, bool(rules["rule:Critical hits"].number("bonus"))
    return _shot(check.score if test.checks else 2, check.dice.endswith("D4"), has_criticals)


@lru_cache(maxsize=128)
def _shot(needed: int, adds_a_d4: bool, has_criticals: bool) -> Node:
    def result(natural: int, extra: int = 0) -> Result:
        if natural + extra < needed:
            return MISS
        return CRITICAL if has_criticals and natural == 12 and 11 + extra >= needed else HIT

    if adds_a_d4:
        return Fork("to hit", "2D6", lambda natural: Fork("sharpshooter", "D4", lambda extra: result(natural, extra)))
    return Fork("to hit", "2D6", result)


@lru_cache(maxsize=128)
def hits(node: Node) -> tuple[Fraction, Fraction]:
    """The chances of an ordinary hit, and of a critical one."""
    chances = chances_of(node)
    return chances[HIT.headline], chances[CRITICAL.headline]


def then(node: Node, ordinary: Node, critical: Node) -> Node:
    """A shot, followed through to what its hit does."""
    return extended(node, lambda result: ordinary if result == HIT else critical if result == CRITICAL else MISS)
