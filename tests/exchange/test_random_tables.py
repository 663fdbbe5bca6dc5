"""Random tables, as books, pages, spreadsheets and Foundry VTT lay them out."""

import json
from datetime import datetime
from itertools import accumulate, pairwise, product, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.exchange.contents import Format
from gm_assistant.rules.presentation import row_scores, row_title
from tests.exchange.samples import checked, workbook

SIX = "1 Rope; 2 Lamp; 3 Coin; 4 Key; 5 Bone; 6 Map"
THREE = "1–2 Rope; 3–4 Lamp; 5–6 Key"


def summary(table):
    return table.name, table.dice, "; ".join(f"{row_scores(row)} {row_title(row)}" for row in table.rows)


def only_table(games, content, name="Loot.txt", **wishes):
    [table] = checked(games, content, name, **wishes).house.entries
    return table


@pytest.mark.parametrize(
    ("ending", "content", "dice", "rows"),
    [
        ("txt", "1 Rope  4 Key\n2 Lamp  5 Bone\n3 Coin  6 Map", "D6", SIX),
        ("txt", "1 Rope 3 Coin 5 Bone\n2 Lamp 4 Key 6 Map", "D6", SIX),
        ("txt", "1\tRope\t4\tKey\n2\tLamp\t5\tBone\n3\tCoin\t6\tMap", "D6", SIX),
        ("txt", "1 Rope 2 Lamp\n3 Coin 4 Key\n5 Bone 6 Map", "D6", SIX),
        ("csv", "1,Rope,4,Key\n2,Lamp,5,Bone\n3,Coin,6,Map", "D6", SIX),
        ("csv", "1,Rope,2,Lamp\n3,Coin,4,Key\n5,Bone,6,Map", "D6", SIX),
        ("csv", "1 Rope,4 Key\n2 Lamp,5 Bone\n3 Coin,6 Map", "D6", SIX),
        ("md", "|1|Rope|4|Key|\n|-|-|-|-|\n|2|Lamp|5|Bone|\n|3|Coin|6|Map|", "D6", SIX),
        ("md", "| | |\n|-|-|\n|1. Rope|4. Key|\n|2. Lamp|5. Bone|\n|3. Coin|6. Map|", "D6", SIX),
        ("csv", "D6,1,2,3,4,5,6\nResult,Rope,Lamp,Coin,Key,Bone,Map", "D6", SIX),
        ("csv", "1-2,3-4,5-6\nRope,Lamp,Key", "D6", THREE),
        ("md", "|D6|1-2|3-4|5-6|\n|-|-|-|-|\n|Result|Rope|Lamp|Key|", "D6", THREE),
        ("txt", "Loot\nD6  1  2  3  4  5  6\nResult Rope Lamp Coin Key Bone Map", "D6", SIX),
        ("txt", "D6\nResult\n1-2\nRope\n3-4\nLamp\n5-6\nKey", "D6", THREE),
        ("txt", "1\n\nRope\n\n2\n\nLamp\n\n3\n\nCoin\n\n4\n\nKey\n\n5\n\nBone\n\n6\n\nMap", "D6", SIX),
        ("txt", "D6\n1-2\n3-4\n5-6\nResult\nRope\nLamp\nKey", "D6", THREE),
        ("txt", "Loot (D6): 1-2 Rope, 3-4 Lamp, 5-6 Key", "D6", THREE),
        ("txt", "1. Rope 2. Lamp 3. Coin 4. Key 5. Bone 6. Map", "D6", SIX),
        ("txt", "D6: 1-2 = Rope; 3-4 = Lamp; 5-6 = Key", "D6", THREE),
        ("txt", "1,2 Rope\n3,4 Lamp\n5,6 Key", "D6", THREE),
        ("txt", "D6\n1, 2 Rope\n3 or 4 Lamp\n5/6 Key", "D6", THREE),
        ("csv", 'D6,Result\n"1,2",Rope\n3 or 4,Lamp\n5 and 6,Key', "D6", THREE),
        ("csv", "D6,Result\n1,2,3,Rope\n4,Lamp\n5,6,Key", "D6", "1–3 Rope; 4 Lamp; 5–6 Key"),
        ("txt", "D6\n2 or less Rope\n3-4 Lamp\n5 or more Key", "D6", THREE),
        ("txt", "<3 Rope\n3-4 Lamp\n5+ Key", "D6", THREE),
        ("txt", "5-6 Key\n3-4 Lamp\n1-2 Rope", "D6", THREE),
        ("md", "Roll a D6.\n\n1-2 Rope\n\n3-4 Lamp\n\n5-6 Key", "D6", THREE),
        ("md", "1. Rope\n2-5. Lamp\n6. Key", "D6", "1 Rope; 2–5 Lamp; 6 Key"),
        ("csv", "D6,Result\n<=1,Rope\n2-6,Lamp\n7+,Key", "D6", "1 Rope; 2–6 Lamp; 7 Key"),
        ("txt", "Loot (D6)\n-2 to 0 Flee\n1-3 Hold\n4-6 Charge", "D6", "-2–0 Flee; 1–3 Hold; 4–6 Charge"),
        ("txt", "D10\n1-4 Rope\n5-9 Lamp\n0 Key", "D10", "1–4 Rope; 5–9 Lamp; 10 Key"),
        ("csv", "D10,Result\n1-8,Rope\n9-0,Key", "D10", "1–8 Rope; 9–10 Key"),
        ("txt", "d%\n01-90 Rope\n91-00 Key", "D100", "1–90 Rope; 91–100 Key"),
        ("txt", "Loot\nRoll 2D6 on this table.\n2-4 Ambush\n5-12 Quiet", "2D6", "2–4 Ambush; 5–12 Quiet"),
        ("csv", "D6,Result\n02-Jan,Rope\n4-Mar,Lamp\n5/6/2024,Key", "D6", THREE),
        ("csv", "D12;Result\n01. Feb;Rope\n03. Mai;Lamp\n06. Dez;Key", "D12", "1–2 Rope; 3–5 Lamp; 6–12 Key"),
        ("txt", "4 or less Rout\n5-9 Hold\n10+ Rally", "2D6", "2–4 Rout; 5–9 Hold; 10–12 Rally"),
        ("txt", "D6\n1. Hit in the:\n1-3 leg\n4-6 arm\n2-6. Fine", "D6", "1 Hit in the: 1-3 leg 4-6 arm; 2–6 Fine"),
        ("csv", "Chance,Result\n25%,Rope\n75%,Key", "D100", "1–25 Rope; 26–100 Key"),
        ("csv", "Roll,Result\nJan-50,Rope\n51-100,Key", "D100", "1–50 Rope; 51–100 Key"),
        (
            "xlsx",
            workbook([[datetime(2024, 2, 1), "Rope"], [datetime(2024, 3, 4), "Lamp"], ["5-6", "Key"]]),
            "D6",
            THREE,
        ),
        ("txt", "D3\n1 - 3 Orks\n2 - 5 Imps\n3 - Rout", "D3", "1 3 Orks; 2 5 Imps; 3 Rout"),
        ("txt", "D3\n1 Meet 4 Imps\n2 Meet 5 Imps\n3 Meet 6 Imps", "D3", "1 Meet 4 Imps; 2 Meet 5 Imps; 3 Meet 6 Imps"),
        (
            "txt",
            "Loot (D4)\n1 A rope that is\n2 yards long.\n2 A lamp from\nOld Earth.\n3 A key,\nbent.\n4 A map of\nMars.",
            "D4",
            "1 A rope that is 2 yards long.; 2 A lamp from Old Earth.; 3 A key, bent.; 4 A map of Mars.",
        ),
        ("txt", "1 A long\nrope\n2 A dim\nlamp\n3 A bent\nkey", "D3", "1 A long rope; 2 A dim lamp; 3 A bent key"),
        ("csv", "D2,Result\n1,A long\n,rope\n2,Key\nSee page 4", "D2", "1 A long rope; 2 Key"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_table_is_read_however_it_is_laid_out(games, ending, content, dice, rows):
    assert summary(only_table(games, content, f"Loot.{ending}")) == ("Loot", dice, rows)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Encounter\nRope\nLamp, lit"),
        ("a.md", "|Finds|\n|-|\n|Rope|\n|Lamp, lit|"),
        ("a.txt", "Finds (D2)\nRope\nLamp, lit"),
    ],
)
def test_the_header_of_a_single_column_is_no_result(games, name, content):
    assert summary(only_table(games, content, name, format=Format.TABLES))[1:] == ("D2", "1 Rope; 2 Lamp, lit")


def test_a_result_stays_a_word_even_if_an_entry_has_that_name(games):
    rows = only_table(games, "1-3 Rout\n4-6 Sword").rows

    assert [(row.text, row.entry) for row in rows] == [("Rout", ""), ("Sword", "")]


@pytest.mark.parametrize(
    ("name", "title", "digits", "gap", "end"),
    [
        ("a.txt", "d66", 2, " ", " "),
        ("a.txt", "", 2, "-", " "),
        ("a.txt", "2D6", 2, "", " "),
        ("a.csv", "D6,D6,Result", 2, ",", ","),
        ("a.txt", "D666", 3, "", " "),
        ("a.csv", "", 3, ",", ","),
    ],
)
def test_dice_that_are_read_as_digits_have_only_their_own_scores(games, name, title, digits, gap, end):
    faces = list(product("123456", repeat=digits))
    lines = (f"{gap.join(each)}{end}Find{''.join(each)}" for each in faces)

    table = only_table(games, "\n".join([title, *lines]), name)

    assert table.dice == {2: "D6x10+D6", 3: "D6x100+D6x10+D6"}[digits]
    assert [(row.roll, row.text) for row in table.rows] == [(int("".join(e)), f"Find{''.join(e)}") for e in faces]


def test_one_die_across_and_one_down_make_a_d66(games):
    lines = (",".join([str(down), *(f"Find{down}{across}" for across in range(1, 7))]) for down in range(1, 7))

    table = only_table(games, "\n".join(["d66,1,2,3,4,5,6", *lines]), "a.csv")

    assert (len(table.rows), table.rows[7].roll, table.rows[7].text) == (36, 22, "Find22")


PAGE = """# Town
## Prices
|Item|Weight|
|-|-|
|Rope|5|
|Lamp|10|
## Levels
|Level|Title|
|-|-|
|1|Page|
|2|Squire|
## How to play
First roll 3d6.

1. Sit down
2. Argue

- Be kind
- Bring snacks
## Weather
|d6|Result|
|-|-|
|1-4|Rain|
|5-6|Fog|
## Torn
|d6|Result|
|-|-|
|4-1|Rain|
|5-6|Fog|
## Mood
Roll 1d2:

1. Glum
2. Merry
"""


def test_a_page_gives_its_random_tables_and_names_the_rest(games):
    contents = checked(games, PAGE, "town.md")

    assert list(map(summary, contents.house.entries)) == [
        ("Weather", "D6", "1–4 Rain; 5–6 Fog"),
        ("Mood", "D2", "1 Glum; 2 Merry"),
    ]
    assert "skipped: “Prices”, “Levels: Title” and “How to play”." in contents.notes[0]
    assert "“Torn” was skipped. Row 28" in contents.notes[1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Sky\n1-4 Rain\n5-6 Fog\nMood\n1 Glum\n2 Merry"),
        ("a.csv", "Sky\nD6,Result\n1-4,Rain\n5-6,Fog\n\nMood\nD2,Result\n1,Glum\n2,Merry"),
    ],
)
def test_tables_may_follow_one_another(games, name, content):
    assert list(map(summary, checked(games, content, name).house.entries)) == [
        ("Sky", "D6", "1–4 Rain; 5–6 Fog"),
        ("Mood", "D2", "1 Glum; 2 Merry"),
    ]


