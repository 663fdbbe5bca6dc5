"""What the map can tell the rules: who is how near to whom, and who sees whom. It goes only by believed positions."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import HAZARDS, MapItem, Point
from gm_assistant.battle.measuring import Stature, StatureOf, ground_of
from gm_assistant.battle.state import BattleState, Placing
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.remembering import by_identity
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import HIDDEN
from gm_assistant.rules.terrain import SightRules
from gm_assistant.wording import tenths

if TYPE_CHECKING:
    from gm_assistant.battle.ground import Ground

SURVEYING = "surveying"


class Neighbour(NamedTuple):
    """A unit, and how far it is from another."""

    unit: UnitState
    inches: float

    def __str__(self) -> str:
        return f"{self.unit.name} is {tenths(self.inches)}″ away"


class Nearby(NamedTuple):
    """What the map says of whether any of some units is in reach."""

    found: Neighbour | None = None
    """The nearest that is."""
    is_ruled_out: bool = False
    """Whether none is, and the map can be believed about them all."""


class Survey:
    """The map of one state of a battle. Unless the GM keeps the map, it knows nothing, and costs nothing."""

    def __init__(self, state: BattleState, is_kept: bool) -> None:
        self.state, self.is_kept = state, is_kept
        self.placings = tokens.all_believed(state) if self.is_kept else {}
        """By unit. A passenger has that of its vehicle."""
        self._earlier: dict[Moment, dict[str, Placing]] = {}

    @cached_property
    def _ground(self) -> "Ground":
        return ground_of(self.state)

    @cached_property
    def hazards(self) -> list[MapItem]:
        return [item for item in self.state.battle.battlefield.marks if item.sort in HAZARDS]

    @cached_property
    def _unseen(self) -> set[str]:
        return {unit.id for unit in self.state.units.values() if self.state.is_unseen(unit)}

    def point(self, unit: UnitState) -> Point | None:
        return placing.spot.point if (placing := self.placings.get(unit.id)) else None

    def inches(self, one: UnitState, other: UnitState) -> float | None:
        start, end = self.point(one), self.point(other)
        return dist(start, end) if start and end else None

    def enemies(self, unit: UnitState) -> list[UnitState]:
        """Those that are on the table, whether or not they are on the map."""
        return [each for each in self.state.units.values() if each.side != unit.side and each.is_on_table]

    def within(self, inches: float, unit: UnitState, others: Iterable[UnitState]) -> list[Neighbour]:
        """The nearest first."""
        gaps = ((other, self.inches(unit, other)) for other in others)
        near = (Neighbour(other, gap) for other, gap in gaps if gap is not None and round(gap, 1) <= inches)
        return sorted(near, key=lambda each: each.inches)

    def nearby(self, inches: float, unit: UnitState, others: Iterable[UnitState], owed: Moment | None = None) -> Nearby:
        """A test that was ruled out when it was `owed` stays so, even after the tokens have gone stale."""
        others = list(others)
        if near := self.within(inches, unit, others):
            return Nearby(near[0])
        known = self._known(owed)
        if any(each.id not in known for each in (unit, *others)):
            return Nearby()
        here = known[unit.id].spot.point
        return Nearby(is_ruled_out=all(round(dist(here, known[each.id].spot.point), 1) > inches for each in others))

    def in_sight(self, unit: UnitState, others: Iterable[UnitState], stature: StatureOf, owed: Moment) -> Nearby:
        """As `nearby`, but for sight. Those in hiding are not seen."""
        known, others = self._known(owed), [each for each in others if each.id not in self._unseen]
        if unit.id not in known:
            return Nearby()
        here = known[unit.id].spot.point
        shown = (each for each in others if each.id in known)
        for other in sorted(shown, key=lambda each: dist(here, known[each.id].spot.point)):
            there = known[other.id].spot.point
            if self.sees(here, stature(unit), there, stature(other)):
                is_sure = unit.id in self.placings and other.id in self.placings
                return Nearby(Neighbour(other, dist(here, there)) if is_sure else None)
        return Nearby(is_ruled_out=all(each.id in known for each in others))

    def sees(self, start: Point, looker: Stature, end: Point, seen: Stature) -> bool:
        return _sees(self._ground, self.state.rules.manifest.sight, start, looker, end, seen)

    def is_sheltered(self, point: Point) -> bool:
        """Whether it is inside a piece that gives cover."""
        return _is_sheltered(self._ground, point)

    def cover(self, start: Point, looker: Stature, end: Point, seen: Stature) -> Cover:
        manifest = self.state.rules.manifest
        return min(_cover(self._ground, manifest.sight, start, looker, end, seen), manifest.deepest_cover)

    def _known(self, owed: Moment | None) -> dict[str, Placing]:
        if owed is None or not self.is_kept or owed > self.state.moment:
            return self.placings
        if owed not in self._earlier:
            self._earlier[owed] = tokens.all_believed(self.state, owed) | self.placings
        return self._earlier[owed]


def unsurveyed(state: BattleState) -> BattleState:
    """For a player that does its own measuring. The map then brings no reminder, and settles no range."""
    return replace(state, schedule=replace(state.schedule, off=state.schedule.off | {SURVEYING}))


def surveyed(state: BattleState) -> BattleState:
    return replace(state, schedule=replace(state.schedule, off=state.schedule.off - {SURVEYING}))


@by_identity(4)
def survey_of(state: BattleState) -> Survey:
    """For what the players may be told of, so a hidden unit's token never counts as keeping the map.

    A set-up does not either, since a scenario may come with one and yet be played with no map.
    """
    if not state.uses(SURVEYING):
        return Survey(state, is_kept=False)
    touched = (state.units.get(unit) for unit, placing in state.placings.items() if placing.when != SET_UP)
    return Survey(state, any(unit and HIDDEN not in unit.statuses for unit in touched))


@by_identity(4)
def secret_survey_of(state: BattleState) -> Survey:
    """For the GM's own reminders."""
    survey = survey_of(state)
    if survey.is_kept or not state.uses(SURVEYING):
        return survey
    return Survey(state, any(each.when != SET_UP for each in state.placings.values()))


