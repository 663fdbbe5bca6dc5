"""Getting on and off vehicles, taking off and landing."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Gauged, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import checks, crews, gauges, vocabulary
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures.wrecks import SAFE_SPEED
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import AIRBORNE, HEIGHT, MOVED, SEALED_IN, SPEED
from gm_assistant.games.rogue_trader.tracker import damage
from gm_assistant.plugin.orders import parting, starting
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import ABOARD, FLED, OFF_TABLE

SHARED = (OFF_TABLE, FLED, SEALED_IN)
"""The statuses that passengers gain and lose with their vehicle."""


def orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    yield from _boarding(unit, state)
    yield from _flying(unit, state)
    machines = [model for model in unit.standing if model.profile.kind in MACHINES]
    if SEALED_IN not in unit.statuses and any(model.effects.allowed(vocabulary.SEALING) for model in machines):
        yield starting(unit, SEALED_IN, state)
    for place, machine in enumerate(machines, 1):
        for status, name in damage.intact(unit, machine.id).items():
            title = f"{machine.title} {place}: {name}" if len(machines) > 1 else name
            yield Order(title, (ModelStatusSet(unit.id, (machine.id,), status),), "Weapon out of action")


def _boarding(unit: UnitState, state: BattleState) -> Iterator[Order]:
    if carriers := state.linked(unit, ABOARD):
        for each in carriers:
            yield parting(unit, ABOARD, each, state)._replace(warning=_haste(each, state), verb="Get off")
        return
    carried = [unit.id, *(each.id for each in crews.passengers(unit, state))]
    for other in state.units_of(unit.side):
        if other.id not in carried and other.is_in_play and checks.carries(other.standing):
            aboard = [each.standing for each in state.units.values() if (ABOARD, other.id) in each.links]
            crowd = checks.crowding(other.standing, [model for each in (*aboard, unit.standing) for model in each])
            warning = f"That would make {crowd}." if crowd else _haste(other, state)
            yield Order(other.name, (Linked(unit.id, ABOARD, other.id),), "Boards", warning, f"Board {other.name}")


def _haste(carrier: UnitState, state: BattleState) -> str:
    speed = gauges.last_move(carrier, state)
    return f"{carrier.name} is doing {speed}″: roll Boarding at speed." if speed > SAFE_SPEED else ""


def _flying(unit: UnitState, state: BattleState) -> Iterator[Order]:
    flyers = [with_statuses(unit, model, state.rules) for model in unit.standing if gauges.can_fly(model)]
    if flyers and not gauges.is_flying(unit):
        # A glider is launched at its least speed, which is more than it can gain in a turn.
        first = {each.id: max(score(each, "air_acc"), score(each, "air_min")) for each in flyers}
        speeds = (Gauged(unit.id, model, SPEED, speed) for model, speed in first.items() if speed)
        warning = "It cannot move on the ground and take off in one turn." if unit.did(MOVED, state.moment) else ""
        yield Order(
            "Takes off",
            (StatusSet(unit.id, AIRBORNE), *speeds, Acted(unit.id, MOVED)),
            warning=warning,
            verb="Take off",
        )
    elif flyers:
        warning, events = "", list[Event]([StatusSet(unit.id, AIRBORNE, on=False)])
        for flyer in flyers:
            speed, safe = gauges.speed(unit, flyer, 0), 2 * score(flyer, "air_acc")
            if gauges.height_band(unit, flyer):
                warning = "It must come down to attack level first."
                events.append(Gauged(unit.id, flyer.id, HEIGHT, 0))
            elif safe and speed > safe:
                warning = f"It can land safely only at up to {safe}″: roll Crash."
            if speed and flyer.profile.kind != "vehicle":
                events.append(Gauged(unit.id, flyer.id, SPEED, 0))
        yield Order("Lands", tuple(events), warning=warning, verb="Land")


def carried_along(event: Event, state: BattleState) -> Iterator[Event]:
    """What an event does to the passengers of the unit that it befalls, or to a unit that gets on or off."""
    if isinstance(event, StatusSet) and event.status in SHARED:
        riders = crews.passengers(state.units[event.unit], state)
        yield from (StatusSet(each.id, event.status, event.on) for each in riders)
    elif isinstance(event, Linked) and event.link == ABOARD and event.other in state.units:
        for status in (OFF_TABLE, SEALED_IN) if event.on else (SEALED_IN,):
            if status in state.units[event.other].statuses:
                yield StatusSet(event.unit, status, event.on)
