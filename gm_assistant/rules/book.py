"""One game's entries as its pack gives them, before any ruling or house rule."""

import zlib
from typing import Protocol

import msgspec

from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.pack import Fault, Pack


class Book(Protocol):
    """The app reads one from its rules store."""

    fingerprint: str
    """Equal for books that hold the same."""
    manifest: Manifest

    def get(self, ref: str) -> Entry | None: ...
    def named(self, key: str) -> list[Entry]: ...
    def entries(self, kind: str) -> list[Entry]: ...
    def search(self, text: str) -> list[Entry]: ...
    def faults(self) -> list[Fault]: ...


class BookInMemory:
    """A pack as it was read, for playing without a database."""

    def __init__(self, pack: Pack) -> None:
        self.fingerprint, self.manifest = str(zlib.crc32(msgspec.json.encode(pack))), pack.manifest
        self._faults = pack.faults
        self._by_ref = {entry.ref: entry for entry in pack.entries}
        self._by_name: dict[str, list[Entry]] = {}
        for entry in pack.entries:
            for key in set(map(names.key, entry.known_as)):
                self._by_name.setdefault(key, []).append(entry)

    def get(self, ref: str) -> Entry | None:
        return self._by_ref.get(ref)

    def named(self, key: str) -> list[Entry]:
        return self._by_name.get(key, [])

    def entries(self, kind: str) -> list[Entry]:
        return [entry for entry in self._by_ref.values() if entry.kind == kind]

    def search(self, text: str) -> list[Entry]:
        return [entry for entry in self._by_ref.values() if mentions(entry, text)]

    def faults(self) -> list[Fault]:
        return self._faults


def mentions(entry: Entry, text: str) -> bool:
    return names.matches(text, names.search_words(entry.name, *entry.aliases) + names.words(entry.summary))
