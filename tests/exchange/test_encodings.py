import pytest

from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from tests.cli.test_gma import data
from tests.exchange.samples import SHEET, checked


def test_text_may_end_as_dos_ends_it(games):
    assert checked(games, b"1-3 Rope\r\n4-6 Key\r\n\x1a").house.entries[0].rows[1].text == "Key"


def sheet(name, encoding):
    return SHEET.replace("Première", name).encode(encoding)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Первое отделение", "cp1251"), ("Größte Mühe", "cp1252"), ("Oddział", "cp1250"), ("Größte Mühe", "mac-roman")],
)
def test_a_code_page_is_guessed_and_owned_up_to(games, name, encoding):
    contents = checked(games, sheet(name, encoding))

    assert contents.rosters[0].units[0].name == name
    assert f"({encoding}), which gives “{name.split()[0]}”" in contents.notes[-1]


@pytest.mark.parametrize(("name", "encoding"), [("Отряд", "windows-1251"), ("Première", "cp1252"), ("Çağrı", "cp1254")])
def test_the_gm_may_name_the_encoding(home, tmp_path, name, encoding):
    (file := tmp_path / "army.csv").write_bytes(sheet(name, encoding))

    answer = data("points", file, "--encoding", encoding)

    assert (answer["units"][0]["name"], "notes" in answer) == (name, False)


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "no encoding called"), ("utf-8", "not text in"), ("zip", "no encoding called")]
)
def test_an_encoding_that_will_not_do_is_refused(games, encoding, cause):
    with pytest.raises(UserError, match=cause):
        read(SourceFile("army.csv", sheet("Première", "cp1252"), encoding), games, Wishes())
