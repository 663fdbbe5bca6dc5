"""The library's format, and how an older one is brought up to it. docs/data.md describes the tables."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database, Migrations

from gm_assistant.errors import UserError

# Covers the tables and every JSON body in them. A change to either needs a new version and a migration.
LIBRARY_FORMAT = 1

migrations = Migrations("library")


@migrations()
def format_1(db: Database) -> None:
    db.table("documents").create(
        {"id": str, "kind": str, "name": str, "system": str, "touched": float, "body": str}, pk="id"
    ).create_index(["touched", "kind", "name", "system", "id"])
    db.table("events").create({"battle": str, "number": int, "body": str}, pk=("battle", "number"))
    db.table("history").create({"id": int, "label": str, "undone": int, "patch": str}, pk="id")
    db.table("settings").create({"key": str, "value": str}, pk="key")
    db.execute("pragma user_version = 1")


def open_library(path: Path) -> Database:
    """A newer or damaged file is refused before anything is written to it."""
    db = Database(path, execute_plugins=False)
    try:
        [version] = db.execute("pragma user_version").fetchone()
        if version > LIBRARY_FORMAT:
            raise UserError(
                f"{path} was saved by a newer GM Assistant (format {version}; this one reads {LIBRARY_FORMAT})."
                " Upgrade to open it. The file is unchanged."
            )
        if version < LIBRARY_FORMAT:
            _upgrade(db, path, version)
    except BaseException:
        db.close()
        raise
    return db


def _upgrade(db: Database, path: Path, version: int) -> None:
    if version:
        with closing(sqlite3.connect(path.with_suffix(f".format-{version}.backup"))) as backup:
            db.conn.backup(backup)
    elif set(db.table_names()) - {Migrations.migrations_table}:
        raise UserError(f"{path} is not a GM Assistant library. Move it away to start a new one.")
    db.enable_wal()
    migrations.apply(db)
