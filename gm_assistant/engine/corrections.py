"""The ways in which one line of the log can be put right, while the rest is kept."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Answered, Event, PhaseBegan, Resolved, Restored, Wounded
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.log_lines import LogLine
from gm_assistant.battle.timeline import Validity
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.mending import Correction, causes, is_pinned, owed_for
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted

MOST_CHANGE = 10
"""How many more or fewer casualties are offered."""
Causes = dict[int, tuple[Event, ...]]
"""What the GM did in each step, by its number."""


def corrections(line: LogLine, history: BattleHistory, game: Game) -> Iterator[Correction]:
    steps = [history.step(number) for number in line.steps]
    if line.validity is not Validity.IN_FORCE or any(is_pinned(step, history) for step in steps):
        return
    if line.is_taken_back or line.is_corrected:
        recorded = {step.number: causes(step.recorded, history.before(step.number), game) for step in steps}
        yield Correction("Put it back" if line.is_taken_back else "Put it back as it was", recorded)
    if line.is_taken_back:
        return
    done = {step.number: causes(step.events, history.before(step.number), game) for step in steps}
    is_a_move = any(isinstance(each, PhaseBegan) and not each.is_aside for each in steps[0].events)
    is_automatic = any(isinstance(each, Answered) and each.is_automatic for each in steps[0].events)
    # A test that settles itself would only do so again, and all that is later was done in the phase that was moved to.
    if not (is_a_move or is_automatic):
        yield Correction("Take it back", dict.fromkeys(done, ()))
    yield from _other_answers(line.steps[0], done[line.steps[0]], history, game)
    state = history.before(line.steps[0])
    hurt = dict.fromkeys(each.unit for events in done.values() for each in events if isinstance(each, Wounded))
    for unit in (state.units[each] for each in hurt if each in state.units):
        yield from _other_losses(unit, done, history, game, f" in {unit.name}" if len(hurt) > 1 else "")
    if line.entered:
        yield from _other_units(line.entered, done, history, game)


def revival(model_id: str, history: BattleHistory, game: Game) -> Correction:
    """The model was never hit."""
    unit, done = history.state.owner(model_id), Causes()
    for injury in unit.condition(model_id).injuries:
        step = history.step_with(injury.order)
        events = causes(step.events, history.before(step.number), game)
        if (spared := _sparing(model_id, events)) != events and not is_pinned(step, history):
            done[step.number] = spared
    return Correction("Bring back", done, label=f"return to {unit.name}", then=(Restored(unit.id, model_id),))


def _sparing(model_id: str, events: Sequence[Event]) -> tuple[Event, ...]:
    for each in events:
        if isinstance(each, Wounded) and model_id in each.wounds:
            return _with_hits(events, each, [hit for hit in _hits(each) if hit != model_id])
    return tuple(events)


def _other_answers(number: int, events: Sequence[Event], history: BattleHistory, game: Game) -> Iterator[Correction]:
    visits = [each for each in events if isinstance(each, PhaseBegan) and each.is_aside]
    answer = next((each for each in events if isinstance(each, Answered)), None)
    state = history.before(number)
    reminder = answer and owed_for(answer, state.after(visits[0]) if visits else state, game)
    if answer and reminder and (answer.title or reminder.test):
        for reply in (*reminder.replies, reminder.waiver):
            if reply.name != answer.reply:
                instead = (*visits[:1], *reminder.answered(reply), *visits[1:])
                yield Correction(reply.name, {number: instead}, "Another answer")


def _other_losses(
    unit: UnitState, done: Causes, history: BattleHistory, game: Game, where: str
) -> Iterator[Correction]:
    hits = [hit for events in done.values() for each in _wounds_of(unit, events) for hit in _hits(each)]
    models = _next_to_fall(unit, history)
    room = list((Counter(_room(unit, models, game)) - Counter(hits)).elements())
    is_frail = all(game.wounds(model) == 1 for model in models)
    nouns = ("casualty", "casualties") if is_frail else ("wound", "wounds")
    for count in range(max(len(hits) - MOST_CHANGE, 0), len(hits) + min(len(room), MOST_CHANGE) + 1):
        if count != len(hits):
            changed = _shared_out(unit, done, (hits + room)[:count])
            yield Correction(counted(count, *nouns), changed, f"Fewer or more{where}")
    label = unit.unit.label_of
    victims = {label(model): model for model in models if model.id in hits}
    spared = (model for model in reversed(models) if model.id not in hits and not _is_slain_now(model, history))
    for name, other in {label(model): model for model in spared}.items():
        for was, victim in victims.items():
            if was != name:
                moved = _room(unit, [other], game)[: hits.count(victim.id)]
                changed = _shared_out(unit, done, [hit for hit in hits if hit != victim.id] + moved)
                yield Correction(f"{name}, not {was}", changed, f"Another victim{where}")


def _other_units(entered: Wounded, done: Causes, history: BattleHistory, game: Game) -> Iterator[Correction]:
    """For casualties that were taken off the wrong row."""
    state = history.before(min(done))
    for other in state.units.values():
        if other.is_on_table and other.id not in (entered.unit, entered.by):
            hits = _room(other, _next_to_fall(other, history), game)[: len(_hits(entered))]
            moved = replace(entered, unit=other.id, wounds=dict(Counter(hits)), slain=())
            yield Correction(other.name, {**dict.fromkeys(done, ()), min(done): (moved,)}, "Another unit")


def _next_to_fall(unit: UnitState, history: BattleHistory) -> list[Model]:
    """Those who were to die later come last, so that no casualty is counted twice."""
    return sorted(unit.falling_order, key=lambda model: _is_slain_now(model, history))


def _is_slain_now(model: Model, history: BattleHistory) -> bool:
    return any(unit.is_slain(model) for unit in history.state.units.values())


def _room(unit: UnitState, models: Iterable[Model], game: Game) -> list[str]:
    """Each model's id, once for each wound that it can take."""
    return [model.id for model in models for _ in range(game.wounds_left(unit, model))]


def _hits(event: Wounded) -> list[str]:
    return list(Counter(event.wounds).elements())


def _wounds_of(unit: UnitState, events: Sequence[Event]) -> list[Wounded]:
    return [each for each in events if isinstance(each, Wounded) and each.unit == unit.id]


def _shared_out(unit: UnitState, done: Causes, hits: list[str]) -> Causes:
    """The last step is the last to be emptied, since a test may be known by it."""
    spare = max(len(hits) - sum(len(_hits(each)) for events in done.values() for each in _wounds_of(unit, events)), 0)
    changed, left = dict(done), hits
    for number in reversed(done):
        for each in reversed(_wounds_of(unit, done[number])):
            first = max(len(left) - len(_hits(each)) - spare, 0)
            changed[number], left, spare = _with_hits(changed[number], each, left[first:]), left[:first], 0
    return {number: events for number, events in changed.items() if events != done[number]}


def _with_hits(events: Sequence[Event], was: Wounded, hits: list[str]) -> tuple[Event, ...]:
    """An attack that did no harm was still made. A casualty that was only entered leaves nothing behind."""
    if not hits and not any(each is not was and _is_news(each) for each in events):
        return ()
    wounds = dict(Counter(hits))
    slain = tuple(model for model in was.slain if wounds.get(model) == was.wounds.get(model))
    return tuple(replace(was, wounds=wounds, slain=slain) if each is was else each for each in events)


def _is_news(event: Event) -> bool:
    return isinstance(event, Resolved | Answered | PhaseBegan | Wounded) or (isinstance(event, Acted) and event.is_told)
