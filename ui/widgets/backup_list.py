"""The library's backups, to choose one from."""

from gm_assistant.store.backups import Backup
from ui.widgets.table_list import TableList


def backup_list() -> TableList[Backup]:
    return TableList("List of backups", {"Made": 0, "Occasion": 150, "Size": 90}, _cells)


def _cells(backup: Backup) -> list[str]:
    return [backup.when, backup.why, backup.megabytes]
