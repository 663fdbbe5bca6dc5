"""What a creature, a mutation or a status declares for the start of its unit's turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Event, ModelStatusSet, Wounded
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.rogue_trader.profile import wounds
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND, MISHAP, MOVEMENT
from gm_assistant.games.rogue_trader.vocabulary import OWN_TURN
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.entry import Entry, Throw
from gm_assistant.rules.status import Status


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for status, models in unit.models_with.items():
        yield from _of_status(unit, status, models, state)
    traits: dict[str, tuple[Entry, list[Model]]] = {}
    for run in unit.runs if _has_traits(unit.unit) else ():
        for entry in filter(_is_trait, run[0].entries):
            traits.setdefault(entry.ref, (entry, []))[1].extend(run)
    for entry, models in traits.values():
        throws = [throw for throw in entry.rolls if throw.every]
        for place, throw in enumerate(throws):
            yield from (each for model in models for each in _roll(unit, model, entry, throw, place, state))
        if not throws and (told := _told(entry)):
            yield from each_turn(state, unit, MOVEMENT, entry.name, topic=entry.ref, is_fleeting=True, reason=told)


def _is_trait(entry: Entry) -> bool:
    comes_round = any(throw.every for throw in entry.rolls) or OWN_TURN.id in entry.subjects
    return entry.kind in ("creature", "mutation", "injury") and comes_round


@by_identity(256)
def _has_traits(unit: Unit) -> bool:
    return any(_is_trait(entry) for model in unit.models for entry in model.entries)


def _told(entry: Entry) -> str:
    return " ".join(each.removeprefix(f"{entry.name}: ") for each in Effects((Source(entry),)).reminders(OWN_TURN))


def _roll(
    unit: UnitState, model: Model, entry: Entry, throw: Throw, place: int, state: BattleState
) -> Iterator[Reminder]:
    replies = []
    for row in throw.rows:
        given = (ModelStatusSet(unit.id, (model.id,), Status(each.inflicts)) for each in row.effects if each.inflicts)
        replies.append(Reply(row.text, tuple(given), scores=row.scores))
    answers = tuple(replies) or (Reply("Done"),)
    topic = f"{entry.ref}/{place}"
    return each_turn(
        state,
        unit,
        MOVEMENT,
        throw.name,
        None,
        model.id,
        is_fleeting=True,
        topic=topic,
        reason=_told(entry),
        replies=answers,
        dice=throw.dice,
    )


def _of_status(unit: UnitState, status: Status, models: list[Model], state: BattleState) -> Iterator[Reminder]:
    entry = state.rules.status(status)
    if "ends_on" in entry.figures:
        yield from (each for model in models for each in _test(unit, model, status, entry, state))
    elif isinstance(entry.figures.get("turns"), str):
        untimed = (model for model in models if Holder(unit.id, model.id, status) not in state.durations)
        yield from (how_long(unit, model, status, str(entry.figures["turns"]), entry.name, state) for model in untimed)
    elif "held" in entry.tags or OWN_TURN.id in entry.subjects:
        replies = [Reply("Still so" if "held" in entry.tags else "Done")]
        if "held" in entry.tags:
            replies.append(Reply("It ends", _ending(unit, models, status, entry, state)))
            if len(models) > 1:
                replies.append(Reply("It ends for one", _ending(unit, models[:1], status, entry, state)))
        if "fatal" in entry.tags:
            replies = [Reply("Slain", (_death(unit, models),)), Reply("It got free", (_off(unit, models, status),))]
        since = min((unit.condition(model.id).statuses[status] for model in models), default=SET_UP)
        answers, told = tuple(replies), _told(entry)
        phase = HAND_TO_HAND if "fatal" in entry.tags else MOVEMENT
        yield from each_turn(
            state,
            unit,
            phase,
            entry.name,
            is_fleeting=True,
            after=since,
            topic=status.key,
            reason=told,
            replies=answers,
        )


def _test(unit: UnitState, model: Model, status: Status, entry: Entry, state: BattleState) -> Iterator[Reminder]:
    """A D6 ends it, for better or worse."""
    needed, sequel = int(entry.number("ends_on")), str(entry.figures.get("becomes", ""))
    end = "It dies" if "fatal" in entry.tags else state.label(state.rules.status_named(sequel)) if sequel else "It ends"
    replies = (
        Reply("No change", scores=range(1, needed)),
        Reply(end, _ending(unit, [model], status, entry, state), scores=range(needed, 7)),
    )
    told = _told(entry) or entry.summary
    sides = state.battle.sides if "every-round" in entry.tags else None
    owed = each_turn(state, unit, MOVEMENT, entry.name, status, model.id, sides=sides, topic=status.key, reason=told)
    return (replace(each, replies=replies, dice="D6") for each in owed)


def _ending(
    unit: UnitState, models: list[Model], status: Status, entry: Entry, state: BattleState
) -> tuple[Event, ...]:
    events: list[Event] = [_off(unit, models, status)]
    if sequel := str(entry.figures.get("becomes", "")):
        events.append(ModelStatusSet(unit.id, tuple(model.id for model in models), state.rules.status_named(sequel)))
    return (*events, _death(unit, models)) if "fatal" in entry.tags else tuple(events)


def _off(unit: UnitState, models: list[Model], status: Status) -> ModelStatusSet:
    return ModelStatusSet(unit.id, tuple(model.id for model in models), status, on=False)


def _death(unit: UnitState, models: list[Model]) -> Wounded:
    left = {model.id: max(wounds(model) - unit.wounds_on(model), 1) for model in models}
    return Wounded(unit.id, left, tuple(left), MISHAP)


def how_long(unit: UnitState, model: Model, status: Status, dice: str, title: str, state: BattleState) -> Reminder:
    since, replies = unit.condition(model.id).statuses[status], []
    for turns in totals(dice):
        end = state.schedule.end_of_next_turn(unit.side, since, turns.start)
        replies.append(
            Reply(str(turns.start), (ModelStatusSet(unit.id, (model.id,), status, until=end),), scores=turns)
        )
    topic, reason = f"length/{status.key}/{model.id}", "For how many of its own turns?"
    return Reminder(
        topic, since, title, unit.id, model.id, reason, tuple(replies), dice=dice, is_binding=True, is_secret=True
    )
