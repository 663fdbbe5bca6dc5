"""Photographs of tables. Each is stored once and never changed, so documents and undo steps hold only its id."""

import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import suppress

IS_MENTIONED = """
select 1 from documents where instr(body, ?1)
union all select 1 from events where instr(body, ?1)
union all select 1 from bin where instr(body, ?1) or instr(events, ?1)
limit 1
"""


def keep(photos: Mapping[str, bytes], connection: sqlite3.Connection) -> None:
    """They take the room of any that nothing can bring back: no document, battle, entry of the bin or undo step."""
    run = connection.execute
    others = [key for (key,) in run("select id from photos") if key not in photos]
    unused = {key for key in others if not run(IS_MENTIONED, (key,)).fetchall()}
    for (patch,) in run("select patch from history").fetchall() if unused else ():
        # An id has none of the characters at which a step's text is cut into pieces.
        with suppress(zlib.error, TypeError):
            text = zlib.decompress(patch)
            unused = {key for key in unused if key.encode() not in text}
    connection.executemany("delete from photos where id = ?", [(key,) for key in unused])
    connection.executemany("insert or replace into photos values (?, ?)", photos.items())
