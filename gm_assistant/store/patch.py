"""A change to the library's rows. Applying one gives the one that reverses it, which is all that undo is."""

import sqlite3
import time
import zlib

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from gm_assistant.store.differences import Part, difference, rebuilt

SHORT = 200
"""Characters. A patch this short is kept whole, since reading the rows to compare it would cost more."""


class DocumentRow(Struct):
    """A document."""

    kind: str
    name: str
    system: str
    body: str


class Tail(Struct):
    """All of a battle's events from one number on."""

    first: int = 0
    events: str = ""
    """One on each line."""


class Binned(Struct):
    """A deleted document."""

    kind: str
    name: str
    system: str
    touched: float
    document: str
    """The id that it had."""
    body: str
    events: str
    """One on each line."""


class Patch(Struct):
    """Rows to write, or with None to delete."""

    documents: dict[str, DocumentRow | None] = {}
    events: dict[str, Tail] = {}
    """By battle."""
    bin: dict[str, Binned | None] = {}

    @property
    def ids(self) -> set[str]:
        return {*self.documents, *self.events}

    def apply(self, connection: sqlite3.Connection, stamp: str) -> "Patch":
        """Inside a transaction. Each document that it touches gets the stamp."""
        reverse, now, run = Patch(), time.time(), connection.execute
        for key, row in self.documents.items():
            before = run("delete from documents where id = ? returning kind, name, system, body", (key,)).fetchall()
            reverse.documents[key] = DocumentRow(*before[0]) if before else None
            if row:
                values = (key, row.kind, row.name, row.system, now, stamp, row.body)
                run("insert into documents values (?, ?, ?, ?, ?, ?, ?)", values)
        for battle, tail in self.events.items():
            reverse.events[battle] = Tail(tail.first, events_of(connection, battle, tail.first))
            run("delete from events where battle = ? and number >= ?", (battle, tail.first))
            # Not splitlines(), which also breaks at characters that a note may hold.
            for number, body in enumerate(filter(None, tail.events.split("\n")), tail.first):
                run("insert into events values (?, ?, ?)", (battle, number, body))
            run("update documents set touched = ?, stamp = ? where id = ?", (now, stamp, battle))
        for key, binned in self.bin.items():
            before = run("delete from bin where id = ? returning *", (key,)).fetchall()
            reverse.bin[key] = Binned(*before[0][1:]) if before else None
            if binned:
                run("insert into bin values (?, ?, ?, ?, ?, ?, ?, ?)", (key, *astuple(binned)))
        return reverse


class Packed(Struct):
    """A patch's JSON, as its difference from the rows that it will replace."""

    sources: list[str]
    """The ids of those documents and entries of the bin."""
    checksum: int
    """Of those rows."""
    parts: list[Part]


def events_of(connection: sqlite3.Connection, battle: str, first: int = 0) -> str:
    """One on each line."""
    query = "select body from events where battle = ? and number >= ? order by number"
    return "\n".join(body for (body,) in connection.execute(query, (battle, first)))


def pack(patch: Patch, connection: sqlite3.Connection) -> bytes:
    """The library must be as the patch will find it, both now and when it is unpacked."""
    is_there = "select 1 from documents where id = ?1 union all select 1 from bin where id = ?1"
    text = msgspec.json.encode(patch).decode()
    keys = (*patch.documents, *patch.bin) if len(text) > SHORT else ()
    sources = [key for key in keys if connection.execute(is_there, (key,)).fetchall()]
    source = _text_of(sources, connection)
    parts = difference(text, source.decode())
    return zlib.compress(msgspec.json.encode(Packed(sources, zlib.crc32(source), parts)))


def unpack(stored: bytes, connection: sqlite3.Connection) -> Patch | None:
    """None if it is damaged, or the rows that it draws on are."""
    try:
        packed = msgspec.json.decode(zlib.decompress(stored), type=Packed)
    except (zlib.error, TypeError):
        return None
    source = _text_of(packed.sources, connection)
    if zlib.crc32(source) != packed.checksum:
        return None
    return msgspec.json.decode(rebuilt(packed.parts, source.decode()), type=Patch)


def _text_of(ids: list[str], connection: sqlite3.Connection) -> bytes:
    """As JSON strings, which is how a patch holds them."""
    texts = []
    for key in ids:
        for (body,) in connection.execute("select body from documents where id = ?", (key,)).fetchall():
            texts += [body, events_of(connection, key)]
        for body, events in connection.execute("select body, events from bin where id = ?", (key,)):
            texts += [body, events]
    return msgspec.json.encode(texts)
