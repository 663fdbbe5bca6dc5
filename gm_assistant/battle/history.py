"""A battle's state, and the log of how it came about."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_assistant.battle.events import Event
from gm_assistant.battle.log import sentence
from gm_assistant.battle.open_rolls import OpenRoll, open_roll
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.rules.rulebook import Rulebook

CHECKPOINT_EVERY = 50


class LogLine(NamedTuple):
    """One sentence of a battle's log."""

    moment: Moment
    text: str
    public: OpenRoll | None = None
    """What the players may be shown of it."""


class HistoryStep(NamedTuple):
    """The state after one event, and its line in the log."""

    state: BattleState
    line: LogLine


class BattleHistory:
    """A battle's state and log, kept up to date as events are added."""

    def __init__(self, battle: Battle, rules: Rulebook) -> None:
        self.state = BattleState.opening(battle, rules)
        self.lines: list[LogLine] = []
        self._checkpoints = [(self.state, 0)]
        """So that undo replays a few events, not all of them."""

    def followed_by(self, happened: Iterable[Event]) -> Iterable[HistoryStep]:
        state = self.state
        for event in happened:
            line = LogLine(state.moment, sentence(state, event), open_roll(state, event))
            state = state.after(event)
            yield HistoryStep(state, line)

    def extend(self, steps: Iterable[HistoryStep]) -> None:
        for self.state, line in steps:
            if line.text:
                self.lines.append(line)
            if self.state.happened % CHECKPOINT_EVERY == 0:
                self._checkpoints.append((self.state, len(self.lines)))

    def rewind(self, events: int) -> None:
        """Goes back to a state that no more than so many events had led to."""
        del self._checkpoints[events // CHECKPOINT_EVERY + 1 :]
        self.state, lines = self._checkpoints[-1]
        del self.lines[lines:]