def foundry(formula, *results):
    return json.dumps({"name": "Loot", "formula": formula, "results": results})


@pytest.mark.parametrize(
    ("content", "dice", "rows"),
    [
        (foundry("1d4", {"text": "Rope", "range": [1, 2]}, {"text": "Key", "range": [3, 3]}), "D3", "1–2 Rope; 3 Key"),
        (
            foundry("2d6", {"text": "Rope", "range": [2, 7]}, {"text": "Key", "range": [8, 12]}),
            "2D6",
            "2–7 Rope; 8–12 Key",
        ),
        (foundry("", {"text": "Rope", "weight": 3}, {"text": "Key", "weight": 1}), "D4", "1–3 Rope; 4 Key"),
        (
            foundry("1d2", {"text": "Rope", "range": [1, 2]}, {"text": "Key", "range": [2, 2]}),
            "D2",
            "1 Rope; 2 Rope; Key",
        ),
        (
            foundry(
                "1d2",
                {"name": "Purse", "description": "<p>[[/r 2d6]] coins &amp; <b>lint</b></p>", "range": [1, 1]},
                {"text": "A @UUID[Item.abc]{Key}", "range": [2, 2]},
            ),
            "D2",
            "1 Purse — {2d6} coins & lint; 2 A Key",
        ),
    ],
    ids=range(5),
)
def test_a_foundry_table_keeps_its_odds(games, content, dice, rows):
    assert summary(only_table(games, content, "export.json")) == ("Loot", dice, rows)


