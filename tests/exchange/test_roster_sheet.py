import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.errors import UserError
from gm_assistant.exchange.roster_sheet import read_roster
from gm_assistant.forces.pricing import price_of

CLEAN = """Unit,Count,Profile,Gear
Première,4,Marine,"powered armour, bolt gun, bolt pistol, knife"
Première,1,Marine champion,"powered armour, bolt pistol, chainsword, knife"
"""
UNTIDY = """My army;;;;

Notes;PROFILE;Wargear;Qty;Squad
tough;marines;Power Armour, bolters, bolt-pistol, knives;4,0;Première
;;;;
;Marine  Champion;powered armour, bolt pistol, chain sword, knife;1E+00;
"""


def workbook():
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Unit", "Count", "Profile", "Gear"])
    book.active.append(["Première", 4.0, "Marine", "powered armour, bolt gun, bolt pistol, knife"])
    book.active.append([None, 1, "Marine champion", "powered armour, bolt pistol, chainsword, knife"])
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        UNTIDY.encode(),
        UNTIDY.replace(";", "\t").encode(),
        workbook(),
    ],
    ids=["clean", "marked", "utf-16", "cp1252", "untidy", "tabs", "xlsx"],
)
def test_every_way_of_saving_gives_the_same_army(game, content):
    [unit] = read_roster(content, "", game.rules).units

    assert (unit.name, unit.size, price_of([unit], game).total) == ("Première", 5, 88)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("bolt gun", "bolt gnu"), "Row 2: There is no gear called “bolt gnu”. Did you mean “Bolt gun”"),
        (CLEAN.replace("champion", "chumpion"), "Row 3: There is no profile called “Marine chumpion”"),
        (CLEAN.replace(",4,", ",2.5,"), "Row 2: The count “2.5” is not a whole number"),
        (CLEAN.replace(",4,", ',"1,000",'), "Row 2: The count “1,000” is not a whole number"),
        (CLEAN.replace(",4,", ",,"), "Row 2: It has no count"),
        (CLEAN.replace(",4,", ",-4,"), "Row 2: A count must be from 1 to 500"),
        (CLEAN.replace('"', ""), "Row 2 has more cells than the header"),
        (CLEAN.replace("Gear", "Stuff"), "no Gear column"),
        (CLEAN.splitlines()[0], "no models"),
        ("", "No row is a header"),
        ("PK\x03\x04 cut short", "not an xlsx workbook"),
    ],
)
def test_what_cannot_be_read_is_named(game, content, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(content.encode(), "", game.rules)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, len(CLEAN)), st.binary(max_size=6))
def test_a_damaged_file_gives_an_army_or_a_plain_error(game, place, damage):
    try:
        roster = read_roster(CLEAN.encode()[:place] + damage + CLEAN.encode()[place:], "", game.rules)
    except UserError:
        return
    assert roster.size >= 1
