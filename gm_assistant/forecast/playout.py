"""One game in progress: it takes the engine's actions, and measures the map."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil, dist
from operator import itemgetter
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.deployment import zone_of
from gm_assistant.battle.events import (
    Acted,
    Altered,
    Answered,
    Event,
    Noted,
    PhaseBegan,
    Placed,
    Resolved,
    Rolled,
    StatusSet,
    StepBegan,
    TokenMoved,
    Wounded,
)
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.paths import bearing_of
from gm_assistant.battle.reminders import Agenda
from gm_assistant.battle.setup import Army
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import unsurveyed
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup, QuietCup
from gm_assistant.dice.source import Dice
from gm_assistant.engine.actions import Apply, BattleAction
from gm_assistant.engine.moves import Deploy
from gm_assistant.engine.position import Position
from gm_assistant.forecast.estimates import Estimates, Kit
from gm_assistant.forecast.geography import Geography
from gm_assistant.forecast.outcome import Deed, LeftOut
from gm_assistant.forecast.plans import claims_in
from gm_assistant.forecast.watch import Watch
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import HIDDEN

T = TypeVar("T")
MOST_KEPT = 30_000
UNEVENTFUL = (TokenMoved, Answered, Noted, PhaseBegan, Resolved, Rolled, Acted)
"""Events that bring no reminder which was not coming up already."""


class Traits(NamedTuple):
    """What follows from the state of a unit's models."""

    likeness: int
    """Equal where they are in the same state."""
    kit: Kit
    as_target: Kit
    stature: Stature


class Memory:
    """What one game of a forecast has worked out, for the others to use. None of it depends on which came first."""

    def __init__(self, at: Position, as_given: BattleState) -> None:
        self.estimates, self.geography = Estimates(at.game, at.state), Geography(at.state)
        self.procedures = {each.name: each for each in at.game.procedures()}
        self.opening, self.as_given = at.state, as_given
        """These two are the battle after its muster, and before."""
        self.claims = claims_in(at.state.battle)
        self.homes = {side: _home(side, at.state) for side in at.state.battle.sides}
        self.traits: dict[Hashable, Traits] = {}
        self.answers: dict[Hashable, Any] = {}

    def tidy(self) -> None:
        """Between games, so that memory stays bounded."""
        if len(self.answers) + len(self.traits) > MOST_KEPT:
            self.answers.clear()
            self.traits.clear()


