"""Starts battles, and finds them again."""

from msgspec.structs import replace

from gm_assistant.desk.ledger import Ledger
from gm_assistant.desk.scenarios import ScenariosDesk
from gm_assistant.desk.shelf import Shelf
from gm_assistant.desk.table import Table
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import new_id
from gm_assistant.play.battle import Battle
from gm_assistant.rules import names
from gm_assistant.scenarios.fielding import battle_of
from gm_assistant.scenarios.scenario import Scenario


class BattlesDesk:
    def __init__(self, ledger: Ledger, shelf: Shelf, scenarios: ScenariosDesk) -> None:
        self._ledger = ledger
        self._shelf = shelf
        self._scenarios = scenarios
        self._latest: Table | None = None

    def start(self, scenario_id: str) -> str:
        scenario = self._ledger.need(Scenario, scenario_id)
        game, house = self._scenarios.game(scenario), self._shelf.house_rules(scenario.system)
        order = min(game.turns, key=lambda turn: turn.name != scenario.turn)
        battle = replace(
            battle_of(scenario, self._scenarios.forces(scenario), house, order, game.tracker.starts_as),
            name=names.unused(scenario.name, (each.name for each in self._ledger.listing(Battle))),
            scenario=scenario_id,
            off=tuple(name for name, on in (game.switches() | scenario.switches).items() if not on),
        )
        battle_id = new_id()
        self._ledger.save("start the battle", {battle_id: battle})
        return battle_id

    def rename(self, battle_id: str, name: str) -> None:
        self._ledger.save("rename the battle", {battle_id: replace(self._ledger.need(Battle, battle_id), name=name)})

    def get(self, battle_id: str) -> Table | None:
        return self._table(battle_id) if self._ledger.get(Battle, battle_id) else None

    def latest(self) -> Table:
        if not (battles := self._ledger.listing(Battle)):
            raise UserError("There is no battle yet. Start one in the window.")
        return self._table(battles[0].id)

    def named(self, name: str) -> Table:
        return self._table(self._ledger.id_named(Battle, name))

    def _table(self, battle_id: str) -> Table:
        """The same one each time, so that every panel shares what it has worked out."""
        if self._latest is None or self._latest.id != battle_id:
            self._latest = Table(self._ledger, self._shelf, battle_id)
        return self._latest
