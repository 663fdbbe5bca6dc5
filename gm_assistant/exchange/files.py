"""Reads the GM's files, and finds names for new ones."""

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


def file_name(title: str) -> str:
    """A name that is safe on any platform, and short enough to be joined to another."""
    # Imported here, since it is slow to load and a usual start names no file.
    from pathvalidate import sanitize_filename

    visible = title.encode(errors="replace").decode().lstrip(" .")
    return " ".join(sanitize_filename(visible, " ", platform="universal", max_len=100).split()) or "Untitled"