def halves(rows):
    return zip_longest(rows[: (len(rows) + 1) // 2], rows[(len(rows) + 1) // 2 :], fillvalue=("", ""))


STYLES = {
    "lines.txt": lambda rows: "\n".join(map(" ".join, rows)),
    "wrapped.txt": lambda rows: "\n".join(f"{scores} " + text.replace(" ", "\n") for scores, text in rows),
    "cells.txt": lambda rows: "\n".join(map("\n".join, rows)),
    "one line.txt": lambda rows: "; ".join(map(" ".join, rows)),
    "halves.txt": lambda rows: "\n".join("  ".join(left + right) for left, right in halves(rows)),
    "halves.csv": lambda rows: "\n".join(",".join(left + right) for left, right in halves(rows)),
    "across.csv": lambda rows: "\n".join(map(",".join, zip(*rows, strict=True))),
    "page.md": lambda rows: "\n".join(["|Roll|Result|\n|-|-|", *(f"|**{scores}**|{text}|" for scores, text in rows)]),
    "list.md": lambda rows: "\n".join(f"- {scores}: {text}" for scores, text in rows),
    "book.xlsx": lambda rows: workbook([("Result", "Roll"), *(row[::-1] for row in rows)]),
}
TEXTS = st.tuples(st.sampled_from(["Old", "Wet", "Żółty", "Gruk’s"]), st.sampled_from(["rope", "lamp", "key"]))


@pytest.mark.parametrize("style", STYLES)
@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    st.lists(st.tuples(st.integers(1, 4), TEXTS.map(" ".join)), min_size=4, max_size=9),
    st.sampled_from(["-", "–", " to "]),
)
def test_any_table_reads_back_from_any_style(games, style, results, dash):
    bounds = [(low + 1, high) for low, high in pairwise(accumulate((size for size, _ in results), initial=0))]
    texts = [text for _, text in results]
    scores = [str(low) if low == high else f"{low}{dash}{high}" for low, high in bounds]

    table = only_table(games, STYLES[style](list(zip(scores, texts, strict=True))), style, format=Format.TABLES)

    assert table.dice == f"D{bounds[-1][1]}"
    assert [(row.scores[0], row.scores[-1]) for row in table.rows] == bounds
    assert [row.text for row in table.rows] == texts
