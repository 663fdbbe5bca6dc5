"""Objectives that a forecast scores by who holds their marker at the end."""

from collections.abc import Mapping
from math import dist

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Scored
from gm_assistant.battle.units import UnitState
from gm_assistant.forecast.plans import HOLDS_WITHIN, Plan, Prize
from gm_assistant.forecast.playout import Playout
from gm_assistant.forecast.stride import Legs
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.forecast.verdict import is_over

KEPT_CLEAR = 6
"""The inches from a marker within which an enemy spoils a claim to it."""


class Claims:
    """Those of one game."""

    def __init__(self, playout: Playout, plans: Mapping[str, Plan], last_turn: int) -> None:
        self._playout, self._plans, self._last_turn = playout, plans, last_turn
        self._open = {
            place: point for place, point in playout.memory.claims.items() if not playout.state.scored.get(place)
        }
        self.sent: dict[str, Prize] = {}
        """The marker that each unit has been sent to."""

    def send(self) -> None:
        """To each marker, the nearest squad that is free, once time runs short. It does not rush a stronger guard."""
        playout, state = self._playout, self._playout.state
        self.sent = {
            key: self.sent[key] for key, unit in state.units.items() if key in self.sent and self._is_able(unit)
        }
        for place, point in self._open.items():
            side, prize = state.battle.objectives[place].side, Prize(point)
            army = state.units_of(side)
            if state.moment.side not in ("", side) or any(self.sent.get(each.id) == prize for each in army):
                continue
            free = filter(self._is_free, army)
            unit = min(free, key=lambda each: (len(each.standing) == 1, dist(playout.point(each), point)), default=None)
            if unit is None or self._guards(point, unit) > len(unit.standing):
                continue
            turns_left = self._last_turn - state.moment.turn
            if not turns_left or dist(playout.point(unit), point) >= Legs(playout, unit).pace(0) * turns_left:
                self.sent[unit.id] = prize

    def score(self) -> None:
        """The last side left has all the time it needs. Any other must have the marker to itself."""
        playout, state = self._playout, self._playout.state
        fighting = {each.side for each in state.units.values() if state.is_fighting(each)}
        present = [each for each in state.units.values() if self._is_able(each)]
        for place, point in self._open.items():
            objective = state.battle.objectives[place]
            gaps = [(each.side == objective.side, dist(playout.point(each), point)) for each in present]
            is_held = any(is_own and gap <= HOLDS_WITHIN for is_own, gap in gaps)
            is_spoilt = any(not is_own and gap <= KEPT_CLEAR for is_own, gap in gaps)
            if (is_held and not is_spoilt) or (is_over(state) and fighting == {objective.side}):
                playout.record(objective.text, [Scored(place, 1)])

    def _guards(self, point: Point, unit: UnitState) -> int:
        """How many of the unit's enemies are at the marker."""
        near = (each for each in self._playout.enemies(unit) if dist(self._playout.point(each), point) <= KEPT_CLEAR)
        return sum(len(each.standing) for each in near if self._is_able(each))

    def _is_able(self, unit: UnitState) -> bool:
        state = self._playout.state
        is_placed = unit.is_on_table and state.outermost(unit).id in state.placings
        return is_placed and state.is_fighting(unit) and self._playout.commander.is_target(unit)

    def _is_free(self, unit: UnitState) -> bool:
        """Whether it moves of its own accord, and the GM has given it no tactic."""
        is_roving = self._plans.get(unit.id) in (Plan(Tactic.ADVANCE), Plan(Tactic.ASSAULT))
        is_riding = self._playout.state.outermost(unit) is not unit
        return is_roving and not is_riding and unit.id not in self.sent and self._is_able(unit)
