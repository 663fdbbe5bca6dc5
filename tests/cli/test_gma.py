import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from gm_assistant.cli import common
from gm_assistant.cli.main import gma
from gm_assistant.engine.actions import NextPhase, Note, Wound
from tests.support import FARM, SYSTEM, pdf_text, unit_named

pytestmark = pytest.mark.usefixtures("home")

TITLE = "The Battle at the Farm"


def run(*arguments):
    return CliRunner().invoke(gma, list(map(str, arguments)), catch_exceptions=False)


def data(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_roll_and_odds():
    assert data("roll", "4D6", "--seed", 1) == {"total": 14, "faces": [1, 6, 5, 2], "seed": 1}
    assert data("odds", "dice", "-1+D2") == {"mean": 0.5, "distribution": {"0": "1/2", "1": "1/2"}}
    assert run("roll", "4d6", "--seed", 1).stdout == "4D6 = 14 (1 6 5 2)\n"


SHOOT = ["odds", SYSTEM, "shoot", "--bs", 4, "--toughness", 4]
STRIKE = ["odds", SYSTEM, "strike", "--ws", 4, "--vs-ws", 3, "--strength", 4, "--toughness", 4, "--attacks", 1]


@pytest.mark.parametrize(
    ("arguments", "none_removed"),
    [
        ([*SHOOT, "--weapon", "bolt gun", "--range", 10, "--shots", 5, "--save", 6], Fraction(7, 12) ** 5),
        ([*SHOOT, "--weapon", "bolter", "--range", 12.5, "--shots", 1, "--cover", "hard", "--save", 4], "8/9"),
        ([*SHOOT, "--weapon", "bolter", "--range", 24.01, "--shots", 9], 1),
        ([*SHOOT, "--weapon", "bolter", "--range", 20, "--shots", 1, "--modifier", -5], "35/36"),
        ([*SHOOT, "--weapon", "needler", "--range", 20, "--shots", 1, "--modifier", 9], "83/108"),
        # It wounds 5 times in 12, and 1 in 3 of those is saved for another try: (7/12) / (1 − 5/36).
        ([*SHOOT, "--weapon", "shuriken catapult", "--range", 5, "--shots", 1, "--save", 3], "21/31"),
        ([*SHOOT, "--weapon", "las-cannon", "--range", 5, "--shots", 1, "--wounds", 12], "319/324"),
        ([*SHOOT, "--weapon", "missile launcher", "--ammo", "crack", "--range", 30, "--shots", 1], "4/9"),
        ([*SHOOT, "--weapon", "heavy plasma gun", "--ammo", "maximal", "--range", 60, "--shots", 1], "4/9"),
        ([*SHOOT, "--weapon", "d-cannon", "--range", 5, "--shots", 1, "--wounds", 9], "5/9"),
        ([*STRIKE, "--weapon", "sword", "--save", 6], "19/24"),
        ([*STRIKE, "--weapon", "power glove", "--charging", "--save", 3], "4/9"),
        ([*STRIKE, "--weapon", "bolt gun"], "11/12"),
        (STRIKE, "3/4"),
    ],
)
def test_the_odds_of_an_attack(arguments, none_removed):
    odds = data(*arguments, "--models", 5)
    distribution = {int(removed): Fraction(chance) for removed, chance in odds["distribution"].items()}

    assert (distribution[0], sum(distribution.values())) == (Fraction(none_removed), 1)
    assert odds["mean"] == pytest.approx(float(sum(removed * chance for removed, chance in distribution.items())))


def test_rules_give_the_promised_keys():
    weapons = {each["name"]: each for each in data("rules", "list", "Rogue Trader", "weapons")}
    keys = ["short", "long", "hit_short", "hit_long", "strength", "damage", "save_modifier", "area", "points"]
    ork = data("rules", "show", SYSTEM, "ORK")["figures"]

    assert [weapons["Bolt gun"]["figures"][key] for key in keys] == [12, 24, 1, 0, 4, 1, -1, None, 2]
    assert ("Bolter" in weapons["Bolt gun"]["aliases"], weapons["Bolt gun"]["origin"]) == (True, "book")
    assert (weapons["Las-cannon"]["figures"]["damage"], weapons["Las-cannon"]["origins"]["points"]) == (
        "2D6",
        "suggested",
    )
    assert [ork[key] for key in ("M", "T", "Int", "points")] == [4, 4, 6, 5.25]
    assert data("rules", "show", SYSTEM, "rally", "--kind", "power")["figures"]["level"] == 2
    assert data("rules", "search", "lascannon")[0]["name"] == "Las-cannon"


def test_rules_show_house_rules_with_their_mark(app):
    app.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "5")

    assert "5‡" in run("rules", "show", SYSTEM, "bolter").stdout


