"""A battle's state, and the log of how it came about."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Event
from gm_assistant.battle.log_lines import LogLine, write
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.timeline import Step, Timeline, Validity
from gm_assistant.rules.rulebook import Rulebook

CHECKPOINT_EVERY = 20


class Checkpoint(NamedTuple):
    """The state and the log before some step."""

    state: BattleState
    lines: tuple[LogLine, ...]


class BattleHistory(Struct, frozen=True):
    """A battle's state and log. It never changes: more events lead to another."""

    timeline: Timeline
    state: BattleState
    lines: tuple[LogLine, ...]
    """Those that have been taken back too."""
    checkpoints: tuple[Checkpoint, ...]
    """So that undo replays a few steps, not all of them."""

    @classmethod
    def opening(cls, battle: Battle, rules: Rulebook) -> "BattleHistory":
        state = BattleState.opening(battle, rules)
        return cls(Timeline(), state, (), (Checkpoint(state, ()),))

    def followed_by(self, happened: Iterable[Event]) -> "BattleHistory":
        new = tuple(happened)
        return self._along(self.timeline.followed_by(new)) if new else self

    def rewound(self, events: int, guess: "BattleHistory | None" = None) -> "BattleHistory":
        """As it was when only so many events had been stored. `guess` saves the replay, if it is just that."""
        if events >= len(self.timeline.stored):
            return self
        is_same_battle = guess is not None and guess.checkpoints[0] is self.checkpoints[0]
        if guess and is_same_battle and guess.timeline.stored == self.timeline.stored[:events]:
            return guess
        return self._along(self.timeline.rewound(events))

    @property
    def last_step(self) -> int:
        """The number of the last that is in force, or -1."""
        return next((step.number for step in reversed(self.timeline.steps) if step.validity is Validity.IN_FORCE), -1)

    def end_of(self, place: int) -> int:
        """The last step of a line that comes before the next line begins."""
        following = self.lines[place + 1].steps[0] if self.lines[place + 1 :] else len(self.timeline.stored)
        return max(step for step in self.lines[place].steps if step < following)

    def steps_from(self, number: int) -> tuple[Step, ...]:
        return self.timeline.steps[self._place_of(number) :]

    def step(self, number: int) -> Step:
        return self.timeline.steps[self._place_of(number)]

    def step_with(self, event: int) -> Step:
        """The step that holds the event of that number."""
        return self.timeline.steps[self._place_of(event + 1) - 1]

    def before(self, number: int) -> BattleState:
        """The state in which a step was taken."""
        place = self._place_of(number)
        state = self.checkpoints[place // CHECKPOINT_EVERY].state
        for step in self.timeline.steps[place - place % CHECKPOINT_EVERY : place]:
            state = step.after(state)
        return state

    def _place_of(self, number: int) -> int:
        return bisect_left(self.timeline.steps, number, key=lambda step: step.number)

    def _along(self, timeline: Timeline) -> "BattleHistory":
        """Replays only from the first step that differs."""
        old, new, checkpoints = self.timeline.steps, timeline.steps, list(self.checkpoints)
        first, state, lines = len(old), self.state, list(self.lines)
        if new[:first] != old:
            same = next((place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
            del checkpoints[same // CHECKPOINT_EVERY + 1 :]
            first, state, lines = same - same % CHECKPOINT_EVERY, checkpoints[-1].state, list(checkpoints[-1].lines)
        for count, step in enumerate(new[first:], first + 1):
            state = write(lines, step, state)
            if count % CHECKPOINT_EVERY == 0:
                checkpoints.append(Checkpoint(state, tuple(lines)))
        return BattleHistory(timeline, replace(state, happened=len(timeline.stored)), tuple(lines), tuple(checkpoints))
