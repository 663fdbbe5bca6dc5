"""Warnings sit by their cause, and their fixes work."""

import pytest

from gm_assistant.builder.advice import advice_on, fixes_for
from gm_assistant.forces.roster import Roster
from tests.support import model, unit

RT, BS, SW = "rogue-trader", "beamstrike", "star-wars"
LEADER = ("Elite LA", ["Leadership"], {})


@pytest.mark.parametrize(
    ("system", "rows", "words", "fix"),
    [
        (RT, [("Bike", [], {})], "needs a driver", "Add a driver"),
        (RT, [("Bike", [], {}), ("Ork", [], {"post": "Passenger"})], "needs a driver", "Let Ork drive"),
        (RT, [("Bike", [], {}), ("Ork", [], {"post": "Crew", "count": 3})], "3 models aboard", "Remove 2 × Ork"),
        (RT, [("Ork", ["graviton gun", "bolt gun"], {})], "tech level 8", "Remove Graviton gun"),
        (RT, [("Human", ["missile launcher"], {})], "nothing to fire", "Add Frag grenade"),
        (RT, [("Human", [], {"S": 5})], "maximum", "Restore its S"),
        (RT, [("Human", ["Limbo"], {})], "too low", "Give it mastery 4"),
        (RT, [("Sunworm", [], {})], "Roll A", "Roll them"),
        (BS, [("Regular LA", [], {"count": 5})], "Leadership", "Make one Regular LA a leader"),
        (BS, [("Regular LA", [], {"count": 2})], "usually", "Add 1 more"),
        (BS, [LEADER, ("Veteran LA", ["Leadership"], {})], "one figure with Leadership", "Demote Veteran LA"),
        (BS, [("Light tank", [], {})], "one locomotion", "Make it tracked"),
        (BS, [("Tripod gun", [], {})], "crew of 2", "Add the crew"),
        (BS, [("Hero LA", [], {})], "rolled abilities", "Roll them"),
        (BS, [("Elite LA", ["Sniper rifle"], {})], "Sniper skill", "Add Sniper"),
        (SW, [("E-web", [], {})], "operator", "Add an operator"),
        (SW, [("Stormtrooper", ["Pick your targets"], {})], "Leaders", "Remove Pick your targets"),
        (SW, [("Stormtrooper", ["Heavy blaster"], {"count": 9})], "its own trooper", "Remove Heavy blaster"),
        (SW, [("Darth Vader", [], {})], "No order", "Add 1 Stormtrooper squad"),
    ],
)
def test_the_first_fix_ends_the_warning(by_the_book, system, rows, words, fix):
    game = by_the_book(system)
    roster = Roster("", system, (unit(*(model(game, name, *gear, **rest) for name, gear, rest in rows)),))
    [advice] = (each for each in advice_on(roster, game) if words in each.words)
    first = fixes_for(advice, roster, game)[0]

    assert first.title == fix
    assert [each.words for each in advice_on(first.change(roster), game) if words in each.words] == []


def test_abilities_rolled_with_real_dice_become_free(by_the_book):
    game = by_the_book(BS)
    roster = Roster("", BS, (unit(model(game, "Hero LA", "Leadership", "Dodge", "Agile")),))
    [advice] = advice_on(roster, game)
    [hero] = fixes_for(advice, roster, game)[1].change(roster).models()

    assert game.price(hero).total == game.price(model(game, "Hero LA")).total


def test_a_warning_is_on_its_row_and_one_that_rows_share_is_on_their_unit_once(game):
    launcher = model(game, "Ork", "missile launcher")
    mob = unit(model(game, "Ork", "graviton gun"), model(game, "Ork", "graviton gun", name="Grub"), launcher)
    roster = Roster("", RT, (mob,), limit=1)

    limit, shared, own = advice_on(roster, game)

    assert (limit.about, shared.about, own.about) == ("", mob.id, launcher.id)
    assert shared.words.endswith("and Grub: Graviton gun is tech level 8, above Int 6.")
    assert advice_on(shared.waived(roster), game) == [limit, own]
    assert advice_on(fixes_for(shared, roster, game)[0].change(roster), game)[1:] == [own]


@pytest.mark.parametrize(
    ("system", "units", "words", "fixes"),
    [
        (
            BS,
            [("Regular LA", 5), ("Elite LA", 4), ("Sword light tank", 1), ("Sword light tank", 1)],
            "Armour points",
            ["Bring Unit 1 up to 5", "Add 1 squad like Unit 0", "Remove Sword light tank"],
        ),
        (BS, [("General Turan", 2), ("General Turan", 1)], "only one", ["Keep one General Turan"]),
        (SW, [("Stormtrooper", 9), ("Darth Vader", 1), ("Darth Vader", 1)], "only once", ["Keep one Darth Vader"]),
        (
            SW,
            [("Stormtrooper", 9), ("Rebel trooper", 9)],
            "mixes factions",
            ["Keep only the Imperial units", "Keep only the Rebel units"],
        ),
    ],
)
def test_each_fix_ends_a_warning_on_the_whole_army(by_the_book, system, units, words, fixes):
    game = by_the_book(system)
    made = (unit(model(game, name, count=count), name=f"Unit {at}") for at, (name, count) in enumerate(units))
    roster = Roster("", system, tuple(made))
    [advice] = (each for each in advice_on(roster, game) if words in each.words)
    offered = fixes_for(advice, roster, game)

    assert [each.title for each in offered] == fixes
    for fix in offered:
        assert [each.words for each in advice_on(fix.change(roster), game) if words in each.words] == []
