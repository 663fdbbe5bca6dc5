from contextlib import contextmanager

import pytest

from gm_assistant import measures
from gm_assistant.app import output
from tests.support import FARM
from tests.ui.driver import GameMaster, running_loop
from ui.state.workspace import Workspace

_packs = {}


@pytest.fixture(autouse=True)
def _each_pack_is_laid_out_once(monkeypatch):
    """The Prep layout previews a pack, and in most tests it is the same one."""
    printed = output.printed

    def remembered(handout, paper, options=output.USUAL, on_progress=bool):
        if (key := repr((handout, paper, options, measures.unit()))) not in _packs:
            _packs[key] = printed(handout, paper, options, on_progress)
        return _packs[key]

    monkeypatch.setattr(output, "printed", remembered)


@contextmanager
def _at_the_window(qt_app, home, begin=None):
    with running_loop(qt_app):
        master = GameMaster(home, begin=begin)
        yield master
        master.close()
    assert master.unexpected == []


@pytest.fixture
def gm(qtbot, qapp, home):
    """On the start page. `playing` and `building` skip that page, and each is a window of its own."""
    with _at_the_window(qapp, home) as master:
        yield master


@pytest.fixture
def playing(qtbot, qapp, home):
    with _at_the_window(qapp, home, lambda workspace: workspace.play(FARM)) as master:
        yield master


@pytest.fixture
def aiming(playing):
    """At the Farm, with Hruk's squad about to shoot at Marine squad 1."""
    playing.space()
    playing.pick("Hruk's squad")
    playing.pick("Marine squad 1")
    return playing


@pytest.fixture
def building(qtbot, qapp, home):
    with _at_the_window(qapp, home, Workspace.new_roster) as master:
        yield master
