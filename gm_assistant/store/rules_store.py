"""One game's pack, compiled into SQLite with full-text search. It holds nothing of the GM's, so it can be rebuilt."""

import sqlite3
import threading
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from gm_assistant.disk import draft_in, move_into_place
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Kind
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.pack import Fault, Pack, pack_files, read_pack
from gm_assistant.rules.vocabulary import Vocabulary
from gm_assistant.store.connections import connect, reader

STORE_FORMAT = 2
MOST_MATCHES = 40
SHORTEST_SUMMARY_SEARCH = 3
BEST_MATCHES = f"""
    join (
        select id, substr(key, 1, length(?)) != ? as is_inside, length(key) as size,
            kind in ('table', 'recipe', 'status') as is_minor
        from entries indexed by by_id where id in (select rowid from entries_fts(?))
        order by is_minor, is_inside, size, id limit {MOST_MATCHES}
    ) using (id) order by is_minor, is_inside, size, id
"""

# Each letter that is typed finds much the same entries again.
_decode = lru_cache(maxsize=4096)(msgspec.json.Decoder(Entry).decode)


class RulesStore:
    def __init__(self, path: Path, folder: Path, kinds: Sequence[Kind], vocabulary: Vocabulary | None = None) -> None:
        self.fingerprint = _fingerprint(folder, (kinds, vocabulary and vocabulary.terms))
        # It is held in memory, since on Windows a file that one window has open cannot be replaced by another.
        if (stored := _load(path, self.fingerprint)) is None:
            stored = _compile(read_pack(folder, kinds, vocabulary), self.fingerprint)
            _save(stored, path)
        # Odds and pages are worked out on other threads. Closing a connection that one is reading would crash Python.
        self._db, self._lock = stored, threading.Lock()
        self.manifest = msgspec.json.decode(self._rows("select manifest from source")[0][0], type=Manifest)
        self._by_ref: dict[str, Entry | None] = {}
        self._by_kind: dict[str, list[Entry]] = {}

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def get(self, ref: str) -> Entry | None:
        if ref not in self._by_ref:
            self._by_ref[ref] = next(iter(self._select("where ref = ?", ref)), None)
        return self._by_ref[ref]

    def named(self, key: str) -> list[Entry]:
        return self._select("where id in (select entry from names where key = ?)", key)

    def entries(self, kind: str) -> list[Entry]:
        if kind not in self._by_kind:
            self._by_kind[kind] = self._select("where kind = ? order by id", kind)
        return self._by_kind[kind]

    def search(self, text: str) -> list[Entry]:
        """Whole names first, then names that contain the words, then summaries. Generators' tables trail each."""
        # Terms hold only letters and digits, so quoting them leaves nothing for FTS5 to read as syntax.
        query = " OR ".join("(" + " ".join(f'"{term}"*' for term in terms) + ")" for terms in names.search_terms(text))
        if not query:
            return []
        key = names.key(text)
        found = self.named(key)
        for column in ("name", "aliases", "summary")[: 3 if len(key) >= SHORTEST_SUMMARY_SEARCH else 2]:
            if len(found) < MOST_MATCHES:
                found += self._select(BEST_MATCHES, key, key, f"{column}: ({query})")
        return list({entry.ref: entry for entry in found}.values())[:MOST_MATCHES]

    def faults(self) -> list[Fault]:
        return [Fault(*row) for row in self._rows("select file, entry, problem from faults")]

    def _select(self, clauses: str, *values: str) -> list[Entry]:
        return [_decode(body) for (body,) in self._rows(f"select body from entries {clauses}", *values)]

    def _rows(self, query: str, *values: str) -> list[tuple[str, ...]]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def _fingerprint(folder: Path, declared: object) -> str:
    sums = [(file.name, zlib.crc32(file.read_bytes())) for file in pack_files(folder)]
    return repr((STORE_FORMAT, zlib.crc32(repr((Entry.__struct_fields__, declared)).encode()), sums))


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)


def _load(path: Path, fingerprint: str) -> sqlite3.Connection | None:
    """None if the file is missing, damaged or out of date."""
    memory = _in_memory()
    with suppress(sqlite3.Error), closing(reader(path)) as file:
        if file.execute("select fingerprint from source").fetchone() == (fingerprint,):
            file.backup(memory)
            return memory
    memory.close()
    return None


def _save(memory: sqlite3.Connection, path: Path) -> None:
    """The file only spares the next start some work, so a failure to write it does no harm."""
    with suppress(OSError, sqlite3.Error), draft_in(path.parent) as draft:
        with closing(connect(draft)) as file:
            memory.backup(file)
        move_into_place(draft, path)


def _compile(pack: Pack, fingerprint: str) -> sqlite3.Connection:
    from sqlite_utils import Database

    memory, numbered = _in_memory(), list(enumerate(pack.entries, 1))
    db = Database(memory, execute_plugins=False)
    with db.atomic():
        columns = {"id": int, **dict.fromkeys(("ref", "kind", "key", "name", "aliases", "summary", "body"), str)}
        entries = db.table("entries").create(columns, pk="id")
        entries.insert_all(_row(number, entry) for number, entry in numbered)
        entries.create_index(["ref"], unique=True)
        entries.create_index(["kind"])
        # Ranks thousands of matches without reading their bodies.
        entries.create_index(["id", "key", "kind"], "by_id")
        entries.enable_fts(["name", "aliases", "summary"])
        db.table("names").create({"key": str, "entry": int}).insert_all(
            {"key": names.key(name), "entry": number} for number, entry in numbered for name in entry.known_as
        ).create_index(["key"])
        db.table("faults").create(dict.fromkeys(Fault._fields, str)).insert_all(f._asdict() for f in pack.faults)
        db.table("source").insert({"fingerprint": fingerprint, "manifest": msgspec.json.encode(pack.manifest).decode()})
        db.execute(f"pragma user_version = {STORE_FORMAT}")
    return memory


def _row(number: int, entry: Entry) -> dict[str, object]:
    return {
        "id": number,
        "ref": entry.ref,
        "kind": entry.kind,
        "key": names.key(entry.name),
        "name": " ".join(names.search_words(entry.name)),
        "aliases": " ".join(names.search_words(*entry.aliases)),
        "summary": " ".join(names.words(f"{entry.group} {entry.summary}")),
        "body": msgspec.json.encode(entry).decode(),
    }
