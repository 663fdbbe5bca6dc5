"""A battle as it stands after some events."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle import events
from gm_assistant.battle.amendments import amended, amendments
from gm_assistant.battle.battlefield import Point, Spot
from gm_assistant.battle.setup import Battle, Timer
from gm_assistant.battle.turn import SET_UP, Moment, Schedule
from gm_assistant.battle.units import Condition, Injury, UnitState, told_apart
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.manifest import Phase
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import (
    ABOARD,
    BEATEN,
    FLEEING,
    HIDDEN,
    IN_MELEE,
    OFF_TABLE,
    RALLIED,
    SPLIT_FROM,
    Mark,
    Status,
    mark_of,
)

K = TypeVar("K")
V = TypeVar("V")


class Holder(NamedTuple):
    """A status of a unit, or of one of its models."""

    unit: str
    model: str
    status: Status


class Duration(NamedTuple):
    """The first and last phases in which a status holds."""

    since: Moment
    until: Moment


class Feature(Struct, frozen=True):
    """Something on the table that is no unit, such as a cloud."""

    entry: Entry
    size: float
    since: Moment
    until: Moment | None = None
    at: Point | None = None
    """Its centre, if it is on the map."""
    drift: events.Adrift | None = None
    moved: Moment | None = None
    """When it last changed its place."""


class Sweep(NamedTuple):
    """The ground that a feature struck as it moved or swelled."""

    feature: int
    path: tuple[Point, ...]
    radius: float
    before: "BattleState"


class Countdown(NamedTuple):
    """A timer that is running."""

    timer: Timer
    since: Moment
    ends: Moment | None
    number: int = 0
    """Tells it from an earlier run of the same timer."""


class Placing(NamedTuple):
    """Where a unit's token was last put, and when."""

    spot: Spot
    when: Moment = SET_UP
    trail: tuple[Point, ...] = ()
    """The points that it came by in that phase, from where it began."""
    since: Moment = SET_UP
    """From when the token has followed its unit without a break."""
    is_still: bool = False
    """Whether it was only turned or confirmed in that phase."""

    @property
    def path(self) -> tuple[Point, ...]:
        return *self.trail, self.spot.point


