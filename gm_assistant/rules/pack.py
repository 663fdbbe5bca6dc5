"""Reads a game's folder of TOML. A broken entry is reported, and the rest still loads."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gm_assistant.errors import UserError
from gm_assistant.loading import folder_of
from gm_assistant.rules.checks import broken_references, flaws
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Kind
from gm_assistant.rules.manifest import MANIFEST_FILE, Manifest
from gm_assistant.rules.pack_checks import Declared
from gm_assistant.rules.status import STATUS
from gm_assistant.rules.vocabulary import Vocabulary

PACK_FORMAT = 1
COMMON = folder_of("rulesdata") / "common"


class Fault(NamedTuple):
    file: str
    entry: str
    problem: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class Pack(NamedTuple):
    """What a game's folder holds."""

    entries: list[Entry]
    faults: list[Fault]
    manifest: Manifest


def toml_files(folder: Path) -> list[Path]:
    files = folder.iterdir() if folder.is_dir() else ()
    return sorted((file for file in files if file.name.endswith(".toml")), key=lambda file: file.name)


def read_toml(file: Path) -> dict[str, Any]:
    """Raises ValueError for a file that is not TOML of our format."""
    import tomllib  # A usual start reads no TOML.

    document = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    if document.pop("format", None) != PACK_FORMAT:
        raise ValueError(f"format: the file must begin with `format = {PACK_FORMAT}`")
    return document


def pack_files(folder: Path) -> list[Path]:
    """The game's own, and then those that every game has."""
    return toml_files(folder) + toml_files(COMMON)


def read_pack(folder: Path, kinds: Sequence[Kind] = (), vocabulary: Vocabulary | None = None) -> Pack:
    """With a vocabulary, an entry that uses an undeclared tag, status or term is at fault too."""
    manifest = read_manifest(folder)
    files = (file for file in pack_files(folder) if file.name != MANIFEST_FILE)
    read = [(file, found) for file in files for found in _read_file(file, manifest.book)]
    statuses = (each for _, each in read if isinstance(each, Entry) and each.kind == STATUS.name)
    declared = Declared(kinds, vocabulary, statuses) if vocabulary else None
    entries: dict[str, Entry] = {}
    homes: dict[str, str] = {}
    faults = []
    for file, found in read:
        if isinstance(found, Fault):
            faults.append(found)
        elif problems := [*flaws(found, (*kinds, STATUS)), *(declared.lacking_in(found) if declared else ())]:
            faults.append(Fault(file.name, found.name, "; ".join(problems)))
        elif found.ref not in entries:
            entries[found.ref], homes[found.ref] = found, file.name
        elif file.parent != COMMON:
            faults.append(Fault(file.name, found.name, f"name: already used in {homes[found.ref]}"))
    for entry, problem in broken_references(list(entries.values())):
        faults.append(Fault(homes[entry.ref], entry.name, problem))
    if declared:
        faults += (Fault(MANIFEST_FILE, "", problem) for problem in declared.lacking_in_manifest(manifest))
    return Pack(list(entries.values()), faults, manifest)


def read_manifest(folder: Path) -> Manifest:
    file = folder / MANIFEST_FILE
    try:
        return msgspec.convert(read_toml(file), Manifest) if file.exists() else Manifest()
    except ValueError as error:
        raise UserError(f"{file}: {error}") from error


def _read_file(file: Path, usual_book: str) -> Iterator[Entry | Fault]:
    try:
        document = read_toml(file)
    except ValueError as error:
        yield Fault(file.name, "", str(error))
        return
    book = document.pop("book", usual_book)
    for kind, tables in document.items():
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            yield Fault(file.name, kind, f"write each entry under [[{kind}]]")
            continue
        for position, table in enumerate(tables, 1):
            yield _read_entry(file.name, kind, position, {"book": book} | table)


def _read_entry(file: str, kind: str, position: int, table: dict[str, Any]) -> Entry | Fault:
    try:
        return msgspec.convert(table | {"kind": kind}, Entry)
    except msgspec.ValidationError as error:
        return Fault(file, str(table.get("name") or f"{kind} {position}"), str(error).replace("`$.", "`"))
