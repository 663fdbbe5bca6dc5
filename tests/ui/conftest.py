import asyncio
from types import SimpleNamespace

import pytest

from gm_assistant import measures
from gm_assistant.app import output
from tests.support import FARM
from tests.ui.driver import GameMaster, running_loop
from ui.services import background
from ui.shell import rehearsal
from ui.state.workspace import Workspace

SHORTEST_PAUSE, NEVER = 0.1, 10**8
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


@pytest.fixture
def at_the_window(qtbot, qapp, home, request, monkeypatch):
    """Opens it. Work that waits for the GM to pause, such as a preview, starts only while the test waits."""
    masters = []

    async def until_a_pause(delay):
        await asyncio.sleep(delay)
        if delay >= SHORTEST_PAUSE:
            await masters[0].paused.wait()

    def opened(begin=None):
        masters.append(GameMaster(home, begin=begin, is_painted=bool(request.node.get_closest_marker("painted"))))
        return masters[-1]

    monkeypatch.setattr(background, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": until_a_pause}))
    monkeypatch.setattr(rehearsal, "PAUSE_MS", NEVER)
    with running_loop(qapp):
        yield opened
        for master in masters:
            master.close()
    assert [error for master in masters for error in master.unexpected] == []


@pytest.fixture
def gm(at_the_window):
    """On the start page. `playing` and `building` skip that page, and each is a window of its own."""
    return at_the_window()


@pytest.fixture
def playing(at_the_window):
    return at_the_window(lambda workspace: workspace.play(FARM))


@pytest.fixture
def aiming(playing):
    """At the Farm, with Hruk's squad about to shoot at Marine squad 1."""
    playing.space()
    playing.pick("Hruk's squad")
    playing.pick("Marine squad 1")
    return playing


@pytest.fixture
def building(at_the_window):
    return at_the_window(Workspace.new_roster)
