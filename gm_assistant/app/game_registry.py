"""The games, each with its rules as they stand at this table."""

from collections.abc import Sequence
from pathlib import Path

from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.history import BattleHistory
from gm_assistant.errors import UserError
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.game_info import GameInfo
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.store.faults import reporting_storage_errors
from gm_assistant.store.rules_store import RulesStore


def house_rules_id(system: str) -> str:
    return f"house-rules/{system}"


class GameRegistry:
    """Opens each installed game under its house rules."""

    def __init__(self, home: Path, games: Sequence[GameInfo], transactions: Transactions) -> None:
        self.games = {game.id: game for game in games}
        self._home = home
        self._transactions = transactions
        self._stores: dict[str, RulesStore] = {}
        self._bound: list[Game] = []

    def close(self) -> None:
        for store in self._stores.values():
            store.close()

    def system_named(self, name: str) -> str:
        for game in self.games.values():
            if names.key(name) in (names.key(game.id), names.key(game.name)):
                return game.id
        raise names.unknown("game", name, self.games)

    def check_installed(self, system: str) -> None:
        if system not in self.games:
            raise UserError(f"That is for the game “{system}”, which is not installed. It is kept in your library.")

    def house_rules(self, system: str) -> HouseRules:
        return self._transactions.get(HouseRules, house_rules_id(system)) or HouseRules(system)

    def game(self, system: str, house: HouseRules | None = None) -> Game:
        """A battle passes its own copy of the house rules."""
        house = house or self.house_rules(system)
        for game in self._bound:
            if game.rules.house == house:
                return game
        info = self.games[self.system_named(system)]
        kind = info.opened()
        game = kind(Rulebook(self._store(info), kind.kinds, house))
        self._bound = [game, *self._bound[: len(self.games)]]
        return game

    def history(self, battle_id: str) -> BattleHistory:
        return self._transactions.history(battle_id, lambda battle: self.game(battle.system, battle.rules).rules)

    def _store(self, game: GameInfo) -> RulesStore:
        if game.id not in self._stores:
            path = self._home / f"rules-{game.id}.sqlite3"
            with reporting_storage_errors(path):
                self._stores[game.id] = RulesStore(path, game.folder, game.opened().kinds, game.opened().vocabulary)
        return self._stores[game.id]
