"""One army of our own, as each builder would export it."""

import pytest

from gm_assistant.exchange.contents import Format
from gm_assistant.forces.pricing import price_of
from tests.exchange.samples import checked, outline, parsed

APP = """Tin Parade (1,265 Points)

Clockwork Host
Strike Force (2,000 Points)

CHARACTERS

Major Solder (85 Points)
  • Warlord
  • 1x Sabre
    2x Cork pistol

BATTLELINE

Tin Guards (180 Points)
  • 1x Tin Guard Sergeant
     ◦ 1x Sabre
  • 9x Tin Guard
     ◦ 9x Tin rifle
     ◦ 1x Drum

Wind-up Titan (1,000 Points)
  • 1x Titan fists

Exported with App Version: v1.0.0 (1), Data Version: v1
"""
BATTLESCRIBE = """++ Patrol Detachment -2CP (Clockwork Host) [60 PL, -2CP, 1,265pts] ++

+ Configuration +

Battle Size [12CP]: 3. Strike Force (101-200 Total PL / 1001-2000 Points)

+ HQ [5 PL, 85pts] +

Major Solder [5 PL, -1CP, 85pts]: 2x Cork pistol [4pts], Sabre, Warlord
. Warlord Trait: Shiny

+ Troops +

Tin Guards [9 PL, 180pts]: Drum
. Tin Guard Sergeant [18pts]: Sabre
. 9x Tin Guard [162pts]: 9x Tin rifle

Wind-up Titan [46 PL, 1,000pts]: Titan fists

++ Total: [60 PL, 10CP, 1,265pts] ++

Created with BattleScribe
"""
NEW_RECRUIT = """Clockwork Host - Tin Parade - [1265 pts]

# ++ Army Roster ++ [1265 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)

## Character [85 pts]
Major Solder [85 pts]: Warlord, Sabre, 2x Cork pistol

## Battleline [1180 pts]
Tin Guards [180 pts]:
• 1x Tin Guard Sergeant: Sabre
• 9x Tin Guard: Tin rifle
Wind-up Titan [1000 pts]: Titan fists
"""
TOURNAMENT = """+++++++++++++++
+ FACTION KEYWORD: Clockwork Host
+ TOTAL ARMY POINTS: 1265pts
+++++++++++++++

Char1: 1x Major Solder (85 pts)
1 with Sabre, 2x Cork pistol
Enhancement: Gold Key (+20 pts)

10x Tin Guards (180 pts)
• 1x Tin Guard Sergeant: Sabre
• 9x Tin Guard
    9 with Tin rifle
1x Wind-up Titan (1000 pts): Titan fists
"""
STYLES = {
    "app": APP,
    "app, unsigned": APP.partition("Exported")[0],
    "battlescribe": BATTLESCRIBE,
    "battlescribe, unsigned": BATTLESCRIBE.partition("Created")[0],
    "battlescribe, for a forum": BATTLESCRIBE.replace("Major Solder", "[b]Major Solder[/b]"),
    "new recruit": NEW_RECRUIT,
    "tournament": TOURNAMENT,
}


@pytest.mark.parametrize("style", STYLES)
def test_every_builders_text_gives_its_units_counts_and_prices(games, by_the_book, style):
    contents = checked(games, STYLES[style], "army.txt")

    [roster] = contents.rosters
    assert (roster.system, contents.stated, len(contents.notes)) == ("other", 1265, 1)
    assert [
        (unit.name, [(model.count, model.title) for model in unit.models], price_of([unit], by_the_book("other")).total)
        for unit in roster.units
    ] == [
        ("Major Solder", [(1, "Major Solder")], 85),
        ("Tin Guards", [(1, "Tin Guard Sergeant"), (9, "Tin Guard")], 180),
        ("Wind-up Titan", [(1, "Wind-up Titan")], 1000),
    ]
    assert "2 × Cork pistol" in outline(roster)[0][1][0][2]
    assert "Tin rifle" in outline(roster)[1][1][1][2]


def test_the_apps_title_limit_and_odd_gear_are_kept(games):
    [roster] = checked(games, APP).rosters

    assert (roster.name, roster.limit, roster.notes) == ("Tin Parade", 2000, "Clockwork Host")
    assert outline(roster)[1][1][1][2] == ["Tin rifle", "Drum (1 in the unit)"]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Imps [220pts]: 2x 10 Imps, Claws", 20),
        ("Major [9pts]\n• Horse\n    1 with Hooves, Teeth", 1),
        ("Line Squad [60pts]: 9x Drummer, Flag\n. Sergeant: Sabre", 10),
        ("Imps [70pts]: Flag\n. B: 7 claws\n. . 7x Imp: 7x Claw\n. Brute w/ club", 8),
        ("Marksmen [280pts]: Champion, 15x Marksman, Bow (4+)", 15),
    ],
)
def test_models_may_be_among_a_units_gear(games, line, count):
    assert checked(games, f"+ Core +\n{line}\nCreated with BattleScribe").rosters[0].size == count


def test_a_list_with_no_title_keeps_its_first_unit(games):
    text = "Major Solder [85 pts]\nWind-up Titan [400 pts]\n• 2x Fist, 4x Key"

    assert outline(checked(games, text).rosters[0]) == [
        ("Major Solder", [(1, "Major Solder", [])]),
        ("Wind-up Titan", [(1, "Wind-up Titan", ["2 × Fist", "4 × Key"])]),
    ]


def test_a_list_of_our_own_games_models_in_that_layout_is_a_typed_list(games):
    assert parsed(games, "++ Lads [36 pts] ++\n5 x Ork [36 pts]: bolter").format is Format.TYPED_LIST
