import io
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_assistant.app.exporting import export
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.files import read_file
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.house import HouseRules
from tests.exchange.samples import ROS, SHEET, TABLE, checked, roster_xml, selection, workbook, zipped
from tests.support import model, unit

ENTITY = '<!DOCTYPE roster [<!ENTITY a "Expanded"><!ENTITY b "&a;&a;">]>'
SHARE = '{"format": "gm-assistant", "version": 1, "system": "rogue-trader", '


def with_part(book, name, change):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        return zipped(**{each: archive.read(each) for each in archive.namelist()} | {name: change(archive.read(name))})


def nested(depth):
    return selection("Box", "model", 1, 0, nested(depth - 1)) if depth else ""


BEYOND = {
    "unpacks to over 64 MB": lambda: zipped(a=bytes(limits.UNPACKED.most + 1)),
    "more than 1,000 parts": lambda: zipped(**{str(number): "" for number in range(1001)}),
    "unusual method": lambda: zipped(zipfile.ZIP_BZIP2, a=ROS),
    "nested more than 64 deep": lambda: roster_xml(nested(40)),
    "is nested more than 64": lambda: SHARE + '"rosters": ' + "[" * 100_000,
    "more than 50,000 rows": lambda: SHEET + "\n" * 50_000,
    "more than 1,000,000 elements": lambda: "<roster>" + "<a/>" * 1_000_000,
    "250,000 characters of Markdown": lambda: TABLE + " " * 250_000,
    "more than 200 columns": lambda: SHEET + "A,1,Ork" + ",knife" * 200,
    "more than 20,000 models": lambda: SHEET + "A,500,Ork,\n" * 40,
    "has more than 20,000 models": lambda: roster_xml(selection("Ant", "model", 500) * 41),
    "more than 200 sorts of gear": lambda: "1 x Ork: " + "knife, " * 201,
    "longer than 10,000 characters": lambda: "1 x Ork: " + "(" * 10_000,
    "more than 200 tables": lambda: "Loot (d2):\n1 Teeth\n2 Rope\n" * 201,
    "declares a document type or entities": lambda: ROS.replace("?>", f"?>{ENTITY}").replace("Tin guard", "&b;"),
    "declares XML entities": lambda: with_part(
        workbook([["Unit"]]), "xl/worksheets/sheet2.xml", ENTITY.encode().__add__
    ),
}


@pytest.mark.parametrize("cause", BEYOND)
def test_past_a_limit_comes_a_clear_refusal(games, cause):
    with pytest.raises(UserError, match=cause):
        checked(games, BEYOND[cause]())


def test_a_file_that_is_too_large_is_not_read(tmp_path):
    with (path := tmp_path / "army.csv").open("wb") as file:
        file.truncate(limits.FILE.most + 1)

    with pytest.raises(UserError, match="over 20 MB"):
        read_file(path)


def test_an_entity_cannot_bring_in_another_file(games, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Hush")
    xml = ROS.replace("?>", f'?><!DOCTYPE roster [<!ENTITY s SYSTEM "{secret.as_uri()}">]>').replace(">24<", ">&s;<")

    with pytest.raises(UserError, match="It was not read"):
        checked(games, xml)


def test_the_manual_gives_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8").partition("## Limits")[2]

    for limit in (each for each in vars(limits).values() if isinstance(each, limits.Limit)):
        assert limit.shown in manual


def exported(contents, game, path):
    warning = export(contents, game, path, Outbox(path.parent / "home"))
    return path.read_text(encoding="utf-8-sig"), warning


def test_house_rules_of_any_number_and_long_names_come_back(games, game, tmp_path):
    gun = game.rules["weapon:Bolt gun"]
    entries = tuple(replace(gun, name=name, aliases=()) for name in ["G" * 32_767, *(f"Gun {n}" for n in range(2001))])

    text, _ = exported(FileContents(game.id, house=HouseRules(game.id, entries=entries)), game, tmp_path / "a.json")

    assert checked(games, text).house.entries == entries


def test_an_export_that_could_not_be_imported_says_so(game, tmp_path):
    horde = Roster("Horde", game.id, (unit(*(model(game, "Ork", count=500) for _ in range(41))),))
    contents = FileContents(game.id, {"roster": horde})

    with pytest.raises(UserError, match=r"Nothing was written.*20,000 models"):
        exported(contents, game, tmp_path / "a.json")

    assert not (tmp_path / "a.json").exists()
    assert "20,000 models" in exported(contents, game, tmp_path / "a.csv")[1]