class BattleState(Struct, frozen=True):
    """A battle as it stands after some events."""

    battle: Battle
    rules: Rulebook
    moment: Moment
    units: dict[str, UnitState]
    schedule: Schedule
    """Its `off` has the optional rules that are off, too."""
    came_from: Moment = SET_UP
    caught_up: Moment = SET_UP
    durations: dict[Holder, Duration] = {}
    """Those that have lapsed are kept, so that going back a phase revives them."""
    side_statuses: dict[tuple[str, Status], Moment] = {}
    """When each began, by the side and the status."""
    features: dict[int, Feature] = {}
    sweeps: tuple[Sweep, ...] = ()
    countdowns: dict[str, Countdown] = {}
    """By title."""
    answered: dict[str, str] = {}
    """The reply to each reminder."""
    passed_over: dict[str, events.PassedOver] = {}
    """By the reminder's key, until it is answered."""
    past_maps: "dict[tuple[str, Moment], BattleState]" = {}
    """By unit and phase: the battle as that phase ended, where the map had left the unit owing an answer."""
    mapped: dict[str, Moment] = {}
    """By item: when it was put in its place, for those that were not there from the start."""
    scored: dict[int, int] = {}
    placings: dict[str, Placing] = {}
    """By unit. `battle/tokens.py` says which of them are on the map now."""
    last_seen: dict[str, Placing] = {}
    """For each unit that has gone into hiding, where and when it did."""
    happened: int = 0
    """How many events have led to it."""

    @classmethod
    def opening(cls, battle: Battle, rules: Rulebook) -> "BattleState":
        units = {
            unit.id: UnitState(
                army.id,
                unit,
                statuses={Status(each): SET_UP for each in army.statuses + army.unit_statuses.get(unit.id, ())},
                links={(ABOARD, army.aboard[unit.id]): SET_UP} if unit.id in army.aboard else {},
            )
            for army in battle.armies
            for unit in army.units
        }
        schedule = Schedule(battle.first_turn, frozenset(battle.off))
        countdowns = {timer.title: Countdown(timer, SET_UP, None) for timer in battle.timers if timer.from_the_start}
        spots = {unit: spot for army in battle.armies for unit, spot in army.spots.items()}
        placings = {unit: Placing(battle.battlefield.standing(spot)) for unit, spot in spots.items()}
        units = told_apart(units, battle.side_names)
        return cls(battle, rules, schedule.played(1)[0], units, schedule, countdowns=countdowns, placings=placings)

    @property
    def phase(self) -> Phase:
        return self.rules.manifest.phase(self.moment.phase)

    def heading(self, moment: Moment) -> str:
        """Such as "Turn 2 · Orks · Shooting"."""
        return f"Turn {moment.turn} · {self.stage_name(moment)}"

    def stage_name(self, moment: Moment) -> str:
        """Its side, if it has one, and its phase."""
        phase = self.rules.manifest.phase(moment.phase).name
        return f"{self.battle.army(moment.side).name} · {phase}" if moment.side else phase

    def label(self, status: Status) -> str:
        return self.rules.label(status, self.battle.side_names)

    def mark(self, status: Status, words: str = "") -> Mark:
        """Its icon and importance, with its label unless other words are given."""
        return mark_of(self.rules.status(status), words or self.label(status))

    def uses(self, option: str) -> bool:
        return option not in self.schedule.off

    def is_turn_of(self, unit: UnitState) -> bool:
        return self.moment.side in (unit.side, "")

    def units_of(self, side: str) -> list[UnitState]:
        return [unit for unit in self.units.values() if unit.side == side]

    def is_unseen(self, unit: UnitState) -> bool:
        return HIDDEN in unit.statuses or OFF_TABLE in unit.statuses or bool(self.linked(unit, ABOARD))

    def is_fighting(self, unit: UnitState) -> bool:
        """Neither slain nor routed."""
        if not (self.side_statuses or unit.statuses):
            return bool(unit.standing)
        army = [tag for side, each in self.side_statuses if side == unit.side for tag in self.rules.status(each).tags]
        runs_with_army = BEATEN in army or (FLEEING in army and not unit.flagged(RALLIED, self.rules))
        return unit.is_in_play and not unit.flagged(FLEEING, self.rules) and not runs_with_army

    def parent_of(self, unit: UnitState) -> UnitState:
        """The unit that it began the battle in: itself, unless it was split off."""
        parents = (self.units[each] for each in unit.linked(SPLIT_FROM) if each in self.units)
        return next(map(self.parent_of, parents), unit)

    def outermost(self, unit: UnitState) -> UnitState:
        """Whatever carries it, or else itself."""
        chain = [unit.id]
        while unit.links and (
            carriers := [each for each in unit.linked(ABOARD) if each in self.units and each not in chain]
        ):
            unit = self.units[carriers[0]]
            chain.append(unit.id)
        return unit

    def side_has(self, side: str, status: Status) -> bool:
        return (side, status) in self.side_statuses

    def linked(self, unit: UnitState, link: Status) -> list[UnitState]:
        """Leaves out those that are out of the battle."""
        if not unit.links:
            return []
        others = (self.units.get(other) for other in unit.linked(link))
        return [other for other in others if other and other.is_in_play]

    def riders(self, carrier: UnitState) -> list[UnitState]:
        """The units aboard it that are still in the battle."""
        return [each for each in self.units.values() if (ABOARD, carrier.id) in each.links and each.is_in_play]

    def roster(self, side: str) -> Roster:
        """An army in the form that the roster builder edits."""
        return Roster(self.battle.army(side).name, self.battle.system, tuple(unit.unit for unit in self.units_of(side)))

    def edit_of(self, side: str, edited: Roster, told: str = "") -> events.UnitsEdited:
        before = self.roster(side).units
        changed = [in_single_rows(unit) for unit in edited.units if unit not in before]
        known = {unit.id for unit in before}
        new = tuple(unit for unit in changed if unit.id not in known)
        amends = amendments(before, (unit for unit in changed if unit.id in known))
        order = tuple(unit.id for unit in edited.units)
        is_same_order = order == tuple(unit.id for unit in before)
        return events.UnitsEdited(side, None if is_same_order else order, new, told, amends)

    def units_changed_by(self, edit: events.UnitsEdited) -> list[Unit]:
        """As they are afterwards."""
        return [*amended(self.roster(edit.side).units, edit.amendments), *edit.changed]

    def owner(self, model_id: str) -> UnitState:
        return next(unit for unit in self.units.values() if unit.unit.model(model_id))

    def after(self, event: events.Event, number: int | None = None) -> "BattleState":
        """`number` is the event's place among those stored, where some before it no longer count."""
        state = self if number in (None, self.happened) else replace(self, happened=number)
        return replace(state._changed_by(event), happened=state.happened + 1)

    def _changed_by(self, event: events.Event) -> "BattleState":
        match event:
            case events.PhaseBegan():
                caught_up = event.moment if event.is_catch_up else self.caught_up
                came_from = self.came_from if event.is_aside else self.moment
                state = self if event.is_aside else self._remembering(self._moved_while_owing(), self.moment)
                state = replace(state, passed_over={}, past_maps={}, sweeps=()) if event.is_catch_up else state
                return replace(state._at(event.moment), moment=event.moment, came_from=came_from, caught_up=caught_up)
            case events.TokenMoved():
                return replace(self, placings=_put(self.placings, event.unit, self._placing(event)))
            case events.Acted():
                unit = self.units[event.unit]
                deeds = _put(unit.deeds, event.deed, self._now_if(event.on))
                waiting = _put(unit.waiting, event.deed, event.waiting or None)
                return self._with(unit.but(deeds=deeds, waiting=waiting))
            case events.Resolved() | events.StepBegan() | events.Rolled():
                return self
            case events.Wounded():
                unit = self.units[event.unit].changed(event.wounds, partial(self._injured, event))
                return self._with(unit.but(attacked_by=unit.attacked_by | {event.by: self.happened}))
            case events.Healed():
                healed = self.units[event.unit].condition(event.model).healed + event.wounds
                return self._with_condition(event.unit, event.model, healed=healed)
            case events.Restored():
                return self._with_condition(event.unit, event.model, injuries=(), healed=0)
            case events.StatusSet():
                return self._seen_before(event)._set([Holder(event.unit, "", event.status)], event.on, event.until)
            case events.ModelStatusSet():
                holders = [Holder(event.unit, each, event.status) for each in event.models]
                return self._set(holders, event.on, event.until, event.since)
            case events.SideSet():
                statuses = _put(self.side_statuses, (event.side, event.status), self._now_if(event.on))
                return replace(self, side_statuses=statuses)
            case events.Linked():
                state = self._left_behind(event)._linked(event.unit, event.link, event.other, event.on)
                return state._linked(event.other, IN_MELEE, event.unit, event.on) if event.link == IN_MELEE else state
            case events.Gauged():
                gauges = self.units[event.unit].condition(event.model).gauges | {event.gauge: event.value}
                return self._with_condition(event.unit, event.model, gauges=gauges)
            case events.Placed():
                feature = Feature(event.entry, event.size, event.since or self.moment, at=event.at)
                # A corrected step may have more events than it has numbers.
                key = min(0, *self.features) - 1 if self.happened in self.features else self.happened
                return replace(self, features=self.features | {key: feature})
            case events.Altered():
                feature = replace(self.features[event.feature], size=event.size, until=event.until, drift=event.drift)
                feature = replace(feature, at=event.at, moved=self.moment) if event.at else feature
                features = _put(self.features, event.feature, feature if event.size > 0 else None)
                return replace(self, features=features, sweeps=self._swept(event))
            case events.Mapped():
                was = self.battle.battlefield
                battlefield = was.without(event.item.id) if event.is_gone else was.with_item(event.item)
                old = was.item(event.item.id)
                is_in_place = old is not None and old.outline() == event.item.outline()
                mapped = self.mapped if is_in_place else self.mapped | {event.item.id: self.moment}
                return replace(self, battle=replace(self.battle, battlefield=battlefield), mapped=mapped)
            case events.PhotoLaid():
                battlefield = replace(self.battle.battlefield, photo=event.photo)
                return replace(self, battle=replace(self.battle, battlefield=battlefield))
            case events.TimerStarted():
                countdown = Countdown(event.timer, self.moment, event.ends, self.happened + 1)
                return replace(self, countdowns=self.countdowns | {event.timer.title: countdown})
            case events.TimerStopped():
                return replace(self, countdowns=_put(self.countdowns, event.title, None))
            case events.Answered():
                passed_over = _put(self.passed_over, event.reminder, None)
                return replace(self, answered=self.answered | {event.reminder: event.reply}, passed_over=passed_over)
            case events.PassedOver() if event.reminder not in self.answered:
                state = self._remembering([event.unit] if event.is_from_map else [], event.moment)
                return replace(state, passed_over=self.passed_over | {event.reminder: event})
            case events.Scored():
                return replace(self, scored=_put(self.scored, event.objective, event.times))
            case events.Switched():
                off = self.schedule.off - {event.option} if event.on else self.schedule.off | {event.option}
                return replace(self, schedule=replace(self.schedule, off=off))
            case events.RulesChanged():
                battle = replace(self.battle, house=event.house)
                return replace(self, battle=battle, rules=self.rules.under(battle.rules))
            case events.UnitsEdited():
                order = [unit.id for unit in self.units_of(event.side)] if event.order is None else event.order
                return self._edited(event.side, order, self.units_changed_by(event))
        return self

    def _moved_while_owing(self) -> list[str]:
        """The map's reminders come one at a time, so what these met in this phase has not been shown yet."""
        owing = {each.unit for each in self.passed_over.values() if each.is_from_map}
        return [unit for unit in owing if unit in self.placings and self.placings[unit].when == self.moment]

    def _remembering(self, units: list[str], moment: Moment) -> "BattleState":
        if not units:
            return self
        then = replace(self._at(moment), moment=moment, past_maps={}, sweeps=())
        return replace(self, past_maps=self.past_maps | {(unit, moment): then for unit in sorted(units)})

    def _swept(self, event: events.Altered) -> tuple[Sweep, ...]:
        if not (event.reach and (start := self.features[event.feature].at)):
            return self.sweeps
        path, before = (start, event.at) if event.at else (start,), replace(self, past_maps={}, sweeps=())
        return *self.sweeps, Sweep(event.feature, path, event.reach, before)

    def _placing(self, event: events.TokenMoved) -> Placing | None:
        if event.spot is None:
            return None
        was, spot = self.placings.get(event.unit), self.battle.battlefield.standing(event.spot)
        is_there = was is not None and was.spot.point == spot.point
        is_still = was is not None and is_there and (was.is_still or was.when != self.moment)
        if was is None or not event.is_measured:
            return Placing(spot, self.moment, since=self.moment, is_still=is_still)
        trail = was.trail if was.when == self.moment else ()
        return Placing(spot, self.moment, trail if is_there else (*trail, was.spot.point), was.since, is_still)

    def _left_behind(self, event: events.Linked) -> "BattleState":
        """Those who get off a vehicle, or are split from a unit, begin where it is."""
        if (event.link, event.on) not in ((ABOARD, False), (SPLIT_FROM, True)) or event.other not in self.units:
            return self
        there = self.placings.get(self.outermost(self.units[event.other]).id)
        return replace(self, placings=_put(self.placings, event.unit, there and there._replace(trail=())))

    def _seen_before(self, event: events.StatusSet) -> "BattleState":
        unit = self.units[event.unit]
        if event.status != HIDDEN or (event.on and HIDDEN in unit.statuses):
            return self
        there = self.placings.get(unit.id) if event.on and not self.is_unseen(unit) else None
        return replace(self, last_seen=_put(self.last_seen, unit.id, there and Placing(there.spot, self.moment)))

    def _now_if(self, on: bool) -> Moment | None:
        return self.moment if on else None

    def _at(self, moment: Moment) -> "BattleState":
        state = self
        earlier, later = sorted((self.moment, moment))
        for holder, duration in self.durations.items():
            if earlier <= duration.until < later:
                state = state._held(holder, duration.since if moment <= duration.until else None)
        return state

    def _set(self, holders: list[Holder], on: bool, until: Moment | None, since: Moment | None = None) -> "BattleState":
        state, durations, since = self, self.durations, since or self.moment
        for holder in holders:
            state = state._held(holder, since if on else None)
            durations = _put(durations, holder, Duration(since, until) if on and until else None)
        return replace(state, durations=durations)

    def _held(self, holder: Holder, since: Moment | None) -> "BattleState":
        unit = self.units[holder.unit]
        if holder.model:
            statuses = _put(unit.condition(holder.model).statuses, holder.status, since)
            return self._with_condition(unit.id, holder.model, statuses=statuses)
        ended = unit.ended if since else unit.ended | {holder.status: self.happened}
        return self._with(unit.but(statuses=_put(unit.statuses, holder.status, since), ended=ended))

    def _linked(self, unit_id: str, link: Status, other: str, on: bool) -> "BattleState":
        unit = self.units[unit_id]
        return self._with(unit.but(links=_put(unit.links, (link, other), self._now_if(on))))

    def _injured(self, event: events.Wounded, model: str, was: Condition) -> Condition:
        wounds, is_fatal, strength = event.wounds[model], model in event.slain, len(self.units[event.unit].standing)
        injury = Injury(wounds, is_fatal, event.cause, event.by, self.moment, self.happened, event.unit, strength)
        return replace(was, injuries=(*was.injuries, injury))

    def _with(self, unit: UnitState) -> "BattleState":
        return replace(self, units=self.units | {unit.id: unit})

    def _with_condition(self, unit_id: str, model_id: str, **changes: object) -> "BattleState":
        return self._with(self.units[unit_id].changed([model_id], lambda _, was: replace(was, **changes)))

    def _edited(self, side: str, order: Iterable[str], changed: Iterable[Unit]) -> "BattleState":
        # Conditions and durations follow their models from one unit to another.
        known = {model: each for unit in self.units_of(side) for model, each in unit.conditions.items()}
        units = dict(self.units)
        for unit in changed:
            own = {model.id: known[model.id] for model in unit.models if model.id in known}
            units[unit.id] = replace(units.get(unit.id, UnitState(side, unit)), unit=unit, conditions=own)
        units = {key: unit for key, unit in units.items() if unit.side != side} | {key: units[key] for key in order}
        homes = {key: unit.id for unit in units.values() for key in (unit.id, *(each.id for each in unit.unit.models))}
        durations = {
            holder._replace(unit=home): duration
            for holder, duration in self.durations.items()
            if (home := homes.get(holder.model or holder.unit))
        }
        in_order = {key: unit for each in self.battle.sides for key, unit in units.items() if unit.side == each}
        return replace(self, units=told_apart(in_order, self.battle.side_names), durations=durations)


def _put(mapping: Mapping[K, V], key: K, value: V | None) -> dict[K, V]:
    """A copy with a new value, or for None without the key."""
    copy = dict(mapping)
    if value is None:
        copy.pop(key, None)
    else:
        copy[key] = value
    return copy
