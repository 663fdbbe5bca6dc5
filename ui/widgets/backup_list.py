"""The library's backups to choose from, above what the chosen one holds."""

from collections.abc import Mapping
from datetime import datetime

from PySide6.QtWidgets import QWidget

from gm_assistant.store.backup_folder import Backup
from gm_assistant.store.contents import Contents
from gm_assistant.store.library import Listing
from ui.widgets.basics import column, label
from ui.widgets.table_list import TableList


class BackupList(QWidget):
    """The backups and what each holds. It starts on the newest sound one that no restore set aside."""

    def __init__(self) -> None:
        super().__init__()
        self.survey: Mapping[Backup, Contents] = {}
        self._contents = Contents()
        self.rows = TableList("List of backups", {"Made": 0, "Occasion": 130, "State": 90, "Size": 80}, self._cells)
        self._summary = label(wrap=True)
        self._things = TableList("What the backup holds", {"Name": 0, "Kind": 160, "Changed": 140}, self._thing_cells)
        self._things.setSelectionMode(TableList.SelectionMode.NoSelection)
        self.rows.selectionModel().currentChanged.connect(lambda: self._show_chosen())
        self.setLayout(column(self.rows, self._summary, self._things))

    def present(self, survey: Mapping[Backup, Contents], chosen: Backup | None = None) -> None:
        self.survey = survey
        if chosen is None and self.rows.chosen not in survey:
            chosen = next((each for each in survey if survey[each].is_sound and not each.is_set_aside), None)
        self.rows.present(list(survey), chosen)
        self._show_chosen()

    def _show_chosen(self) -> None:
        backup = self.rows.chosen
        self._contents = contents = self.survey.get(backup, Contents()) if backup else Contents()
        self._summary.setText(contents.refusal or f"It holds {contents.summary}. {contents.fault}".strip())
        self._things.present([*contents.work, *contents.binned])
        self._things.viewport().update()

    def _cells(self, backup: Backup) -> list[str]:
        return [backup.when, backup.why, self.survey.get(backup, Contents()).state, backup.megabytes]

    def _thing_cells(self, thing: Listing) -> list[str]:
        kind = thing.kind.replace("-", " ").capitalize()
        if thing in self._contents.damaged:
            kind += ", damaged"
        elif thing in self._contents.binned:
            kind += ", in the bin"
        return [thing.name, kind, f"{datetime.fromtimestamp(thing.touched):%d %b %Y, %H:%M}"]
