"""What a hit does to a vehicle: whether it gets through the armour, and with what effect."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Histogram, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VEHICLE_SORTS
from gm_assistant.games.beamstrike.procedures import damage
from gm_assistant.games.beamstrike.procedures.aim import CRITICAL, HIT, MISS, hits
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial, chance_that, chances_of, followed
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, Status

OCCUPANTS = {"Rider": statuses.RIDER_HIT, "Driver": statuses.DRIVER_HIT, "Passenger": statuses.PASSENGERS_HIT}
"""Cells of the effect chart that leave a hit for someone aboard to take."""
RUNNING_GEAR = {"trike": (1, 1), "wheeled": (3, 4), "tracked": (5, 6), "floats": (7, 8)}
LEGGED, FLYING = (2, 2), (9, 9)
"""Columns of the chart of hits that do not penetrate: from the front or rear, and from the side."""
BOUNCES, INTERCEPTED = "Bounces", Result("Intercepted")


class Hull(NamedTuple):
    """A vehicle as it is being attacked."""

    scene: Scene
    vehicle: Model
    rules: Rulebook
    facing: str = "front"
    through_smoke: bool = False
    has_defence: bool = False
    cause: str = turn.FIRE

    @property
    def unit(self) -> UnitState:
        return self.scene.target

    @property
    def armour(self) -> int:
        rule, hull = self.rules["rule:vehicle-penetration"], profile.hull(self.vehicle)
        if rule.number("by_facing"):
            is_given = self.facing in self.vehicle.figures
            return profile.characteristic(self.vehicle, terms.FACINGS[self.facing], None if is_given else hull)
        is_thinner = self.facing == "rear" and self.vehicle.figures.get("sort") in ("Tank", "Walker")
        return hull + int(rule.number("rear")) if is_thinner else hull

    def penetration(self, weapon: Entry, damage_class: str, bonus: int = 0) -> TargetNumber:
        rule = self.rules["rule:vehicle-penetration"]
        why = f"{damage_class} on hull {self.armour}"
        row = dict(zip(DAMAGE_CLASSES[1:], rule.charts[0].rows, strict=False)).get(damage_class)
        cell = row[max(1, min(self.armour, len(row) - 1))] if row else "NE"
        if isinstance(cell, str):
            return (TargetNumber.automatic if cell == "Auto" else TargetNumber.impossible)("To penetrate", why, "D10")
        smoke = modifier(rule, "smoke") if self.through_smoke and "energy" in weapon.tags else Reason("", 0)
        modifiers = damage.shielding(self.unit, self.vehicle, weapon), smoke, Reason("critical hit", bonus)
        return TargetNumber.on_dice("To penetrate", "D10", Reason(why, int(cell)), *modifiers)

    def struck(self, weapon: Entry, is_critical: bool, form: Form) -> Node:
        bonus = int(self.rules["rule:critical-hits"].number("bonus")) if is_critical else 0

        def of_class(damage_class: str) -> Node:
            test = form.ruled(weapon.name, self.penetration(weapon, damage_class))
            is_overruled = bool(test.remark)
            test = test if is_overruled else self.penetration(weapon, damage_class, bonus)
            pierced = self.pierced(bonus + total_number(damage_class), damage_class)
            return Trial(test, pierced, self._dented(damage_class, Trial(test, pierced, self._result(BOUNCES))))

        effect = damage.of_any_class(class_of(weapon), self.rules, of_class)
        if self.has_defence and can_be_intercepted(weapon):
            score = modifier(self.rules["rule:vehicle-penetration"], "intercepted_on", "Defence system")
            return Trial(TargetNumber.on_dice("Interception", "D10", score), INTERCEPTED, effect)
        return effect

    def pierced(self, bonus: int, damage_class: str = "High") -> Node:
        """The class is that of the hit on a rider or a driver. A ram's is High."""
        rule = self.rules["rule:vehicle-damage"]
        chart, crash = rule.charts[0], rule.rolls[0]
        column = 1 + VEHICLE_SORTS.index(self.vehicle.figures.get("sort", "Car"))

        def crashed(face: int) -> Result:
            return self._result(self.rules.label(damage.status_at(face, crash)), rule, is_through=True)

        def effect(face: int) -> Node:
            cell = str(chart.rows[min(face + bonus, len(chart.rows)) - 1][column])
            if cell in OCCUPANTS:
                result = self._result(cell, rule, is_through=True)
                if OCCUPANTS[cell] != statuses.PASSENGERS_HIT and self.vehicle.effects.has("crewless"):
                    return replace(result, detail="It has no crew, so nobody is hit.")
                return replace(result, events=(*result.events, *self._owed(OCCUPANTS[cell], damage_class)))
            return Fork("crash", crash.dice, crashed) if cell == "Crash" else self._result(cell, rule, is_through=True)

        return Fork("effect", "D10", effect)

    def _owed(self, hit: Status, damage_class: str) -> list[Event]:
        if hit == statuses.PASSENGERS_HIT:
            carried = (unit for unit, models in self.aboard() if any(model.post != "Crew" for model in models))
            return [StatusSet(unit.id, hit) for unit in carried]
        return [ModelStatusSet(self.unit.id, (self.vehicle.id,), hit.of(DAMAGE_CLASSES.index(damage_class)))]

    def aboard(self) -> list[tuple[UnitState, list[Model]]]:
        """Its own unit's figures, and then those of the units that it carries."""
        riders = self.scene.state.units.values() if self.scene.state else ()
        found = [(self.unit, [model for model in self.unit.standing if model.post in INSIDE])]
        found += [(each, each.standing) for each in riders if (ABOARD, self.unit.id) in each.links]
        return [(unit, models) for unit, models in found if models]

    def _dented(self, damage_class: str, second_chance: Node) -> Node:
        rule, power = self.rules["rule:non-penetrating-hits"], DAMAGE_CLASSES.index(damage_class or "Stun")
        is_enough = power >= DAMAGE_CLASSES.index("Power") or (damage_class == "High" and self.armour == 2)
        if not (rule.number("in_use") and is_enough):
            return self._result(BOUNCES)
        gait = profile.gait(self.vehicle, self.rules)
        columns = next((each for tag, each in RUNNING_GEAR.items() if gait and tag in gait.tags), LEGGED)
        usual, side = FLYING if profile.is_aircraft(self.vehicle) else columns

        def effect(face: int) -> Node:
            cell = str(rule.charts[0].rows[face - 1][side if self.facing == "side" else usual])
            return second_chance if cell == "Lucky hit" else self._result(BOUNCES if cell == "NE" else cell, rule)

        return Fork("dent", "D20", effect)

    def _result(self, cell: str, rule: Entry | None = None, is_through: bool = False) -> Result:
        """A cell of an effect chart names a status, which the GM may have typed there."""
        status = None if cell in (BOUNCES, *OCCUPANTS) else self.rules.status_named(cell)
        meaning = next((str(row[1]) for row in rule.charts[1].rows if row[0] == cell), "") if rule else ""
        return Result(self.rules.label(status) if status else cell, meaning, tuple(self._events(status, is_through)))

    def _events(self, status: Status | None, is_through: bool) -> Iterator[Event]:
        unit, vehicle = self.unit, self.vehicle
        gains = partial(ModelStatusSet, unit.id, (vehicle.id,))
        # Damage that it already has keeps its date, or it would seem fresh and not yet spoil its aim.
        dates = unit.condition(vehicle.id).statuses
        if status and status in statuses.WRECKS:
            yield from (gains(status), self.killed(unit, [vehicle]))
        else:
            if profile.shields(unit, vehicle):
                yield gains(statuses.SHIELD_PIERCED if is_through else statuses.SHIELD_HIT)
            if is_through and not vehicle.effects.has("crewless"):
                yield gains(statuses.CREW_SHAKEN, since=dates.get(statuses.CREW_SHAKEN))
            if status and status in statuses.SUSPENSION:
                yield Gauged(unit.id, vehicle.id, status, unit.condition(vehicle.id).gauges.get(status, 0) + 1)
            elif status:
                yield gains(status, since=dates.get(status))
        if status == statuses.DESTROYED:
            yield from (self.killed(each, models) for each, models in self.aboard())

    def killed(self, unit: UnitState, models: list[Model]) -> Wounded:
        state, by, ids = self.scene.state, self.scene.attacker.id, tuple(model.id for model in models)
        is_foe = state and by in state.units and by != unit.id
        return Wounded(unit.id, dict.fromkeys(ids, 1), ids, self.cause, by if is_foe else "")


