"""Who belongs to which machine, and what a machine has left to fight with."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE, Injury, UnitState
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.kinds import CREWED
from gm_assistant.games.rogue_trader.statuses import CREWLESS, DRIVING, PILLION, PILOTING, WEAPON_OUT
from gm_assistant.rules import names
from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.manifest import CATCHING_UP
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, Status

POSTS = (*INSIDE, "Rider")


def hulls(unit: UnitState) -> list[Model]:
    """Its vehicles and dreadnoughts, wrecks too."""
    return [model for model in unit.unit.models if model.profile.kind in CREWED]


def places(unit: UnitState) -> Iterator[tuple[Model, Model]]:
    """Each occupant and its machine. Those of each post are shared evenly between the machines, in roster order."""
    machines = hulls(unit)
    for post in POSTS if machines else ():
        occupants = [model for model in unit.unit.models if model.post == post and model not in machines]
        yield from ((model, machines[at * len(machines) // len(occupants)]) for at, model in enumerate(occupants))


def crew_of(unit: UnitState, machine: Model) -> list[Model]:
    """The slain too."""
    return [model for model, its in places(unit) if its.id == machine.id]


def pilot_of(unit: UnitState, suit: Model) -> Model | None:
    return next((model for model in crew_of(unit, suit) if not unit.is_slain(model)), None)


def is_bike(model: Model) -> bool:
    return model.profile.kind == "vehicle" and model.profile.group == "Bike"


def implied(unit: UnitState, model: Model) -> tuple[Status, ...]:
    """The statuses that follow from where it is, which no event records."""
    if model.profile.kind in CREWED:
        crew = crew_of(unit, model)
        return (CREWLESS,) if crew and all(map(unit.is_slain, crew)) else ()
    if model.post in POSTS:
        for machine in (its for each, its in places(unit) if each.id == model.id and not unit.is_slain(its)):
            if machine.profile.kind == "dreadnought":
                return (PILOTING,)
            if is_bike(machine) and model.post == "Passenger" and len(crew_of(unit, machine)) > 1:
                return (PILLION,)
            if _must_drive(unit, model, machine):
                return (DRIVING,)
    return ()


def _must_drive(unit: UnitState, model: Model, vehicle: Model) -> bool:
    """Of several crew, there is no telling which one does."""
    crew = [each.id for each in crew_of(unit, vehicle) if each.post != "Passenger" and not unit.is_slain(each)]
    return crew == [model.id] and not vehicle.effects.has("auto-drive")


def mountings(machine: Model) -> dict[Status, Item]:
    """Each built-in weapon, by the status that puts it out of action. A second of one sort is numbered."""
    weapons = (item for item in machine.items("weapon") if "grenade" not in item.entry.tags)
    found: dict[Status, Item] = {}
    for item in (each for each in weapons for _ in range(each.count)):
        twins = sum(each.entry.ref == item.entry.ref for each in found.values())
        found[WEAPON_OUT.of(f"{item.entry.link} {twins + 1}" if twins else item.entry.link)] = item
    return found


def working_gear(machine: Model, statuses: tuple[Status, ...]) -> tuple[Item, ...]:
    """Without the weapons that are out of action, or that nobody is left to fire."""
    if not any(status.id in (WEAPON_OUT.id, CREWLESS.id) for status in statuses):
        return machine.gear
    mounted = mountings(machine)
    working = [item for status, item in mounted.items() if status not in statuses]
    if CREWLESS in statuses:
        working = _auto_aimed(machine, working)
    others = (item for item in machine.gear if item not in mounted.values())
    return *(replace(item, count=working.count(item)) for item in _distinct(working)), *others


def _distinct(items: list[Item]) -> list[Item]:
    return [item for at, item in enumerate(items) if item not in items[:at]]


def _auto_aimed(machine: Model, weapons: list[Item]) -> list[Item]:
    """Each auto-aim takes one weapon: the one that its note names, or else the first that is free."""
    free, served = list(weapons), []
    for aid in (item for item in machine.gear for _ in range(item.count)):
        if Effects((Source(aid.entry),)).allowed(vocabulary.UNMANNED_FIRE):
            named = [item for item in free if names.key(item.entry.name) in names.key(aid.note)]
            for weapon in (named or free)[:1]:
                free.remove(weapon)
                served.append(weapon)
    return served


def rides(unit: UnitState, state: BattleState | None) -> list[UnitState]:
    """The units that it is aboard, wrecked or not."""
    return [state.units[each] for each in unit.linked(ABOARD) if each in state.units] if state else []


def passengers(carrier: UnitState, state: BattleState) -> list[UnitState]:
    """Every unit that is aboard it, or aboard a vehicle that it carries."""
    found = [carrier]
    for each in found:
        known = {unit.id for unit in found}
        found += [unit for unit in state.units.values() if (ABOARD, each.id) in unit.links and unit.id not in known]
    return [unit for unit in found[1:] if unit.is_in_play]


def wrecks(unit: UnitState, carrier: UnitState) -> Iterator[tuple[str, Model, Injury]]:
    """The carrier's machines that were lost with some of this unit aboard, each after the topic of their saves."""
    lost = [(hull, each) for hull in hulls(carrier) for each in carrier.condition(hull.id).injuries if each.fatal]
    for place, (hull, end) in enumerate(sorted(lost, key=lambda each: each[1].order)):
        if carrier.id == unit.id:
            was_aboard = pilot_of(unit, hull) is not None
        else:
            was_aboard = end.when >= unit.links.get((ABOARD, carrier.id), end.when)
        if was_aboard and end.cause != CATCHING_UP:
            yield f"wreck/{unit.id}/{carrier.id}" + (f"/{hull.id}" if place else ""), hull, end


def in_strength(unit: UnitState, rules: Rulebook) -> UnitState:
    """The unit as its numbers are counted for a rout test. A dreadnought and its pilot are one."""
    if not (seated := list(places(unit))):
        return unit
    spare = {model.id for model, machine in seated if machine.profile.kind == "dreadnought"}
    if not rules["rule:Rout test"].number("vehicles_count"):
        spare |= {machine.id for _, machine in seated if machine.profile.kind == "vehicle"}

    def recounted(injury: Injury) -> Injury:
        gone = sum(any(each.fatal and each.order < injury.order for each in unit.condition(m).injuries) for m in spare)
        return replace(injury, strength=injury.strength - len(spare) + gone)

    models = tuple(model for model in unit.unit.models if model.id not in spare)
    conditions = {
        model: replace(each, injuries=tuple(map(recounted, each.injuries)))
        for model, each in unit.conditions.items()
        if model not in spare
    }
    return replace(unit, unit=replace(unit.unit, models=models), conditions=conditions)
