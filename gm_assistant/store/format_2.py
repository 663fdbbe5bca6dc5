"""From format 1, whose undo steps held whole rows, and whose bin held a battle's events as one list.

Every document and event passes through a converter, whether it is in use, in the bin or in an undo step.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.store.patch import Binned, DocumentRow, Patch, Tail, pack
from gm_assistant.upgrade.format_1 import EVENT, MODEL, Converter


class _OldStep(Struct):
    documents: dict[str, DocumentRow | None] = {}
    events: dict[str, dict[int, str | None]] = {}
    bin: dict[str, Binned | None] = {}


def convert(connection: sqlite3.Connection) -> None:
    """The old steps are in `old_history`, and `history` is empty."""
    run = connection.execute
    converters = {key: Converter(system) for key, system in run("select id, system from documents")}
    # A row at a time, since a library may be larger than memory allows.
    for key, converter in converters.items():
        kind, body = run("select kind, body from documents where id = ?", (key,)).fetchone()
        run("update documents set body = ? where id = ?", (_body(body, kind, converter), key))
        for number, event in run("select number, body from events where battle = ?", (key,)).fetchall():
            values = (_body(event, EVENT, converter), key, number)
            run("update events set body = ? where battle = ? and number = ?", values)
    for (key,) in run("select id from bin").fetchall():
        binned = _binned(Binned(*run("select * from bin where id = ?", (key,)).fetchone()[1:]))
        run("update bin set body = ?, events = ? where id = ?", (binned.body, binned.events, key))
    for key, model in run("select key, value from settings where key like 'stand-in _ %'").fetchall():
        system = key.split(" ", 2)[2]
        run("update settings set value = ? where key = ?", (_body(model, MODEL, Converter(system)), key))
    for steps in ("not undone order by id desc", "undone order by id"):
        numbers = [number for (number,) in run(f"select id from old_history where {steps}")]
        for number, packed in _packed_steps(connection, numbers, converters).items():
            run(
                "insert into history select id, label, undone, stamp, ? from old_history where id = ?", (packed, number)
            )


def _packed_steps(
    connection: sqlite3.Connection, numbers: list[int], converters: dict[str, Converter]
) -> dict[int, bytes]:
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
        patch = _patch(old, converters)
        packed[number] = pack(patch, connection)
        patch.apply(connection, "")
    connection.execute("rollback to steps")
    connection.execute("release steps")
    return packed


def _patch(old: _OldStep, converters: dict[str, Converter]) -> Patch:
    patch = Patch(bin={key: binned and _binned(binned) for key, binned in old.bin.items()})
    for key, row in old.documents.items():
        if row:
            converter = converters.setdefault(key, Converter(row.system))
            row = replace(row, body=_body(row.body, row.kind, converter))
        patch.documents[key] = row
    for battle, bodies in old.events.items():
        if bodies:
            events = filter(None, (bodies[number] for number in sorted(bodies)))
            patch.events[battle] = Tail(min(bodies), _lines(events, converters.get(battle) or Converter("")))
    return patch


def _binned(old: Binned) -> Binned:
    try:
        events = [bytes(each).decode() for each in msgspec.json.decode(old.events, type=list[msgspec.Raw])]
    except ValueError:
        events = [old.events]
    converter = Converter(old.system)
    return replace(old, body=_body(old.body, old.kind, converter), events=_lines(events, converter))


def _lines(events: Iterable[str], converter: Converter) -> str:
    return "\n".join(_body(each, EVENT, converter) for each in events)


def _body(body: str, kind: str, converter: Converter) -> str:
    """A damaged one is left as it is, to be reported when it is opened. It must not keep the GM from the rest."""
    try:
        value = msgspec.json.decode(body, type=dict[str, Any])
    except ValueError:
        return body
    return msgspec.json.encode(converter.converted(value, kind)).decode()
