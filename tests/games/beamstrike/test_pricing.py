import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from gm_assistant.cli.main import gma
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.pricing import price_of
from gm_assistant.rules.kinds import Use
from tests.games.beamstrike.rosters import ROLLED, ruled
from tests.support import model, stat_line, unit

HELD_BACK = {"post": "Reinforcement"}


def cost(game, *models):
    return price_of([unit(*models)], game).total


def everything(game, use):
    return [entry for kind in game.rules.kinds_for(use) for entry in game.rules.entries(kind)]


@pytest.mark.parametrize(
    ("profile", "gear", "more", "points"),
    [
        ("Elite LA", ["Gyrobolt rifle", "Targeter"], {}, 25),
        ("Civilian UA", [], {}, 2),
        ("Regular FI", [], {"training": "Veteran", "armour": "AD"}, 32),
        ("Regular FI", ["Vibro sword"], {}, 7 + 1),
        ("Regular FI", ["Vibro sword"], {"count": 3}, 21 + Fraction(9, 2)),
        ("Regular FI", ["Vibro sword"], {"count": 4}, 28 + 6),
        ("Regular FI", ["Vibro sword"], HELD_BACK, Fraction(32, 5)),
        ("Gladius", [], HELD_BACK, 80),
        ("Hero UA", [*ROLLED, "3 x Accuracy"], {}, 22 + 6),
        ("Hero UA", ["Marksman (Rolled)", "Leadership", "Accuracy (rolled)"], {}, 22 + 8 + 2),
        ("Regular UA", ["Leadership (rolled)"], {}, 4 + 8),
        ("Tripod crewman", ["Gunner", "Laser pistol"], {}, 8),
        ("Regular FI", ["Gunner", "Laser pistol"], {}, 10),
        ("Regular LA", ["Jet pack", "Energy shield"], {}, 10 + 5 + 3),
        ("Regular PA", ["Jet pack"], {}, 20 + 6),
        ("Regular AD", ["Jet pack"], {}, 29 + 10),
        ("Robo-support", ["Support targeter", "2 x Machine gun"], {}, 38 + 14),
        ("Security robot", ["2 x Targeter"], {}, 19 + 3),
        ("Standing turret", ["Robobolter"], {}, 30),
        ("Tripod gun", ["75mm gun"], {}, 35),
        ("Heavy tank", ["Tracked", "75mm gun", "40mm gun", "Gun linkage", "Energy shield"], {}, 70 + 5 + 55 + 5 + 10),
        *(
            ("Gladius", [], {"training": crew}, 100 + extra)
            for crew, extra in {"Civilian": -5, "Regular": 0, "Veteran": 10, "Elite": 20, "Hero": 30}.items()
        ),
    ],
)
def test_prices(game, profile, gear, more, points):
    assert cost(game, model(game, profile, *gear, **more)) == points


def test_vibro_swords_are_counted_across_a_units_rows(game):
    assert cost(game, model(game, "Regular FI", "Vibro sword"), model(game, "Veteran FI", "Vibro axe")) == 17 + 3


def test_a_refitted_robot_pays_the_difference_as_a_suggestion(game):
    assert str(game.price(model(game, "Security robot", armour="PA"))) == "32*"


# The book does not say why seven of its printed prices are not the sum of their parts.
@pytest.mark.parametrize(
    ("name", "printed", "built"),
    [
        ("Police APC", 25, 25),
        ("Troop transport", 25, 25),
        ("Tracked troop transport", 25, 25),
        ("Hover transport", 30, 30),
        ("Grav transport", 40, 40),
        ("Rebel multi-tank APC", 150, 150),
        ("Stryker", 106, 106),
        ("Sandman", 163, 163),
        ("Rebel multi-tank MBS", 179, 169),  # It agrees if its machine guns have an AI-turret.
        ("Rebel multi-tank ISV", 170, 199),
        ("Egor", 98, 101),
        ("Gladius", 100, 120),
        ("Zandrine", 129, 148),
        ("Imperial troop walker", 171, 166),  # It agrees with a gun linkage.
        ("Sword light tank", 93, 98),  # It agrees on plain grav.
    ],
)
def test_example_vehicles_against_their_parts(game, name, printed, built):
    example = game.rules.find(name, ["vehicle"])
    [hull] = example.see

    assert cost(game, stock_model(example, game.rules)) == printed
    assert cost(game, model(game, game.rules[hull].name, *example.gear)) == built


def test_everything_ready_made_costs_its_printed_price_and_is_allowed(game):
    for profile in everything(game, Use.PROFILE):
        if profile.gear:
            stock = stock_model(profile, game.rules)
            assert cost(game, stock) == profile.number("points"), profile.name
            assert [each for each in game.problems(unit(stock)) if each.key.startswith(stock.id)] == []


