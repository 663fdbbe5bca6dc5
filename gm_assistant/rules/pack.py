"""Reads a game's folder of TOML. A broken entry is reported, and the rest still loads."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gm_assistant.rules.checks import broken_references, flaws
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Kind

PACK_FORMAT = 1


class Fault(NamedTuple):
    file: str
    entry: str
    problem: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class Pack(NamedTuple):
    entries: list[Entry]
    faults: list[Fault]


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


def read_pack(folder: Path, kinds: Sequence[Kind] = ()) -> Pack:
    entries: dict[str, Entry] = {}
    homes: dict[str, str] = {}
    faults = []
    for file in toml_files(folder):
        for found in _read_file(file):
            if isinstance(found, Fault):
                faults.append(found)
            elif problems := "; ".join(flaws(found, kinds)):
                faults.append(Fault(file.name, found.name, problems))
            elif found.ref in entries:
                faults.append(Fault(file.name, found.name, f"name: already used in {homes[found.ref]}"))
            else:
                entries[found.ref], homes[found.ref] = found, file.name
    for entry, problem in broken_references(list(entries.values())):
        faults.append(Fault(homes[entry.ref], entry.name, problem))
    return Pack(list(entries.values()), faults)


def _read_file(file: Path) -> Iterator[Entry | Fault]:
    try:
        document = read_toml(file)
    except ValueError as error:
        yield Fault(file.name, "", str(error))
        return
    for kind, tables in document.items():
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            yield Fault(file.name, kind, f"write each entry under [[{kind}]]")
            continue
        for position, table in enumerate(tables, 1):
            yield _read_entry(file.name, kind, position, table)


def _read_entry(file: str, kind: str, position: int, table: dict[str, Any]) -> Entry | Fault:
    try:
        return msgspec.convert(table | {"kind": kind}, Entry)
    except msgspec.ValidationError as error:
        return Fault(file, str(table.get("name") or f"{kind} {position}"), str(error).replace("`$.", "`"))
