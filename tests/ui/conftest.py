import pytest

from tests.ui.driver import GameMaster, running_loop


@pytest.fixture
def gm(qtbot, qapp, home):
    with running_loop(qapp):
        master = GameMaster(home)
        yield master
        master.close()
    assert master.unexpected == []


@pytest.fixture
def playing(gm):
    gm.click("Play the Farm")
    return gm


@pytest.fixture
def building(gm):
    gm.click("New roster")
    return gm