def test_any_sort_of_profile_can_be_given_any_gear(game):
    gear = [entry.name for entry in everything(game, Use.GEAR)]
    for profile in ("Civilian UA", "Hero AD", "Cyborg dog", "Robo-Artillery", "Tripod gun", "Trike", "LM", "VIP"):
        laden = model(game, profile, *gear)
        assert game.price(laden).total > 1000
        assert game.stats(laden)
        assert game.army_notes([unit(laden)])
        assert list(game.problems(unit(laden))) or profile == "VIP"


@pytest.mark.parametrize(
    ("ruling", "profile", "gear", "before", "after"),
    [
        ("Price of a tripod crewman", "Tripod crewman", [], 8, 10),
        ("Price of the heavy squad laser", "Civilian UA", ["Heavy squad laser"], 2 + 8, 2 + 7),
        ("Price of the automatic shotgun", "Civilian UA", ["Shotgun"], 2 + 3, 2 + 2),
        ("Price of the machine gun", "Civilian UA", ["Machine gun"], 2 + 7, 2 + 8),
        ("Price of the sun gun", "Civilian UA", ["Sun gun"], 2 + 20, 2 + 18),
    ],
)
def test_rulings_on_prices(game, ruling, profile, gear, before, after):
    assert [cost(each, model(each, profile, *gear)) for each in (game, ruled(game, ruling))] == [before, after]


def test_a_hero_adds_training_only_by_a_ruling(game):
    stacking = ruled(game, "Heroes and training")
    hero = model(game, "Hero PA", "Power glove", second_training="Elite")

    assert (cost(game, hero), stat_line(game, hero)["melee"]) == (40, "+11")
    assert (cost(stacking, hero), stat_line(stacking, hero)["melee"]) == (50, "+13")
    assert game.other_stats(hero) == []
    assert [stat.text for stat in stacking.other_stats(hero)] == ["Elite"]


def test_stat_lines(game):
    trooper = stat_line(game, model(game, "Elite LA", "Gyrobolt rifle"))
    tank = stat_line(game, model(game, "Light tank", "Hover", training="Veteran"))

    assert list(trooper.values()) == ["Elite", "LA", "3+", "+3", "+3", "5/4/3/3/2", "1"]
    assert list(tank.values()) == ["3", "3", "2", "2", "0", "Veteran", "+1", "10/10/8/8/–", "3"]
    assert stat_line(game, model(game, "Hero FI", "3 x Accuracy"))["hit"] == "+6"
    assert stat_line(game, model(game, "VIP")) == {"morale": "10*"}


@pytest.mark.parametrize(
    ("profile", "more", "morale"),
    [
        ("Regular LA", {"count": 5}, 5),
        ("Hero LA", {}, 3),
        ("Security robot", {}, 1),
        ("Gladius", {}, 3),
        ("Hover truck", {}, 0),
        ("Hover truck", {"morale": 5}, 5),
        ("Key position", {"morale": 20}, 20),
        ("Point drop ship", {}, 0),
        ("Regular LA", HELD_BACK, 0),
    ],
)
def test_starting_morale(game, profile, more, morale):
    assert game.army_notes([unit(model(game, profile, **more))])[0].startswith(f"Morale {morale},")


def test_when_an_army_of_21_is_shaken(game):
    army = [unit(model(game, "Regular LA", count=21))]

    assert game.army_notes(army) == ["Morale 21, shaken on losing 11"]
    assert ruled(game, "When an army is shaken").army_notes(army) == ["Morale 21, shaken on losing 10"]


@pytest.mark.parametrize(
    ("hulls", "each"),
    [("SHT HT GMC TR TW", "3"), ("MT HW HM", "2"), ("LT LW MM", "1"), ("APC LM SC", "½")],
)
def test_armour_points(game, hulls, each):
    squads = [unit(model(game, "Regular LA", count=size)) for size in (4, 5, 10)]
    for hull in hulls.split():
        assert game.army_notes([*squads, unit(model(game, hull))])[1] == f"Armour points {each} of 2"


@pytest.mark.usefixtures("home")
def test_gma_prices_a_sheet(tmp_path):
    sheet = tmp_path / "patrol.csv"
    sheet.write_text(
        "Unit,Count,Profile,Gear\n"
        'Guard,4,Elite LA,"gyrobolt rifle, targeter"\n'
        'Guard,1,elite la,"Leadership, Swordsman, laser pistol"\n'
        "Blades,3,Regular FI,vibro sword\n"
    )
    result = CliRunner().invoke(gma, ["points", str(sheet), "--system", "beamstrike", "--json"])
    found = json.loads(result.stdout)

    assert [(each["name"], each["points"]) for each in found["units"]] == [("Guard", 131), ("Blades", 25.5)]
    assert (found["total"], found["problems"]) == (156.5, [])
