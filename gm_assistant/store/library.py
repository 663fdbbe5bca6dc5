"""The GM's work. Every change is one transaction, which also stores the change that would undo it."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec

from gm_assistant.battle.events import Event
from gm_assistant.battle.setup import Battle
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store import photos, restoring
from gm_assistant.store.connections import writing
from gm_assistant.store.faults import reporting_storage_errors, seal
from gm_assistant.store.patch import Binned, DocumentRow, Patch, Tail, events_of, pack, unpack
from gm_assistant.store.schema import open_library, refuse_if_newer

Document: TypeAlias = Roster | Scenario | Campaign | Battle | HouseRules
KINDS: dict[type, str] = {
    Roster: "roster",
    Scenario: "scenario",
    Campaign: "campaign",
    Battle: "battle",
    HouseRules: "house-rules",
}
UNDO_STEPS = 500
LAST_CHANGE = "last change"

D = TypeVar("D", bound=Document)
T = TypeVar("T")


class Listing(NamedTuple):
    id: str
    kind: str
    name: str
    system: str
    touched: float


class UndoStep(NamedTuple):
    id: int
    label: str
    stamp: str


class LibraryChange(NamedTuple):
    documents: Mapping[str, Document | None] = {}
    """None puts one in the bin, and a battle's events with it."""
    events: Mapping[str, Sequence[Event]] = {}
    """To follow those that each battle has."""
    unbinned: Iterable[str] = ()
    """Entries that leave the bin."""
    displaced: Iterable[str] = ()
    """Documents that go to the bin, to make way for new ones of the same id."""
    binned: Iterable[Document] = ()
    """Parts of documents, such as one house rule, that go to the bin with no id."""


class StaleError(UserError):
    """Another program has changed what this one meant to change."""


