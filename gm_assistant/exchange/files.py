"""Reads and writes the GM's files, with plain words for what goes wrong."""

import os
import re
from contextlib import suppress
from pathlib import Path

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE.most + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    limits.FILE.check(len(content), str(path))
    return content


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all: a failure leaves any earlier file as it was."""
    draft = path.parent / f".gm-assistant-{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def file_name(title: str) -> str:
    """A name that is safe on any platform."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", title).strip(" .")[:60].strip() or "Untitled"
