"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gm_assistant.battle.events import Event
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.reminders import Agenda, Reminder
from gm_assistant.battle.route import Allowance, Route
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.rogue_trader import checks, crews, gauges, hazards
from gm_assistant.games.rogue_trader.procedures import defences
from gm_assistant.games.rogue_trader.statuses import AIRBORNE, CREWLESS
from gm_assistant.games.rogue_trader.tracker import (
    actors,
    afflictions,
    arrivals,
    consequences,
    melee,
    model_statuses,
    moves,
    orders,
    psychology,
    routs,
    spotting,
    vehicles,
    weapon_effects,
)
from gm_assistant.plugin.hazards import MineSort
from gm_assistant.plugin.tracker import Actor, Gauge, Order, Tracker
from gm_assistant.rules.status import HIDDEN, OFF_TABLE, Mark, Status


def tests_owed(unit: UnitState, state: BattleState) -> dict[str, Reminder]:
    """Those of morale and psychology that are due now, by title."""
    every = chain(psychology.reminders(unit, state), routs.reminders(unit, state), melee.reminders(state))
    return {each.title: each for each in Agenda.of(state, every).due if each.unit == unit.id and each.test}


class RogueTraderTracker(Tracker):
    """What is owed, and who may act, in a battle of Rogue Trader."""

    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        return self._reminders(list(state.units.values()), state)

    def reminders_about(self, unit: UnitState | None, state: BattleState) -> Iterator[Reminder]:
        return self._reminders([unit] if unit else [], state)

    def _reminders(self, units: Sequence[UnitState], state: BattleState) -> Iterator[Reminder]:
        present = [unit for unit in units if unit.is_on_table]
        fire = {side: arrivals.defence_fire(side, state) for side in state.battle.sides}
        for each in fire.values():
            yield from each
        yield from arrivals.weather(state)
        for unit in present:
            yield from model_statuses.reminders(unit, state)
            yield from afflictions.reminders(unit, state)
            yield from weapon_effects.reminders(unit, state)
            yield from psychology.reminders(unit, state)
        for unit in present:
            yield from vehicles.reminders(unit, state)
        for unit in units:
            yield from vehicles.debris(unit, state)
        for unit in present:
            yield from routs.reminders(unit, state)
        yield from melee.reminders(state)
        yield from model_statuses.recharges(state)
        under_fire = {side for side, owed in fire.items() if any(each.when <= state.moment for each in owed)}
        for unit in units:
            is_held_up = unit.side in under_fire and defences.is_aloft(unit) and defences.hulls(unit)
            if unit.is_on_table or not unit.is_in_play or is_held_up:
                continue
            if arrivals.stays_up(unit, state):
                yield from arrivals.teleports(unit, state)
            else:
                yield from arrivals.reminders(unit, state)

    def discoveries(self, state: BattleState) -> Iterable[Reminder]:
        return spotting.reminders(state)

    def found_within(self, unit: UnitState, state: BattleState) -> list[tuple[float, str]]:
        inches = spotting.spotted_within(unit, state) if HIDDEN in unit.statuses else 0
        return [(inches, "spotted")] if inches > 0 else []

    def mines(self) -> list[MineSort]:
        return hazards.sorts(self.rules)

    def starts_as(self, unit: Unit) -> tuple[Status, ...]:
        if any(defences.is_craft(model, defences.POD) for model in unit.models):
            return (OFF_TABLE,)
        return (AIRBORNE,) if any(map(gauges.only_flies, unit.models)) else ()

    def carries(self, unit: Unit) -> bool:
        return checks.carries(unit.models)

    def with_consequences(self, event: Event, before: BattleState) -> Iterable[Event]:
        return consequences.with_consequences(event, before)

    def actors(self, state: BattleState) -> list[Actor]:
        return actors.actors(state)

    def allowance(self, unit: UnitState, state: BattleState, route: Route) -> Allowance:
        return moves.allowance(unit, state, route, self.rules)

    def stature(self, unit: UnitState) -> Stature:
        return moves.stature(unit)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state)

    def marks(self, unit: UnitState, state: BattleState) -> list[Mark]:
        idle = sum(CREWLESS in crews.implied(unit, model) for model in crews.hulls(unit) if not unit.is_slain(model))
        label = state.label(CREWLESS)
        words = label if len(unit.standing) == 1 else f"{idle} × {label.lower()}"
        return super().marks(unit, state) + ([state.mark(CREWLESS, words)] if idle else [])

    def gauges(self, unit: UnitState, model: Model) -> list[Gauge]:
        return list(gauges.readings(unit, model))
