"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from gm_assistant.battle.events import Event, PhaseBegan, Restored, SideSet, StatusSet, Wounded
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.route import Allowance, Route
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import hazards, statuses, turn, victory
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.games.beamstrike.procedures import firers
from gm_assistant.games.beamstrike.tracker import (
    actors,
    aliens,
    arrivals,
    consequences,
    detection,
    melee,
    model_statuses,
    moves,
    orders,
    routs,
    unit_statuses,
    weather,
    wrecks,
)
from gm_assistant.plugin.hazards import MineSort
from gm_assistant.plugin.tracker import Actor, Gauge, Meter, Order, Tracker
from gm_assistant.rules.status import FLED, HIDDEN, IN_MELEE, OFF_TABLE, Importance, Mark, Status

MOST_DENTS = 9


class BeamstrikeTracker(Tracker):
    """What is owed in a battle of Beamstrike, and what its units can do."""

    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        return self._reminders(list(state.units.values()), state)

    def reminders_about(self, unit: UnitState | None, state: BattleState) -> Iterator[Reminder]:
        """An attacker's melee is found through its defender."""
        return self._reminders([unit, *state.linked(unit, IN_MELEE)] if unit else [], state)

    def _reminders(self, units: Sequence[UnitState], state: BattleState) -> Iterator[Reminder]:
        rules = self.rules
        yield from weather.reminders(state)
        for unit in units:
            if unit.is_on_table:
                yield from unit_statuses.reminders(unit, state, rules)
                yield from melee.reminders(unit, state)
                yield from arrivals.drop_ship(unit, state)
                yield from aliens.reminders(unit, state)
            elif unit.is_in_play and aliens.is_infiltrator(unit.unit):
                yield from aliens.unmasking(unit, state)
            elif unit.is_in_play:
                yield from arrivals.call(unit, state, rules)
            yield from wrecks.reminders(unit, state)
            if unit.conditions and not {FLED, OFF_TABLE} & unit.statuses.keys():
                yield from model_statuses.reminders(unit, state)
        yield from unit_statuses.first_shots(state, rules)
        for side in state.battle.sides:
            yield from model_statuses.patients(side, state)
            yield from routs.reminders(side, state, rules)

    def discoveries(self, state: BattleState) -> Iterable[Reminder]:
        return detection.reminders(state)

    def found_within(self, unit: UnitState, state: BattleState) -> list[tuple[float, str]]:
        is_hiding = HIDDEN in unit.statuses or statuses.CONCEALED in unit.statuses
        return detection.detected_within(unit, state) if is_hiding else []

    def mines(self) -> list[MineSort]:
        return hazards.sorts(self.rules)

    def with_consequences(self, event: Event, before: BattleState) -> Iterable[Event]:
        happened = list(consequences.of(event, before, self.rules))
        is_telling = isinstance(event, Wounded | Restored | StatusSet | SideSet | PhaseBegan)
        if is_telling and not (isinstance(event, PhaseBegan) and event.is_aside):
            happened += victory.verdicts(reduce(BattleState.after, happened, before))
        return happened

    def cause(self, unit: UnitState, state: BattleState) -> str:
        return turn.FIRST_SHOT if unit_statuses.is_under_first_shots(unit, state, self.rules) else state.phase.cause

    def actors(self, state: BattleState) -> list[Actor]:
        return actors.waiting(state, self.rules)

    def allowance(self, unit: UnitState, state: BattleState, route: Route) -> Allowance:
        return moves.allowance(unit, state, route, self.rules)

    def stature(self, unit: UnitState) -> Stature:
        return moves.stature(unit)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state, self.rules)

    def gauges(self, unit: UnitState, model: Model) -> list[Gauge]:
        found, known = [], unit.condition(model.id).gauges
        if uses := model.effects.total(terms.DODGES):
            left = firers.dodges_left(unit, model)
            found.append(Gauge(statuses.DODGES, left, max(left, uses), f"Dodges: {left}"))
        for item in (each for each in model.items("weapon") if "one-shot" in each.entry.tags):
            left = firers.rounds_left(unit, model, item.entry)
            found.append(
                Gauge(statuses.ROUNDS.of(item.entry.link), left, item.count, "" if left else f"{item.entry.name} used")
            )
        for each in filter(known.get, statuses.SUSPENSION):
            found.append(Gauge(each, known[each], MOST_DENTS, f"{self.rules.label(each)} hits: {known[each]}"))
        return found

    def starts_as(self, unit: Unit) -> tuple[Status, ...]:
        is_away = any(model.post == REINFORCEMENT or "drop-ship" in model.profile.tags for model in unit.models)
        return (OFF_TABLE,) if is_away or aliens.is_infiltrator(unit) else ()

    def meter(self, side: str, state: BattleState) -> Meter:
        return routs.meter(side, state, self.rules)

    def marks(self, unit: UnitState, state: BattleState) -> list[Mark]:
        fallen = [model for model in firers.able(unit, state, self.rules) if unit.is_slain(model)]
        waiting = sum(statuses.PATIENT in condition.statuses for condition in unit.conditions.values())
        extras = {
            Mark(f"{len(fallen)} may still fire", "aim", Importance.NOTABLE): fallen
            and not unit.did(statuses.FIRED, state.moment),
            state.mark(statuses.PATIENT, f"{waiting} awaiting a medic"): waiting,
        }
        return super().marks(unit, state) + [mark for mark, applies in extras.items() if applies]
