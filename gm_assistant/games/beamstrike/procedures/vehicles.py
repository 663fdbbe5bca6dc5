"""What a hit does to a vehicle: whether it gets through the armour, and with what effect."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet, Wounded
from gm_assistant.battle.units import ABOARD, INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Histogram, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import damage
from gm_assistant.games.beamstrike.procedures.aim import MISS
from gm_assistant.games.beamstrike.turn import CREW_SHAKEN, FIRE, SHIELD_HIT, SHIELD_PIERCED
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial, chances_of, followed
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

FACINGS = ("front", "side", "rear")
WRECKS = ("KO1", "KO2", "Destroyed")
OCCUPANTS = ("Rider", "Driver", "Passenger")
SLOWING = {"Suspension": Fraction(3, 4), "Heavy suspension": Fraction(1, 2)}
"""Each such hit leaves this share of its speed."""
BOUNCES, INTERCEPTED = "Does not penetrate", Result("Intercepted")


class Hull(NamedTuple):
    """A vehicle as it is being attacked."""

    scene: Scene
    vehicle: Model
    rules: Rulebook
    facing: str = "front"
    through_smoke: bool = False
    has_defence: bool = False
    cause: str = FIRE

    @property
    def unit(self) -> UnitState:
        return self.scene.target

    @property
    def armour(self) -> int:
        rule, hull = self.rules["rule:Vehicle penetration"], self.vehicle.figure("hull")
        if rule.number("by_facing"):
            return self.vehicle.figure(self.facing) if self.facing in self.vehicle.figures else hull
        return hull + int(rule.number("rear")) * (
            self.facing == "rear" and self.vehicle.figures.get("sort") in ("Tank", "Walker")
        )

    def penetration(self, weapon: Entry, damage_class: str, bonus: int = 0) -> TargetNumber:
        rule = self.rules["rule:Vehicle penetration"]
        why = f"{damage_class} on hull {self.armour}"
        rows = (row for row in rule.charts[0].rows if row[0] == damage_class)
        cell = next((row[max(1, min(self.armour, len(row) - 1))] for row in rows), "NE")
        if isinstance(cell, str):
            return (TargetNumber.automatic if cell == "Auto" else TargetNumber.impossible)("To penetrate", why, "D10")
        smoke = modifier(rule, "smoke", times=self.through_smoke and "energy" in weapon.tags)
        modifiers = damage.shielding(self.unit, self.vehicle, weapon), smoke, Reason("critical hit", bonus)
        return TargetNumber.on_dice("To penetrate", "D10", Reason(why, int(cell)), *modifiers)

    def struck(self, weapon: Entry, is_critical: bool, form: Form) -> Node:
        bonus = int(self.rules["rule:Critical hits"].number("bonus")) * is_critical

        def of_class(damage_class: str) -> Node:
            test = form.ruled(weapon.name, self.penetration(weapon, damage_class))
            is_overruled = bool(test.remark)
            test = test if is_overruled else self.penetration(weapon, damage_class, bonus)
            pierced = self.pierced(bonus + total_number(damage_class))
            return Trial(test, pierced, self._dented(damage_class, Trial(test, pierced, self._result(BOUNCES))))

        effect = damage.of_any_class(class_of(weapon), self.rules, of_class)
        if self.has_defence and can_be_intercepted(weapon):
            score = modifier(self.rules["rule:Vehicle penetration"], "intercepted_on", "Defence system")
            return Trial(TargetNumber.on_dice("Interception", "D10", score), INTERCEPTED, effect)
        return effect

    def pierced(self, bonus: int) -> Node:
        rule = self.rules["rule:Vehicle damage"]
        chart, crash = rule.charts[0], rule.rolls[0]
        column = chart.columns.index(self.vehicle.figures.get("sort", "Car"))

        def effect(face: int) -> Node:
            name = str(chart.rows[min(face + bonus, len(chart.rows)) - 1][column])
            if name == crash.name:
                return Fork(
                    "crash",
                    crash.dice,
                    lambda face: self._result(next(row.text for row in crash.rows if face in row.scores), rule),
                )
            return self._result(name, rule)

        return Fork("effect", "D10", effect)

    def _dented(self, damage_class: str, second_chance: Node) -> Node:
        rule, power = self.rules["rule:Non-penetrating hits"], DAMAGE_CLASSES.index(damage_class or "Stun")
        is_enough = power >= DAMAGE_CLASSES.index("Power") or (damage_class == "High" and self.armour == 2)
        if not (rule.number("in_use") and is_enough):
            return self._result(BOUNCES)
        chart = rule.charts[0]
        column = chart.columns.index(self._running_gear(chart.columns))

        def effect(face: int) -> Node:
            name = str(chart.rows[face - 1][column])
            return second_chance if name == "Lucky hit" else self._result(BOUNCES if name == "NE" else name, rule)

        return Fork("dent", "D20", effect)

    def _running_gear(self, columns: tuple[str, ...]) -> str:
        gait = profile.gait(self.vehicle, self.rules)
        names = {"trike": "Trike", "wheeled": "Wheeled", "tracked": "Tracked", "floats": "Grav"}
        name = next((name for tag, name in names.items() if gait and tag in gait.tags), "Legged")
        name = "Aircraft" if self.vehicle.figures.get("sort") == "Aircraft" else name
        return f"{name} side" if self.facing == "side" and f"{name} side" in columns else name

    def _result(self, name: str, rule: Entry | None = None) -> Result:
        meaning = next((str(row[1]) for row in rule.charts[1].rows if row[0] == name), "") if rule else ""
        is_through = rule is not None and rule.name == "Vehicle damage"
        return Result(name, meaning, tuple(self._events(name, is_through)))

    def _events(self, name: str, is_through: bool) -> Iterator[Event]:
        unit, vehicle = self.unit, self.vehicle
        marks = [SHIELD_PIERCED if is_through else SHIELD_HIT] if profile.shields(unit, vehicle) else []
        marks = [name] if name in WRECKS else marks + [CREW_SHAKEN] * is_through
        if name in SLOWING:
            yield Gauged(unit.id, vehicle.id, name, unit.condition(vehicle.id).gauges.get(name, 0) + 1)
        elif name not in (BOUNCES, *WRECKS, *OCCUPANTS):
            marks.append(name)
        yield from (ModelStatusSet(unit.id, (vehicle.id,), mark) for mark in marks)
        if name in WRECKS:
            yield self._killed(unit, [vehicle])
        if name == WRECKS[-1]:
            riders = self.scene.state.units.values() if self.scene.state else ()
            aboard = [(each, each.standing) for each in riders if (ABOARD, unit.id) in each.links]
            aboard += [(unit, [model for model in unit.standing if model.post in INSIDE])]
            yield from (self._killed(each, models) for each, models in aboard if models)

    def _killed(self, unit: UnitState, models: list[Model]) -> Wounded:
        state, by = self.scene.state, self.scene.attacker.id
        ids = tuple(model.id for model in models)
        return Wounded(
            unit.id, dict.fromkeys(ids, 1), ids, self.cause, by if state and by in state.units and by != unit.id else ""
        )


def class_of(weapon: Entry) -> str:
    return str(weapon.figures.get("vehicle_damage", weapon.figures.get("damage", "")))


def can_be_intercepted(weapon: Entry) -> bool:
    """A missile or a grenade, but not a main gun's shell."""
    return "explosive" in weapon.tags and ("size" not in weapon.figures or "indirect" in weapon.tags)


