import io
import re

import pdfplumber
import pytest

from gm_assistant.desk.papers import render, save_pack
from gm_assistant.errors import UserError
from gm_assistant.rules.kinds import Use
from tests.printing.packs import pack_of, pages, sized
from tests.support import FARM, model, pdf_text, unit

SECRET_FROM = {
    "orks": "marine|cantor|crimson|sentr|sergeant|missile|powered armour|power glove|refractor|rynn|4\\+D6",
    "marines": "thrugg|hruk|jewel|treasure|squad leader|chainsword|plasma pistol|flak|ork squad|4\\+D6",
}


def farm(desk, recipient, paper="a4"):
    return render(desk.scenarios.handout(FARM, recipient), paper)


@pytest.mark.parametrize("side", SECRET_FROM)
def test_a_players_pack_holds_none_of_the_other_sides_secrets(desk, side):
    pdf = farm(desk, side)
    everything = pdf_text(pdf) + str(pdfplumber.open(io.BytesIO(pdf)).metadata)

    assert re.findall(SECRET_FROM[side], everything, re.IGNORECASE) == []


def test_the_gm_is_told_every_one_of_those_secrets(desk):
    text = pdf_text(farm(desk, "gm"))

    assert [
        word for word in "|".join(SECRET_FROM.values()).split("|") if not re.search(word, text, re.IGNORECASE)
    ] == []


def test_the_marines_get_their_brief_sheets_and_gear_and_the_count_of_orks(desk):
    text = pdf_text(farm(desk, "marines"))

    assert "21 Orks on foot" in text
    assert "4 6 6 4 4 3 6 3 9 9 9 9 4+/5+ 142*" in text
    assert "Missile launcher: plasma 20″ 72″ – – 5 1 −2 1½″ 1″" in text
    assert "* suggested, not the book's" in text


@pytest.mark.parametrize(("recipient", "models"), [("orks", 21), ("marines", 16), ("gm", 37)])
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_counters_are_counted_from_the_roster_and_the_template_is_true_size(desk, recipient, models, paper, width):
    pdf = farm(desk, recipient, paper)
    printed = pages(pdf)

    assert round(printed[0].width) == width
    assert sum(len(sized(page.rects, 25 / 25.4 * 72)) for page in printed) == models
    assert sum(len(sized(page.curves, 3 * 72)) for page in printed) == 1
    assert any(abs(line["width"] - 4 * 72) < 0.01 for line in printed[-1].lines)
    assert b"/PrintScaling /None" in pdf


def test_what_the_gm_typed_stays_text(game):
    name = '<b>Łódź</b> & Вариант {0} <img src="x"/>'

    text = pdf_text(pack_of(game, unit(model(game, "Ork", name=name), name=name), name=name, text="a<b ⅓"))

    assert text.count(name) >= 5
    assert "a<b ⅓" in text


def test_everything_in_the_catalogue_prints_within_the_margins(game):
    gear = [entry.name for kind in game.rules.kinds_for(Use.GEAR) for entry in game.rules.entries(kind)]
    profiles = [entry.name for kind in game.rules.kinds_for(Use.PROFILE) for entry in game.rules.entries(kind)]
    hoarder = unit(model(game, "Human", *gear, name="Long " * 60), model(game, "Ork minor hero", count=120))

    printed = pages(pack_of(game, hoarder, unit(*(model(game, name) for name in profiles)), unit(name="Empty")))

    text = "".join(character["text"] for page in printed for character in page.chars).replace(" ", "")
    assert [name for name in gear + profiles if name.replace(" ", "") not in text] == []
    assert all(40 < character["x0"] < page.width - 40 for page in printed for character in page.chars)


def test_a_failed_save_leaves_the_old_file(desk, tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (path := folder / "pack.pdf").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full_disk)

    with pytest.raises(UserError, match="No space left on device"):
        save_pack(desk.scenarios.handout(FARM, "orks"), "a4", path)

    assert [(each.name, each.read_bytes()) for each in folder.iterdir()] == [("pack.pdf", b"old")]
