"""A battle as it began, and as it stands after some events."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.play.events import (
    Answered,
    Event,
    Marked,
    PhaseBegan,
    Restored,
    RulesChanged,
    Spent,
    StatusSet,
    UnitsEdited,
    Wounded,
)
from gm_assistant.play.turn import Moment
from gm_assistant.rules.entry import Record
from gm_assistant.rules.house import HouseRules


class Army(Record, frozen=True):
    id: str
    name: str
    colour: str
    units: tuple[Unit, ...]
    """With a row for each single model, since each has its own wounds."""
    statuses: tuple[str, ...] = ()
    """What every unit begins with."""


class Battle(Record, frozen=True):
    """The set-up, with its own copy of the forces and house rules."""

    name: str
    system: str
    armies: tuple[Army, ...]
    house: HouseRules
    start: Moment
    scenario: str = ""

    @property
    def sides(self) -> list[str]:
        return [army.id for army in self.armies]

    def army(self, side: str) -> Army:
        return next(army for army in self.armies if army.id == side)


class Injury(Struct, frozen=True):
    wounds: int
    fatal: bool
    cause: str
    by: str
    when: Moment
    order: int
    """How many events came before it."""


class Condition(Struct, frozen=True):
    """All that has befallen one model."""

    injuries: tuple[Injury, ...] = ()
    marks: tuple[str, ...] = ()
    spent: dict[str, int] = {}
    """By pool."""


UNTOUCHED = Condition()


class UnitState(Struct, frozen=True):
    side: str
    unit: Unit
    conditions: dict[str, Condition] = {}
    """By model."""
    statuses: dict[str, Moment] = {}
    """When each began."""
    ended: dict[str, int] = {}
    """For each status that it has lost, how many events came before that."""

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def standing(self) -> list[Model]:
        return [model for model in self.unit.models if not self.is_slain(model)]

    def condition(self, model_id: str) -> Condition:
        return self.conditions.get(model_id, UNTOUCHED)

    def marks_on(self, model: Model) -> set[str]:
        """Its own marks, and its unit's statuses."""
        return {*self.condition(model.id).marks, *self.statuses}

    def marked(self) -> dict[str, list[str]]:
        """The ids of its standing models, by each mark that they have."""
        found: dict[str, list[str]] = {}
        for model in self.standing:
            for mark in self.condition(model.id).marks:
                found.setdefault(mark, []).append(model.id)
        return found

    def changed(self, models: Iterable[str], change: Callable[[str, Condition], Condition]) -> "UnitState":
        return replace(self, conditions=self.conditions | {each: change(each, self.condition(each)) for each in models})

    def is_slain(self, model: Model) -> bool:
        return any(injury.fatal for injury in self.condition(model.id).injuries)

    def wounds_on(self, model: Model) -> int:
        return sum(injury.wounds for injury in self.condition(model.id).injuries)

    def all_injuries(self) -> list[Injury]:
        return [injury for each in self.conditions.values() for injury in each.injuries]

    def injuries_during(self, moment: Moment) -> list[Injury]:
        """Those of the whole player turn that the moment is in."""
        return [injury for injury in self.all_injuries() if injury.when.player_turn == moment.player_turn]

    def losses_during(self, moment: Moment) -> int:
        return sum(injury.fatal for injury in self.injuries_during(moment))

    def falling_order(self) -> list[Model]:
        """Who is hit unless the GM names a victim: the rank and file, then specialists, and the leader last."""

        def outfit(model: Model) -> tuple[str, ...]:
            return model.title, *map(str, model.gear)

        alike = Counter(map(outfit, self.unit.models))
        return sorted(
            self.standing,
            key=lambda model: (model.leader, bool(model.name), -alike[outfit(model)], -self.wounds_on(model)),
        )


class BattleState(Struct, frozen=True):
    battle: Battle
    moment: Moment
    units: dict[str, UnitState]
    answered: frozenset[str] = frozenset()
    events: int = 0

    @classmethod
    def opening(cls, battle: Battle) -> "BattleState":
        units = {
            unit.id: UnitState(army.id, unit, statuses=dict.fromkeys(army.statuses, battle.start))
            for army in battle.armies
            for unit in army.units
        }
        return cls(battle, battle.start, units)

    def units_of(self, side: str) -> list[UnitState]:
        return [unit for unit in self.units.values() if unit.side == side]

    def roster(self, side: str) -> Roster:
        """An army in the form that the roster builder edits."""
        return Roster(self.battle.army(side).name, self.battle.system, tuple(unit.unit for unit in self.units_of(side)))

    def edit_of(self, side: str, edited: Roster) -> UnitsEdited:
        before = self.roster(side).units
        changed = tuple(in_single_rows(unit) for unit in edited.units if unit not in before)
        return UnitsEdited(side, tuple(unit.id for unit in edited.units), changed)

    def owner(self, model_id: str) -> UnitState:
        return next(unit for unit in self.units.values() if unit.unit.model(model_id))

    def after(self, event: Event) -> "BattleState":
        return replace(self._changed_by(event), events=self.events + 1)

    def _changed_by(self, event: Event) -> "BattleState":
        match event:
            case PhaseBegan():
                return replace(self, moment=event.moment)
            case Wounded():
                return self._with(self.units[event.unit].changed(event.wounds, partial(self._injured, event)))
            case Restored():
                return self._with(
                    self.owner(event.model).changed([event.model], lambda _, was: replace(was, injuries=()))
                )
            case Marked():
                return self._with(self.units[event.unit].changed(event.models, partial(_marked, event)))
            case Spent():
                return self._with(self.units[event.unit].changed([event.model], partial(_spent, event)))
            case StatusSet(on=True):
                unit = self.units[event.unit]
                return self._with(replace(unit, statuses=unit.statuses | {event.status: self.moment}))
            case StatusSet():
                unit = self.units[event.unit]
                others = {status: since for status, since in unit.statuses.items() if status != event.status}
                return self._with(replace(unit, statuses=others, ended=unit.ended | {event.status: self.events}))
            case Answered():
                return replace(self, answered=self.answered | {event.reminder})
            case RulesChanged():
                return replace(self, battle=replace(self.battle, house=event.house))
            case UnitsEdited():
                return self._edited(event.side, event.order, event.changed)
        return self

    def _injured(self, event: Wounded, model: str, was: Condition) -> Condition:
        injury = Injury(event.wounds[model], model in event.slain, event.cause, event.by, self.moment, self.events)
        return replace(was, injuries=(*was.injuries, injury))

    def _with(self, unit: UnitState) -> "BattleState":
        return replace(self, units=self.units | {unit.id: unit})

    def _edited(self, side: str, order: Iterable[str], changed: Iterable[Unit]) -> "BattleState":
        # Conditions follow their models from one unit to another.
        known = {model: each for unit in self.units_of(side) for model, each in unit.conditions.items()}
        units = dict(self.units)
        for unit in changed:
            own = {model.id: known[model.id] for model in unit.models if model.id in known}
            units[unit.id] = replace(units.get(unit.id, UnitState(side, unit)), unit=unit, conditions=own)
        others = {unit.id: unit for unit in units.values() if unit.side != side}
        return replace(self, units=others | {unit_id: units[unit_id] for unit_id in order})


def _marked(event: Marked, _model: str, was: Condition) -> Condition:
    others = tuple(mark for mark in was.marks if mark != event.mark)
    return replace(was, marks=(*others, event.mark) if event.on else others)


def _spent(event: Spent, _model: str, was: Condition) -> Condition:
    return replace(was, spent=was.spent | {event.pool: was.spent.get(event.pool, 0) + event.amount})
