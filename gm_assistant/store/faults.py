"""What can be wrong with the library's file, how that is found, and plain words for it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_assistant.errors import UserError

LIBRARY_NAME = "library.sqlite3"
ALWAYS_CHECKED = 4 * 2**20
SUSPECT = "suspect"
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}


class RefusedError(UserError):
    """The file is damaged, foreign or too new. A backup can take its place."""


def damaged(path: Path, sign: object) -> RefusedError:
    _write_seal(path, SUSPECT)
    return RefusedError(f"{path} is damaged ({sign}). The file is unchanged.")


def code_of(error: Exception) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause_of(error: Exception) -> str:
    return CAUSES.get(code_of(error)) or getattr(error, "strerror", None) or str(error)


@contextmanager
def reporting_storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if code_of(error) in DAMAGE:
            raise damaged(path, error) from error
        raise UserError(f"Cannot use {path}: {cause_of(error)}. Nothing was changed.") from error


def check_pages(connection: sqlite3.Connection, path: Path, thoroughly: bool = False) -> None:
    [verdict] = connection.execute(f"pragma {'integrity' if thoroughly else 'quick'}_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def check_unless_sealed(connection: sqlite3.Connection, path: Path) -> None:
    """Reading every page of a large library would slow the start, so that is spared while it is as we left it."""
    if _read_seal(path) != _signature(path):
        check_pages(connection, path)
        _write_seal(path, "")


def seal(path: Path) -> None:
    with suppress(OSError):
        if _read_seal(path) != SUSPECT:
            _write_seal(path, _signature(path))


def _signature(path: Path) -> str:
    status = path.stat()
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"


def _read_seal(path: Path) -> str:
    with suppress(OSError):
        return path.with_suffix(".seal").read_text(encoding="ascii", errors="replace")
    return ""


def _write_seal(path: Path, text: str) -> None:
    with suppress(OSError):
        if path.name == LIBRARY_NAME and path.stat().st_size > ALWAYS_CHECKED:
            path.with_suffix(".seal").write_text(text, encoding="ascii")
