"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.events import Event
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import OFF_TABLE, UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.rogue_trader import gauges
from gm_assistant.games.rogue_trader.procedures import assault
from gm_assistant.games.rogue_trader.tracker import (
    actors,
    arrivals,
    consequences,
    landings,
    machines,
    melee,
    model_statuses,
    orders,
    psychology,
    psykers,
    routs,
)
from gm_assistant.plugin.tracker import Actor, Gauge, Order, Tracker


class RogueTraderTracker(Tracker):
    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        rules = self.rules
        present = [unit for unit in state.units.values() if unit.is_on_table]
        fire = {side: landings.fire(side, state, rules) for side in state.battle.sides}
        for each in fire.values():
            yield from each
        yield from arrivals.weather(state, rules)
        for unit in present:
            yield from model_statuses.reminders(unit, state, rules)
            yield from psykers.reminders(unit, state, rules)
            yield from psychology.reminders(unit, state)
        for unit in present:
            yield from machines.reminders(unit, state, rules)
        for unit in present:
            yield from routs.reminders(unit, state, rules)
        yield from melee.reminders(state, rules)
        yield from model_statuses.recharges(state)
        under_fire = {side for side, owed in fire.items() if any(each.when <= state.moment for each in owed)}
        for unit in state.units.values():
            is_held_up = unit.side in under_fire and assault.is_aloft(unit) and assault.hulls(unit)
            if unit.is_on_table or not unit.is_in_play or is_held_up:
                continue
            if landings.stays_up(unit, state):
                yield from landings.teleports(unit, state, rules)
            else:
                yield from arrivals.reminders(unit, state)

    def starts_as(self, unit: Unit) -> tuple[str, ...]:
        return (OFF_TABLE,) * any(assault.is_craft(model, assault.POD) for model in unit.models)

    def with_consequences(self, event: Event, before: BattleState) -> Iterable[Event]:
        return consequences.with_consequences(event, before, self.rules)

    def actors(self, state: BattleState) -> list[Actor]:
        return actors.actors(state)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state)

    def gauges(self, unit: UnitState, model: Model) -> list[Gauge]:
        return list(gauges.gauges(unit, model))
