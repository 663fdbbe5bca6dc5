"""Reminders for what runs out: timers, and statuses that last only so long."""

from collections.abc import Iterator

from gm_assistant.battle.events import Event, Scored, StatusSet, TimerStarted, TimerStopped
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply, totals
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.state import BattleState, Countdown
from gm_assistant.battle.turn import Moment
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.rules.status import OFF_TABLE

LONGEST = 999


def checked(timer: Timer) -> Timer:
    if not timer.title.strip():
        raise UserError("Say what the timer is for.")
    lengths = odds_of(timer.turns).weights
    if min(lengths) < 1 or max(lengths) > LONGEST:
        raise UserError(f"A timer runs for 1 to {LONGEST} turns, which “{timer.turns}” does not keep to.")
    return timer


def started(timer: Timer, state: BattleState) -> TimerStarted:
    """One that lasts a roll of the dice asks for that roll as a reminder."""
    return TimerStarted(timer, _fixed_end(timer, state.moment, state))


def end_of(countdown: Countdown, state: BattleState) -> Moment | None:
    return countdown.ends or _fixed_end(countdown.timer, countdown.since, state)


def running(state: BattleState) -> list[Countdown]:
    """Without those for reinforcements that have come on in some other way."""
    return [each for each in state.countdowns.values() if not each.timer.brings or _waiting_on(each.timer, state)]


def awaited(state: BattleState) -> set[str]:
    """Reinforcements whose time has not come. The game's own ways of bringing a unit on leave them be."""
    return {unit for each in state.countdowns.values() for unit in _waiting_on(each.timer, state)}


def _waiting_on(timer: Timer, state: BattleState) -> list[str]:
    away = (unit for unit in state.units.values() if timer.brings and OFF_TABLE in unit.statuses)
    return [unit.id for unit in away if unit.is_in_play and timer.brings in (unit.id, state.parent_of(unit).id)]


def reminders(state: BattleState) -> Iterator[Reminder]:
    for countdown in running(state):
        ends = end_of(countdown, state)
        yield _running_out(countdown, ends, state) if ends else _how_long(countdown, state)
    for holder, duration in state.durations.items():
        if duration.until >= state.moment and (unit := state.units[holder.unit]).is_in_play:
            bearers = unit.models_with.get(holder.status, []) if holder.model else unit.standing
            # That a model has had its go in this phase needs no notice.
            if bearers and not unit.did(holder.status, state.moment):
                title = f"{state.label(holder.status)} ends"
                yield Reminder(f"{holder.status.key}/{unit.id}", duration.until, title, unit.id, replies=())


def _end(timer: Timer, turns: int, since: Moment, state: BattleState) -> Moment:
    stage = state.schedule.stage(timer.side, timer.phase)
    return stage.next_after(since, turns) if since.turn else stage.in_turn(turns)


def _fixed_end(timer: Timer, since: Moment, state: BattleState) -> Moment | None:
    [turns, *others] = odds_of(timer.turns).weights
    return None if others else _end(timer, turns, since, state)


def _how_long(countdown: Countdown, state: BattleState) -> Reminder:
    timer, since = countdown.timer, countdown.since
    replies = (
        Reply(str(turns.start), (TimerStarted(timer, _end(timer, turns.start, since, state)),), scores=turns)
        for turns in totals(timer.turns)
    )
    return Reminder(
        f"length/{timer.title}/{countdown.number}",
        max(since, state.battle.first_turn[0]),
        timer.title,
        reason="In which turn do they come?" if timer.brings else "How many turns does it take?",
        replies=tuple(replies),
        dice=timer.turns,
        is_binding=True,
        is_secret=not timer.is_open,
        if_waived=(TimerStopped(timer.title),),
        is_typed=True,
    )


def _running_out(countdown: Countdown, ends: Moment, state: BattleState) -> Reminder:
    timer, battle = countdown.timer, state.battle
    stopped = TimerStopped(timer.title)
    sequel: list[Event] = [stopped, *(started(each, state) for each in battle.timers if each.title == timer.starts)]
    if (place := timer.place_scored(battle.objectives)) is not None:
        sequel.append(Scored(place, 1))
    sequel += (StatusSet(unit, OFF_TABLE, on=False) for unit in _waiting_on(timer, state))
    again = TimerStarted(timer, ends.next_after(max(ends, state.moment)))
    if timer.needs:
        replies: tuple[Reply, ...] = (Reply(PASSED, tuple(sequel)), Reply(FAILED, (stopped,)))
    else:
        replies = (Reply("Done", tuple(sequel)), Reply("One more turn", (again,)))
    return Reminder(
        f"timer/{timer.title}/{countdown.number}",
        ends,
        timer.title,
        reason=timer.text or "Time is up.",
        replies=replies,
        test=TargetNumber.at_least(timer.title, "", timer.needs) if timer.needs else None,
        is_binding=True,
        is_secret=not timer.is_open,
        if_waived=(stopped,),
        is_typed=True,
    )