def test_every_generator_runs_and_repeats():
    names = [each["name"] for each in data("generate", SYSTEM, "--list")]

    promised = "mutation mutant psychic-power psyker hero vehicle robot dreadnought marine-squad ork-squad inquisitor"
    assert {*promised.split(), "plot", "death-world"} <= set(names)
    for name in names:
        results = data("generate", SYSTEM, name, "--seed", 7, "--count", 3)
        assert results == data("generate", SYSTEM, name, "--seed", 7, "--count", 3)
        assert [bool(each["title"] and each["text"] and each["rolls"]) for each in results] == [True] * 3


def test_a_generator_takes_options_and_a_budget():
    [force] = data("generate", SYSTEM, "force", "--with", "ork-force", "--points", 400, "--seed", 1)
    [hero] = data("generate", SYSTEM, "hero", "--with", "squat", "--with", "minor hero")

    assert (force["title"], 392 <= force["points"] <= 408) == ("Ork force", True)
    assert hero["units"][0]["models"][0]["profile"] == "Squat minor hero"


def test_a_recipe_is_shown_as_an_outline():
    shown = " ".join(run("rules", "show", SYSTEM, "marine sergeant's kit").stdout.split())

    assert "Chainsword 25% Power axe 5% Power glove 5%" in shown


def test_points_stores_nothing_and_problems_are_no_failure(tmp_path):
    before = data("list")
    (sheet := tmp_path / "army.csv").write_text("Unit,Count,Profile,Gear\nLads,2,Ork,graviton gun\nBoss,1,Ork,frag\n")

    assert data("points", sheet, "--system", SYSTEM) == {
        "total": 20.75,
        "suggested": 1,
        "units": [{"name": "Lads", "points": 14.5}, {"name": "Boss", "points": 6.25}],
        "problems": ["Lads, Ork: Graviton gun is tech level 8, above Int 6."],
    }
    assert data("list") == before
    assert {"name": TITLE, "kind": "scenario", "system": SYSTEM} in before


def test_battle_show(session):
    session.do(NextPhase())
    for _ in range(2):
        session.do(Wound(unit_named(session, "Marine squad 2").id))

    shown = data("battle", "show")

    assert (shown["turn"], shown["side"], shown["phase"]) == (1, "orks", "Shooting")
    assert shown["due"] == ["Rout test: Marine squad 2. Lost 2 of 4 to fire in one turn. 8 or less on 2D6"]
    assert shown["score"] == {"orks": 14.5, "marines": 18}


def test_battle_report(app, session, tmp_path):
    session.do(Note("Ambush!"))
    app.battles.start(FARM)

    for ending in ("md", "pdf"):
        run("battle", "report", "--name", TITLE, "-o", tmp_path / f"report.{ending}")

    assert "- Ambush!" in (tmp_path / "report.md").read_text(encoding="utf-8")
    assert "Ambush!" in pdf_text((tmp_path / "report.pdf").read_bytes())
    assert run("battle", "report", "-o", tmp_path / "report.txt").exit_code == 2


