"""Mines, traps and the like on the map, and the units whose moves have met them."""

from collections.abc import Iterable, Iterator
from math import dist, hypot
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, knows
from gm_assistant.battle.battlefield import MapItem
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.paths import gap_to_item, gap_to_path
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState, Placing
from gm_assistant.battle.survey import secret_survey_of, surveys_of, units_surveyed
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState


class MineSort(NamedTuple):
    """Something that mines on the map can be."""

    link: str
    name: str
    size: tuple[float, float] | None = None
    """Where the book gives it one."""


class Meeting(NamedTuple):
    """A unit's move has come near to an item."""

    unit: UnitState
    """As it was then."""
    item: MapItem
    when: Moment
    inches: float
    """From its edge, at the nearest."""
    from_centre: float
    began: float | None
    """How far from its centre the move began, where that is known."""

    def reminder(self, title: str, reason: str, procedure: str = "") -> Reminder:
        topic, shown = f"hazard/{self.unit.id}/{self.item.id}", revealing(self.item)
        replies = (DONE, Reply("Reveal it", shown)) if shown else (DONE,)
        if self.item.side == self.unit.side:
            reason += " Its own side laid it."
        return Reminder(topic, self.when, title, self.unit.id, "", reason, replies, procedure=procedure, is_secret=True)


def meetings(unit: UnitState, state: BattleState, reach: float = 0) -> Iterator[Meeting]:
    """With those that its path came within reach of. Setting up is no move, and a passenger goes untouched."""
    if hazards := secret_survey_of(state).hazards:
        for survey in surveys_of(unit, state):
            placing, then = survey.placings[unit.id], survey.state.units[unit.id]
            if placing.when != SET_UP and not placing.is_still and survey.state.outermost(then) is then:
                there = (item for item in hazards if state.mapped.get(item.id, SET_UP) <= placing.when)
                yield from _on_the_way(then, placing, there, reach)


def _on_the_way(unit: UnitState, placing: Placing, items: Iterable[MapItem], reach: float) -> Iterator[Meeting]:
    for item in items:
        from_centre = gap_to_path((item.x, item.y), placing.path)
        if from_centre > reach + hypot(item.width, item.depth) / 2:
            continue
        if item.is_elliptical and item.width == item.depth:
            inches = max(from_centre - item.width / 2, 0)
        else:
            inches = gap_to_item(item, placing.path)
        if inches <= reach:
            began = dist(placing.trail[0], (item.x, item.y)) if placing.trail else None
            yield Meeting(unit, item, placing.when, inches, from_centre, began)


def revealing(item: MapItem) -> tuple[Mapped, ...]:
    """Puts it on every side's map, unless it is there already."""
    return () if knows(EVERYONE, item.audience) else (Mapped(replace(item, audience=(EVERYONE,))),)


def plain_reminders(state: BattleState) -> Iterator[Reminder]:
    """For a game whose book has nothing on them."""
    for unit in units_surveyed(state) if secret_survey_of(state).hazards else ():
        for met in meetings(unit, state):
            reason = f"It has moved into {met.item.in_sentence}. The book has no test for that, so you judge."
            yield met.reminder(met.item.sort.capitalize(), reason)