def surveys_of(unit: UnitState, state: BattleState) -> list[Survey]:
    """The secret ones that have it on them: of earlier phases that left it owing, and then of this one."""
    if not state.uses(SURVEYING):
        return []
    past = (past_survey_of(then) for (owing, _), then in state.past_maps.items() if owing == unit.id)
    return [each for each in (*past, secret_survey_of(state)) if unit.id in each.placings]


def units_surveyed(state: BattleState) -> list[UnitState]:
    """Those that the secret survey has, or that may owe something from an earlier one."""
    swept = (unit for each in state.sweeps for unit in past_survey_of(each.before).placings)
    ids = dict.fromkeys([*secret_survey_of(state).placings, *(unit for unit, _ in state.past_maps), *swept])
    return [state.units[each] for each in ids if each in state.units and state.units[each].is_in_play]


@by_identity(256)
def past_survey_of(then: BattleState) -> Survey:
    """It is asked for again with every action, so it is kept for longer."""
    return secret_survey_of(then)


@lru_cache(maxsize=16384)
def _sees(ground: "Ground", rules: SightRules, start: Point, looker: Stature, end: Point, seen: Stature) -> bool:
    from gm_assistant.battle.sight import Figure, Line

    return not Line(ground, rules, Figure(start, *looker), Figure(end, *seen)).obstruction()


@lru_cache(maxsize=16384)
def _cover(ground: "Ground", rules: SightRules, start: Point, looker: Stature, end: Point, seen: Stature) -> Cover:
    from gm_assistant.battle.sight import Figure, Line

    return Line(ground, rules, Figure(start, *looker), Figure(end, *seen)).cover()[0]


@lru_cache(maxsize=1024)
def _is_sheltered(ground: "Ground", point: Point) -> bool:
    return any(piece.terrain.cover for piece in ground.pieces_under(point))
