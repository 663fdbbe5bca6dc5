"""Reminders that come round in each of a unit's turns."""

from collections.abc import Iterator
from typing import Any

from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import SET_UP, Moment, Phase, occasions
from gm_assistant.battle.units import UnitState


def each_turn(
    state: BattleState,
    unit: UnitState,
    phases: Phase | tuple[Phase, ...],
    title: str,
    during: str = "",
    model: str = "",
    *,
    is_fleeting: bool = False,
    sides: list[str] | None = None,
    after: Moment = SET_UP,
    **details: Any,  # noqa: ANN401
) -> Iterator[Reminder]:
    """`during` is the status or mark that brings it. A fleeting one passes with its phase."""
    since = unit.condition(model).marks.get(during) or unit.statuses.get(during, SET_UP)
    duration = state.durations.get(Holder(unit.id, model, during))
    every = (phases,) if isinstance(phases, Phase) else phases
    stages = {state.schedule.stage(side, phase.name) for side in sides or [unit.side] for phase in every}
    for when in occasions(stages, max(since, after), state.moment):
        if not duration or when <= duration.until:
            until = when if is_fleeting else None
            yield Reminder(f"{title}/{unit.id}/{model}", when, title, unit.id, model, until=until, **details)
