"""An energy storm's roll as each turn begins."""

from collections.abc import Iterator

from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures.damage import status_at
from gm_assistant.rules.status import Status


def reminders(state: BattleState) -> Iterator[Reminder]:
    if not state.uses(terms.ENERGY_STORM.id):
        return
    throw = state.rules["rule:adverse-conditions"].rolls[2]
    for when in occasions(state.schedule.played(1)[:1], SET_UP, state.moment):
        end, replies = state.schedule.played(when.turn)[-1], []
        for row in throw.rows:
            status = status_at(row.scores.start, throw)
            units = (unit for unit in state.units.values() if status.id and _suffers(unit, status, state))
            events = tuple(StatusSet(unit.id, status, until=end) for unit in units)
            replies.append(Reply(row.text, events, scores=row.scores))
        yield Reminder(
            "storm", when, "Energy storm", reason=throw.name, replies=tuple(replies), dice=throw.dice, until=end
        )


def _suffers(unit: UnitState, status: Status, state: BattleState) -> bool:
    """A command vehicle frees its army's vehicles from the weather."""
    is_guided = any(map(profile.is_vehicle, unit.standing)) and profile.is_commanded(unit, state)
    has_targeter = any(each.effects.total(terms.TARGETERS) or "targeter" in each.profile.tags for each in unit.standing)
    is_machine = any(each.profile.kind in ("robot", "vehicle", "emplacement") for each in unit.standing)
    return unit.is_in_play and not is_guided and (has_targeter or (is_machine and status != statuses.TARGETERS_OUT))
