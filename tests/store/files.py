"""Ways to look into a library's file, and to make trouble for it."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from gm_assistant.store.library import Library

NAME = "library.sqlite3"
NOBODY = 65534


def run_sql(home, sql):
    with closing(sqlite3.connect(home / NAME)) as connection, connection:
        return connection.execute(sql).fetchall()


def every_table(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("pragma user_version")]


def every_file(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def scribble(path):
    """Over a page of the documents table, which leaves the header and the schema sound."""
    with closing(sqlite3.connect(path)) as connection:
        [(page, size)] = connection.execute(
            "select rootpage, page_size from sqlite_master, pragma_page_size where name = 'documents'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@contextmanager
def fill_the_disk(app):
    """SQLite gives the same error when a file may have no more pages."""
    app.library._connection.execute("vacuum")
    app.library._connection.execute("pragma max_page_count = 1")
    yield
    app.library._connection.execute("pragma max_page_count = 999999")


needs_modes = pytest.mark.skipif(os.name != "posix", reason="It needs permission bits")


@contextmanager
def read_only(home):
    """Gives a read-only copy of the folder. Nothing is read-only to root, who opens the library as nobody."""
    user = os.geteuid()

    def open_library(path):
        os.seteuid(user or NOBODY)
        try:
            return Library(path)
        finally:
            os.seteuid(user)

    with tempfile.TemporaryDirectory() as name, patch("gm_assistant.app.app.Library", open_library):
        folder = shutil.copytree(home, Path(name), dirs_exist_ok=True)
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        yield folder
