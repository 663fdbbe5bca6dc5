"""Starts battles, and finds them again."""

from msgspec.structs import replace

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.scenarios import Scenarios
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.setup import Battle
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import new_id
from gm_assistant.scenarios.battle_setup import battle_of
from gm_assistant.scenarios.scenario import Scenario


class Battles:
    """Starts, finds and renames battles."""

    def __init__(self, transactions: Transactions, registry: GameRegistry, scenarios: Scenarios) -> None:
        self._transactions = transactions
        self._registry = registry
        self._scenarios = scenarios
        self._latest: BattleSession | None = None

    def start(self, scenario_id: str, name: str = "") -> str:
        scenario = self._transactions.need(Scenario, scenario_id)
        game, house = self._scenarios.game(scenario), self._registry.house_rules(scenario.system)
        battle = replace(
            battle_of(scenario, self._scenarios.forces(scenario), house, game.manifest, game.tracker.starts_as),
            name=self._transactions.unused_name(Battle, name.strip() or scenario.name),
            scenario=scenario_id,
        )
        battle_id = new_id()
        self._transactions.save("start the battle", {battle_id: battle})
        return battle_id

    def rename(self, battle_id: str, name: str) -> None:
        self._transactions.save(
            "rename the battle", {battle_id: replace(self._transactions.need(Battle, battle_id), name=name)}
        )

    def get(self, battle_id: str) -> BattleSession | None:
        return self._session(battle_id) if self._transactions.get(Battle, battle_id) else None

    def latest(self) -> BattleSession:
        if not (battles := self._transactions.listing(Battle)):
            raise UserError("There is no battle yet. Start one in the window, or with `gma battle start`.")
        return self._session(battles[0].id)

    def named(self, name: str) -> BattleSession:
        return self._session(self._transactions.id_named(Battle, name))

    def _session(self, battle_id: str) -> BattleSession:
        """The same one each time, so that every panel shares what it has worked out."""
        if self._latest is None or self._latest.id != battle_id:
            self._latest = BattleSession(self._transactions, self._registry, battle_id)
        return self._latest
