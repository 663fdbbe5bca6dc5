"""What the window and the command line both work through."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gm_assistant.desk.battles import BattlesDesk
from gm_assistant.desk.bin import BinDesk
from gm_assistant.desk.ledger import Ledger
from gm_assistant.desk.rosters import RostersDesk
from gm_assistant.desk.scenarios import ScenariosDesk
from gm_assistant.desk.shelf import Shelf
from gm_assistant.game.box import Box
from gm_assistant.store.backups import Backups
from gm_assistant.store.faults import LIBRARY_NAME, reporting_storage_errors
from gm_assistant.store.library import Library

if TYPE_CHECKING:
    from gm_assistant.desk.campaigns import CampaignsDesk
    from gm_assistant.desk.house_rules import HouseRulesDesk


def data_home() -> Path:
    if named := os.environ.get("GM_ASSISTANT_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gm-assistant", appauthor=False)


def backups_in(home: Path) -> Backups:
    """They can be reached when the library cannot be opened."""
    return Backups(home / LIBRARY_NAME)


class Desk:
    def __init__(self, games: Sequence[Box], home: Path) -> None:
        with reporting_storage_errors(home):
            home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.backups = backups_in(home)
        self.library = Library(self.backups.library)
        try:
            self.ledger = Ledger(self.library)
            self.bin = BinDesk(self.ledger)
            self.shelf = Shelf(home, games, self.ledger)
            self.rosters = RostersDesk(self.ledger, self.shelf)
            self.scenarios = ScenariosDesk(self.ledger, self.shelf)
            self.battles = BattlesDesk(self.ledger, self.shelf, self.scenarios)
            self.scenarios.offer_new_samples()
        except BaseException:
            # On Windows a library that is still open cannot be set aside.
            self.library.close()
            raise

    # A battle needs neither of these two, so they are loaded when first wanted.
    @cached_property
    def house_rules(self) -> "HouseRulesDesk":
        from gm_assistant.desk.house_rules import HouseRulesDesk

        return HouseRulesDesk(self.ledger, self.shelf)

    @cached_property
    def campaigns(self) -> "CampaignsDesk":
        from gm_assistant.desk.campaigns import CampaignsDesk

        return CampaignsDesk(self.ledger, self.shelf)

    def delete(self, document_id: str, name: str) -> None:
        self.ledger.save(f"delete {name}", {document_id: None})

    def close(self) -> None:
        self.shelf.close()
        self.library.close()
