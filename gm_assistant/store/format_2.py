"""From format 1, whose undo steps held whole rows, and whose bin held a battle's events as one list."""

import sqlite3
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.store.patch import Binned, DocumentRow, Patch, Tail, pack

EVENT = "event"


def converted(value: dict[str, Any], kind: str, system: str) -> dict[str, Any]:
    """One document's JSON as format 2 has it, or one event's if `kind` is EVENT.

    Every one passes through here, whether it is in use, in the bin or in an undo step. Both formats have the same.
    """
    return value


class _OldStep(Struct):
    documents: dict[str, DocumentRow | None] = {}
    events: dict[str, dict[int, str | None]] = {}
    bin: dict[str, Binned | None] = {}


def convert(connection: sqlite3.Connection) -> None:
    """The old steps are in `old_history`, and `history` is empty."""
    run = connection.execute
    systems = dict(run("select id, system from documents"))
    # A row at a time, since a library may be larger than memory allows.
    for key in systems:
        kind, body = run("select kind, body from documents where id = ?", (key,)).fetchone()
        run("update documents set body = ? where id = ?", (_body(body, kind, systems[key]), key))
        for number, event in run("select number, body from events where battle = ?", (key,)).fetchall():
            values = (_body(event, EVENT, systems[key]), key, number)
            run("update events set body = ? where battle = ? and number = ?", values)
    for (key,) in run("select id from bin").fetchall():
        binned = _binned(Binned(*run("select * from bin where id = ?", (key,)).fetchone()[1:]))
        run("update bin set body = ?, events = ? where id = ?", (binned.body, binned.events, key))
    for steps in ("not undone order by id desc", "undone order by id"):
        numbers = [number for (number,) in run(f"select id from old_history where {steps}")]
        for number, packed in _packed_steps(connection, numbers, systems).items():
            run(
                "insert into history select id, label, undone, stamp, ? from old_history where id = ?", (packed, number)
            )


def _packed_steps(connection: sqlite3.Connection, numbers: list[int], systems: dict[str, str]) -> dict[int, bytes]:
    """Each is packed against the rows that it will find, so they are taken in turn, and then all is put back."""
    packed = {}
    connection.execute("savepoint steps")
    for number in numbers:
        [stored] = connection.execute("select cast(patch as blob) from old_history where id = ?", (number,)).fetchone()
        try:
            old = msgspec.json.decode(stored, type=_OldStep)
        except ValueError:
            # Undo could never have passed a damaged step, so those beyond it go too.
            break
        patch = _patch(old, systems)
        packed[number] = pack(patch, connection)
        patch.apply(connection, "")
    connection.execute("rollback to steps")
    connection.execute("release steps")
    return packed


def _patch(old: _OldStep, systems: dict[str, str]) -> Patch:
    patch = Patch(bin={key: binned and _binned(binned) for key, binned in old.bin.items()})
    for key, row in old.documents.items():
        patch.documents[key] = row and replace(row, body=_body(row.body, row.kind, row.system))
        if row:
            systems[key] = row.system
    for battle, bodies in old.events.items():
        if bodies:
            events = filter(None, (bodies[number] for number in sorted(bodies)))
            patch.events[battle] = Tail(min(bodies), _lines(events, systems.get(battle, "")))
    return patch


def _binned(old: Binned) -> Binned:
    try:
        events = [bytes(each).decode() for each in msgspec.json.decode(old.events, type=list[msgspec.Raw])]
    except ValueError:
        events = [old.events]
    return replace(old, body=_body(old.body, old.kind, old.system), events=_lines(events, old.system))


def _lines(events: Iterable[str], system: str) -> str:
    return "\n".join(_body(each, EVENT, system) for each in events)


def _body(body: str, kind: str, system: str) -> str:
    """A damaged one is left as it is, to be reported when it is opened. It must not keep the GM from the rest."""
    try:
        value = msgspec.json.decode(body, type=dict[str, Any])
    except ValueError:
        return body
    return msgspec.json.encode(converted(value, kind, system)).decode()