class Playout:
    """A game that keeps its deeds works everything out afresh, as the GM's table does. It comes to the same."""

    def __init__(self, at: Position, memory: Memory, dice: Dice, keeps_deeds: bool) -> None:
        self.game: Game = at.game
        self.state: BattleState = unsurveyed(at.state)
        self.commander, self.memory, self.dice = at.game.commander, memory, dice
        self.estimates, self.geography = memory.estimates, memory.geography
        self.deeds: list[Deed] | None = [] if keeps_deeds else None
        self.left_out: set[LeftOut] = set()
        self.offered: set[str] = set()
        self.fired: set[str] = set()
        self.watches = Watch(_of_features), Watch(self._of_the_rest)
        self.has_losses = True
        """Whether anything has happened that could end the battle, since that was last asked."""
        self._may_have_arrivals = True
        self._asked = at
        self._traits: dict[str, tuple[UnitState, Traits]] = {}
        self._enemies: tuple[BattleState, dict[str, list[UnitState]]] = self.state, {}

    @property
    def at(self) -> Position:
        """With the agenda as it was last worked out, which is the dearest thing that an action can ask for."""
        return Position(self.game, self.state).owing_as(self._asked)

    @property
    def is_eventful(self) -> bool:
        return self.watches[1].is_stale

    def _of_the_rest(self, state: BattleState) -> Agenda:
        self._asked = Position(self.game, replace(state, features={}))
        return self._asked.agenda

    def do(self, action: BattleAction) -> list[Event]:
        return self.record(*action.taken(self.at, self.dice))

    def record(self, label: str, events: Iterable[Event], is_quiet: bool = False) -> list[Event]:
        """As one step, with all that follows from them. Quiet ones are known to bring no reminder."""
        # A cloud is known by the number of its event, so a game that is to be replayed counts the marks of its steps.
        state = self.state if self.deeds is None else self.state.after(StepBegan())
        whole, self.state = self.game.tracker.in_full(events, state)
        if self.deeds is not None:
            self.deeds.append(Deed(label, (StepBegan(), *whole)))
        for event in () if is_quiet else whole:
            if isinstance(event, (Placed, Altered)):
                self.watches[0].is_stale = True
            elif _is_eventful(event):
                self.watches[1].is_stale = self._may_have_arrivals = self.has_losses = True
        return whole

    def deploy(self) -> None:
        """Puts whoever is on the table but not on the map in their side's zone."""
        state = self.state
        units = state.units.values() if self._may_have_arrivals else ()
        absent = (each for each in units if each.id not in state.placings and each.is_on_table)
        for side in dict.fromkeys(each.side for each in absent if state.outermost(each) is each):
            self.record(*Deploy(side).taken(Position(self.game, self.state), self.dice))
        self._may_have_arrivals = False

    def cup(self) -> Cup:
        return QuietCup(self.dice) if self.deeds is None else Cup.of(self.dice)

    def roll(self, procedure: Procedure, scene: Scene, calculation: Calculation) -> None:
        assert calculation.resolver
        outcome = calculation.resolver.roll(cup := self.cup())
        self.do(Apply(procedure, scene, calculation, outcome, [Rolled.of(cup.steps)] if cup.steps else []))

    def resolve(self, name: str, scene: Scene, settings: Mapping[str, int] | None = None) -> bool:
        """False if there is nothing to roll."""
        procedure = self.memory.procedures[name]
        calculation = procedure.calculate(scene, Form(settings))
        if calculation.resolver:
            self.roll(procedure, scene, calculation)
        return calculation.resolver is not None

    def recall(self, key: Hashable | None, work: Callable[[], T]) -> T:
        if key is None or self.deeds is not None:
            return work()
        answers = self.memory.answers
        if key not in answers:
            answers[key] = work()
        answer: T = answers[key]
        return answer

    def likeness(self, unit: UnitState, target: UnitState) -> Hashable | None:
        """Equal for two pairs between which everything would be worked out alike. None if that cannot be told."""
        circumstances = self.commander.circumstances(unit, target, self.state)
        opening = self.memory.opening.units
        for each in (unit, target):
            if circumstances is None or each.id not in opening or each.unit is not opening[each.id].unit:
                return None
        return self._likeness(unit), self._likeness(target), circumstances

    def _likeness(self, unit: UnitState) -> Hashable:
        now = self.state.moment
        deeds = [deed for deed, when in unit.deeds.items() if when.turn == now.turn and when.side == now.side]
        waiting = [unit.waiting.get(deed) for deed in deeds] if unit.waiting else ()
        # What befell a model in this very phase may not count yet.
        fresh = [
            (model, each.injuries[-1].cause if each.injuries and each.injuries[-1].when == now else "", status)
            for model, each in unit.conditions.items()
            for status in (None, *each.statuses)
            if (each.statuses[status] if status else each.injuries and each.injuries[-1].when) == now
        ]
        links = [(link, other, self.state.units[other].is_in_play) for link, other in unit.links]
        return self.traits_of(unit).likeness, *unit.statuses, None, *deeds, *waiting, *fresh, *links

    def traits_of(self, unit: UnitState) -> Traits:
        if known := self._traits.get(unit.id):
            was = known[0]
            if was.conditions is unit.conditions and was.statuses is unit.statuses and was.unit is unit.unit:
                return known[1]
        models = (
            (
                model.id,
                model.profile.name,
                unit.wounds_on(model),
                unit.is_slain(model),
                *each.statuses,
                *each.gauges.items(),
            )
            for model in unit.unit.models
            for each in [unit.condition(model.id)]
        )
        key, every = (unit.id, *unit.statuses, *models), self.memory.traits
        if key not in every:
            kits = self.estimates.kit(unit), self.estimates.kit_as_target(unit)
            every[key] = Traits(len(every), *kits, self.game.tracker.stature(unit))
        self._traits[unit.id] = unit, every[key]
        return every[key]

    def kits(self, unit: UnitState, target: UnitState) -> tuple[Kit, Kit]:
        return self.traits_of(unit).kit, self.traits_of(target).as_target

    def point(self, unit: UnitState) -> Point:
        spot = self.state.placings[self.state.outermost(unit).id if unit.links else unit.id].spot
        return spot.x, spot.y

    def inches(self, one: UnitState, other: UnitState) -> float:
        return dist(self.point(one), self.point(other))

    def view(self, firer: UnitState, target: UnitState) -> tuple[Cover, bool]:
        """The target's cover, and whether it is in sight."""
        looker, seen = self.traits_of(firer).stature, self.traits_of(target).stature
        return self.geography.view(self.point(firer), looker, self.point(target), seen)

    def situation(self, firer: UnitState, target: UnitState) -> Situation:
        """The range is rounded up to the inch."""
        return Situation(_exactly(max(ceil(self.inches(firer, target) - 0.05), 1)), *self.view(firer, target))

    def enemies(self, unit: UnitState) -> list[UnitState]:
        state = self.state
        if self._enemies[0] is not state:
            self._enemies = state, {}
        if (known := self._enemies[1].get(unit.id)) is None:
            here = self.point(unit)
            placed = (
                (dist(here, (placing.spot.x, placing.spot.y)), each)
                for key, each in state.units.items()
                if each.side != unit.side and (placing := state.placings.get(key)) and self._is_a_target(each)
            )
            known = self._enemies[1][unit.id] = [each for _, each in sorted(placed, key=itemgetter(0))]
        return known

    def _is_a_target(self, unit: UnitState) -> bool:
        is_carried = unit.links and self.state.outermost(unit) is not unit
        return unit.is_on_table and not is_carried and self.commander.is_target(unit)

    def spots(self, unit: UnitState, hidden: UnitState) -> bool:
        key = "spots", self.traits_of(unit).likeness, self.traits_of(hidden).likeness
        return self.inches(unit, hidden) <= self.recall(key, lambda: self.commander.spots_within(unit, hidden))

    def cover(self, unit: UnitState) -> Cover:
        enemies = self.enemies(unit) if self.geography.scenery else ()
        return self.view(enemies[0], unit)[0] if enemies else Cover.NONE

    def bearing(self, unit: UnitState, other: UnitState) -> float:
        facing = self.state.placings[self.state.outermost(unit).id].spot.facing
        return abs((bearing_of(self.point(other), self.point(unit)) - facing + 180) % 360 - 180)


def _home(side: str, state: BattleState) -> int:
    """The edge that is most behind it as the battle begins: south, north, west or east, from 0."""
    battle = state.battle

    def middle(army: Army) -> Point:
        zone = zone_of(army.id, battle.sides, battle.battlefield)
        points = [each.point for each in army.spots.values()] or [(zone.x, zone.y)]
        return fmean(x for x, _ in points), fmean(y for _, y in points)

    x, y = middle(battle.army(side))
    enemy_x, enemy_y = middle(next(each for each in battle.armies if each.id != side))
    behind = [y - enemy_y, enemy_y - y, enemy_x - x, x - enemy_x]
    return behind.index(max(behind))


_exactly = lru_cache(maxsize=1024)(Fraction)


def _of_features(state: BattleState) -> Agenda:
    return Agenda.of(state, features.reminders(state))


def _is_eventful(event: Event) -> bool:
    if isinstance(event, Wounded):
        return bool(event.wounds)
    if isinstance(event, StatusSet):
        return event.status != HIDDEN
    return not isinstance(event, UNEVENTFUL)
