import pytest

from gm_assistant.games.rogue_trader.kinds import KINDS
from gm_assistant.rules.pack import read_pack

SOUND = '[[weapon]]\nname = "Sling"\n'


def read(folder, text):
    (folder / "arms.toml").write_text(f"format = 1\n{SOUND}{text}", encoding="utf-8")
    return read_pack(folder, KINDS)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[[weapon]]\nname = "Bow"\nfigures = { short = "far" }', "arms.toml: Bow: short: “far” is not a number"),
        ('[[weapon]]\nname = "Bow"\nfigures = { damage = "2D" }', "arms.toml: Bow: damage: Cannot read “2D”"),
        ('[[weapon]]\nname = "Bow"\nfigures = { points = nan }', "arms.toml: Bow: points: nan is not between"),
        ('[[weapon]]\nname = "Bow"\norigin = "mine"', "arms.toml: Bow: Invalid enum value 'mine' - at `origin`"),
        ('[[weapon]]\nname = "Bow"\ncolour = 1', "arms.toml: Bow: Object contains unknown field `colour`"),
        ('[[weapon]]\nname = "SLING"', "arms.toml: SLING: name: already used in arms.toml"),
        ('[[table]]\nname = "T"\ndice = "D3"\nrows = [{ roll = 1 }]', "arms.toml: T: rows: no row covers 2, 3"),
        (
            '[[table]]\nname = "T"\ndice = "D2"\nrows = [{ roll = [1, 2] }, { roll = 2 }]',
            "arms.toml: T: rows: several rows cover 2",
        ),
    ],
)
def test_a_broken_entry_is_reported_by_file_name_and_field_and_the_rest_loads(tmp_path, text, fault):
    pack = read(tmp_path, text)

    assert [entry.name for entry in pack.entries if entry.kind != "status"] == ["Sling"]
    assert [str(each)[: len(fault)] for each in pack.faults] == [fault]


def test_a_link_to_nothing_is_reported(tmp_path):
    [fault] = read(tmp_path, 'see = ["rule:Slinging"]').faults

    assert str(fault) == "arms.toml: Sling: see: there is no entry “rule:Slinging”"


@pytest.mark.parametrize("text", ["format = 1\n[[weapon", "format = 2\n"])
def test_an_unreadable_file_does_not_stop_the_others(tmp_path, text):
    (tmp_path / "other.toml").write_text(text)

    pack = read(tmp_path, "")

    assert [entry.name for entry in pack.entries if entry.kind != "status"] == ["Sling"]
    assert [fault.file for fault in pack.faults] == ["other.toml"]


def test_an_entrys_book_is_its_own_or_else_its_files_or_else_its_games(tmp_path):
    (tmp_path / "game.toml").write_text('format = 1\nbook = "Core"')
    more = '[[weapon]]\nname = "Bow"\n[[weapon]]\nname = "Axe"\nbook = "Errata"'
    (tmp_path / "more.toml").write_text(f'format = 1\nbook = "Supplement"\n{more}')

    books = {entry.name: entry.book for entry in read(tmp_path, "").entries if entry.kind == "weapon"}

    assert books == {"Sling": "Core", "Bow": "Supplement", "Axe": "Errata"}
