"""Checked copies of the library, in a folder beside it. Each call has its own connection, so any thread may make it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.store.connections import connect, reader
from gm_assistant.store.faults import DAMAGE, cause_of, check_pages, code_of, damaged

LAST_CHANGE = "last change"
INTERVAL = timedelta(minutes=10)
TIME = "%Y%m%d-%H%M%S-%f"
KEPT = {TIME: 6, "%Y%m%d%H": 6, "%Y%m%d": 7, "%G%V": 4, "%Y%m": 12}
"""The very latest, and the last of so many hours, days, weeks and months. Only those with a backup count."""


class Occasion(StrEnum):
    AUTOMATIC = "automatic"
    ON_REQUEST = "on-request"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


class Backup(NamedTuple):
    made: datetime
    occasion: Occasion
    path: Path
    size: int

    @property
    def when(self) -> str:
        return f"{self.made.astimezone():%d %b %Y, %H:%M:%S}"

    @property
    def why(self) -> str:
        return self.occasion.replace("-", " ").capitalize()

    @property
    def megabytes(self) -> str:
        return f"{self.size / 1e6:.1f} MB"


class Backups:
    def __init__(self, library: Path) -> None:
        self.library = library
        self.folder = library.parent / "backups"

    def listing(self) -> list[Backup]:
        """The newest first. Other files in the folder are left alone."""
        found = []
        for path in self.folder.glob("*.sqlite3"):
            with suppress(ValueError, OSError):
                if name := re.fullmatch(r"([\d-]+)-([a-z-]+)", path.stem):
                    made = datetime.strptime(name[1], TIME).replace(tzinfo=UTC)
                    found.append(Backup(made, Occasion(name[2]), path, path.stat().st_size))
        return sorted(found, reverse=True)

    def make(self, occasion: Occasion, now: datetime | None = None) -> Backup:
        now = now or datetime.now(UTC)
        path = self.folder / f"{now:{TIME}}-{occasion}.sqlite3"
        try:
            self.folder.mkdir(exist_ok=True)
            with checked_copy(self.library, self.folder) as draft:
                move_into_place(draft, path)
            return Backup(now, occasion, path, path.stat().st_size)
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot make a backup in {self.folder}: {cause_of(error)}.") from error

    def make_if_due(self, interval: timedelta = INTERVAL, now: datetime | None = None) -> Backup | None:
        """Only when the GM's work has changed since the last one."""
        now = now or datetime.now(UTC)
        latest = next((each for each in self.listing() if each.made <= now), None)
        if latest and now - latest.made < interval:
            return None
        if _last_change(self.library) == ((latest and _last_change(latest.path)) or ""):
            return None
        made = self.make(Occasion.AUTOMATIC, now)
        self._thin(now)
        return made

    def _thin(self, now: datetime) -> None:
        automatic = [each for each in self.listing() if each.occasion is Occasion.AUTOMATIC and each.made <= now]
        kept: set[Backup] = set()
        for period, count in KEPT.items():
            last_of_each = {f"{each.made:{period}}": each for each in reversed(automatic)}
            kept.update(list(last_of_each.values())[-count:])
        with suppress(OSError):
            for each in set(automatic) - kept:
                each.path.unlink()
            # What a killed program left half made.
            for draft in self.folder.glob(".*.part*"):
                if now.timestamp() - draft.stat().st_mtime > timedelta(days=1).total_seconds():
                    draft.unlink()


@contextmanager
def checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A single sound file in the folder, which is deleted afterwards unless it has been moved."""
    draft = folder / f".{os.urandom(6).hex()}.part"
    try:
        with closing(reader(source)) as original, closing(connect(draft)) as copy:
            original.backup(copy)
            copy.execute("pragma journal_mode = delete")
            check_pages(copy, source, thoroughly=True)
        yield draft
    except sqlite3.Error as error:
        if code_of(error) in DAMAGE:
            raise damaged(source, error) from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def move_into_place(draft: Path, path: Path) -> None:
    """SQLite has flushed the file. Its new name must outlast a power cut too."""
    draft.replace(path)
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _last_change(path: Path) -> str | None:
    """None where it cannot be read."""
    with suppress(sqlite3.Error), closing(reader(path)) as connection:
        rows = connection.execute("select value from settings where key = ?", (LAST_CHANGE,))
        return "".join(value for (value,) in rows)
    return None
