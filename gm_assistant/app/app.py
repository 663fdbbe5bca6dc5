"""What the window and the command line both work through."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from gm_assistant.app.battles import Battles
from gm_assistant.app.bin import Bin
from gm_assistant.app.campaigns import Campaigns
from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.house_rules import HouseRulesEditor
from gm_assistant.app.rosters import Rosters
from gm_assistant.app.scenarios import Scenarios
from gm_assistant.app.transactions import Transactions
from gm_assistant.plugin.game_info import GameInfo
from gm_assistant.store.backups import Backups
from gm_assistant.store.faults import LIBRARY_NAME, reporting_storage_errors
from gm_assistant.store.library import Library


def data_home() -> Path:
    if named := os.environ.get("GM_ASSISTANT_HOME"):
        return Path(named).expanduser()
    return user_data_path("gm-assistant", appauthor=False)


def backups_in(home: Path) -> Backups:
    """They can be reached when the library cannot be opened."""
    return Backups(home / LIBRARY_NAME)


class App:
    """The open library, and the services that read and change it."""

    def __init__(self, games: Sequence[GameInfo], home: Path, plug_in_problems: Sequence[str] = ()) -> None:
        self.plug_in_problems = plug_in_problems
        with reporting_storage_errors(home):
            home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.backups = backups_in(home)
        self.library = Library(self.backups.library)
        try:
            self.transactions = Transactions(self.library)
            self.bin = Bin(self.transactions)
            self.registry = GameRegistry(home, games, self.transactions)
            self.rosters = Rosters(self.transactions, self.registry)
            self.scenarios = Scenarios(self.transactions, self.registry)
            self.battles = Battles(self.transactions, self.registry, self.scenarios)
            self.house_rules = HouseRulesEditor(self.transactions, self.registry)
            self.campaigns = Campaigns(self.transactions, self.registry)
            self.scenarios.offer_new_samples()
        except BaseException:
            # On Windows a library that is still open cannot be set aside.
            self.library.close()
            raise

    def delete(self, document_id: str, name: str) -> None:
        self.transactions.save(f"delete {name}", {document_id: None})

    def close(self) -> None:
        self.registry.close()
        self.library.close()