class Library:
    """Each write has a random stamp, which it leaves on the documents and the undo step that it touches."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_photo = "", b""
        self._open()

    def close(self) -> None:
        self._connection.close()
        seal(self.path)

    def restore(self, backup: Path) -> Path | None:
        """Gives the place where the former library is kept."""
        with restoring.prepared(backup, self.path) as draft:
            self._connection.close()
            try:
                return restoring.swap_in(draft, self.path)
            finally:
                self._open()

    def revision(self) -> int:
        """Changes whenever another program writes to the library."""
        return int(self._rows("pragma data_version")[0][0])

    def listing(self) -> list[Listing]:
        """The most recently used first."""
        rows = self._rows("select id, kind, name, system, touched from documents order by touched desc")
        return [Listing(*row) for row in rows]

    def bin_listing(self) -> list[Listing]:
        """The last to be deleted first."""
        rows = self._rows("select id, kind, name, system, touched from bin order by touched desc")
        return [Listing(*row) for row in rows]

    def stamp(self, document_id: str) -> str:
        """Empty where there is no such document."""
        return self._text("select stamp from documents where id = ?", document_id)

    def get(self, kind: type[D], document_id: str) -> D | None:
        body = self._text("select body from documents where id = ? and kind = ?", document_id, KINDS[kind])
        return self._decode(body, kind, f"A {KINDS[kind]}") if body else None

    def events(self, battle: str, first: int = 0) -> list[Event]:
        with reporting_storage_errors(self.path):
            return self._decode_log(events_of(self._connection, battle, first))

    def binned(self, entry: str) -> tuple[str, Document, list[Event]]:
        """The id that it had, the document, and its events."""
        if not (rows := self._rows("select document, kind, body, events from bin where id = ?", entry)):
            raise UserError("That is no longer in the bin.")
        [(document_id, kind, body, log)] = rows
        [shape] = (shape for shape, name in KINDS.items() if name == kind)
        return document_id, self._decode(body, shape, f"A {kind}"), self._decode_log(log)

    def photo(self, photo_id: str) -> bytes:
        """A JPEG, or nothing where there is no such photograph. The last is kept, since each redraw asks."""
        if self._last_photo[0] != photo_id:
            for (jpeg,) in self._rows("select jpeg from photos where id = ?", photo_id):
                self._last_photo = photo_id, jpeg
        return self._last_photo[1] if self._last_photo[0] == photo_id else b""

    def keep_photos(self, by_id: Mapping[str, bytes]) -> None:
        """Just before the change that uses them. It is no part of undo."""
        with self._transaction():
            photos.keep(by_id, self._connection)

    def setting(self, key: str) -> str:
        return self._text("select value from settings where key = ?", key)

    def remember(self, key: str, value: str) -> None:
        """Settings are no part of undo."""
        with self._transaction():
            self._set(key, value)

    def jot(self, key: str, value: str) -> None:
        """For a setting that changes with every click. It does not wait for the disk, so a power cut may lose it."""
        self._rows("pragma synchronous = normal")
        try:
            self.remember(key, value)
        finally:
            self._rows("pragma synchronous = full")

    def commit(self, label: str, change: LibraryChange, seen: Mapping[str, str], extending: str = "") -> str:
        """Gives its stamp. With no label it cannot be undone, and it joins the last step if that has `extending`.

        It is refused if a document that it touches no longer has the stamp that was `seen`.
        """
        with self._transaction():
            patch, stamp = self._patch_for(change), new_id()
            for key in patch.ids & seen.keys():
                if self.stamp(key) != seen[key]:
                    raise self._stale(key)
            if label:
                self._apply_as_step(label, patch, stamp, extending)
                self._set(LAST_CHANGE, stamp)
            else:
                patch.apply(self._connection, stamp)
        return stamp

    def step_stamps(self) -> set[str]:
        return {stamp for (stamp,) in self._rows("select stamp from history")}

    def next_step(self, redo: bool) -> UndoStep | None:
        """What undo, or redo, would do."""
        # The steps that are undone come after all the others, so neither search need go far.
        last = "coalesce((select id from history where not undone order by id desc limit 1), 0)"
        query = f"select id, label, stamp from history where id {'>' if redo else '='} {last} order by id limit 1"
        rows = self._rows(query)
        return UndoStep(*rows[0]) if rows else None

    def is_play_in(self, step: UndoStep, battle: str) -> bool:
        """Whether it changed nothing but that battle's events."""
        patch = self._patch_of(step)
        return not patch.documents and patch.events.keys() == {battle}

    def take_step(self, step: UndoStep, redo: bool) -> tuple[Patch, str]:
        """Undoes or redoes it, if it is still the next. Gives what it touched, and the new stamp."""
        with self._transaction():
            if self.next_step(redo) != step:
                raise StaleError(f"“{step.label}” is no longer the last change, so it was left as it is.")
            stamp = new_id()
            reverse = self._patch_of(step).apply(self._connection, stamp)
            values = (not redo, stamp, pack(reverse, self._connection), step.id)
            self._rows("update history set undone = ?, stamp = ?, patch = ? where id = ?", *values)
            self._set(LAST_CHANGE, stamp)
        return reverse, stamp

    def _open(self) -> None:
        with reporting_storage_errors(self.path):
            self._connection, self.why_read_only = open_library(self.path)
            self._file = self.path.stat().st_ino

    def _patch_for(self, change: LibraryChange) -> Patch:
        patch = Patch({key: None if each is None else _row(each) for key, each in change.documents.items()})
        patch.bin = dict.fromkeys(change.unbinned)
        for key in (*change.displaced, *(key for key, each in change.documents.items() if each is None)):
            for kind, name, system, body in self._rows(
                "select kind, name, system, body from documents where id = ?", key
            ):
                events = events_of(self._connection, key)
                patch.bin[new_id()] = Binned(kind, name, system, time.time(), key, body, events)
                patch.events[key] = Tail()
        for part in change.binned:
            patch.bin[new_id()] = Binned(KINDS[type(part)], part.name, part.system, time.time(), "", _json(part), "")
        for battle, new in change.events.items():
            first = 0 if battle in patch.events else self._event_count(battle)
            patch.events[battle] = Tail(first, "\n".join(map(_json, new)))
        return patch

    def _apply_as_step(self, label: str, patch: Patch, stamp: str, extending: str) -> None:
        self._rows("delete from history where undone")
        if (last := self.next_step(redo=False)) and last.stamp == extending:
            number, label, reverse = last.id, last.label, self._patch_of(last)
            patch.apply(self._connection, stamp)
        else:
            number, reverse = last.id + 1 if last else 1, patch.apply(self._connection, stamp)
        values = (number, label, stamp, pack(reverse, self._connection))
        self._rows("insert or replace into history values (?, ?, 0, ?, ?)", *values)
        self._rows("delete from history where id <= ?", number - UNDO_STEPS)

    def _patch_of(self, step: UndoStep) -> Patch:
        [(stored,)] = self._rows("select patch from history where id = ?", step.id)
        if (patch := unpack(stored, self._connection)) is None:
            raise self._damaged(f"The step “{step.label}”", "it no longer fits what it changed")
        return patch

    def _stale(self, document_id: str) -> StaleError:
        name = self._text("select name from documents where id = ?", document_id)
        what = f"“{name}” has just been changed" if name else "That has just been deleted"
        return StaleError(
            f"{what} in another window or by gma, so your change was not made. Look again, and repeat it."
        )

    def _event_count(self, battle: str) -> int:
        return int(self._rows("select coalesce(max(number) + 1, 0) from events where battle = ?", battle)[0][0])

    def _decode(self, body: str, shape: type[T], what: str) -> T:
        try:
            return msgspec.json.decode(body, type=shape)
        except msgspec.DecodeError as error:
            raise self._damaged(what, error) from error

    def _decode_log(self, lines: str) -> list[Event]:
        return self._decode("[" + lines.replace("\n", ",") + "]", list[Event], "A battle's log")

    def _damaged(self, what: str, sign: object) -> UserError:
        return UserError(f"{what} in {self.path} is damaged: {sign}. A backup may hold a sound copy.")

    def _set(self, key: str, value: str) -> None:
        self._rows("insert or replace into settings values (?, ?)", key, value)

    def _text(self, sql: str, *values: object) -> str:
        return "".join(text for (text,) in self._rows(sql, *values))

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with reporting_storage_errors(self.path):
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with reporting_storage_errors(self.path):
            if self.why_read_only:
                raise sqlite3.OperationalError(self.why_read_only)
            if self.path.stat().st_ino != self._file:
                raise UserError(f"{self.path} has been replaced. Start GM Assistant again to work on it.")
            with writing(self._connection):
                refuse_if_newer(self._rows("pragma user_version")[0][0], self.path)
                yield


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(document: Document) -> DocumentRow:
    body = _json(document)
    # Limits are checked only in reading, and what could not be read back must never be stored.
    msgspec.json.decode(body, type=type(document))
    return DocumentRow(KINDS[type(document)], document.name, document.system, body)
