"""Text is a random table only on evidence."""

import pytest

from gm_assistant.exchange.contents import Format, UnclearFormatError
from tests.exchange.samples import checked, parsed


@pytest.mark.parametrize(
    "text",
    [
        "Loot (D3)\nTeeth\nRope\nBoots",
        "1 Teeth\n2 Rope\n3 Boots",
        "1-3 Teeth\n4-6 Rope",
        "Roll,Result\n1,Teeth\n2,Rope",
        "D3 Patrols\n1. 5 Orks with bolters\n2. 3 x Gretchin\n3. 2 Marines",
    ],
)
def test_dice_or_scores_make_a_table(games, text):
    assert parsed(games, text).format is Format.TABLES


@pytest.mark.parametrize(
    "text",
    [
        "Teeth\nRope\nBoots",
        "Dear Sam,\nSee you on Friday.\nBring dice.",
        "# Shopping\n- Milk\n- Glue",
        "1 Warboss\n2 Nobz\n20 Boyz",
        "1 Ork\n2 Marines\n3 Gretchin",
        "1. 5 Orks with bolters\n2. 3 Gretchin with autoguns\n3. 2 Marines",
        "Reserves, who come on turn D3:\n5 Orks with bolters",
    ],
)
def test_the_gm_is_asked_about_text_that_could_be_either_or_neither(games, text):
    with pytest.raises(UnclearFormatError) as raised:
        parsed(games, text)

    assert raised.value.choices == (Format.TYPED_LIST, Format.TABLES)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Model,Qty,WS,BS\nOrk,5,4,3", Format.ROSTER_SHEET),
        ("5 Orks\n| Name | M | WS | BS | S | T |\n| Ork | 4 | 4 | 3 | 3 | 4 |", Format.TYPED_LIST),
        ("Model,WS,BS\nOrk,4,3", Format.HOUSE_SHEET),
    ],
)
def test_characteristics_do_not_make_house_rules_of_a_roster(games, text, form):
    assert checked(games, text).format is form
