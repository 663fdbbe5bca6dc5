"""What a saved file may take the place of, and where the former file goes."""

import json
import os
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from gm_assistant.app.output import save_packs
from gm_assistant.cli.main import gma
from gm_assistant.errors import UserError
from gm_assistant.exchange.files import file_name
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.request import game_request

ARMY = b"Unit,Count,Profile,Gear,My notes\nLads,9,Ork,bolter,paint these\n"
MONITOR = "print", "monitor", "rogue-trader", "-o"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a privilege.")


def run(*arguments):
    return CliRunner().invoke(gma, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def army(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := Path("army.csv")).write_bytes(ARMY)
    run("import", path)
    return path


@pytest.mark.parametrize(
    "command",
    [
        "print record-sheets army.csv -o army.csv",
        "print record-sheets army -o home/library.sqlite3",
        "export army -o x.xlsm",
        "export army -o x.pdf",
    ],
)
def test_an_ending_that_is_not_the_formats_is_refused(army, command):
    result = run(*command.split())

    assert (result.exit_code, "End the name with" in result.output) == (2, True)
    assert sorted(each.name for each in Path().iterdir()) == ["army.csv", "home"]
    assert army.read_bytes() == ARMY


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.pdf", ARMY),
        ("x.csv", b"%PDF-1.4 a rulebook"),
        ("x.txt", b"SQLite format 3\0"),
        ("x.txt", b'{"format": "gm-assistant"}'),
        ("x.json", b'{"name": "another program"}'),
        ("x.xlsx", b"PK\x03\x04\0word/document.xml"),
    ],
)
def test_a_file_of_another_kind_stays_whatever_it_is_called(army, name, content):
    Path(name).write_bytes(content)

    result = run(*MONITOR, name) if name.endswith("pdf") else run("export", "army", "-o", name)

    assert "what it holds is not" in result.output
    assert Path(name).read_bytes() == content


@posix_only
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("target", ["army.csv", "home/library.sqlite3"])
def test_a_link_does_not_hide_an_input_or_the_library(army, link, target):
    link(Path("x.pdf"), target)

    assert "Cannot replace x.pdf" in run("print", "cards", army, "-o", "x.pdf").output
    assert Path("x.pdf").samefile(target)
    assert not Path(target).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("former", [ARMY, ARMY.decode().encode("utf-16")])
def test_the_gms_own_spreadsheet_is_kept_and_its_copy_cannot_be_replaced(army, home, former):
    army.write_bytes(former)

    [note] = json.loads(run("export", "army", "-o", army, "--json").output)["notes"]

    [copy] = home.glob("replaced/*/army.csv")
    assert note == f"The former army.csv is kept in {copy.parent}."
    assert "data folder" in run("export", "army", "-o", copy).output
    assert copy.read_bytes() == former != army.read_bytes()
    assert run("export", "army", "-o", army).output == "Wrote army.csv\n"


def test_printing_again_is_quiet_unless_the_pdf_was_edited(army, home):
    for paper in ("a4", "letter", "a4"):
        assert run(*MONITOR, "x.pdf", "--paper", paper).output == "Wrote x.pdf\n"
    assert [each.name for each in (home / "replaced").iterdir()] == ["x.pdf"]
    Path("x.pdf").write_bytes(annotated := Path("x.pdf").read_bytes() + b"9 0 obj (My note) endobj\n%%EOF\n")

    assert "The former x.pdf is kept" in run(*MONITOR, "x.pdf").output
    assert [each.read_bytes() for each in home.glob("replaced/*/x.pdf")] == [annotated]


@posix_only
def test_the_mode_is_kept_and_a_link_is_written_through(army):
    army.chmod(0o600)
    Path("link.csv").symlink_to(army)

    run("export", "army", "-o", "link.csv")

    assert Path("link.csv").is_symlink()
    assert army.read_bytes() != ARMY
    assert army.stat().st_mode & 0o777 == 0o600


def test_a_file_that_another_program_holds_is_to_be_closed(army):
    with patch("os.replace", side_effect=PermissionError(13, "Access is denied")):
        assert "close it and try again" in run("export", "army", "-o", army).output

    assert army.read_bytes() == ARMY


def test_no_file_of_a_set_is_written_if_one_is_refused(army, home):
    with pytest.raises(UserError, match="not a PDF"):
        Outbox(home).write({Path("first.pdf"): b"%PDF-1", army: b"%PDF-2"})

    assert sorted(each.name for each in Path().iterdir()) == ["army.csv", "home"]


def test_packs_whose_names_differ_only_by_case_get_different_files(game, home, tmp_path):
    handout = game_request(game, frozenset({Part("monitor")})).handout()
    handouts = [handout._replace(title="Raid", recipient=name) for name in ("Orks", "ORKS", "Orks?")]

    written = save_packs(handouts, "a4", tmp_path, Outbox(home))

    assert len({path.name.casefold() for path in written}) == 3


@pytest.mark.parametrize(
    ("title", "name"),
    [("Con", "Con_"), ("Orks Inc.", "Orks Inc"), ("A: b/c", "A b c"), ("...", "Untitled"), ("🔴" * 99, "🔴" * 25)],
)
def test_a_file_name_is_safe_everywhere(title, name):
    assert file_name(title) == name


@pytest.mark.parametrize("name", ["pack", "tmp.Xq3Lm9ZkA1", "Orks 1.5k"])
def test_a_name_without_an_ending_gets_the_usual_format(home, tmp_path, name):
    result = CliRunner().invoke(gma, ["print", "markers", "star-wars", "-o", str(tmp_path / name)])

    assert result.exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(b"%PDF")
