"""Reminders that come round in each of a unit's turns."""

from collections.abc import Iterator
from typing import Any

from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.rules.status import Status


def each_turn(
    state: BattleState,
    unit: UnitState,
    phases: str | tuple[str, ...],
    title: str,
    during: Status | None = None,
    model: str = "",
    *,
    is_fleeting: bool = False,
    sides: list[str] | None = None,
    after: Moment = SET_UP,
    topic: str = "",
    **details: Any,  # noqa: ANN401
) -> Iterator[Reminder]:
    """`phases` are ids, and `during` is the status that brings it. A fleeting one passes with its phase.

    A title that holds a label needs a `topic` that does not, since the answers to a topic are stored.
    """
    since, duration = SET_UP, None
    if during:
        since = unit.condition(model).statuses.get(during) or unit.statuses.get(during, SET_UP)
        duration = state.durations.get(Holder(unit.id, model, during))
    every = (phases,) if isinstance(phases, str) else phases
    stages = {state.schedule.stage(side, phase) for side in sides or [unit.side] for phase in every}
    for when in occasions(stages, max(since, after), state.moment):
        if not duration or when <= duration.until:
            until = when if is_fleeting else None
            yield Reminder(f"{topic or title}/{unit.id}/{model}", when, title, unit.id, model, until=until, **details)
