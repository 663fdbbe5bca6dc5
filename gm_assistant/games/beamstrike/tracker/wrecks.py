"""What a hit on a vehicle leaves to be settled: for its riders, for its passengers, and for those near it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.games.beamstrike.procedures import riders
from gm_assistant.games.beamstrike.procedures.blasts import wreck_damage
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.status import ABOARD


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if unit.is_in_play:
        yield from _occupants(unit, state)
    for vehicle in filter(profile.is_vehicle, unit.unit.models if unit.conditions else ()):
        own = unit.condition(vehicle.id).statuses
        if statuses.DESTROYED in own and not profile.is_aircraft(vehicle):
            reason = "It explodes, leaving a crater and smoke. For each unit under blast 2, use Automatic hit at High."
            yield Reminder(f"explosion/{vehicle.id}", own[statuses.DESTROYED], "Explosion", unit.id, vehicle.id, reason)
        # One at a time, since a roll in the calculator settles all that the vehicle is shown to owe.
        for hit in [] if unit.is_slain(vehicle) else riders.owed(unit, vehicle)[:1]:
            settled = (ModelStatusSet(unit.id, (vehicle.id,), hit, on=False),)
            reason = f"A {DAMAGE_CLASSES[int(hit.value or 0)]} hit got through. Roll once for each such hit."
            # A later hit in the same phase must not pass for one that is answered.
            topic = f"{hit.id}/{vehicle.id}"
            topic += f"/{sum(key.startswith(topic) for key in state.answered)}"
            owed = _owed(topic, own[hit], state.label(hit), unit, reason, settled)
            yield replace(owed, model=vehicle.id, procedure="Rider hit")


def _owed(topic: str, when: Moment, title: str, unit: UnitState, reason: str, settled: tuple[Event, ...]) -> Reminder:
    done = (Reply("Done", settled),)
    return Reminder(topic, when, title, unit.id, "", reason, done, procedure="Automatic hit", if_waived=settled)


def _occupants(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if holed := unit.statuses.get(statuses.PASSENGERS_HIT):
        topic, reason = f"passengers/{unit.id}/{unit.ended.get(statuses.PASSENGERS_HIT, 0)}", "Each takes a Low hit."
        yield _owed(topic, holed, "Passengers", unit, reason, (StatusSet(unit.id, statuses.PASSENGERS_HIT, on=False),))
    carriers = [state.units[each] for each in unit.linked(ABOARD) if each in state.units]
    for carrier in [*carriers, unit] if any(model.post in INSIDE for model in unit.standing) else carriers:
        every = (each for condition in carrier.conditions.values() for each in condition.statuses.items())
        when = max((since for status, since in every if status in (statuses.KO1, statuses.KO2)), default=None)
        if when and when >= unit.links.get((ABOARD, carrier.id), when):
            out = () if carrier is unit else (Linked(unit.id, ABOARD, carrier.id, on=False),)
            damage = wreck_damage(unit, Scene(unit, unit, state))
            reason = f"Its vehicle is knocked out. Each occupant takes a {damage} hit."
            yield _owed(f"wreck/{unit.id}", when, "Occupants", unit, reason, out)
