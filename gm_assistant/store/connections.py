"""Ways to reach a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 5
"""Seconds to wait for another program's write."""


def log_of(path: Path) -> Path:
    """The write-ahead log, which holds the latest changes while the file is open or after a crash."""
    return path.with_name(f"{path.name}-wal")


def connect(path: Path, how: str = "mode=rwc") -> sqlite3.Connection:
    # An empty authority keeps a Windows share's name from being read as one.
    address = path.absolute().as_uri().removeprefix("file:")
    address = address if address.startswith("///") else f"//{address}"
    connection = sqlite3.connect(f"file:{address}?{how}", timeout=PATIENCE, uri=True)
    # On macOS a plain fsync leaves a write in the drive's cache, where a power cut loses it. Other systems ignore this.
    connection.execute("pragma fullfsync = on")
    return connection


def reader(path: Path) -> sqlite3.Connection:
    """Leaves the file as it is. A writable connection would fold a log in; a read-only one would leave a new log."""
    return connect(path, "mode=ro" if log_of(path).exists() else "mode=rw")


@contextmanager
def writing(connection: sqlite3.Connection) -> Iterator[None]:
    """Takes the lock first, so that what is read inside still holds when it commits."""
    connection.execute("begin immediate")
    with connection:
        yield
