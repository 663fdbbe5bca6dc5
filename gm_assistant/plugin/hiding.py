"""Reminders that a hidden unit may have been found. A game says what counts as finding it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.measuring import Stature, StatureOf
from gm_assistant.battle.paths import gap_to_path, steps
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import Survey, past_survey_of, secret_survey_of
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import HIDDEN, Status
from gm_assistant.wording import tenths

REVEAL, STAY = "Reveal it", "Stays hidden"
FOUND = "found/"


class Encounter(NamedTuple):
    """A hidden unit and one of its enemies, over the latest move that either has made."""

    quarry: UnitState
    seeker: UnitState
    when: Moment
    inches: float
    """At the nearest."""
    still: Point
    path: tuple[Point, ...]
    is_seeker_moving: bool
    statures: tuple[Stature, Stature]
    """The seeker's, and the quarry's."""
    survey: Survey

    @property
    def approach(self) -> str:
        return f"{self.seeker.name} {'came' if self.path[1:] else 'is'} within {tenths(self.inches)}″"

    @property
    def hiding_place(self) -> Point:
        return self.still if self.is_seeker_moving else self.path[-1]

    def views(self) -> Iterator[tuple[float, Cover]]:
        """The distance and the quarry's cover, from each point of the move at which it is in the seeker's sight."""
        looker, seen = self.statures
        for point in steps(self.path):
            start, end = (point, self.still) if self.is_seeker_moving else (self.still, point)
            if self.survey.sees(start, looker, end, seen):
                yield gap_to_path(start, (end,)), self.survey.cover(start, looker, end, seen)


class Find(NamedTuple):
    """One way in which a seeker finds a hidden unit."""

    title: str
    reason: str
    is_certain: bool = False
    """If it is not, one answer serves for every unit of the seeker's side."""
    is_about_the_place: bool = False
    """Whether one answer serves until the hidden unit moves, since the GM may know of cover that is not drawn."""


Search = Callable[[Encounter], Find | None]


def in_sight(encounter: Encounter) -> Find | None:
    """For a game whose book has nothing on hiding."""
    if (view := next(encounter.views(), None)) is None:
        return None
    cover = "in cover" if view[1] else "with no cover"
    sight = f"{encounter.seeker.name} has a line of sight to it at {tenths(view[0])}″, {cover}."
    return Find("In sight", f"{sight} The book has no test for spotting, so you judge.")


def reminders(
    state: BattleState, stature: StatureOf, searches: Iterable[Search], statuses: tuple[Status, ...] = (HIDDEN,)
) -> Iterator[Reminder]:
    """One at most for each unit that has any of the statuses, besides those that were passed over."""
    searches, hiding = (
        tuple(searches),
        [each for each in state.units.values() if not each.statuses.keys().isdisjoint(statuses)],
    )
    yield from _found(hiding, secret_survey_of(state), state, stature, searches, statuses)
    for passed in (each for each in state.passed_over.values() if each.reminder.startswith(FOUND)):
        then = state.past_maps.get((passed.unit, passed.moment))
        if then and (quarries := [each for each in hiding if each.id == passed.unit and each.is_on_table]):
            found = _found(quarries, past_survey_of(then), state, stature, searches, statuses)
            yield from (each for each in found if each.when <= passed.moment)


def _found(
    hiding: list[UnitState],
    survey: Survey,
    state: BattleState,
    stature: StatureOf,
    searches: tuple[Search, ...],
    statuses: tuple[Status, ...],
) -> Iterator[Reminder]:
    """Each is from the first of the searches that finds the unit."""
    then = survey.state
    placed = (then.units[each] for each in survey.placings if each in then.placings)
    units = [unit for unit in placed if then.outermost(unit) is unit]
    quarries = [each for each in hiding if any(unit.id == each.id for unit in units)]
    statures = {unit.id: stature(unit) for unit in units} if quarries else {}
    for quarry in quarries:
        since = min(quarry.statuses[each] for each in statuses if each in quarry.statuses)
        every = (_encounter(quarry, each, since, statures, survey) for each in units if each.side != quarry.side)
        encounters = sorted(filter(None, every), key=lambda each: (-each.when.turn, -each.when.step, each.inches))
        for search in searches:
            if (found := _first_found(search, encounters, state)) is not None:
                yield found
                break


def _encounter(
    quarry: UnitState, seeker: UnitState, since: Moment, statures: dict[str, Stature], survey: Survey
) -> Encounter | None:
    """None while both are as they were set up, since that is the GM's own word that the one is hidden."""
    own, other = survey.placings[quarry.id], survey.placings[seeker.id]
    if (when := max(own.when, other.when, since)) == SET_UP:
        return None
    is_seeker_moving = other.when >= own.when
    mover, still = (other, own.spot.point) if is_seeker_moving else (own, other.spot.point)
    # The way to a hiding place is no secret.
    is_whole = mover.when >= since if is_seeker_moving else mover.when > since
    path = mover.path if is_whole else mover.path[-1:]
    pair = statures[seeker.id], statures[quarry.id]
    return Encounter(quarry, seeker, when, gap_to_path(still, path), still, path, is_seeker_moving, pair, survey)


def _first_found(search: Search, encounters: list[Encounter], state: BattleState) -> Reminder | None:
    """The first that has not been answered, or else one that has, which keeps the lesser searches quiet."""
    answered = None
    for encounter in encounters:
        if find := search(encounter):
            reminder = _reminder(encounter, find)
            if find.is_about_the_place and any(key.startswith(f"{reminder.topic}@") for key in state.answered):
                return None
            if reminder.key not in state.answered or not find.is_certain:
                return reminder
            answered = reminder
    return answered


def _reminder(encounter: Encounter, find: Find) -> Reminder:
    quarry, seeker = encounter.quarry, encounter.seeker
    topic = f"{FOUND}{quarry.id}/{find.title}/{seeker.id if find.is_certain else seeker.side}"
    if find.is_about_the_place:
        topic += "/{:g},{:g}".format(*encounter.hiding_place)
    replies: tuple[Reply, ...] = (DONE,)
    if HIDDEN in quarry.statuses:
        replies = Reply(REVEAL, (StatusSet(quarry.id, HIDDEN, on=False),), "Put its models on the table."), Reply(STAY)
    return Reminder(topic, encounter.when, find.title, quarry.id, "", find.reason, replies, is_secret=True)
