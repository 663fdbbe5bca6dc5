"""The steps that make a library, and bring it from each format to the next. A released one never changes."""

import sqlite3

from sqlite_utils import Database, Migrations

from gm_assistant.store.format_2 import convert

migrations = Migrations("library")


@migrations()
def format_1(db: Database) -> None:
    listed = {"id": str, "kind": str, "name": str, "system": str, "touched": float}
    db.table("documents").create(listed | {"stamp": str, "body": str}, pk="id").create_index(
        ["touched", "kind", "name", "system", "id"]
    )
    db.table("events").create({"battle": str, "number": int, "body": str}, pk=("battle", "number"))
    db.table("bin").create(listed | {"document": str, "body": str, "events": str}, pk="id")
    db.table("history").create({"id": int, "label": str, "undone": int, "stamp": str, "patch": str}, pk="id")
    db.table("settings").create({"key": str, "value": str}, pk="key")
    db.execute("pragma user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    db.rename_table("history", "old_history")
    db.table("history").create({"id": int, "label": str, "undone": int, "stamp": str, "patch": bytes}, pk="id")
    db.table("photos").create({"id": str, "jpeg": bytes}, pk="id")
    convert(db.conn)
    db.table("old_history").drop()
    db.execute("pragma user_version = 2")


def migrate(connection: sqlite3.Connection) -> None:
    migrations.apply(Database(connection, execute_plugins=False))
