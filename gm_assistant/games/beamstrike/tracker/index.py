"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.events import Event
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import FLED, OFF_TABLE, UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import profile, turn
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.games.beamstrike.procedures import firing
from gm_assistant.games.beamstrike.procedures.vehicles import SLOWING
from gm_assistant.games.beamstrike.tracker import arrivals, consequences, model_statuses, orders, routs, squads
from gm_assistant.plugin.tracker import Actor, Gauge, Meter, Order, Tracker

MOST_DENTS = 9


class BeamstrikeTracker(Tracker):
    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        rules = self.rules
        for unit in state.units.values():
            if unit.is_on_table:
                yield from squads.reminders(unit, state, rules)
                yield from arrivals.drop_ship(unit, state)
            elif unit.is_in_play:
                yield from arrivals.call(unit, state, rules)
            yield from squads.wreck(unit, state) if unit.is_in_play else ()
            if unit.conditions and not {FLED, OFF_TABLE} & unit.statuses.keys():
                yield from model_statuses.reminders(unit, state, rules)
        yield from squads.first_shots(state, rules)
        for side in state.battle.sides:
            yield from model_statuses.patients(side, state)
            yield from routs.reminders(side, state, rules)

    def with_consequences(self, event: Event, before: BattleState) -> Iterable[Event]:
        return consequences.of(event, before, self.rules)

    def actors(self, state: BattleState) -> list[Actor]:
        return orders.actors(state, self.rules)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state, self.rules)

    def gauges(self, unit: UnitState, model: Model) -> list[Gauge]:
        found, known = [], unit.condition(model.id).gauges
        if profile.carries(model, "Dodge"):
            left = firing.dodges_left(unit, model)
            found.append(Gauge(firing.DODGES, left, max(left, 2), f"Dodges: {left}"))
        for item in (each for each in model.items("weapon") if "one-shot" in each.entry.tags):
            left = firing.rounds_left(unit, model, item.entry)
            found.append(Gauge(item.entry.name, left, item.count, "" if left else f"{item.entry.name} used"))
        return found + [
            Gauge(name, known[name], MOST_DENTS, f"{name} hits: {known[name]}") for name in SLOWING if known.get(name)
        ]

    def starts_as(self, unit: Unit) -> tuple[str, ...]:
        is_away = any(model.post == REINFORCEMENT or "drop-ship" in model.profile.tags for model in unit.models)
        return (OFF_TABLE,) * is_away

    def meter(self, side: str, state: BattleState) -> Meter:
        return routs.meter(side, state, self.rules)

    def words(self, unit: UnitState, state: BattleState) -> list[str]:
        fallen = [model for model in firing.able(unit, state) if unit.is_slain(model)]
        waiting = sum(turn.PATIENT in condition.marks for condition in unit.conditions.values())
        extras = {
            f"{len(fallen)} may still fire": fallen and not unit.did(turn.FIRED, state.moment),
            f"{waiting} awaiting a medic": waiting,
        }
        return super().words(unit, state) + [words for words, applies in extras.items() if applies]
