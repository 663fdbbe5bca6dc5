"""What a backup holds, found by loading all of it."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from gm_assistant.battle.events import Event
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.store import schema
from gm_assistant.store.connections import reader
from gm_assistant.store.faults import RefusedError, damaged, reporting_storage_errors
from gm_assistant.store.library import KINDS, Listing
from gm_assistant.store.patch import events_of
from gm_assistant.wording import counted, listed

SHAPES = {name: shape for shape, name in KINDS.items()}
MOST_NAMED = 3


class Contents(Struct, frozen=True):
    """The things in a library's file, and which of them will not load."""

    work: tuple[Listing, ...] = ()
    """The most recently used first."""
    binned: tuple[Listing, ...] = ()
    damaged: tuple[Listing, ...] = ()
    refusal: str = ""
    """Why the file cannot be used at all."""

    @property
    def is_sound(self) -> bool:
        return not self.damaged and not self.refusal

    @property
    def state(self) -> str:
        if self.refusal:
            return "Unusable"
        return "Damaged" if self.damaged else "Sound"

    @property
    def summary(self) -> str:
        counts = Counter(each.kind for each in self.work)
        parts = [counted(counts[kind], kind) for kind in ("roster", "scenario", "campaign", "battle") if counts[kind]]
        if counts["house-rules"]:
            parts.append("house rules")
        if self.binned:
            parts.append(f"{counted(len(self.binned), 'thing')} in the bin")
        return listed(parts) or "nothing"

    @property
    def fault(self) -> str:
        """A sentence, or nothing if it is sound."""
        if not self.damaged:
            return self.refusal
        named = [f"the {each.kind.replace('-', ' ')} “{each.name}”" for each in self.damaged[:MOST_NAMED]]
        if more := len(self.damaged[MOST_NAMED:]):
            named.append(f"{more} more")
        return f"Damage keeps {listed(named)} from opening."


def examine(path: Path) -> Contents:
    """The file is left as it is. A StorageError says that it could not be read just now."""
    try:
        with reporting_storage_errors(path), closing(reader(path)) as connection:
            if not (version := schema.format_of(connection, path)):
                raise damaged(path, "it is empty")
            if version == schema.LIBRARY_FORMAT:
                return _loaded(connection)
            # SQLite keeps a database with no name in a temporary file of its own.
            with closing(sqlite3.connect("")) as copy:
                connection.backup(copy)
                # Undo steps are no part of the contents, and older ones can take many seconds to convert.
                with copy:
                    copy.execute("delete from history")
                schema.upgrade(copy, path)
                return _loaded(copy)
    except RefusedError as error:
        return Contents(refusal=str(error))


def _loaded(connection: sqlite3.Connection) -> Contents:
    listing = "select id, kind, name, system, touched from {} order by touched desc"
    work, binned = (
        tuple(Listing(*row) for row in connection.execute(listing.format(table))) for table in ("documents", "bin")
    )
    unloadable = [each for each in work if not _loads(connection, each, is_binned=False)]
    unloadable += [each for each in binned if not _loads(connection, each, is_binned=True)]
    return Contents(work, binned, tuple(unloadable))


def _loads(connection: sqlite3.Connection, thing: Listing, is_binned: bool) -> bool:
    try:
        if is_binned:
            body, events = connection.execute("select body, events from bin where id = ?", (thing.id,)).fetchone()
        else:
            [body] = connection.execute("select body from documents where id = ?", (thing.id,)).fetchone()
            events = events_of(connection, thing.id)
        document: object = msgspec.json.decode(body, type=SHAPES[thing.kind])
        if isinstance(document, Battle):
            state = BattleState.opening(document)
            for event in msgspec.json.Decoder(Event).decode_lines(events):
                state = state.after(event)
    # An event that does not fit its battle may raise anything.
    except Exception:
        return False
    return True
