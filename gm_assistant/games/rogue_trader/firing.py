"""What a shot uses up: a charge, a counted grenade, or the firer's chance to move."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Gauged, ModelStatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, weapons
from gm_assistant.games.rogue_trader.statuses import following_turn
from gm_assistant.games.rogue_trader.turn import CHARGED, FIRED, MOVED
from gm_assistant.rules.entry import Entry

RECHARGING = " recharging"


def is_used_up_by_firing(weapon: Entry) -> bool:
    return bool(weapon.number("recharge") or weapon.number("quantity"))


def hindrance(unit: UnitState, model: Model, weapon: Entry) -> str:
    """Why it should not be fired now."""
    if _mark(weapon) in unit.condition(model.id).marks:
        return f"{weapon.name} is still recharging."
    if any(not rounds.value for rounds in gauges.ammunition(unit, model) if _is_fed_by(weapon, rounds.name)):
        return f"{weapon.name}: there are none left."
    return ""


def warnings(unit: UnitState, model: Model, weapon: Entry, state: BattleState | None) -> list[str]:
    has_moved = state and (unit.did(MOVED, state.moment) or unit.did(CHARGED, state.moment))
    slow = f"{unit.name} has moved this turn." if has_moved and "slow" in weapon.tags else ""
    return list(filter(None, [hindrance(unit, model, weapon), slow]))


def shots(unit: UnitState, fired: list[tuple[Entry, int]], state: BattleState | None) -> Iterator[Event]:
    """`fired` has each weapon, and how many of its bearers fire it."""
    yield Acted(unit.id, FIRED)
    for weapon, count in fired:
        if is_used_up_by_firing(weapon):
            bearers = [
                model for model in unit.standing if weapon.name in (each.name for each in weapons.carried(model))
            ]
            bearers = sorted(bearers, key=lambda model: hindrance(unit, model, weapon))[:count]
            yield from _used(unit, bearers, weapon, state)


def _used(unit: UnitState, bearers: list[Model], weapon: Entry, state: BattleState | None) -> Iterator[Event]:
    if bearers and (idle := int(weapon.number("recharge"))):
        ids = tuple(model.id for model in bearers)
        yield ModelStatusSet(unit.id, ids, _mark(weapon), until=following_turn(unit, state, idle))
    for model in bearers:
        for rounds in gauges.ammunition(unit, model):
            if rounds.value and _is_fed_by(weapon, rounds.name):
                yield Gauged(unit.id, model.id, rounds.name, rounds.value - 1)


def _mark(weapon: Entry) -> str:
    return weapon.name.partition(" (")[0] + RECHARGING


def _is_fed_by(weapon: Entry, ammunition: str) -> bool:
    return ammunition in (weapon.name.partition(" (")[0], *weapon.aliases)
