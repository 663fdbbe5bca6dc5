"""What has been chosen, dropped or pasted, before it is read."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeData

from gm_assistant.errors import UserError

PASTED = "Pasted text"


class ImportSource(NamedTuple):
    """A file or a piece of text that is waiting to be imported."""

    name: str
    content: Path | str
    encoding: str = ""
    """That of a file, where the GM has named it."""


def file_source(path: str) -> ImportSource:
    return ImportSource(Path(path).name, Path(path))


def can_import(data: QMimeData) -> bool:
    return any(url.isLocalFile() for url in data.urls()) if data.hasUrls() else bool(data.text().strip())


def sources_in(data: QMimeData | None) -> list[ImportSource]:
    """Files, or else text. A link to the web is never followed."""
    if data is None or not can_import(data):
        raise UserError("There is nothing to paste. Copy a list, some cells or a file first.")
    return [file_source(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] or [
        ImportSource(PASTED, data.text())
    ]
