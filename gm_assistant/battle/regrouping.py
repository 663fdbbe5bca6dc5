"""Units that split and join, and the headcounts of a GM who has been away."""

from collections.abc import Iterator, Mapping

from gm_assistant.battle.events import Event, Linked, Restored, StatusSet, Wounded
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.units import UnitState
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Unit, new_id
from gm_assistant.rules.manifest import CATCHING_UP
from gm_assistant.rules.status import ABOARD, SPLIT_FROM, Status


def split_off(state: BattleState, unit: UnitState, model_id: str) -> Iterator[Event]:
    """Models that leave a unit in the same turn go together, and begin in the state that it is in."""
    if len(unit.standing) < 2:
        raise UserError(f"{unit.name} has nobody to spare.")
    roster, link = state.roster(unit.side), (SPLIT_FROM, unit.id)
    parties = (each.unit for each in state.units.values() if each.links.get(link) == state.moment)
    party = next(parties, None) or Unit(new_id(), f"{unit.unit.name} (detached)")
    is_new = party.id not in state.units
    if is_new:
        roster = editing.added(roster, party, roster.units.index(unit.unit) + 1)
    told = f"{unit.subject(model_id)} is split off."
    yield state.edit_of(unit.side, editing.model_moved(roster, model_id, party.id), told)
    if is_new:
        yield Linked(party.id, SPLIT_FROM, unit.id)
        yield from (Linked(party.id, link, other) for link, other in _ties(unit, state))
        for status in unit.statuses:
            duration = state.durations.get(Holder(unit.id, "", status))
            yield StatusSet(party.id, status, until=duration.until if duration else None)


def joined(state: BattleState, unit: UnitState, into: UnitState) -> Iterator[Event]:
    """It brings its melees with it, and those whom it carries."""
    yield from (Linked(into.id, link, other) for link, other in _ties(unit, state) if other != into.id)
    riders = (each for each in state.units.values() if (ABOARD, unit.id) in each.links and each is not into)
    yield from (Linked(each.id, ABOARD, into.id) for each in riders)
    merged = editing.merged(state.roster(unit.side), unit.id, into.id)
    yield state.edit_of(unit.side, merged, f"{unit.name} joins {into.name}.")


def _ties(unit: UnitState, state: BattleState) -> list[tuple[Status, str]]:
    return [(link, other) for link, other in unit.links if link != SPLIT_FROM and other in state.units]


def recounted(state: BattleState, headcounts: Mapping[str, int]) -> Iterator[Event]:
    """The usual victims fall, and the last to have fallen are the first to come back."""
    for unit_id, count in headcounts.items():
        unit = state.units[unit_id]
        missing = len(unit.standing) - count
        if missing > 0:
            slain = tuple(model.id for model in unit.falling_order[:missing])
            yield Wounded(unit_id, dict.fromkeys(slain, 1), slain, CATCHING_UP)
        fallen = [model.id for model in unit.unit.models if unit.is_slain(model)]
        fallen.sort(key=lambda model_id: -unit.condition(model_id).injuries[-1].order)
        yield from (Restored(unit_id, model_id) for model_id in fallen[: max(-missing, 0)])
