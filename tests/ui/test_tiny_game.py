"""A game that the app has never heard of works in every panel."""

import pytest

from gm_assistant.games import GAMES
from tests.support import handout_for, pdf_text, render
from tests.tiny_game.game import BOX
from tests.ui.driver import GameMaster, running_loop
from tests.ui.test_roster import ADD


@pytest.fixture
def gm(qtbot, qapp, home):
    with running_loop(qapp):
        master = GameMaster(home, (*GAMES, BOX))
        master.click("Snowballs")
        yield master
        master.close()
    assert master.unexpected == []


def test_it_is_prepared_and_printed(gm):
    gm.click("New roster")
    gm.type(ADD, "big kid")
    assert "6 pts" in gm.reads("roster")

    gm.tab("Generators")
    gm.type("Seed", "1")
    gm.click("Send the result")
    assert [unit.name for unit in gm.workspace.roster.units] == ["Big kid", "Gang"]

    gm.tab("Rules")
    gm.type("Search the rules", "slush")
    assert "Chill Points D3 2 It runs down the neck." in gm.reads("rules")
    assert gm.workspace.game.rules.faults() == []

    gm.tab("Compare")
    gm.wait_until(lambda: "Slushball 0.67" in gm.reads("compare"))

    pack = pdf_text(render(handout_for(gm.workspace.app, "snowballs/yard", "seniors"), "a4"))
    assert "14 pts Prefects 2 × Big kid ☐☐ ☐☐ Aim Warmth 3+ 2" in pack


def test_a_turn_is_played(gm):
    gm.click("Play the Yard")
    assert gm.shows("To hit") == "3+"
    gm.click("Behind a wall")
    assert gm.shows("To hit") == "4+"
    gm.type("Warmth lost", "2")
    gm.click("Apply")
    assert gm.row("First years").accessibleDescription().startswith("2 of 4")

    gm.space()
    gm.click("Failed", gm.find("Cold feet: First years", gm.panel("tracker")))
    assert "Fled" in gm.row("First years").accessibleDescription()
    gm.space(3)
    assert gm.window.top_bar.heading.text() == "Turn 2 · Seniors"
