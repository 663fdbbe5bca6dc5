import json

import pypdfium2 as pdfium
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from gm_assistant.battle.setup import Paragraph
from gm_assistant.cli.main import gma
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.scenario import Scenario
from tests.printing.packs import INCH, MM, outlines, text_of
from tests.support import FARM

SHEET = "Unit,Count,Profile,Gear\n{},3,Ork,Bolt gun\n"


@pytest.fixture
def run(home, tmp_path, monkeypatch):
    def invoke(*arguments):
        result = CliRunner().invoke(gma, ["print", *arguments, "-o", "out.pdf"], catch_exceptions=False)
        result.pdf = (tmp_path / "out.pdf").read_bytes() if result.exit_code == 0 else None
        return result

    monkeypatch.chdir(tmp_path)
    return invoke


def test_a_roster_is_a_name_in_the_library_or_a_file(run, tmp_path):
    (tmp_path / "mob.csv").write_text(SHEET.format("Lads"))

    assert "Thrugg Bullneck" in text_of(run("record-sheets", "thruggs patrol").pdf)
    counters = run("counters", "mob.csv", "--system", "Rogue Trader", "--shape", "round", "--size", "30").pdf
    assert len(outlines(counters, 30 * MM, is_curved=True)) == 3


def test_the_kit_has_the_counters_that_the_packs_lack_in_the_shape_asked_for(run):
    result = run("kit", "The Battle at the Farm", "--shape", "round", "--size", "20", "--paper", "letter", "--json")
    hidden = run("pack", "The Battle at the Farm", "--for", "marines", "--shape", "round", "--size", "20").pdf

    assert json.loads(result.stdout).items() >= {("paper", "letter")}
    assert [len(outlines(pdf, 20 * MM, is_curved=True)) for pdf in (result.pdf, hidden)] == [21, 16 + 7]


def test_templates_are_the_usual_set_or_those_named(run):
    assert len(outlines(run("templates", "beamstrike").pdf, 3.5 * INCH, is_curved=True)) == 1
    assert "24″ range ruler" in text_of(run("templates", "star-wars").pdf)
    text = text_of(run("templates", "rogue-trader", "--only", "1½ radius", "--vehicle", "bike", "--speed", "8").pdf)
    assert [each in text for each in ("1½″ radius", "Radius 4″", "3″ radius")] == [True, True, False]


@pytest.mark.parametrize(
    ("place", "flags", "width"), [("en_US", (), 612), ("pl_PL", (), 595), ("en_US", ("--paper", "A4"), 595)]
)
def test_the_paper_follows_the_locale_unless_it_is_given(run, monkeypatch, place, flags, width):
    monkeypatch.setenv("LC_ALL", f"{place}.UTF-8")

    assert round(pdfium.PdfDocument(run("monitor", "beamstrike", *flags).pdf)[0].get_width()) == width


def test_an_unprintable_character_is_a_warning_and_not_a_failure(run, tmp_path):
    (tmp_path / "mob.csv").write_text(SHEET.format("Lads \U00013000"), encoding="utf-8")

    result = run("summary", "mob.csv", "--json")

    assert "U+13000" in result.stderr
    assert "U+13000" in json.loads(result.stdout)["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["counters", "Nobody"], "no roster called “Nobody”"),
        (["counters", "gone.csv"], "Cannot read gone.csv"),
        (["counters", "Thrugg's patrol", "--size", "9"], "15<=x<=50"),
        (["templates", "chess"], "no game called “chess”"),
        (["templates", "rogue-trader", "--speed", "9"], "both --vehicle and --speed"),
        (["templates", "beamstrike", "--vehicle", "Trike", "--speed", "9"], "no turning circles"),
        (["templates", "beamstrike", "--only", "Cone 9"], "no template called “Cone 9”"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(run, arguments, cause):
    result = run(*arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_pack_warns_of_the_secrets_that_it_gives_away_until_they_are_waived(run, app):
    told = Paragraph("Rumour", "Beware of Cantor.", ("orks",))
    app.scenarios.edit(FARM, "tell", lambda farm: replace(farm, paragraphs=(*farm.paragraphs, told)))
    farm = app.transactions.need(Scenario, FARM)
    [leak] = leaks(farm, app.scenarios.forces(farm), app.scenarios.game(farm).rules)

    result = run("pack", farm.name, "--for", "orks", "--json")

    assert "can read “Cantor” in “Rumour”" in leak.text
    assert (result.stderr, json.loads(result.stdout)["warnings"]) == (f"gma: {leak.text}\n", [leak.text])
    assert "hidden from them" not in text_of(result.pdf)
    own = run("pack", farm.name, "--for", "gm")
    assert (own.stderr, leak.text in text_of(own.pdf)) == ("", True)
    app.scenarios.edit(FARM, "waive", lambda farm: replace(farm, waived=(*farm.waived, leak.key)))
    assert run("pack", farm.name, "--for", "orks").stderr == ""


@pytest.mark.parametrize(("flags", "width"), [((), 612), (("--paper", "a4"), 595)])
def test_a_battle_report_is_on_the_saved_paper_unless_it_is_given(app, session, tmp_path, flags, width):
    app.library.remember("paper", "letter")

    CliRunner().invoke(gma, ["battle", "report", "-o", str(tmp_path / "report.pdf"), *flags])

    assert round(pdfium.PdfDocument((tmp_path / "report.pdf").read_bytes())[0].get_width()) == width
