from fractions import Fraction

import pytest

from gm_assistant.app.previews import mismatch
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import price_of
from tests.exchange.samples import LIST, SHEET, checked, outline, parsed, told, workbook

UNTIDY = """My army;;;;;

Notes;PROFILE;Wargear;Qty;Squad;Points (each)
tough;marines;Power Armour, bolters, bolt-pistol and a knife;4,0;Première;17½
;;;;;
;Marine  Champion;powered armour, bolt pistol, chain sword, knives;1E+00;;18
;;;5;Total;88
"""
SPREAD = """Unit\tNo.\tModel\tArmour\tWeapon 1\tWeapon 2\tWeapon 3
Première
\t4x\tMarine\tpowered armour\tbolt gun\tbolt pistol\tknife
\t1\tMarine champion\tpowered armour\tbolt pistol\tchainsword\tknife
"""
CELLS = [
    ["Unit", "Count", "Profile", "Gear"],
    ["Première", 4.0, "Marine", "powered armour\nbolt gun\nbolt pistol\nknife"],
    [None, 1, "Marine champion", "powered armour, bolt pistol, chainsword, knife"],
]
CHATTY = """**Première (88 pts)**

* 4 Marines with powered armour, bolters, bolt pistols and knives - 70 pts
* Marine champion (powered armour, bolt pistol, chainsword, knife)
"""
WAYS = {
    "clean": SHEET,
    "marked": SHEET.encode("utf-8-sig"),
    "utf-16": SHEET.encode("utf-16"),
    "utf-16 unmarked": SHEET.encode("utf-16-le"),
    "old Mac": SHEET.replace("\n", "\r"),
    "unquoted": SHEET.replace('"', ""),
    "untidy": UNTIDY,
    "bars": UNTIDY.replace(";", "|"),
    "spread out": SPREAD,
    "xlsx": workbook([["Read me"]], CELLS),
    "any heading": SHEET.replace("Gear", "Stuff"),
    "list": LIST,
    "count last": LIST.replace("4 x Marine", "Marine x4").replace("1 x ", ""),
    "close up": LIST.replace(" x ", "×").replace("\n", "\r\n\r\n"),
    "chatty": CHATTY,
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_writing_it_gives_the_same_army(games, way):
    [roster] = checked(games, WAYS[way]).rosters

    assert outline(roster) == [
        (
            "Première",
            [
                (4, "Marine", ["Powered armour", "Bolt gun", "Bolt pistol", "Hand weapon"]),
                (1, "Marine champion", ["Powered armour", "Bolt pistol", "Chainsword", "Hand weapon"]),
            ],
        )
    ]
    assert price_of(roster.units, games[0]).total == 88


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SHEET.replace("bolt gun", "bolt gnu"), "Row 2: There is no gear called “bolt gnu”. Did you mean “Bolt gun”"),
        (SHEET.replace("knife", "knofe"), "Rows 2 and 3: There is no gear called “knofe”"),
        (SHEET.replace("champion", "chumpion"), "Row 3: There is no profile called “Marine chumpion”"),
        (SHEET.replace(",4,", ",2.5,"), "Row 2: The count “2.5” is not a whole number"),
        (SHEET.replace(",4,", ",½,"), "Row 2: The count “½” is not a whole number"),
        (SHEET.replace(",4,", ',"1,000",'), "Row 2: “1,000” could be thousands"),
        (SHEET.replace(",4,", ",,"), "Row 2: It has no count"),
        (SHEET.replace(",4,", ",-4,"), "Row 2: A count must be from 1 to 500"),
        (SHEET.replace(",Marine,", ",,"), "Row 2: It has no profile"),
        (SHEET[:-2], "Row 3 opens a quotation mark"),
        ("Gear,Count,Profile\nknife,4,Marine,bolter", "Row 2: It has more cells than the header"),
        (SHEET.replace("Count", "Strength of it"), "no Count column"),
        ("Qty,Model,Weapon,Heavy weapon\n10,Ork,bolter,flamer", "could be for one model or for each"),
        ("Qty,Model,Grenades\n5,Ork,2 frag", "Write “each” or “in all”"),
        (SHEET.splitlines()[0], "no models"),
        (LIST.replace("4 x", "0 x"), "Row 2: A count must be from 1 to 500"),
        (LIST.replace("4 x", "-4 x"), "Row 2: A count must be from 1 to 500"),
        (LIST + "Land raidr\n", "Row 4: There is no profile called “Land raidr”. Did you mean “Land"),
        ("", "empty"),
        ("PK\x03\x04 cut short", "not an xlsx workbook"),
    ],
)
def test_what_cannot_be_read_is_named(games, content, cause):
    with pytest.raises(UserError, match=cause):
        checked(games, content)


def test_an_unknown_name_is_read_as_the_gm_says(games, game):
    sheet = SHEET.replace("bolt gun", "bang stick").replace("chainsword", "lucky sock")
    fixes = {("gear", "bang stick"): game.rules["weapon:Bolt gun"], ("gear", "lucky sock"): None}

    contents = checked(games, sheet, fixes=fixes)

    assert [len(model.gear) for model in contents.rosters[0].models()] == [4, 3]
    assert contents.notes == ("“bang stick” is read as “Bolt gun”.", "“lucky sock” is left out.")


