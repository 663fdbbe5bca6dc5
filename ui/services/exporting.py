"""The ways to export, for the File menu and for a roster's own."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.exchange.files import file_name
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from ui.services.saving import Saver
from ui.state.workspace import Workspace
from ui.widgets.basics import MenuItem

KINDS = {"json": "Share file", "xlsx": "Excel workbook", "csv": "CSV spreadsheet", "txt": "Text for a forum"}


class Exports:
    """Asks where to export a roster, a scenario, a campaign or the house rules, and writes it there.

    An export is checked by reading it back. The readers are slow to load, so they are imported only then.
    """

    def __init__(self, owner: QWidget, workspace: Workspace) -> None:
        self._owner, self._workspace, self._app = owner, workspace, workspace.app

    def roster_items(self) -> Iterator[MenuItem]:
        yield from ((f"{kind}…", partial(self.roster, suffix)) for suffix, kind in KINDS.items())
        yield "Copy as text", self.copy_roster

    def campaigns(self) -> list[tuple[str, Callable[[], None]]]:
        transactions = self._app.transactions
        listing = transactions.listing(Campaign)
        return [(f"{each.name}…", partial(self.document, transactions.need(Campaign, each.id))) for each in listing]

    def roster(self, suffix: str) -> None:
        self.document(self._workspace.roster, suffix)

    def scenario(self) -> None:
        self.document(self._workspace.scenario)

    def document(self, document: Roster | Scenario | Campaign | None, suffix: str = "json") -> None:
        if document:
            from gm_assistant.app import exporting

            contents = exporting.contents_of(document, self._app.transactions, self._app.registry)
            game = self._app.registry.game(contents.system)
            secrets = "" if isinstance(document, Roster) else "It holds every side's secrets."
            self._ask(document.name, suffix, partial(exporting.export, contents, game), secrets)

    def house_rules(self) -> None:
        from gm_assistant.app import exporting

        game = self._workspace.game
        write = partial(exporting.export, exporting.house_contents(game.id, self._app.registry), game)
        self._ask(f"{game.name} house rules", "json", write)

    def copy_roster(self) -> None:
        if roster := self._workspace.roster:
            from gm_assistant.exchange.writers.roster import roster_text

            game = self._app.registry.game(roster.system)
            QApplication.clipboard().setText(roster_text(roster, game))
            self._workspace.said.emit(f"Copied {roster.name}, ready to paste.")

    def _ask(self, name: str, suffix: str, write: Callable[[Path, Outbox], str | None], afterword: str = "") -> None:
        saver = Saver(self._owner, self._workspace, afterword)
        saver.ask_for_file(f"Export {name}", file_name(name), KINDS[suffix], suffix, write)
