from pathlib import Path

from tests.cli.test_gma import TITLE, data, run
from tests.store.files import NAME, run_sql, scribble
from tests.support import FARM


def test_the_bin_is_listed_restored_from_and_emptied(app, session):
    app.delete(FARM, "the scenario")
    app.delete(session.id, "the battle")
    assert [(each["name"], each["kind"]) for each in data("bin", "list")] == [(TITLE, "battle"), (TITLE, "scenario")]

    assert data("bin", "restore", TITLE.lower()) == {"name": TITLE, "kind": "battle"}
    assert "no deleted thing called “Waterloo”" in run("bin", "restore", "Waterloo").stderr
    assert data("bin", "empty") == {"count": 1}
    assert (run("bin", "list").stdout, data("battle", "show")["name"]) == ("The bin is empty.\n", TITLE)


def test_a_command_that_writes_is_backed_up_and_one_that_reads_is_not(app):
    app.delete(FARM, "the scenario")
    run("list")
    assert data("backup", "list") == []

    run("bin", "empty")
    run("backup", "now")

    assert [each["occasion"] for each in data("backup", "list")] == ["on-request", "automatic"]


def test_a_damaged_library_is_refused_with_an_offer_that_works(home):
    everything, backup = data("list"), data("backup", "now")
    scribble(home / NAME)
    before = (home / NAME).read_bytes()

    refusal = run("list")
    assert (refusal.exit_code, "is damaged" in refusal.stderr, "`gma backup restore`" in refusal.stderr) == (
        2,
        True,
        True,
    )

    restored = data("backup", "restore")
    assert (restored["file"], Path(restored["kept"]).read_bytes()) == (backup["file"], before)
    assert data("list") == everything
    assert data("backup", "restore", Path(backup["file"]).name)["file"] == backup["file"]


def test_what_is_no_backup_is_not_restored(home, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Sir, " * 99)
    before = (home / NAME).read_bytes()

    for arguments, cause in (([], "no sound backup"), (["nowhere"], "no backup at"), ([letter], "not a database")):
        refusal = run("backup", "restore", *arguments)
        assert (refusal.exit_code, cause in refusal.stderr) == (2, True)
    assert (home / NAME).read_bytes() == before


def test_restoring_twice_does_not_bring_back_what_the_first_set_aside(app):
    backup = data("backup", "now")
    app.delete(FARM, "the scenario")

    first, second = data("backup", "restore"), data("backup", "restore")

    assert (first["file"], second["file"], data("bin", "list")) == (backup["file"], backup["file"], [])
    assert [each["name"] for each in data("backup", "restore", first["kept"])["bin"]] == [TITLE]


def test_a_backup_of_a_damaged_row_says_so_and_is_passed_over(home):
    good = data("backup", "now")
    run_sql(home, f"update documents set body = '{{' where id = '{FARM}'")

    assert f"Damage keeps the scenario “{TITLE}” from opening" in run("backup", "now").stderr
    assert [each["sound"] for each in data("backup", "list")] == [False, True]
    assert {"name": TITLE, "kind": "scenario", "system": "rogue-trader"} in good["holds"]
    assert "6 rosters and 3 scenarios" in run("backup", "list").stdout
    assert data("backup", "restore")["file"] == good["file"]


def test_a_missing_library_is_offered_its_backups(home):
    everything = data("list")
    run("backup", "now")
    (home / NAME).unlink()

    refusal = run("list")

    assert refusal.exit_code == 2
    assert all(words in refusal.stderr for words in ("is missing", "`gma backup restore`", "6 rosters and 3 scenarios"))
    assert (data("backup", "restore")["kept"], data("list")) == (None, everything)
