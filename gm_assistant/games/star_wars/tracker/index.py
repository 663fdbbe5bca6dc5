"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.events import Event, SideSet, StatusSet, Wounded
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.route import Allowance, Route
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import formation, morale
from gm_assistant.games.star_wars.statuses import CHECKPOINTS, HAS_INITIATIVE, IN_ROUT
from gm_assistant.games.star_wars.tracker import actors, melee, moves, orders, routs
from gm_assistant.plugin.tracker import Actor, Meter, Order, Tracker
from gm_assistant.rules.status import Importance, Mark
from gm_assistant.wording import listed, out_of


class StarWarsTracker(Tracker):
    """Runs the round."""

    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        for unit in (each for each in state.units.values() if each.is_on_table):
            yield from melee.free_attacks(unit, state)
        for side in state.battle.sides:
            yield from routs.reminders(side, state)
        yield from actors.initiative(state)
        yield from melee.reminders(state)

    def with_consequences(self, event: Event, before: BattleState) -> Iterator[Event]:
        yield event
        if isinstance(event, Wounded) or (isinstance(event, StatusSet) and event.on):
            side, after = before.units[event.unit].side, before.after(event)
            was, now = morale.headcount(side, before), morale.headcount(side, after)
            if 0 < now.start >= 2 * now.fighting and now != was and not before.side_has(side, IN_ROUT):
                yield SideSet(side, IN_ROUT)

    def actors(self, state: BattleState) -> list[Actor]:
        return actors.actors(state)

    def allowance(self, unit: UnitState, state: BattleState, route: Route) -> Allowance:
        return moves.allowance(unit, state, route, self.rules)

    def stature(self, unit: UnitState) -> Stature:
        return formation.stature(unit)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state)

    def meter(self, side: str, state: BattleState) -> Meter:
        fighting, start = morale.headcount(side, state)
        words = [out_of(fighting, start, " units")]
        if state.side_has(side, IN_ROUT):
            words = ["Routing" if any(unit.is_in_play for unit in state.units_of(side)) else "Routed"]
        if state.side_has(side, HAS_INITIATIVE):
            words.append("initiative")
        if held := [str(each.value) for each in CHECKPOINTS if state.side_has(side, each)]:
            words.append(f"holds {listed(held)}")
        return Meter(" · ".join(words), fighting, max(start, fighting), start // 2)

    def marks(self, unit: UnitState, state: BattleState) -> list[Mark]:
        marks = super().marks(unit, state)
        silent = (model for model in unit.unit.models if unit.is_slain(model) or not unit.is_fit(self.rules))
        if unit.is_in_play and any(model.items("command") for model in silent):
            marks.append(Mark("Commands lapsed", "alert", Importance.NOTABLE))
        return marks
