"""A change to the library's rows. Applying one gives the one that reverses it, which is all that undo is."""

import sqlite3
import time

from msgspec import Struct
from msgspec.structs import astuple


class DocumentRow(Struct):
    kind: str
    name: str
    system: str
    body: str


class Binned(Struct):
    kind: str
    name: str
    system: str
    touched: float
    document: str
    """The id that it had."""
    body: str
    events: str
    """A JSON list."""


class Patch(Struct):
    """Rows to write, or with None to delete."""

    documents: dict[str, DocumentRow | None] = {}
    events: dict[str, dict[int, str | None]] = {}
    """By battle, then by number."""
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
        for battle, bodies in self.events.items():
            reverse.events[battle] = {}
            for number, body in bodies.items():
                place = (battle, number)
                before = run("delete from events where battle = ? and number = ? returning body", place).fetchall()
                reverse.events[battle][number] = before[0][0] if before else None
                if body:
                    run("insert into events values (?, ?, ?)", (*place, body))
            run("update documents set touched = ?, stamp = ? where id = ?", (now, stamp, battle))
        for key, binned in self.bin.items():
            before = run("delete from bin where id = ? returning *", (key,)).fetchall()
            reverse.bin[key] = Binned(*before[0][1:]) if before else None
            if binned:
                run("insert into bin values (?, ?, ?, ?, ?, ?, ?, ?)", (key, *astuple(binned)))
        return reverse
