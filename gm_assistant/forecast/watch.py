"""Works out reminders only when there could be a new one, since that is the dearest part of a game."""

from collections.abc import Callable

from gm_assistant.battle.reminders import Agenda, Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP


class Watch:
    """Over one source of reminders."""

    def __init__(self, source: Callable[[BattleState], Agenda]) -> None:
        self._source, self._next_due = source, SET_UP
        self.is_stale = True
        """Whether anything has happened that could bring a reminder which was not coming up."""

    def due(self, state: BattleState) -> list[Reminder]:
        if not self.is_stale and state.moment < self._next_due:
            return []
        due, coming = self._source(state)
        self._next_due = coming[0].when if coming else state.moment.in_turn(state.moment.turn + 1)
        self.is_stale = False
        return due
