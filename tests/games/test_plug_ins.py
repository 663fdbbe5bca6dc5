"""Finding other packages' games, and what a game gets without writing any code."""

import shutil
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from gm_assistant.app.app import App
from gm_assistant.battle.turn import SET_UP
from gm_assistant.cli import common
from gm_assistant.cli.main import gma
from gm_assistant.forces.building import unit_from
from gm_assistant.games import GAMES
from gm_assistant.games.installed import installed_games
from gm_assistant.rules.entry import Effect, Entry
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status
from tests.forecasts import facing, summary_of
from tests.support import calculate, chances, fielded, model, stat_line, with_entries

EXAMPLE = Path(__file__).parents[1] / "tiny_game" / "snowballs"
CODE, MANIFEST = "__init__.py", "pack/game.toml"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a copy of the example out as pip would, with one piece of text changed in one of its files."""

    def installed(name, file=CODE, old="", new=""):
        changed = shutil.copytree(EXAMPLE, tmp_path / name) / file
        changed.write_text(changed.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        (listing := tmp_path / f"{name}-1.dist-info").mkdir()
        (listing / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (listing / "entry_points.txt").write_text(f"[gm_assistant.games]\n{name} = {name}:Snowballs\n")
        monkeypatch.syspath_prepend(tmp_path)
        return listing

    common.games.cache_clear()
    yield installed
    common.games.cache_clear()
    for name in ("sleet", "snow"):
        sys.modules.pop(name, None)


@pytest.fixture
def game(install, tmp_path):
    install("snow")
    app = App(installed_games().games[-1:], tmp_path / "home")
    yield app.registry.game("snowballs")
    app.close()


def test_a_game_with_no_commander_can_be_forecast(game):
    throwers = [unit_from("Throwers", game.manifest.stand_ins[:1], game.rules)]

    summary = summary_of(facing(game, throwers, throwers, gap=4), 4)
    assert sum(each.taken for each in summary.units) > 0


def test_with_no_plug_in_there_are_only_our_games():
    assert installed_games() == (GAMES, ())


@pytest.mark.parametrize(
    ("file", "old", "new", "why"),
    [
        (CODE, "from pathlib", "from no_such_module", "ModuleNotFoundError"),
        (CODE, "class ColdFeet", "klass ColdFeet", "SyntaxError"),
        (CODE, "class ColdFeet", "raise SystemExit(1)\nclass ColdFeet", "SystemExit"),
        (CODE, "class Snowballs", "Snowballs = 3\nclass Other", "is not a Game class"),
        (CODE, "def procedures", "def misspelt", "TypeError"),
        (MANIFEST, "wounds =", "wuonds =", "unknown field `wuonds`"),
        (MANIFEST, 'id = "snowballs"', 'id = "../snow"', "lower-case words"),
        (MANIFEST, 'id = "snowballs"', 'id = "star-wars"', "already that of Star Wars"),
        (MANIFEST, 'name = "Snowballs"', 'name = "BEAMSTRIKE"', "already that of Beamstrike"),
        (MANIFEST, 'use = "profile"', "", "needs a kind of profile"),
        ("pack/scenarios/yard.toml", "nickname", "nick", "yard.toml"),
    ],
)
def test_a_broken_or_clashing_plug_in_is_reported_and_the_others_load(install, file, old, new, why):
    install("sleet", file, old, new)
    install("snow")

    games, [problem] = installed_games()

    assert [each.source for each in games[len(GAMES) :]] == ["snow:Snowballs"]
    assert problem.startswith("The plug-in “sleet” was left out. ")
    assert why in problem


def test_of_two_plug_ins_of_one_game_only_the_first_is_loaded(install):
    install("snow")
    install("sleet")

    assert installed_games().problems == (
        "The plug-in “snow” was left out. Its id or its name is already that of Snowballs.",
    )


def test_entry_points_that_cannot_be_read_leave_our_games(install):
    (install("snow") / "entry_points.txt").write_text("[gm_assistant.games]\nno equals sign\n")

    games, [problem] = installed_games()

    assert (games, "cannot be read" in problem) == (GAMES, True)


def test_gma_warns_once_and_carries_on(install, home):
    install("sleet", CODE, "from pathlib", "from no_such_module")

    result = CliRunner().invoke(gma, ["list"], catch_exceptions=False)

    assert (result.exit_code, result.stderr.count("“sleet” was left out")) == (0, 1)
    assert "Raid on the Relay Outpost" in result.stdout


def test_stat_lines_wounds_and_prices_follow_from_the_kinds(game):
    kid = model(game, "Big kid", "2 x Slushball", "Duffel coat")

    assert game.rules.faults() == []
    assert (stat_line(game, kid), game.wounds(kid)) == ({"aim": "3+", "warmth": "3"}, 3)
    assert game.price(kid).total == 5 + 2 * 2 + 1


def throw(game, *gear, statuses=(), wearing=(), **situation):
    thrower = fielded(model(game, "Big kid", *gear), statuses=dict.fromkeys(statuses, SET_UP))
    target = fielded(model(game, "Big kid", *wearing, warmth=9))
    return calculate(game, "Throw", thrower, target, situation=Situation(**situation))


@pytest.mark.parametrize(
    ("situation", "sixths"),
    [
        ({}, 4),
        ({"inches": 4, "cover": Cover.REINFORCED}, 3),
        ({"inches": 5}, 3),
        ({"inches": 12, "cover": Cover.SOFT}, 2),
        ({"inches": 13}, 0),
        ({"statuses": [Status("sulking")]}, 0),
    ],
)
def test_a_plain_attack_heeds_the_situation_and_effects(game, situation, sixths):
    thrown = throw(game, "Snowball", "Duffel coat", **situation)

    assert thrown.grid.chosen.chance == chances(thrown).get(1, 0) == Fraction(sixths, 6)


def test_its_grid_is_cut_wherever_a_score_changes(game):
    grid = throw(game, "Snowball", "Duffel coat").grid

    assert [span.limit for span in grid.spans] == ["to 4″", "to 12″"]
    assert [list(map(str, cells)) for cells in grid.cells] == [["3+", "4+"], ["4+", "5+"]]


def test_the_gms_own_gear_changes_damage_and_an_enemys_roll(game):
    stones = Entry("clothing", "Stones", effects=(Effect("damage", add=2, when=("firer-moved",)),))
    game = with_entries(game, stones, Entry("clothing", "White", effects=(Effect("to-be-hit", add=-1),)))

    thrown = throw(game, "Slushball", "Stones", wearing=["White"], firer_moved=True)

    assert chances(thrown) == {0: Fraction(1, 2), 3: Fraction(1, 6), 4: Fraction(1, 6), 5: Fraction(1, 6)}
