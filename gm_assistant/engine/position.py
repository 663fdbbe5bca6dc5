"""A battle at one moment, together with the game that gives it meaning."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from gm_assistant.battle import features, timers
from gm_assistant.battle.events import Event, PhaseBegan
from gm_assistant.battle.reminders import Agenda
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.plugin.game import Game


class Position:
    """It never changes. An action leads to another."""

    def __init__(self, game: Game, state: BattleState) -> None:
        self.game = game if game.rules == state.rules else type(game)(state.rules)
        self.state = state

    @classmethod
    def opening(cls, game: Game, battle: Battle) -> "Position":
        return cls(game, BattleState.opening(battle, game.rules.under(battle.rules)))

    @cached_property
    def agenda(self) -> Agenda:
        """What is owed now, and what is coming up."""
        state, awaited = self.state, timers.awaited(self.state)
        own = (each for each in self.game.tracker.reminders(state) if each.unit not in awaited)
        return Agenda.of(state, chain(features.reminders(state), own, timers.reminders(state)))

    @property
    def is_over(self) -> bool:
        """Whether no two sides are left to fight. The GM may still play on."""
        return len({unit.side for unit in self.state.units.values() if self.state.is_fighting(unit)}) < 2

    def after(self, events: Iterable[Event]) -> "Position":
        state = self.state
        for event in events:
            state = state.after(event)
        return Position(self.game, state)

    def next_owed(self, before: Moment | None = None) -> Moment | None:
        """The next phase in which something falls due. What is coming up may lapse first, so each is tried."""
        state = self.state
        for moment in sorted({state.schedule.playable(each.when) for each in self.agenda.coming if each.replies}):
            if before and moment >= before:
                break
            if any(each.when > state.moment for each in self.after([PhaseBegan(moment)]).agenda.due):
                return moment
        return None
