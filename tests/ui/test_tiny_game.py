"""A game that the app has never heard of is installed from outside the checkout, and works in every panel."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from gm_assistant.app.app import App
from gm_assistant.games import GAMES
from gm_assistant.games.installed import installed_games
from tests.support import handout_for, pdf_text, render
from tests.ui.driver import GameMaster, running_loop
from ui.shell.layouts import PANELS
from ui.startup.main import opened_workspace

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which pip has installed the example, with no network."""
    folder = tmp_path_factory.mktemp("plug-in")
    source = shutil.copytree(CHECKOUT / "tests" / "tiny_game", folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site", source], check=True)
    shutil.rmtree(source)
    return folder / "site"


@pytest.fixture
def games(site, monkeypatch):
    with monkeypatch.context() as patched:
        patched.syspath_prepend(site)
        installed = installed_games()
    assert installed.problems == ()
    yield installed.games
    del sys.modules["snowballs"]


@contextmanager
def window(qapp, home, games, begin=None):
    with running_loop(qapp):
        master = GameMaster(home, games, begin)
        try:
            yield master
        finally:
            master.close()
    assert master.unexpected == []


@pytest.fixture
def gm(qtbot, qapp, home, games):
    with window(qapp, home, games) as master:
        master.click("Snowballs")
        yield master


def test_gma_finds_it(site, home):
    command = [sys.executable, "-m", "gm_assistant.cli", "rules", "list", "snowballs", "children", "--json"]
    path = {"PYTHONPATH": os.pathsep.join(map(str, (site, CHECKOUT)))}
    done = subprocess.run(command, env=os.environ | path, cwd=home, capture_output=True, text=True, check=True)

    assert ([each["name"] for each in json.loads(done.stdout)], done.stderr) == (["Big kid", "Little kid"], "")


def test_it_is_prepared_and_printed(gm):
    gm.click("New roster")
    gm.add("big kid")
    assert "6 pts" in gm.reads("roster")

    gm.tab("Generators")
    gm.type("Seed", "1")
    gm.click("Send the result")
    assert [unit.name for unit in gm.workspace.roster.units] == ["Big kid", "Gang"]

    gm.tab("Rules")
    gm.type("Search the rules", "slush")
    assert "Chill Range Points D3 8″ 2 It runs down the neck." in gm.reads("rules")
    assert gm.workspace.game.rules.faults() == []

    gm.workspace.prepare("snowballs/yard")
    gm.tab("Compare")
    gm.wait_until(lambda: "Slushball 0.67" in gm.reads("compare"))

    pack = pdf_text(render(handout_for(gm.workspace.app, "snowballs/yard", "seniors"), "a4"))
    assert "14 pts Prefects 2 × Big kid ☐☐ ☐☐ Aim Warmth 3+ 2" in pack


def test_a_turn_is_played(gm):
    gm.click("Play the Yard")
    assert gm.shows("To hit") == "3+"
    gm.click("to 8″, Behind a wall")
    assert gm.shows("To hit") == "4+"
    gm.type("Wounds", "2")
    gm.click("Apply")
    assert gm.row("First years").accessibleDescription().startswith("2 of 4")

    gm.space()
    gm.click("Failed", gm.find("Cold feet: First years", gm.panel("tracker")))
    assert "Fled" in gm.row("First years").accessibleDescription()
    gm.space(3)
    assert gm.window.top_bar.heading.text() == "Turn 2 · Seniors"
    gm.menu("Statuses and named victims", "Sulking", gm.row("Prefects"))
    assert "Sulking" in gm.row("Prefects").accessibleDescription()


def test_the_library_opens_without_it_and_keeps_its_work(qtbot, qapp, home, games):
    with window(qapp, home, games) as gm:
        gm.click("Snowballs")
        gm.click("Play the Yard")
        gm.space()
    with closing(App(GAMES, home)) as app:
        assert opened_workspace(app).system == GAMES[0].id

    with window(qapp, home, GAMES) as gm:
        for name in ("The School Yard", "The seniors"):
            gm.click(gm.find_all(name)[0])
            assert "“snowballs”, which is not installed" in gm.message
        gm.workspace.complained.connect(gm.unexpected.append)
        gm.click("Play the Farm")
        for panel in PANELS:
            gm.window.area.reveal(panel)
            gm.settle()

    with closing(App(games, home)) as app:
        assert app.battles.named("The School Yard").state.moment.phase == "shiver"


def test_the_start_page_says_why_a_plug_in_was_left_out(qtbot, qapp, home):
    def begin(workspace):
        workspace.app.plug_in_problems = ["The plug-in “sleet” was left out. <b>Why</b>"]

    with window(qapp, home, GAMES, begin) as gm:
        assert "The plug-in “sleet” was left out. <b>Why</b>" in gm.reads()