def statuses_from(result: Result) -> set[Status]:
    return {each.status for each in result.events if isinstance(each, ModelStatusSet)}


def wreckage(result: Result) -> int:
    """How badly it wrecks the vehicle, or 0 where it does not."""
    return max((rank for rank, each in enumerate(statuses.WRECKS, 1) if each in statuses_from(result)), default=0)


def effect_roll(bonus: int, reason: str) -> Readout:
    return Readout("Effect", f"D10+{bonus}" if bonus else "D10", (reason,))


def class_of(weapon: Entry) -> str:
    return str(weapon.figures.get("vehicle_damage", weapon.figures.get("damage", "")))


def can_be_intercepted(weapon: Entry) -> bool:
    """A missile or a grenade, but not a main gun's shell."""
    return "explosive" in weapon.tags and ("size" not in weapon.figures or "indirect" in weapon.tags)


def total_number(damage_class: str) -> int:
    return int(damage_class[-1]) if damage_class.startswith("Total") else 0


class Shots(NamedTuple):
    """Like shots of one weapon at a vehicle."""

    name: str
    number: int
    to_hit: Node
    effects: dict[Result, Node]
    """Of an ordinary hit, and of a critical one."""
    rolls: int
    """How many times a hit rolls for its effect."""

    def spared(self, ordinary: Fraction, critical: Fraction) -> Fraction:
        """The chance that none of them has a result, given its chance on each sort of roll for effect."""
        landings = zip(hits(self.to_hit), (ordinary, critical), strict=True)
        return (1 - Fraction(sum(lands * (1 - (1 - each) ** self.rolls) for lands, each in landings))) ** self.number

    def results(self, cup: Cup) -> Iterator[Result]:
        for _ in range(self.number):
            shot = followed(self.to_hit, cup)
            yield from [MISS] if shot == MISS else (followed(self.effects[shot], cup) for _ in range(self.rolls))


