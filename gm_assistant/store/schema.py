"""The library's format, and how an older one is brought up to it. docs/data.md describes the tables."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.store import faults
from gm_assistant.store.backup_folder import BackupFolder, Occasion
from gm_assistant.store.connections import PATIENCE, connect, log_of, reader, writing
from gm_assistant.store.faults import RefusedError

# Covers the tables and every JSON body in them. A change to either needs a new version, a migration and a fixture.
LIBRARY_FORMAT = 2
TABLES = {"documents", "events", "bin", "history", "settings"}
UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class Opened(NamedTuple):
    connection: sqlite3.Connection
    why_read_only: str = ""


def open_library(path: Path) -> Opened:
    """A newer or damaged file is refused before anything is written to it."""
    try:
        return Opened(_open_to_write(path))
    except sqlite3.Error as error:
        if faults.code_of(error) not in UNWRITABLE or not path.is_file():
            raise
        # SQLite makes files beside a library even to read it, unless it is told that nothing will change.
        has_log = log_of(path).exists() and log_of(path).stat().st_size
        connection = connect(path, "mode=ro" if has_log else "immutable=1")
        try:
            if format_of(connection, path) < LIBRARY_FORMAT:
                raise
        except BaseException:
            connection.close()
            raise
        return Opened(connection, faults.cause_of(error))


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that cannot be used. An empty one has format 0."""
    rows = connection.execute("select user_version, name from pragma_user_version left join sqlite_master").fetchall()
    version, names = int(rows[0][0]), {name for _, name in rows if name}
    refuse_if_newer(version, path)
    if version < 1 and names:
        raise RefusedError(f"{path} is not a GM Assistant library. The file is unchanged.")
    if version == LIBRARY_FORMAT and (missing := TABLES - names):
        raise faults.damaged(path, f"it has no {min(missing)} table")
    faults.check_unless_sealed(connection, path)
    return version


def refuse_if_newer(version: int, path: Path) -> None:
    if version > LIBRARY_FORMAT:
        raise RefusedError(
            f"{path} was saved by a newer GM Assistant (format {version}; this one reads {LIBRARY_FORMAT})."
            " Upgrade to open it. The file is unchanged."
        )


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Every step or none, so that the release which wrote the file can still open it after a failure."""
    # sqlite-utils is slow to import, and an ordinary start does without it.
    from gm_assistant.store.migrations import migrate

    try:
        with writing(connection):
            migrate(connection)
    except Exception as error:
        raise UserError(
            f"Cannot bring {path} up to format {LIBRARY_FORMAT}: {faults.cause_of(error)}. Nothing was changed."
        ) from error
    # Gives back the room that the older format took. If the disk is too full for that, later work fills it instead.
    with suppress(sqlite3.Error):
        connection.execute("vacuum")


def _open_to_write(path: Path) -> sqlite3.Connection:
    version = 0
    if path.exists():
        if not path.stat().st_size and BackupFolder(path).listing():
            raise faults.damaged(path, "it is empty")
        with closing(reader(path)) as connection:
            version = format_of(connection, path)
    elif BackupFolder(path).listing():
        raise RefusedError(f"{path} is missing.")
    if 0 < version < LIBRARY_FORMAT:
        BackupFolder(path).make(Occasion.BEFORE_UPGRADE)
    connection = connect(path)
    try:
        _keep_a_log(connection)
        if version < LIBRARY_FORMAT:
            upgrade(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _keep_a_log(connection: sqlite3.Connection) -> None:
    """When two programs ask at once, SQLite turns one away without waiting."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("pragma journal_mode = wal")
            return
        except sqlite3.Error as error:
            if faults.code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
