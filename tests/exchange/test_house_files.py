"""Random tables, and sheets of weapons and profiles."""

import pytest

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import Format
from gm_assistant.rules.presentation import row_scores, row_title
from tests.exchange.samples import GUNS, TABLE, checked, workbook

LOOT = [("1–2", "Teeth"), ("3–5", "Rope, frayed"), ("6", "bolter")]


def tables(games, content, name="Loot.txt", **wishes):
    entries = checked(games, content, name, **wishes).house.entries
    return {(each.name, each.dice): [(row_scores(row), row_title(row)) for row in each.rows] for each in entries}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", TABLE),
        (
            "a.md",
            "---\na: b\n---\n# Loot\n| | |\n|-|-|\n|**D6**|**Result**|\n|1-2|Teeth|\n|3-5|Rope, frayed|\n|6|bolter|",
        ),
        ("a.md", "## Loot (d6)\n\n- 1-2 *Teeth*\n- 3-5 Rope, frayed\n- 6 bolter"),
        ("a.txt", "d6 Loot\n### Mostly junk\n1-2 Teeth\n3 to 5: Rope, frayed\n6. bolter"),
        ("Loot.csv", "01-02|Teeth\n03-05|Rope, frayed\n06|bolter"),
        ("Loot.csv", 'Result,Roll\nTeeth,1-2\n"Rope, frayed",3-5\nbolter,6.0'),
        ("Loot.csv", "Min;Max;Result\n1;2;Teeth\n3;5;Rope, frayed\n6;;bolter"),
        ("Loot", "Weight\tResult\n2\tTeeth\n3\tRope, frayed\n1\tbolter"),
        ("a.xlsx", workbook([["Loot"], ["D6", "Result"], ["1-2", "Teeth"], ["3-5", "Rope, frayed"], ["6+", "bolter"]])),
    ],
    ids=range(9),
)
def test_every_way_of_writing_a_table_gives_the_same(games, name, content):
    assert tables(games, content, name) == {("Loot", "D6"): LOOT}


@pytest.mark.parametrize("content", ["Teeth\n3 ropes, frayed\n", "- Teeth\n- 3 ropes, frayed"])
def test_the_lines_of_a_plain_list_are_equally_likely(games, content):
    assert tables(games, content, format=Format.TABLES) == {("Loot", "D2"): [("1", "Teeth"), ("2", "3 ropes, frayed")]}


def test_tables_may_stand_side_by_side_and_roll_on_each_other(games):
    found = tables(games, "d2,Prize,d2,Colour\n1,{D6} [Colour] hats,1,red\n2,[a secret] {hush},2,blue", "a.csv")

    assert found == {
        ("Prize", "D2"): [("1", "{D6} [Colour] hats"), ("2", "(a secret) (hush)")],
        ("Colour", "D2"): [("1", "red"), ("2", "blue")],
    }


def test_guessed_dice_overlaps_and_gaps_are_owned_up_to(games):
    contents = checked(games, "2-6 Rain\n6-9 Fog\n11-12 Sun", "Sky.txt")

    [table] = contents.house.entries
    assert (table.dice, list(map(row_scores, table.rows))) == ("2D6", ["2–6", "7–9", "10", "11–12"])
    assert [cause in note for cause, note in zip(("on 2D6", "claim 6", "has 10"), contents.notes, strict=True)] == [
        True
    ] * 3


def test_d66_has_only_its_own_scores(games):
    assert tables(games, "d66\n11-26 Low\n31-66 High")["Loot", "D6x10+D6"][:2] == [("11–16", "Low"), ("21–26", "Low")]


def test_weapons_come_from_a_sheet_with_figures_as_people_type_them(games):
    rivet, nail = checked(games, GUNS + "Total;10;20;5;;;2").house.entries

    assert (rivet.ref, rivet.origin, nail.figures["points"]) == ("weapon:rivetgun", "house", 0.5)
    assert rivet.figures == {"short": 6, "long": 12, "strength": 3, "damage": "D3", "save_modifier": -1, "points": 1.5}


def test_a_workbook_may_have_profiles_on_one_sheet_and_their_weapons_on_another(games):
    beasts = [["Name", "Move", "WS", "Toughness", "W", "Gear", "Colour"], ["Hog", 5, 3, 5, 2, "2 x tusk", "red"]]
    tusks = [["Name", "S", "Damage", "Points", "Tags"], ["Tusk", 4, 1, "1 1/2", "Close combat"]]

    contents = checked(games, workbook(beasts, tusks))

    hog, tusk = contents.house.entries
    assert (hog.kind, hog.figures, hog.gear) == ("creature", {"M": 5, "WS": 3, "T": 5, "W": 2}, ("2 x tusk",))
    assert (tusk.kind, tusk.tags, tusk.figures["points"]) == ("weapon", ("close-combat",), 1.5)
    assert ["Colour" in contents.notes[0], "no Points" in contents.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("D6,Result\n1,Teeth\nfew,Rope\n4-6,Boots", "Row 3: “few” is not a score"),
        ("D6,Result\n1-3,Teeth\n6-4,Rope", "Row 3: its scores must run"),
        ("D6,Result\n1-6,Teeth\n4,Rope", "Row 3: .* other rows"),
        ("1,Teeth\n2-9999,Rope", "more than 1,000 scores"),
        ("D6,Result", "no rows follow"),
        ("D6,Result\n1-3,\n4-6,", "but no results"),
        ("Who,What\nBob,Teeth", "no header that we know"),
        ("Lads,4,Ork,knife\nBoss,1,Ork,knife", "no header that we know"),
        ("Short,Long\n8,16\n6,12", "no header that we know"),
        ("hello", "no header that we know"),
        (GUNS.replace("3.0", "lots"), "Row 2: S: Cannot read “lots”"),
        (GUNS.replace("Nail", "Rivet"), "Row 3: “Rivet gun” is there twice"),
        ("Name,M,WS,T,Gear\nHog,5,3,5,tusk", "Hog: There is no gear called “tusk”"),
    ],
)
def test_what_cannot_be_read_is_named(games, content, cause):
    with pytest.raises(UserError, match=cause):
        checked(games, content, "a.csv")
