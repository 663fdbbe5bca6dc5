"""Corrects earlier steps, and works out which later ones followed from the mistake."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import events
from gm_assistant.battle.events import Event, Rewrite
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.log_lines import words_of
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.timeline import Step, Validity, fitted
from gm_assistant.dice.source import Dice
from gm_assistant.engine.actions import Declare
from gm_assistant.engine.outcomes import wounded
from gm_assistant.engine.play import Played, play, settle
from gm_assistant.engine.position import Position
from gm_assistant.plugin.game import Game


class Correction(NamedTuple):
    """What the GM should have done in some earlier steps."""

    title: str
    steps: Mapping[int, tuple[Event, ...]]
    """By number, and without what follows from them unasked. With no events, a step is taken back."""
    group: str = ""
    label: str = "correction"
    """For Undo."""
    then: tuple[Event, ...] = ()
    """What is done now besides."""


def mend(correction: Correction, history: BattleHistory, game: Game, dice: Dice) -> Played:
    """What followed from the mistake is left as it is, and the GM is asked about it."""
    corrected = events.Corrected(*_rewrites(correction.steps, history, game))
    at = Position(game, history.followed_by([corrected]).state)
    rest = play(Declare("", correction.then), at, dice) if correction.then else settle(at, dice)
    return Played(correction.label, [corrected, *rest.events], rest.position)


def sequels(history: BattleHistory, game: Game) -> Correction:
    """Takes back what followed from the mistakes that have been mended."""
    asked = history.timeline.followed
    steps = {each.step: causes(each.events, history.before(each.step), game) for each in asked}
    return Correction("Take back what followed", steps)


def causes(happened: Sequence[Event], state: BattleState, game: Game) -> tuple[Event, ...]:
    """The events of a step without those that the game added to them."""
    found, added = [], list[Event]()
    for recorded in happened:
        if (event := fitted(recorded, state)) is None:
            continue
        if event in added:
            added.remove(event)
        else:
            found.append(event)
            added += (each for each in game.tracker.in_full([event], state)[0] if each != event)
        state = state.after(event)
    return tuple(found)


def is_pinned(step: Step, history: BattleHistory) -> bool:
    """An edit of an army is stored as its difference from the last, so only the last can be changed by itself."""
    if not (sides := _sides_edited(step)):
        return False
    later = (each for each in history.steps_from(step.number)[1:] if each.validity is not Validity.ABANDONED)
    return any(sides & _sides_edited(each) for each in later)


def owed_for(answer: events.Answered, state: BattleState, game: Game) -> Reminder | None:
    return next((each for each in chain(*Position(game, state).agenda) if each.key == answer.reminder), None)


def _sides_edited(step: Step) -> set[str]:
    return {each.side for each in (*step.recorded, *(step.rewritten or ())) if isinstance(each, events.UnitsEdited)}


def _rewrites(
    changes: Mapping[int, tuple[Event, ...]], history: BattleHistory, game: Game
) -> tuple[tuple[Rewrite, ...], tuple[Rewrite, ...]]:
    """The corrected steps, and what later ones would become. It plays the battle as it was and as it should be."""
    asked = {each.step for each in history.timeline.followed}
    first = min([*changes, *asked], default=history.state.happened)
    corrected, followed = [], []
    was = now = history.before(first)
    for step in history.steps_from(first):
        was, now = replace(was, happened=step.number), replace(now, happened=step.number)
        happened = step.events
        if step.number in changes:
            happened = _redone(changes[step.number], was, now, game)
            corrected.append(Rewrite(step.number, happened))
        elif happened and not is_pinned(step, history):
            happened = _rethought(step, was, now, game, step.number in asked)
            if happened != step.events and (words := _difference(step.events, happened, was, now)):
                followed.append(Rewrite(step.number, happened, words))
            else:
                happened = step.events
        was, now = step.after(was), replace(step, rewritten=happened, is_loose=True).after(now)
    return tuple(corrected), tuple(followed)


def _difference(old: Sequence[Event], new: Sequence[Event], was: BattleState, now: BattleState) -> str:
    before, after = words_of(old, was), words_of(new, now)
    if before == after:
        return ""
    return f"{before} Instead: {after}" if before and after else before or f"Also: {after}"


def _rethought(step: Step, was: BattleState, now: BattleState, game: Game, is_in_doubt: bool) -> tuple[Event, ...]:
    """A step that is in doubt already has lost its reason in the battle as it was, too."""
    for event, (then, since) in zip(step.events, _visiting(step.events, was, now), strict=True):
        if not _has_reason(event, since, game) and (is_in_doubt or _has_reason(event, then, game)):
            return ()
    done = causes(step.events, was, game)
    again = _redone(done, was, now, game)
    return again if is_in_doubt or again != _redone(done, was, was, game) else step.events


def _visiting(happened: Sequence[Event], *states: BattleState) -> Iterator[tuple[BattleState, ...]]:
    """The states before the step, in the phase that each of its events belongs to."""
    for event in happened:
        yield states
        if isinstance(event, events.PhaseBegan):
            states = tuple(state.after(event) for state in states)


def _has_reason(event: Event, state: BattleState, game: Game) -> bool:
    """Whether a test was owed, or a unit was there to act."""
    match event:
        case events.Answered():
            return owed_for(event, state, game) is not None
        case events.Resolved() | events.Acted(on=True, is_told=True):
            unit = state.units.get(event.unit)
            # The fallen of some games act until the phase ends.
            is_dying = unit is not None and not unit.standing and any(hit.when == state.moment for hit in unit.injuries)
            return unit is not None and (unit.is_fit(state.rules) or is_dying)
    return True


def _redone(done: Sequence[Event], was: BattleState, state: BattleState, game: Game) -> tuple[Event, ...]:
    """With all that follows from them now."""
    whole: list[Event] = []
    for each in done:
        again = _wounded_again(each, was, state, game) if isinstance(each, events.Wounded) else each
        if event := fitted(again, state):
            more, state = game.tracker.in_full([event], state)
            whole += more
    return tuple(whole)


def _wounded_again(event: events.Wounded, was: BattleState, now: BattleState, game: Game) -> events.Wounded:
    """Wounds on the dead pass to the next to fall, and a model with more or fewer old wounds may live or die."""
    if (unit := now.units.get(event.unit)) is None:
        return event
    earlier = was.units.get(unit.id, unit)
    standing = {model.id: model for model in unit.standing}
    spare = (model.id for model in unit.falling_order if model.id not in event.wounds)
    wounds = Counter[str]()
    for model, count in event.wounds.items():
        if victim := model if model in standing else next(spare, ""):
            wounds[victim] += count
    dying = (standing[model] for model in event.slain if model in standing)
    as_before = [model.id for model in dying if unit.wounds_on(model) >= earlier.wounds_on(model)]
    slain = wounded(unit, wounds, event.cause, event.by, game).slain
    return replace(event, wounds=dict(wounds), slain=tuple(dict.fromkeys([*as_before, *slain])))
