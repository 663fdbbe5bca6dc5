"""An army's morale: what it began with, what it has now, and whether that leaves it shaken."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gm_assistant.battle.setup import Army
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.games.beamstrike.statuses import BROKEN, EVACUATED, HELD_BY, PATIENT
from gm_assistant.games.beamstrike.turn import FIRING
from gm_assistant.remembering import by_identity
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLED, OFF_TABLE

ARMOURED_FROM = 2
Races = Counter[Fraction | int]
"""Morale points, by the resolve of the models that give them."""


class Morale(NamedTuple):
    """An army's morale points."""

    start: int
    left: int
    shaken_at: int
    """What is left when it is first shaken."""
    since: Moment = SET_UP
    """When it suffered the loss that left it shaken."""

    @property
    def is_shaken(self) -> bool:
        return self.left <= self.shaken_at and self.left < self.start


@by_identity(1024)
def worth(model: Model, rules: Rulebook) -> int:
    if "morale" in model.figures:
        return profile.characteristic(model, terms.MORALE)
    if profile.is_vehicle(model):
        key, counts = "vehicle", profile.hull(model) >= ARMOURED_FROM
    elif profile.is_hero(model):
        key, counts = "hero", True
    else:
        key, counts = "crew" if model.post == "Crew" else "trooper", profile.is_on_foot(model)
    return profile.characteristic(model, terms.MORALE, int(rules["rule:morale"].number(key)) if counts else 0)


def is_objective(unit: UnitState) -> bool:
    """A key position, or anything else that has been given a value of its own."""
    return any(model.figure("morale") for model in unit.standing)


def at_the_start(units: Iterable[Unit], rules: Rulebook) -> Morale:
    present = (unit for unit in units if all(model.post != REINFORCEMENT for model in unit.models))
    races: Races = Counter()
    for model in (model for unit in present for model in unit.models):
        races[_resolve(model)] += model.count * worth(model, rules)
    return _opening(races, rules)


def _opening(races: Races, rules: Rulebook) -> Morale:
    """A race that gives most of an army's morale may have its own point at which it is shaken."""
    start = races.total()
    for per_cent, points in races.items():
        if per_cent and 2 * points > start:
            return Morale(start, start, start - ceil(Fraction(start * per_cent, 100)))
    half = ceil(start / 2)
    return Morale(start, start, half if rules["rule:morale"].number("by_what_is_left") else start - half)


@by_identity(1024)
def _resolve(model: Model) -> Fraction | int:
    return sum(each.value for each in model.effects.modifiers(terms.RESOLVE))


@by_identity(8)
def of_army(side: str, state: BattleState, rules: Rulebook) -> Morale:
    """The dead of a fire phase are counted when it is over, and reinforcements when they arrive."""
    army, firing = state.battle.army(side), state.moment if state.moment.phase == FIRING else None
    races: Races = Counter()
    left, losses = 0, list[tuple[Moment, int]]()
    for unit in (each for each in state.units.values() if each.side == side or each.statuses):
        share = _share(unit, army, firing, rules)
        for per_cent, points in share.races.items():
            races[per_cent] += points
        left += share.left
        losses += share.losses
    now = _opening(races, rules)._replace(left=left)
    for lost, points in sorted(losses, reverse=True):
        if now._replace(left=left).is_shaken:
            now, left = now._replace(since=lost), left + points
    return now


class _Share(NamedTuple):
    races: Races
    left: int
    losses: list[tuple[Moment, int]]


@by_identity(256)
def _share(unit: UnitState, army: Army, firing: Moment | None, rules: Rulebook) -> _Share:
    """What one unit, which may be a captured one, adds to an army's morale."""
    side, held_back = army.id, _held_back(army)
    races: Races = Counter()
    left, losses = 0, list[tuple[Moment, int]]()
    holder = next((status for status in unit.statuses if status.id == HELD_BY.id), None)
    is_own, is_captor = unit.side == side, HELD_BY.of(side) in (holder, *unit.ended)
    taken = unit.statuses[holder] if holder and holder != HELD_BY.of(side) else None
    is_waiting = OFF_TABLE in unit.statuses and EVACUATED not in unit.statuses
    for model in unit.unit.models if is_own or (holder and is_captor) else ():
        points, is_late = worth(model, rules), model.post == REINFORCEMENT or model.id in held_back
        if is_own and not is_late:
            races[_resolve(model)] += points
        if is_late and is_waiting:
            continue
        if lost := taken or _lost(unit, model, firing):
            losses.append((lost, points))
        else:
            left += points
    return _Share(races, left, losses)


@by_identity(16)
def _held_back(army: Army) -> set[str]:
    away = (unit for unit in army.units if OFF_TABLE.id in army.statuses + army.unit_statuses.get(unit.id, ()))
    return {model.id for unit in away for model in unit.models}


@by_identity(1024)
def ignores_it(model: Model, rules: Rulebook) -> bool:
    needs_no_skill = profile.is_robot(model) and not rules["rule:morale"].number("robots_need_fanatic")
    return bool(
        needs_no_skill or model.effects.immune(terms.WAVERING) or model.profile.kind in ("emplacement", "asset")
    )


def _is_fearless_by_race(model: Model) -> bool:
    return bool(model.effects.without(lambda entry: "species" not in entry.tags).immune(terms.WAVERING))


def is_unshakable(units: Iterable[Unit], rules: Rulebook) -> bool:
    """Whether there is an army, and all of it ignores morale. An alien army's vehicles are of its own race."""
    models = [model for unit in units for model in unit.models]
    figures = list(filter(profile.is_on_foot, models))
    if figures and all(_is_fearless_by_race(model) for model in figures):
        return True
    return bool(models) and all(ignores_it(model, rules) for model in models)


@by_identity(8)
def is_wavering(side: str, state: BattleState, rules: Rulebook) -> bool:
    if is_unshakable((each.unit for each in state.units_of(side)), rules):
        return False
    return state.side_has(side, BROKEN) or of_army(side, state, rules).is_shaken


def _lost(unit: UnitState, model: Model, firing: Moment | None) -> Moment | None:
    condition = unit.condition(model.id)
    if not unit.is_slain(model):
        return unit.statuses.get(FLED)
    fell = condition.injuries[-1].when
    is_pending = PATIENT in condition.statuses or fell == firing
    return None if is_pending or model.effects.immune(terms.MORALE_LOSS) else fell