def test_the_sheets_own_total_is_held_against_ours(games):
    assert mismatch(parsed(games, UNTIDY), games[0]) == ""
    assert "says 90 points, but its contents come to 88: 2 less" in mismatch(
        parsed(games, UNTIDY.replace(";88", ";90")), games[0]
    )


def test_the_game_is_told_from_the_names_and_half_points_are_kept(games):
    bare, armed = (checked(games, f"3 x Regular LA: {gear}").rosters[0] for gear in ("", "vibro sword"))

    assert armed.system == "beamstrike"
    assert price_of(armed.units, games[1]).total - price_of(bare.units, games[1]).total == Fraction(9, 2)


def test_a_stock_unit_with_no_gear_listed_gets_its_standard_gear_unless_told_none(games):
    contents = checked(games, "Unit,Count,Profile,Gear\nA,9,Stormtrooper,\nB,9,Stormtrooper,none")

    assert outline(contents.rosters[0]) == [
        ("A", [(9, "Stormtrooper", ["Imperial blaster rifle"])]),
        ("B", [(9, "Stormtrooper", [])]),
    ]


def test_every_stock_profile_costs_its_printed_value_with_an_empty_gear_cell(games):
    for game in games[:2]:
        for entry in (each for each in game.rules.entries("vehicle") if each.gear and "points" in each.figures):
            [roster] = checked([game], f'Count,Profile,Gear\n1,"{entry.name}",').rosters
            assert price_of(roster.units, game).total == entry.number("points")


def test_names_leaders_posts_and_changes_have_columns(games):
    sheet = 'Unit,Count,Profile,Gear,Name,Leader,Post,Changes\nA,1,Ork,,Gruk,Yes,crew,"ws=5, T = 4,5"'

    [model] = checked(games, sheet).rosters[0].models()

    assert (model.name, model.leader, model.post, model.edits) == ("Gruk", True, "Crew", {"WS": 5, "T": 4.5})


@pytest.mark.parametrize(
    ("sheet", "army"),
    [
        (
            "Qty,Model,Main weapon,Sidearm,Grenades,WS,T\n5,Ork,bolter,bolt pistol,frag,5,4\n2,Ork,lasgun,-,none,3,",
            "5 Ork: Bolt gun, Bolt pistol, Frag grenade, WS=5; 2 Ork: Lasgun",
        ),
        (
            "Qty,Model,Shooty,Flak armour,Flamer\n5,Ork,bolter,yes,\n2,Ork,,no,x",
            "5 Ork: Bolt gun, Flak armour; 2 Ork: Flamer",
        ),
        (
            "Unit,Qty,Wargear\nOrks,5,bolters\nOrks,3,\nGretchin,2,autogun",
            "5 Ork: Bolt gun | 3 Ork | 2 Gretchin: Auto-gun",
        ),
        ("Squad,No.,Training,Armour,Weapons\nA,5,Regular,LA,laser rifle", "5 Regular LA: Laser rifle"),
        ("Squad,Name,No.,Training,Armor\nA,Bo,1,Veteran,Power armour", "1 Veteran PA “Bo”"),
        ("Unit,Count,Profile,Gear\nA,5,Regulars in LA,", "5 Regular LA"),
        ("Count,Profile,Gear\n10,Ork,9 bolters and 1 heavy bolter", "9 Ork: Bolt gun; 1 Ork: Heavy bolter"),
        ("Count,Profile,Gear\n10,Ork,8x bolter; 2x flamer", "8 Ork: Bolt gun; 2 Ork: Flamer"),
        ("Count,Profile,Weapon,Qty,Other,No.\n10,Ork,bolter,9,flamer,1", "9 Ork: Bolt gun; 1 Ork: Flamer"),
        ("Count,Profile,Gear\n5,Ork,bolters and a flamer", "4 Ork: Bolt gun; 1 Ork: Bolt gun, Flamer"),
        ("Unit,Type,Qty,Wargear\nOrks,Troops,5,bolters", "5 Ork: Bolt gun"),
        ("Unit,Count,Armour,Quality\nRed,5,LA,Regular", "5 Regular LA"),
        ("Count,Profile,Gear\n5,Ork,5x bolter", "5 Ork: Bolt gun"),
        ("Count,Profile,Gear\n5,Ork,2 x suspensor", "5 Ork: 2 × Suspensor"),
    ],
)
def test_each_column_that_holds_gear_or_characteristics_is_used(games, sheet, army):
    assert told(checked(games, sheet, "a.csv").rosters[0]) == army


def test_any_other_column_is_named_as_skipped(games):
    contents = checked(games, "Count,Profile,Gear,Paint,Owner\n5,Ork,bolter,green,Sam")

    assert contents.notes == ("These columns were skipped: Paint and Owner.",)