def test_print_pack(tmp_path):
    run("print", "pack", "the battle at the farm", "--for", "Ork", "-o", tmp_path / "orks.pdf", "--paper", "letter")

    assert "You are Thrugg Bullneck" in pdf_text((tmp_path / "orks.pdf").read_bytes())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "2D"], "needs its number of sides"),
        (["rules", "show", "chess", "pawn"], "no game called “chess”. Choose from “rogue-trader”"),
        (["rules", "show", SYSTEM, "bolt gnu"], "Did you mean “Bolt gun”"),
        (["rules", "list", SYSTEM, "wepon"], "Did you mean “weapon”"),
        (["generate", SYSTEM], "--list"),
        (["generate", SYSTEM, "pie"], "no generator called “pie”"),
        (["generate", SYSTEM, "hero", "--with", "orc"], "no option of Hero called “orc”"),
        (["generate", SYSTEM, "hero", "--points", 50], "Hero has no budget"),
        (["generate", SYSTEM, "force", "--points", 1, "--with", "Rebel force"], "costs 5 points, and you gave 1"),
        (["points", "nowhere.csv"], "Cannot read nowhere.csv"),
        ([*SHOOT, "--models", 1, "--shots", 1, "--range", 1, "--weapon", "sword"], "Sword has no range"),
        ([*SHOOT, "--models", 1, "--shots", 1, "--range", 1, "--weapon", "missile launcher"], "--ammo"),
        ([*SHOOT, "--models", 1, "--shots", 1, "--range", "far", "--weapon", "bolter"], "“far” is not a distance"),
        ([*SHOOT, "--models", 1, "--shots", -1, "--range", 1, "--weapon", "bolter"], "--shots"),
        ([*SHOOT, "--models", 1, "--shots", 1, "--weapon", "bolter"], "Missing option '--range'"),
        (["battle", "show"], "no battle yet"),
        (["print", "pack", "Waterloo", "--for", "gm", "-o", "x.pdf"], "no scenario called “Waterloo”"),
        (["print", "pack", TITLE, "--for", "eldar", "-o", "x.pdf"], "“gm”, “Orks” or “Marines”"),
        (["print", "pack", TITLE, "--for", "gm", "-o", "no/such/x.pdf"], f"Cannot write {Path('no/such/x.pdf')}"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(arguments, cause):
    result = run(*arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")

    def show(name):
        command = [sys.executable, "-m", "gm_assistant.cli", "rules", "show", SYSTEM, name]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    assert "24″" in show("bolter").stdout
    assert "“Орк $$ 100%%”" in show("Орк $$ 100%%").stderr


def test_columns_line_up_after_wide_and_combining_characters_and_figures_stay_as_written():
    rows = [["戦車隊", "007"], ["Team 🔴", "1.50"], ["Cafe\N{COMBINING ACUTE ACCENT}", "+1"]]

    assert common.table(rows).splitlines() == ["戦車隊   007", "Team 🔴  1.50", "Cafe\N{COMBINING ACUTE ACCENT}     +1"]


def commands(group, path="gma"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command, f"{path} {name}") if isinstance(command, click.Group) else [f"{path} {name}"]


@pytest.mark.parametrize("command", list(commands(gma)))
def test_every_command_is_in_the_manual(command):
    assert command in (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        (["roll", "D6"], ["sqlite3", "gm_assistant.app.app"]),
        (["list"], ["sqlite_utils", "gm_assistant.games.rogue_trader"]),
        (["rules", "show", SYSTEM, "lasgun"], ["sqlite_utils", "gm_assistant.games.beamstrike"]),
    ],
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    traced = [sys.executable, "-X", "importtime", "-m", "gm_assistant.cli", *command]
    lines = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = [line.rpartition("|")[2].strip() for line in lines]

    assert "click" in loaded
    assert [
        name for name in loaded if name.startswith(("PySide6", "reportlab", "aiohttp", "openpyxl", *unwanted))
    ] == []


def test_an_entry_has_its_effects_in_words_and_says_how_it_is_handled():
    metal = data("rules", "show", SYSTEM, "metal body")

    assert metal["effects"] == [{"on": "T", "add": 1, "at_most": 10, "sentence": "+1 to its T (at most 10)"}]
    assert "- +1 to its T (at most 10)." in run("rules", "show", SYSTEM, "metal body").stdout
    assert (metal["handling"], data("rules", "show", SYSTEM, "disputes")["handling"]) == ("applied", "prose")
