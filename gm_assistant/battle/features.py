"""What stays on the table and is no unit: clouds, fields and weather. Its entry says how it behaves."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from gm_assistant.battle import drifting
from gm_assistant.battle.events import Altered, Event, Placed
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Feature
from gm_assistant.battle.turn import Moment, occasions
from gm_assistant.rules.entry import Effect, Entry, Row, Throw, exact
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.wording import number


def lingers(entry: Entry) -> bool:
    return "lasts" in entry.figures or any(throw.every for throw in entry.rolls)


def has_area(entry: Entry) -> bool:
    """Whether it is a circle, which can lie on the map."""
    return bool(entry.number("area"))


def placed(entry: Entry) -> Placed:
    return Placed(entry, float(entry.number("area") or 1))


def described(feature: Feature) -> str:
    """Its size is a radius, or else a row of its chart."""
    entry = feature.entry
    if has_area(entry):
        return f"{entry.name}, {number(Fraction(feature.size))}″ radius"
    if entry.charts and (rows := entry.charts[0].rows):
        level = rows[min(int(feature.size), len(rows) - 1)][0]
        return f"{entry.name}, {entry.charts[0].columns[0].lower()} {str(level).lower()}"
    return entry.name


def reminders(state: BattleState) -> Iterator[Reminder]:
    for key, feature in state.features.items():
        yield from drifting.reminders(key, feature, described(feature), state)
        throws = [throw for throw in feature.entry.rolls if throw.every]
        if (last := _last_moment(feature, state)) and last < state.moment:
            yield _ending(key, feature, last, state)
        elif "lasts" in feature.entry.figures and not (until := feature.until or _fixed_end(feature, state)):
            yield _how_long(key, feature, state)
        elif "lasts" in feature.entry.figures and until and not throws:
            yield _ending(key, feature, until, state)
        else:
            yield from (each for throw in throws for each in _rolls(key, feature, throw, state))


def _ending(key: int, feature: Feature, last: Moment, state: BattleState) -> Reminder:
    gone, when = (Reply("Done", (Altered(key, 0),)),), state.schedule.after(last)
    return Reminder(f"feature/{key}", when, f"{feature.entry.name} ends", replies=gone, is_binding=True)


def _last_moment(feature: Feature, state: BattleState) -> Moment | None:
    """For one that ends in so many player turns, even if its rolls were missed."""
    last, end_of = None, state.schedule.end_of_this_turn
    for _ in range(int(feature.entry.number("most_player_turns"))):
        last = end_of(state.schedule.after(last) if last else feature.since)
    return last


def _end(feature: Feature, turns: int, state: BattleState) -> Moment:
    """The end of the player turn before the one in which it came, so many turns on."""
    opening = state.schedule.own(feature.since.side)[0].in_turn(feature.since.turn + turns)
    return state.schedule.before(opening) or opening


def _fixed_end(feature: Feature, state: BattleState) -> Moment | None:
    turns = exact(feature.entry.figures["lasts"])
    return _end(feature, int(turns), state) if turns else None


def _how_long(key: int, feature: Feature, state: BattleState) -> Reminder:
    dice = str(feature.entry.figures["lasts"])
    replies = (
        Reply(str(turns.start), (Altered(key, feature.size, _end(feature, turns.start, state)),), scores=turns)
        for turns in totals(dice)
    )
    return Reminder(
        f"length/{key}",
        feature.since,
        feature.entry.name,
        reason="How many turns does it last?",
        replies=tuple(replies),
        dice=dice,
        is_binding=True,
        is_secret=True,
    )


def _rolls(key: int, feature: Feature, throw: Throw, state: BattleState) -> Iterator[Reminder]:
    openings = state.schedule.openings()
    stages = openings if throw.every == "player turn" else openings[:1]
    for when in occasions(stages, feature.until or feature.since, state.moment):
        replies = tuple(_reply(key, feature, row, when, state) for row in throw.rows)
        yield Reminder(
            f"feature/{key}/{throw.name}",
            when,
            described(feature),
            reason=throw.name,
            replies=replies or (Reply("Done"), Reply("It is gone", (Altered(key, 0),))),
            dice=throw.dice,
        )


def _reply(key: int, feature: Feature, row: Row, when: Moment, state: BattleState) -> Reply:
    def changed(figure: str, value: float) -> float:
        return _changed(value, tuple(effect for effect in row.effects if effect.on == figure))

    size = changed("size", feature.size)
    drift = drifting.drift_of(row, when) if feature.at else None
    altered = Altered(key, size, feature.until, drift=drift, reach=changed("swell", 0))
    events: list[Event] = [altered] if size != feature.size or drift or altered.reach else []
    if copies := int(changed("copies", 0)):
        # Each part is new, and is rolled for at once.
        events = [
            Altered(key, 0),
            *[Placed(feature.entry, size, state.schedule.before(when), feature.at)] * (copies + 1),
        ]
    return Reply(row.text.rstrip("."), tuple(events), scores=row.scores)


@lru_cache(maxsize=256)
def _changed(value: float, effects: tuple[Effect, ...]) -> float:
    row = Entry("rule", "Row")
    return float(Breakdown((Reason("", Fraction(value)),)).changed_by((row, each) for each in effects).total)
