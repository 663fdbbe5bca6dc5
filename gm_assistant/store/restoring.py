"""Puts a backup in the library's place. What was there is always kept."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from gm_assistant.disk import draft_in, move_into_place
from gm_assistant.errors import UserError
from gm_assistant.store import schema
from gm_assistant.store.backup_folder import TIME, BackupFolder, Occasion, checked_copy
from gm_assistant.store.connections import connect, log_of, reader, writing
from gm_assistant.store.faults import CAUSES, RefusedError, damaged, reporting_storage_errors
from gm_assistant.store.schema import format_of, upgrade

NEVER_RESTORED = "never restored: "
"""Begins the key of a setting that stays as it is, such as the phones' links, which may have been revoked since."""


def restore(library: Path, backup: Path) -> Path | None:
    """Gives the place where the former library is kept, if there was one."""
    with prepared(backup, library) as draft:
        return swap_in(draft, library)


def start_afresh(library: Path) -> None:
    """An empty library takes the place of one that is refused or missing."""
    with reporting_storage_errors(library), draft_in(library.parent) as draft:
        with closing(connect(draft)) as connection:
            upgrade(connection, library)
        set_aside(library)
        move_into_place(draft, library)


@contextmanager
def prepared(backup: Path, library: Path) -> Iterator[Path]:
    """A copy of the backup beside the library, checked and in the present format."""
    if not backup.is_file():
        raise UserError(f"There is no backup at {backup}.")
    with reporting_storage_errors(library):
        library.parent.mkdir(parents=True, exist_ok=True)
        with checked_copy(backup, library.parent) as draft:
            with closing(connect(draft)) as connection:
                if not (version := format_of(connection, backup)):
                    raise damaged(backup, "it is empty")
                if version < schema.LIBRARY_FORMAT:
                    upgrade(connection, backup)
                _carry_settings_over(library, connection)
            yield draft


def swap_in(draft: Path, library: Path) -> Path | None:
    if kept := _backed_up(library):
        # This is one transaction, so a window that has the library open simply sees a change.
        with closing(connect(draft)) as source, closing(connect(library)) as target:
            source.backup(target, progress=_give_up_if_held)
    else:
        kept = set_aside(library)
        move_into_place(draft, library)
    return kept


def set_aside(library: Path) -> Path | None:
    """With its log, which would otherwise be read into the next library."""
    kept = library.with_stem(f"set-aside-{datetime.now(UTC):{TIME}}")
    with reporting_storage_errors(library):
        for old, new in ((library, kept), (log_of(library), log_of(kept))):
            with suppress(FileNotFoundError):
                old.rename(new)
        library.with_name(f"{library.name}-shm").unlink(missing_ok=True)
    return kept if kept.exists() else None


def _carry_settings_over(library: Path, draft: sqlite3.Connection) -> None:
    """Where the library cannot be read, they are lost with it."""
    theirs, present = f"from settings where key like '{NEVER_RESTORED}%'", []
    with suppress(sqlite3.Error), closing(reader(library)) as connection:
        present = connection.execute(f"select key, value {theirs}").fetchall()
    with writing(draft):
        draft.execute(f"delete {theirs}")
        draft.executemany("insert into settings values (?, ?)", present)


def _backed_up(library: Path) -> Path | None:
    """None for one that is missing or refused. One with damaged rows is copied like any other."""
    if library.exists():
        with suppress(RefusedError), reporting_storage_errors(library), closing(reader(library)) as connection:
            if format_of(connection, library):
                return BackupFolder(library).make(Occasion.BEFORE_RESTORE).path
    return None


def _give_up_if_held(status: int, _remaining: int, _total: int) -> None:
    """Python would try again for ever."""
    if status == sqlite3.SQLITE_BUSY:
        raise sqlite3.OperationalError(CAUSES[status])