class Barrage(Struct, frozen=True):
    """Shots at one vehicle. They land together, so each is rolled whatever the others do."""

    unit: UnitState
    shots: tuple[Shots, ...]

    def odds(self) -> Odds:
        missed: defaultdict[str, Fraction] = defaultdict(lambda: Fraction(1))
        survives = Fraction(1)
        for shots in self.shots:
            plain, lucky = shots.effects[HIT], shots.effects[CRITICAL]
            survives *= shots.spared(chance_that(plain, wreckage), chance_that(lucky, wreckage))
            ordinary, critical = chances_of(plain), chances_of(lucky)
            for name in [*(ordinary | critical)]:
                missed[name] *= shots.spared(ordinary[name], critical[name])
        facts = (Fact(name, 1 - each) for name, each in missed.items() if each < 1 and name != BOUNCES)
        wrecked = Distribution.of_tries([1 - survives])
        return Odds((Histogram(f"Knocked out in {self.unit.name}", wrecked, self.unit.id),), tuple(facts))

    def roll(self, cup: Cup) -> Outcome:
        results = [each for shots in self.shots for each in shots.results(cup.about(shots.name))]
        if wreckage(worst := max(results, key=wreckage)):
            return Outcome(result=worst)
        effects = [each for place, each in enumerate(results) if each != MISS and each not in results[:place]]
        telling = [_repeated(each, results.count(each)) for each in effects] or [MISS]
        headline, detail = ", ".join(each.headline for each in telling), " ".join(each.detail for each in telling)
        return Outcome(
            result=Result(headline, detail.strip(), tuple(event for each in telling for event in each.events))
        )


def _repeated(result: Result, times: int) -> Result:
    """Damage to the suspension adds up, and so do hits on those aboard. Anything else counts once."""
    hits_occupants = result.headline in OCCUPANTS
    if times == 1 or not (hits_occupants or any(isinstance(each, Gauged) for each in result.events)):
        return result
    events = (
        replace(each, value=each.value + times - 1) if isinstance(each, Gauged) else each for each in result.events
    )
    return Result(f"{result.headline} ×{times}", result.detail, tuple(events))


def ask_vehicle(unit: UnitState, form: Form) -> Model | None:
    vehicles = [model for model in unit.standing if profile.is_vehicle(model)]
    titles = [f"{model.title} {place}" for place, model in enumerate(vehicles, 1)]
    return vehicles[form.choice("vehicle", "Vehicle", titles)] if vehicles[1:] else next(iter(vehicles), None)


def penetrating_hit(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """From a ram, a bad landing or a lost melee."""
    if (vehicle := ask_vehicle(scene.target, form)) is None:
        return Calculation(notes=(f"{scene.target.name} has no vehicle.",))
    bonus = form.count("bonus", "Add to the roll", 0, 0, 9)
    resolver = Branches(Hull(scene, vehicle, rules).pierced(bonus))
    return resolver.showing(effect_roll(bonus, "+2 for a critical hit; +1 to +3 for a Total weapon"))
