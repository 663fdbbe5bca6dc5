"""The GM's work. Every change is one transaction, which also stores the change that would undo it."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.play.battle import Battle
from gm_assistant.play.events import Event
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.schema import open_library

Document: TypeAlias = Roster | Scenario | Campaign | Battle | HouseRules
KINDS: dict[type, str] = {
    Roster: "roster",
    Scenario: "scenario",
    Campaign: "campaign",
    Battle: "battle",
    HouseRules: "house-rules",
}
UNDO_STEPS = 500

D = TypeVar("D", bound=Document)


class Listing(NamedTuple):
    id: str
    kind: str
    name: str
    system: str
    touched: float


class _Row(Struct):
    kind: str
    name: str
    system: str
    body: str


class Patch(Struct):
    """Rows to write, or with None to delete. Applying a patch gives the patch that reverses it."""

    documents: dict[str, _Row | None] = {}
    events: dict[str, dict[int, str | None]] = {}
    """By battle, then by number."""


@contextmanager
def reporting_storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"Cannot use {path}: {cause}. Nothing was changed.") from error


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        with reporting_storage_errors(path):
            self._db = open_library(path)

    def close(self) -> None:
        self._db.close()

    def revision(self) -> int:
        """Changes whenever another program writes to the library."""
        return int(self._rows("pragma data_version")[0][0])

    def listing(self) -> list[Listing]:
        """The most recently used first."""
        rows = self._rows("select id, kind, name, system, touched from documents order by touched desc")
        return [Listing(*row) for row in rows]

    def get(self, kind: type[D], document_id: str) -> D | None:
        rows = self._rows("select body from documents where id = ? and kind = ?", document_id, KINDS[kind])
        try:
            return msgspec.json.decode(rows[0][0], type=kind) if rows else None
        except msgspec.DecodeError as error:
            raise UserError(f"A {KINDS[kind]} in {self.path} is damaged: {error}.") from error

    def events(self, battle: str, first: int = 0) -> list[Event]:
        rows = self._rows("select body from events where battle = ? and number >= ? order by number", battle, first)
        bodies = [body for (body,) in rows]
        try:
            return msgspec.json.decode(f"[{','.join(bodies)}]", type=list[Event])
        except msgspec.DecodeError as error:
            raise UserError(f"A battle's log in {self.path} is damaged: {error}.") from error

    def setting(self, key: str) -> str:
        return "".join(value for (value,) in self._rows("select value from settings where key = ?", key))

    def remember(self, key: str, value: str) -> None:
        """Settings are no part of undo."""
        with self._transaction():
            self._db.execute("insert or replace into settings values (?, ?)", (key, value))

    def commit(
        self,
        label: str,
        documents: Mapping[str, Document | None],
        events: Mapping[str, Sequence[Event]],
        extends_last_step: bool = False,
    ) -> None:
        """With no label the change cannot be undone. Deleting a battle takes its events with it."""
        with self._transaction():
            patch = Patch({key: None if each is None else _row(each) for key, each in documents.items()})
            for battle, new in events.items():
                patch.events[battle] = dict(enumerate(map(_json, new), self._event_count(battle)))
            for key in (key for key, each in documents.items() if each is None):
                patch.events[key] = dict.fromkeys(range(self._event_count(key)))
            reverse = self._apply(patch)
            if label and not extends_last_step:
                self._db.execute("delete from history where undone")
                step = self._db.execute("insert into history values (null, ?, 0, ?)", (label, _json(reverse)))
                self._db.execute("delete from history where id <= ? - ?", (step.lastrowid, UNDO_STEPS))

    def next_step(self, redo: bool) -> tuple[int, str] | None:
        """The id and label of what undo, or redo, would do."""
        order = "asc" if redo else "desc"
        rows = self._rows(f"select id, label from history where undone = ? order by id {order} limit 1", redo)
        return rows[0] if rows else None

    def take_step(self, redo: bool) -> Patch:
        """Undoes or redoes one step, and gives what it touched."""
        with self._transaction():
            if (step := self.next_step(redo)) is None:
                return Patch()
            [(stored,)] = self._rows("select patch from history where id = ?", step[0])
            reverse = self._apply(msgspec.json.decode(stored, type=Patch))
            self._db.execute(
                "update history set undone = ?, patch = ? where id = ?", (not redo, _json(reverse), step[0])
            )
        return reverse

    def _apply(self, patch: Patch) -> Patch:
        reverse, now = Patch(), time.time()
        for key, row in patch.documents.items():
            before = self._rows("delete from documents where id = ? returning kind, name, system, body", key)
            reverse.documents[key] = _Row(*before[0]) if before else None
            if row:
                values = (key, row.kind, row.name, row.system, now, row.body)
                self._db.execute("insert into documents values (?, ?, ?, ?, ?, ?)", values)
        for battle, bodies in patch.events.items():
            reverse.events[battle] = {}
            for number, body in bodies.items():
                before = self._rows("delete from events where battle = ? and number = ? returning body", battle, number)
                reverse.events[battle][number] = before[0][0] if before else None
                if body:
                    self._db.execute("insert into events values (?, ?, ?)", (battle, number, body))
            self._db.execute("update documents set touched = ? where id = ?", (now, battle))
        return reverse

    def _event_count(self, battle: str) -> int:
        return int(self._rows("select coalesce(max(number) + 1, 0) from events where battle = ?", battle)[0][0])

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with reporting_storage_errors(self.path):
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with reporting_storage_errors(self.path), self._db.atomic():
            yield


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(document: Document) -> _Row:
    return _Row(KINDS[type(document)], document.name, document.system, _json(document))
