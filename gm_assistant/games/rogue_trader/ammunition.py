"""What a shot uses up: a charge, a counted grenade, or the firer's chance to move."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Gauged, ModelStatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, vocabulary, weapons
from gm_assistant.games.rogue_trader.statuses import CHARGED, FIRED, MOVED, RECHARGING, following_turn
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import Status


def is_used_up_by_firing(weapon: Entry) -> bool:
    return bool(weapon.number("recharge") or weapon.number("quantity"))


def hindrance(unit: UnitState, model: Model, weapon: Entry) -> str:
    """Why it should not be fired now."""
    if RECHARGING.of(weapon.link) in unit.condition(model.id).statuses:
        return f"{weapon.name} is still recharging."
    if any(not rounds.value for rounds in gauges.rounds_left(unit, model) if _is_fed_by(weapon, rounds.status)):
        return f"{weapon.name}: there are none left."
    return ""


def warnings(scene: Scene, model: Model, weapon: Entry) -> Iterator[str]:
    unit, state = scene.attacker, scene.state
    if words := hindrance(unit, model, weapon):
        yield words
    has_moved = state is not None and (unit.did(MOVED, state.moment) or unit.did(CHARGED, state.moment))
    is_too_slow = "slow" in weapon.tags and scene.situation.assuming(firer_moved=has_moved).firer_moved
    if is_too_slow and not model.effects.using(weapon).allowed(vocabulary.FIRE_ON_THE_MOVE):
        yield f"{unit.name} has moved this turn."


def shots(unit: UnitState, fired: list[tuple[Entry, int]], state: BattleState | None) -> Iterator[Event]:
    """`fired` has each weapon, and how many of its bearers fire it."""
    yield Acted(unit.id, FIRED)
    for weapon, count in fired:
        if is_used_up_by_firing(weapon):
            bearers = [model for model in unit.standing if weapon in weapons.carried(model)]
            bearers = sorted(bearers, key=lambda model: hindrance(unit, model, weapon))[:count]
            yield from _used(unit, bearers, weapon, state)


def _used(unit: UnitState, bearers: list[Model], weapon: Entry, state: BattleState | None) -> Iterator[Event]:
    if bearers and (idle := int(weapon.number("recharge"))):
        ids = tuple(model.id for model in bearers)
        yield ModelStatusSet(unit.id, ids, RECHARGING.of(weapon.link), until=following_turn(unit, state, idle))
    for model in bearers:
        for rounds in gauges.rounds_left(unit, model):
            if rounds.value and _is_fed_by(weapon, rounds.status):
                yield Gauged(unit.id, model.id, rounds.status, rounds.value - 1)


def _is_fed_by(weapon: Entry, ammunition: Status) -> bool:
    """A loaded launcher links to its grenade."""
    return ammunition.value in (weapon.link, *weapon.see)