def total_number(damage_class: str) -> int:
    return int(damage_class[-1]) if damage_class.startswith("Total") else 0


class Barrage(Struct, frozen=True):
    """Shots at one vehicle. They land together, so each is rolled whatever the others do."""

    unit: UnitState
    shots: tuple[tuple[str, int, Node], ...]
    """Each weapon's name, its number of shots, and how one goes."""

    def odds(self) -> Odds:
        chances = [(count, chances_of(node)) for _, count, node in self.shots]

        def at_least_once(*names: str) -> Fraction:
            return 1 - prod(
                ((1 - sum(each[name] for name in names)) ** count for count, each in chances), start=Fraction(1)
            )

        effects = {name: None for _, each in chances for name in each if name not in (MISS.headline, BOUNCES)}
        wrecked = Distribution.of_tries([at_least_once(*WRECKS)])
        facts = (Fact(name, chance) for name in effects if (chance := at_least_once(name)))
        return Odds((Histogram(f"Knocked out in {self.unit.name}", wrecked, self.unit.id),), tuple(facts))

    def roll(self, cup: Cup) -> Outcome:
        results = [followed(node, cup.about(name)) for name, count, node in self.shots for _ in range(count)]
        wrecks = sorted(
            (each for each in results if each.headline in WRECKS), key=lambda each: WRECKS.index(each.headline)
        )
        times = Counter(each.headline for each in results)
        effects = {each.headline: _repeated(each, times[each.headline]) for each in results if each != MISS}
        telling = wrecks[-1:] or list(effects.values()) or [MISS]
        events = tuple(event for each in telling for event in each.events)
        return Outcome(
            result=Result(
                ", ".join(each.headline for each in telling), " ".join(each.detail for each in telling).strip(), events
            )
        )


def _repeated(result: Result, times: int) -> Result:
    """Damage to the suspension adds up, and so do hits on those aboard. Anything else counts once."""
    if times == 1 or result.headline not in (*SLOWING, *OCCUPANTS):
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
    effect = Readout(
        "Effect", f"D10+{bonus}".removesuffix("+0"), ("+2 for a critical hit; +1 to +3 for a Total weapon",)
    )
    return resolver.showing(effect)
