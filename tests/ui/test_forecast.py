"""The Forecast panel, with a handful of short games."""

import multiprocessing
from functools import partial

import pytest
from msgspec.structs import replace

from gm_assistant.forecast.runner import Runner
from gm_assistant.scenarios.scenario import Scenario
from tests.forecasts import ByNumbers, InThisProcess
from tests.support import FARM, PATROL
from ui.panels.forecast import forecaster, panel

pytestmark = pytest.mark.painted


def use(monkeypatch, runner, games):
    monkeypatch.setattr(forecaster, "Runner", runner)
    monkeypatch.setattr(panel, "GAMES", (games,))
    monkeypatch.setattr(panel, "USUAL_GAMES", games)


def wait_for(gm, words):
    gm.wait_until(lambda: words in gm.reads("forecast"))


def test_a_scenario_is_forecast_under_its_tactics_and_a_game_is_watched(gm, monkeypatch):
    use(monkeypatch, InThisProcess, 2)
    gm.workspace.prepare(FARM, "forecast")
    gm.type("Last turn", "1")
    gm.click("Tactics")
    gm.offer("Tactics of each unit", "Whatever suits each unit", "Hold")
    scenario = gm.workspace.scenario
    assert (scenario.forecast_turns, scenario.sides[0].tactic) == (1, "hold")

    gm.click("Forecast", gm.panel("forecast"))
    wait_for(gm, "From 2 games")
    assert gm.shows("Chance of winning").startswith("Orks, ")
    assert gm.shows("Turns that it lasts").endswith("1 in 2 games")
    assert gm.reads("forecast").count("an estimate") == 1
    assert "The jewels are recovered" in gm.reads("forecast")

    last_change = gm.workspace.app.transactions.next_label()
    gm.click("Watch a game")
    log = gm.find("The game's log")
    gm.wait_until(log.count)
    assert "Cantor" in gm.shows("Battlefield")
    while gm.find("The next phase of this game").isEnabled():
        gm.click("The next phase of this game")
    assert log.currentItem().text().startswith(("A win for", "A draw"))
    gm.type("Game number", "3")
    assert gm.message == "The games are numbered from 1 to 2."
    assert gm.workspace.app.transactions.next_label() == last_change

    gm.workspace.edit_scenario("rename", partial(replace, name="Another name"))
    assert "Out of date" not in gm.reads("forecast")
    gm.click("Last turn: more")
    assert "Out of date" in gm.reads("forecast")


def test_a_change_that_makes_it_fair_is_applied_and_undone(gm, monkeypatch):
    use(monkeypatch, partial(ByNumbers, luck=0.1), 100)
    gm.workspace.prepare(FARM, "forecast")
    gm.settle()
    app = gm.workspace.app
    before = app.scenarios.forces(gm.workspace.scenario), gm.workspace.scenario
    gm.click("Make it fair")
    gm.click("Find changes")
    wait_for(gm, "near the aim")
    gm.wait_until(lambda: gm.find("Find changes").isEnabled())
    assert gm.reads("forecast").count("From 50 fresh games") == 3

    gm.click("Apply change 1")
    assert (app.scenarios.forces(gm.workspace.scenario), gm.workspace.scenario) != before
    assert not gm.find("Apply change 2").isEnabled()
    app.transactions.undo()
    gm.settle()
    assert (app.scenarios.forces(gm.workspace.scenario), gm.workspace.scenario) == before
    assert gm.find("Apply change 2").isEnabled()


def test_a_battle_is_forecast_from_where_it_stands(playing, monkeypatch):
    use(monkeypatch, InThisProcess, 1)
    playing.tab("Forecast")
    playing.type("Last turn", "1")
    playing.tab("Score")
    playing.click("Who wins from here?", playing.panel("score"))
    wait_for(playing, "From 1 game")
    assert playing.workspace.app.transactions.need(Scenario, FARM).forecast_turns == 0

    playing.window.toggle_cover()
    assert not playing.find_all("Chance of winning")
    playing.window.toggle_cover()
    playing.space()
    assert "the battle has moved on" in playing.reads("forecast")


@pytest.mark.parametrize("leave", [lambda gm: gm.workspace.prepare(PATROL), lambda gm: gm.window.close()])
def test_leaving_in_the_middle_leaves_no_process(gm, monkeypatch, leave):
    use(monkeypatch, partial(Runner, 1), 2000)
    gm.workspace.prepare(FARM, "forecast")
    gm.settle()
    gm.click("Forecast", gm.panel("forecast"))
    gm.wait_until(multiprocessing.active_children)
    assert gm.find("Stop").isEnabled()

    leave(gm)
    gm.wait_until(lambda: not multiprocessing.active_children())
    assert not forecaster.forecaster_of(gm.workspace).is_busy
