import gc
import os
import sys
from unittest.mock import patch

import pytest

from gm_assistant import measures
from gm_assistant.app.app import App
from gm_assistant.games import GAMES
from gm_assistant.store import library
from tests.support import FARM, LAPTOP, SYSTEM, copy_home
from ui.services.garbage import collect_if_due

os.environ["QT_QPA_PLATFORM"] = LAPTOP
# Containers often forbid bytecode, and then each program that a test starts would compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the usual 700, the collector spends its time walking the rules and the modules, which never become garbage.
gc.set_threshold(100_000)
# As in the window, no background job may set it off.
gc.disable()
pytest.register_assert_rewrite("tests.random_play")


def pytest_addoption(parser):
    parser.addoption("--need-browser", action="store_true", help="fail where there is no Chromium, and do not skip")


def pytest_runtest_logfinish():
    collect_if_due()


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _in_inches():
    """A window leaves its choice behind it."""
    measures.use("")


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """That is half of a small test's time, and only a power cut could tell. Programs that tests start do wait."""
    open_library = library.open_library

    def opened(path):
        connection, why_read_only = open_library(path)
        connection.execute("pragma synchronous = off")
        return connection, why_read_only

    with patch.object(library, "open_library", opened):
        yield


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A data folder as the first run leaves it, so that the rules are compiled only once."""
    folder = tmp_path_factory.mktemp("first-run")
    App(GAMES, folder).close()
    return folder


@pytest.fixture
def home(first_run, tmp_path, monkeypatch):
    folder = copy_home(first_run, tmp_path / "home")
    monkeypatch.setenv("GM_ASSISTANT_HOME", str(folder))
    return folder


@pytest.fixture
def app(home):
    opened = App(GAMES, home)
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def by_the_book(first_run, tmp_path_factory):
    """Gives any game, without house rules."""
    opened = App(GAMES, copy_home(first_run, tmp_path_factory.mktemp("book") / "home"))
    yield opened.registry.game
    opened.close()


@pytest.fixture(scope="session")
def game(by_the_book):
    return by_the_book(SYSTEM)


@pytest.fixture
def session(app):
    return app.battles.get(app.battles.start(FARM))
