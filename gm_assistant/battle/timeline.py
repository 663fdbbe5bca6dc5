"""A battle's events as steps, one to an action, with the GM's corrections laid over them.

Nothing that is stored ever changes. A correction is one more event, which says what earlier steps are to count as.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle import events
from gm_assistant.battle.events import Event, Rewrite, units_of
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.unmarked_steps import goes_with


class Validity(Enum):
    """Whether a step counts."""

    IN_FORCE = auto()
    AHEAD = auto()
    """The GM has gone back past it, and can still go forward to it."""
    ABANDONED = auto()
    """Play has since taken another way."""


class Step(Struct, frozen=True):
    """The events of one action."""

    number: int
    """How many events were stored before its first."""
    recorded: tuple[Event, ...] = ()
    rewritten: tuple[Event, ...] | None = None
    validity: Validity = Validity.IN_FORCE
    is_unmarked: bool = False
    """Whether it was stored before steps were marked, so that its bounds are a guess."""
    is_loose: bool = False
    """Whether what led to it has changed since it was recorded."""

    @property
    def events(self) -> tuple[Event, ...]:
        if self.validity is not Validity.IN_FORCE:
            return ()
        return self.recorded if self.rewritten is None else self.rewritten

    def number_of(self, place: int) -> int:
        """States and later events refer to an event by its number, so no correction may move those of other steps."""
        return self.number + min(place, len(self.recorded) - 1)

    def played(self, state: BattleState) -> Iterator[tuple[Event, BattleState]]:
        """Each event that counts, with the state after it."""
        for place, each in enumerate(self.events):
            if event := fitted(each, state) if self.is_loose else each:
                state = state.after(event, self.number_of(place))
                yield event, state

    def after(self, state: BattleState) -> BattleState:
        states = [state, *(each for _, each in self.played(state))]
        return states[-1]


class Timeline(Struct, frozen=True):
    """What a battle's stored events come to."""

    stored: tuple[Event, ...] = ()
    steps: tuple[Step, ...] = ()
    followed: tuple[Rewrite, ...] = ()
    """What followed from a mistake that has been mended, while the GM has not said whether it is to go too."""

    def followed_by(self, happened: Iterable[Event]) -> "Timeline":
        new, steps, followed = tuple(happened), list(self.steps), self.followed
        for number, event in enumerate(new, len(self.stored)):
            if isinstance(event, events.WentBack):
                steps = [_gone_back(step, event.step) for step in steps]
                followed = tuple(each for each in followed if each.step <= event.step)
            elif isinstance(event, events.Corrected):
                steps, followed = _corrected(list(map(_abandoned, steps)), event.rewrites), event.followed
            elif isinstance(event, events.StepBegan):
                if steps and steps[-1].validity is Validity.AHEAD:
                    steps = list(map(_abandoned, steps))
                steps.append(Step(number + 1))
            elif steps and (not steps[-1].is_unmarked or goes_with(steps[-1].recorded, event)):
                steps[-1] = replace(steps[-1], recorded=(*steps[-1].recorded, event))
            else:
                steps.append(Step(number, (event,), is_unmarked=True))
        return Timeline(self.stored + new, tuple(steps), followed)

    def rewound(self, count: int) -> "Timeline":
        """As it was when only so many events had been stored."""
        kept, dropped = self.stored[:count], self.stored[count:]
        steps = self.steps[: bisect_right(self.steps, count, key=lambda step: step.number)]
        # Most undoing drops whole steps that had no bearing on the others, which then need not be read again.
        is_whole = isinstance(dropped[0], events.StepBegan) and (not steps or steps[-1].validity is Validity.IN_FORCE)
        if is_whole and not any(isinstance(each, events.Corrected | events.WentBack) for each in dropped):
            return Timeline(kept, steps, self.followed)
        return Timeline().followed_by(kept)


def _gone_back(step: Step, last: int) -> Step:
    if step.validity is Validity.ABANDONED:
        return step
    return replace(step, validity=Validity.AHEAD if step.number > last else Validity.IN_FORCE)


def _abandoned(step: Step) -> Step:
    return replace(step, validity=Validity.ABANDONED) if step.validity is Validity.AHEAD else step


def _corrected(steps: list[Step], rewrites: Iterable[Rewrite]) -> list[Step]:
    changes = {each.step: each.events for each in rewrites}

    def changed(step: Step) -> Step:
        now = changes.get(step.number, step.rewritten)
        return replace(step, rewritten=None if now == step.recorded else now, is_loose=True)

    first = min(changes, default=None)
    return steps if first is None else [changed(step) if step.number >= first else step for step in steps]


def fitted(event: Event, state: BattleState) -> Event | None:
    """As much of an event as still makes sense, now that what led to it has been corrected."""
    if not units_of(event) <= state.units.keys():
        return None
    match event:
        case events.Wounded():
            standing = {model.id for model in state.units[event.unit].standing}
            wounds = {model: count for model, count in event.wounds.items() if model in standing}
            slain = tuple(model for model in event.slain if model in wounds)
            return replace(event, wounds=wounds, slain=slain, by=event.by if event.by in state.units else "")
        case events.ModelStatusSet():
            models = tuple(filter(state.units[event.unit].unit.model, event.models))
            return replace(event, models=models) if models else None
        case events.Healed():
            unit = state.units[event.unit]
            model = unit.unit.model(event.model)
            healed = min(event.wounds, unit.wounds_on(model)) if model else 0
            return replace(event, wounds=healed) if healed > 0 else None
        case events.Restored() | events.Gauged() if event.model:
            return event if state.units[event.unit].unit.model(event.model) else None
        case events.Altered():
            return event if event.feature in state.features else None
    return event
