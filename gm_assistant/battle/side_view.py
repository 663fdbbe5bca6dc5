"""The units that one reader knows of in a battle. A side's map and lists are built from this and from nothing else."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from gm_assistant.battle import tokens
from gm_assistant.battle.audience import GM, knows
from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE
from gm_assistant.forces.roster import Model
from gm_assistant.rules.status import FLEEING, Status

SeenAs: TypeAlias = Callable[[Model], str]


class KnownUnit(NamedTuple):
    """A unit as one reader knows it. Its name, rank and full strength are its own side's secrets."""

    id: str
    side: str
    name: str
    is_own: bool
    """Every unit is the GM's own."""
    standing: int | None = None
    size: int | None = None
    statuses: tuple[Status, ...] = ()
    spot: Spot | None = None
    last_seen: int | None = None
    """For one that has gone into hiding, the turn in which it was at that spot."""


def known_units(reader: str, state: BattleState, seen_as: SeenAs) -> Iterator[KnownUnit]:
    """`reader` is the GM, a side's id, or EVERYONE for what the whole table knows."""
    untold = {unit for army in state.battle.armies if army.id == reader for unit in army.untold}
    for unit in state.units.values():
        placing, is_seen = tokens.placing_of(unit, state), not state.is_unseen(unit)
        spot = placing.spot if placing else None
        if knows(reader, (unit.side,)) and (is_seen or state.parent_of(unit).id not in untold):
            strength = len(unit.standing), unit.unit.size
            yield KnownUnit(unit.id, unit.side, unit.name, True, *strength, tuple(unit.statuses), spot)
        elif is_seen and unit.is_in_play:
            flight, name = unit.flagged(FLEEING, state.rules), by_sight(unit.standing, seen_as)
            standing = len(outside(unit.standing))
            yield KnownUnit(unit.id, unit.side, name, False, standing, None, (flight,) if flight else (), spot)
        elif last := state.last_seen.get(unit.id):
            name = seen_as(unit.unit.models[0]) if unit.unit.models else ""
            yield KnownUnit(unit.id, unit.side, name, False, spot=last.spot, last_seen=last.when.turn)


def known_reminders(reader: str, reminders: Iterable[Reminder], state: BattleState) -> list[Reminder]:
    """A side is told of the open tests of its own units, unless another side's unit is part of one."""
    if reader == GM:
        return list(reminders)
    own = {each.id for each in known_units(reader, state, lambda _model: "") if each.is_own}
    others = [unit.name for unit in state.units.values() if unit.id not in own]
    told = (each for each in reminders if not each.is_secret and {each.unit, each.other or each.unit} <= own)
    return [replace(each, reason="") if any(name in each.reason for name in others) else each for each in told]


def outside(models: Iterable[Model]) -> list[Model]:
    """Leaves out those who are in a vehicle, where no other side can see them."""
    return [model for model in models if model.post not in INSIDE]


def by_sight(models: Iterable[Model], seen_as: SeenAs) -> str:
    """What anyone can see of them, such as "4 × Ork, 1 × Gretchin"."""
    return ", ".join(f"{count} × {sort}" for sort, count in Counter(map(seen_as, outside(models))).items())
