"""What is worked out in the GM's pauses saves work, and changes nothing that is shown or stored."""

import pytest

from gm_assistant.app import battle_session
from tests.store.files import every_table
from tests.support import OUTPOST, PATROL, unit_named
from ui.panels.combat import workings
from ui.shell import rehearsal


@pytest.fixture
def worked_out(monkeypatch):
    """The names of the dear things that have been worked out."""
    names = []

    def watch(module, name):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: names.append(name) or work(*arguments))

    watch(battle_session, "play")
    watch(workings, "_worked_out")
    return names


@pytest.fixture
def pause(monkeypatch):
    def paused(gm):
        with monkeypatch.context() as patch:
            patch.setattr(rehearsal, "PAUSE_MS", 0)
            gm.window.area.rehearsal.start()
            while gm.window.area.rehearsal.is_running:
                gm.settle()

    return paused


def test_after_a_pause_next_a_pick_and_apply_work_nothing_out(playing, pause, worked_out):
    def roll_and_pause():
        playing.click("Roll", playing.panel("combat"))
        pause(playing)
        worked_out.clear()
        playing.click("Apply")

    for act in (playing.space, lambda: playing.pick("Marine squad 1"), roll_and_pause):
        pause(playing)
        worked_out.clear()
        act()
        assert worked_out == []
    assert "fired at Marine squad 1" in playing.reads("log")


def test_a_pause_stores_and_shows_nothing_and_a_later_change_of_mind_counts(aiming, pause):
    aiming.click("Wounds on Marine squad 1: more")
    before = aiming.reads(), every_table(aiming.workspace.app.library.path)
    pause(aiming)
    assert (aiming.reads(), every_table(aiming.workspace.app.library.path)) == before

    aiming.click("Wounds on Marine squad 1: more")
    aiming.click("Apply")

    squad = unit_named(aiming.workspace.session, "Marine squad 1")
    assert len(squad.standing) == squad.unit.size - 2


@pytest.mark.parametrize("scenario", [PATROL, OUTPOST])
def test_the_window_reads_the_same_with_pauses_as_without(at_the_window, pause, scenario):
    gm = at_the_window(lambda workspace: workspace.play(scenario))

    def words(wait):
        for _ in range(2):
            wait(gm)
            gm.space()
            yield gm.reads("forces"), gm.reads("tracker"), gm.reads("combat").partition("Working out")[0]

    rehearsed = list(words(pause))
    gm.workspace.play(scenario)

    assert list(words(lambda _gm: None)) == rehearsed
