"""Checked copies of the library, in a folder beside it. Each call has its own connection, so any thread may make it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gm_assistant.disk import draft_in, move_into_place
from gm_assistant.errors import UserError
from gm_assistant.store.connections import connect, reader
from gm_assistant.store.faults import DAMAGE, cause_of, check_pages, code_of, damaged

TIME = "%Y%m%d-%H%M%S-%f"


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
    modified: int
    """The file's time, in nanoseconds."""

    @property
    def is_set_aside(self) -> bool:
        """Whether it is a library that the GM rejected, by restoring another."""
        return self.occasion is Occasion.BEFORE_RESTORE

    @property
    def when(self) -> str:
        return f"{self.made.astimezone():%d %b %Y, %H:%M:%S}"

    @property
    def why(self) -> str:
        return self.occasion.replace("-", " ").capitalize()

    @property
    def megabytes(self) -> str:
        return f"{self.size / 1e6:.1f} MB"


class BackupFolder:
    """Lists and makes backups, whatever they hold."""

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
                    found.append(_backup(made, Occasion(name[2]), path))
        return sorted(found, reverse=True)

    def make(self, occasion: Occasion, now: datetime | None = None) -> Backup:
        now = now or datetime.now(UTC)
        path = self.folder / f"{now:{TIME}}-{occasion}.sqlite3"
        try:
            self.folder.mkdir(exist_ok=True)
            with checked_copy(self.library, self.folder) as draft:
                move_into_place(draft, path)
            return _backup(now, occasion, path)
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot make a backup in {self.folder}: {cause_of(error)}.") from error


def _backup(made: datetime, occasion: Occasion, path: Path) -> Backup:
    status = path.stat()
    return Backup(made, occasion, path, status.st_size, status.st_mtime_ns)


@contextmanager
def checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A single file in the folder, with sound pages. It is deleted afterwards unless it has been moved."""
    try:
        with draft_in(folder) as draft:
            with closing(reader(source)) as original, closing(connect(draft)) as copy:
                original.backup(copy)
                copy.execute("pragma journal_mode = delete")
                check_pages(copy, source, thoroughly=True)
            yield draft
    except sqlite3.Error as error:
        if code_of(error) in DAMAGE:
            raise damaged(source, error) from error
        raise
