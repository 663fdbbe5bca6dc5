"""Gathers the tracker's parts."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.events import Event, SideSet, StatusSet, Wounded
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import morale, turn
from gm_assistant.games.star_wars.tracker import melee, orders, rounds, routs
from gm_assistant.plugin.tracker import Actor, Meter, Order, Tracker
from gm_assistant.wording import listed


class StarWarsTracker(Tracker):
    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        yield from melee.free_attacks(state)
        for side in state.battle.sides:
            yield from routs.reminders(side, state, self.rules)
        yield from rounds.initiative(state)
        yield from melee.reminders(state)

    def with_consequences(self, event: Event, before: BattleState) -> Iterator[Event]:
        yield event
        if isinstance(event, Wounded) or (isinstance(event, StatusSet) and event.on):
            side, after = before.units[event.unit].side, before.after(event)
            was, now = morale.strength(side, before), morale.strength(side, after)
            if now.is_halved and now != was and not before.side_has(side, turn.IN_ROUT):
                yield SideSet(side, turn.IN_ROUT)

    def actors(self, state: BattleState) -> list[Actor]:
        return rounds.actors(state)

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return orders.orders(unit, state)

    def meter(self, side: str, state: BattleState) -> Meter:
        fighting, start = morale.strength(side, state)
        held = [str(number) for number in turn.CHECKPOINTS if state.side_has(side, f"{turn.HOLDING}{number}")]
        rout = "Routing" if any(unit.is_in_play for unit in state.units_of(side)) else "Routed"
        words = (
            rout if state.side_has(side, turn.IN_ROUT) else f"{fighting} of {start} units",
            "initiative" * state.side_has(side, turn.HAS_INITIATIVE),
            f"holds {listed(held)}" * bool(held),
        )
        return Meter(" · ".join(filter(None, words)), fighting, start, start // 2)

    def words(self, unit: UnitState, state: BattleState) -> list[str]:
        silent = (model for model in unit.unit.models if unit.is_slain(model) or not unit.is_fit)
        has_lapsed = unit.is_in_play and any(model.items("command") for model in silent)
        return super().words(unit, state) + ["Commands lapsed"] * has_lapsed
