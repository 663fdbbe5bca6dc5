"""Moves a cloud on the map, once its roll has said that it drifts."""

from collections.abc import Iterator

from gm_assistant.battle.events import Adrift, Altered
from gm_assistant.battle.paths import toward
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Feature
from gm_assistant.battle.turn import Moment
from gm_assistant.rules.entry import Row

WINDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
DOWNWIND = {f"To the {name}": place * 45 for place, name in enumerate(WINDS)}
HOURS = {f"{hour} o'clock": hour * 30 for hour in range(1, 13)}
"""Bearings, by the reply that gives each. 12 o'clock is north."""
WIND = "wind"


def drift_of(row: Row, when: Moment) -> Adrift | None:
    moves = (each for each in row.effects if each.on in ("drift", "wander") and each.dice)
    return next((Adrift(each.dice, each.on == "wander", when) for each in moves), None)


def reminders(key: int, feature: Feature, title: str, state: BattleState) -> Iterator[Reminder]:
    """Which way, and then how far. The wind is asked for once in a battle."""
    if not (feature.at and (drift := feature.drift)):
        return
    stays = (Altered(key, feature.size, feature.until),)
    if drift.is_random:
        hours = tuple(Reply(name, scores=scores) for name, scores in zip(HOURS, totals("D12"), strict=True))
        reason = "Which way does it go? 12 o'clock is north."
        asked = Reminder(
            f"bearing/{key}", drift.since, title, reason=reason, replies=hours, dice="D12", if_waived=stays
        )
        way = state.answered.get(asked.key, "")
    else:
        reason, winds = "It drifts. Which way does the wind blow?", tuple(map(Reply, DOWNWIND))
        asked = Reminder(f"{WIND}/{key}", drift.since, title, reason=reason, replies=winds, if_waived=stays)
        given = (reply for each, reply in state.answered.items() if each.startswith(f"{WIND}/") and reply in DOWNWIND)
        way = next(given, "")
    if (bearing := (DOWNWIND | HOURS).get(way)) is None:
        yield asked
        return
    replies, reach = [], feature.size if drift.is_random else 0
    for inches in totals(drift.dice):
        there = toward(feature.at, bearing, inches.start)
        there = round(there[0], 2), round(there[1], 2)
        if state.battle.battlefield.nearest(there) == there:
            moved, sequel = (
                Altered(key, feature.size, feature.until, there, reach=reach),
                f"Move it {inches.start}″ on the table.",
            )
        else:
            moved, sequel = Altered(key, 0, at=there, reach=reach), "It leaves the table."
        replies.append(Reply(str(inches.start), (moved,), sequel, inches))
    reason = f"How many inches does it go, {'at ' if drift.is_random else ''}{way.lower()}?"
    yield Reminder(
        f"drift/{key}", drift.since, title, reason=reason, replies=tuple(replies), dice=drift.dice, if_waived=stays
    )
