"""Puts a file in place whole or not at all, so that a failure leaves the earlier one as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """The path for a new hidden file, which is deleted afterwards unless it has been moved."""
    # Not from tempfile: on Windows that tries two billion names in a folder where it may not write.
    draft = folder / f".{os.urandom(8).hex()}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def move_into_place(draft: Path, path: Path) -> None:
    """The draft must be closed. Both its content and its new name outlast a power cut."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
