"""Rosters in the library, and the armies of a battle, which are edited in just the same way."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.events import Event, StatusSet
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.exchange import limits
from gm_assistant.forces.editing import copied
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.status import HIDDEN, OFF_TABLE
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario


class Force(NamedTuple):
    """A roster's id, or a battle's id with one of its sides."""

    document: str
    side: str = ""


class Rosters:
    """Adds and edits rosters and the armies of battles."""

    def __init__(self, transactions: Transactions, registry: GameRegistry) -> None:
        self._transactions = transactions
        self._registry = registry

    def get(self, force: Force) -> Roster | None:
        if not force.side:
            return self._transactions.get(Roster, force.document)
        if self._transactions.get(Battle, force.document) is None:
            return None
        return self._state(force).roster(force.side)

    def game(self, force: Force) -> Game:
        if force.side:
            battle = self._state(force).battle
            return self._registry.game(battle.system, battle.rules)
        return self._registry.game(self._transactions.need(Roster, force.document).system)

    def add(self, roster: Roster, verb: str = "new roster", instead_of: str = "") -> str:
        """`instead_of` is the id of one that it is to replace."""
        roster_id = instead_of or new_id()
        taken = (each.name for each in self._transactions.listing(Roster) if each.id != roster_id)
        name = names.unused(roster.name, taken)
        # A scenario knows units and models by their ids, so no two rosters share any.
        units = tuple(map(copied, roster.units))
        self._transactions.save(f"{verb} {name}", {roster_id: replace(roster, name=name, units=units)})
        return roster_id

    def edit(self, force: Force, label: str, change: Callable[[Roster], Roster], typing_in: str = "") -> None:
        before = self.get(force) or self._transactions.need(Roster, force.document)
        after = change(before)
        if (size := sum(unit.size for unit in after.units)) > sum(unit.size for unit in before.units):
            limits.MODELS.check(size, "With that, the roster")
        if force.side and after.units != before.units:
            state = self._state(force)
            # A new unit must not give away a side that began hidden.
            unseen = [each for each in (HIDDEN, OFF_TABLE) if each.id in state.battle.army(force.side).statuses]
            new = [StatusSet(unit.id, each) for unit in after.units if unit.id not in state.units for each in unseen]
            events: list[Event] = [state.edit_of(force.side, after), *new]
            history = self._registry.history(force.document).followed_by(events)
            self._transactions.record(label, force.document, events, history)
        elif not force.side and after != before:
            self._transactions.save(label, {force.document: after}, typing_in)

    def used_by(self, roster_id: str) -> list[str]:
        """Names of the scenarios and campaigns that field this roster."""
        every = self._transactions.every
        users: list[Scenario | Campaign] = [*every(Scenario).values(), *every(Campaign).values()]
        return [each.name for each in users if roster_id in each.roster_ids]

    def _state(self, force: Force) -> BattleState:
        return self._registry.history(force.document).state
