from fractions import Fraction
from math import comb

import pytest

from gm_assistant.combat.calculation import Form
from gm_assistant.dice.source import SeededDice, TypedDice
from tests.support import fielded, model, unit_named


def shoot(game, firers, target, **settings):
    return game.procedures()[0].calculate(firers, target, Form(settings))


def numbers(calculation):
    return [str(calculation.grid.cells[calculation.grid.chosen]), *map(str, calculation.strips[0].targets)]


@pytest.fixture
def orks(game):
    return fielded(model(game, "Ork", "bolt gun", "flak", count=5))


@pytest.fixture
def marines(game):
    return fielded(model(game, "Marine", "bolt gun", "powered armour", count=5))


def test_an_ork_needs_5_3_and_5_against_a_marine_behind_a_wall(game, orks, marines):
    calculation = shoot(game, orks, marines, situation=2)

    assert [str(cell) for cell in calculation.grid.cells] == ["3+", "4+", "5+", "4+", "5+", "6"]
    assert numbers(calculation) == ["5+", "3+", "5+"]
    assert " ".join(", ".join(calculation.grid.cells[2].reasons).split()) == "BS 3 (4+), short +1, cover −2"


def test_the_odds_of_a_volley_are_binomial(game, orks, marines):
    kill = Fraction(5, 6) * Fraction(1, 2)  # 2+ to hit, 4+ to wound, and flak is no use at -1.

    odds = shoot(game, marines, orks).resolver.odds()[orks.id]

    assert odds.chances() == {n: comb(5, n) * kill**n * (1 - kill) ** (5 - n) for n in range(6)}


@pytest.mark.parametrize(
    ("other", "shown", "chance"),
    [
        (9, "2+", "5/6"),
        (-3, "6", "1/6"),
        (-4, "6, 4+", "1/12"),
        (-5, "6, 5+", "1/18"),
        (-6, "6, 6", "1/36"),
        (-7, "No", 0),
    ],
)
def test_a_one_always_misses_and_seven_to_nine_take_two_dice(game, orks, marines, other, shown, chance):
    hit = shoot(game, orks, marines, other=other).grid.cells[0]

    assert (str(hit), hit.chance) == (shown, Fraction(chance))


@pytest.mark.parametrize(
    ("weapon", "armour", "save"),
    [("bolt gun", ["mesh"], "6"), ("las-cannon", ["mesh"], "No"), ("needler", ["mesh"], "4+"), ("needler", [], "6")],
)
def test_the_books_examples_of_save_modifiers(game, weapon, armour, save):
    assert (
        numbers(shoot(game, fielded(model(game, "Human", weapon)), fielded(model(game, "Human", *armour))))[2] == save
    )


def test_the_books_example_of_three_bolters(game):
    enemy = fielded(model(game, "Human", count=3))
    calculation = shoot(game, fielded(model(game, "Marine", "bolter", count=3)), enemy)

    outcome = calculation.resolver.roll(TypedDice([1, 4, 2, 5, 6]))

    assert numbers(calculation) == ["2+", "3+", "No"]
    assert sum(outcome.wounds[enemy.id].values()) == 1
    assert outcome.dice_lines() == ["Bolt gun: to hit 1 4 5; to wound 2 6"]


def test_a_field_is_a_second_save_and_a_displacer_rolls_first(game, orks):
    def saves(field):
        target = fielded(model(game, "Marine", "powered armour", field))
        return [(each.name, str(each)) for each in shoot(game, orks, target).strips[0].targets[1:]]

    assert saves("refractor field") == [("Save", "5+"), ("Field", "6")]
    assert saves("displacer field") == [("Field", "5+"), ("Save", "5+")]


def test_strength_3_cannot_wound_toughness_7(game):
    calculation = shoot(game, fielded(model(game, "Human", "lasgun")), target := fielded(model(game, "Human", T=7)))

    assert numbers(calculation)[1] == "No"
    assert calculation.resolver.odds()[target.id].chances() == {0: 1}


def test_a_launcher_fires_its_shells_at_each_model_under_the_marker(game, orks):
    calculation = shoot(game, fielded(model(game, "Marine", "missile launcher", "plasma shells")), orks, covered=2)

    assert calculation.grid.rows == ("Short\nto 20″", "Long\nto 72″")
    assert numbers(calculation) == ["3+", "4+", "3+", "No"]  # Hit, deviation, wound, save.
    assert calculation.resolver.odds()[orks.id].chances()[2] == Fraction(4, 9) ** 2


def test_only_a_missile_launcher_gets_the_crack_missile(game):
    def strengths(*gear):
        return [weapon.figures["strength"] for weapon in game.gear_in_use(model(game, "Marine", *gear))]

    assert strengths("crack") == strengths("grenade launcher", "crack") == [6]
    assert strengths("missile launcher", "crack") == [8]


def test_a_plasma_pistol_fires_on_while_it_wounds(game):
    humans = fielded(model(game, "Human", count=3))
    calculation = shoot(game, fielded(model(game, "Ork minor hero", "plasma pistol")), humans)

    assert calculation.resolver.odds()[humans.id].chances()[3] == Fraction(25, 36) ** 3


def test_a_wounded_firer_has_minus_one(table):
    table.wound(unit_named(table, "Cantor").id)

    calculation = shoot(table.game, unit_named(table, "Cantor"), unit_named(table, "Thrugg"), situation=5)

    assert numbers(calculation)[0] == "4+"  # BS 6 needs 1, with -2 for hard cover and -1.


def test_gear_and_mutations_change_the_hit_roll(game, orks):
    grid = shoot(game, fielded(model(game, "Human", "lasgun", "targeter", "one eye")), orks).grid

    assert (str(grid.cells[0]), str(grid.cells[3])) == ("2+", "4+")


def test_a_weapon_with_its_own_rules_gets_no_made_up_odds(game, orks):
    calculation = shoot(game, fielded(model(game, "Human", "web gun")), orks)

    assert calculation.resolver is None
    assert "own rules" in calculation.notes[0]


def test_every_weapon_and_profile_can_be_calculated(game, orks):
    rules = game.rules
    units = [fielded(model(game, "Marine", weapon.name)) for weapon in rules.entries("weapon")]
    units += [fielded(model(game, "Human", each.name)) for each in rules.entries("mutation") + rules.entries("bionic")]
    units += [
        fielded(model(game, each.name)) for kind in ("creature", "vehicle", "robot") for each in rules.entries(kind)
    ]
    enemy = fielded(model(game, "Ork", "bolt gun", "knife"))
    for unit in units:
        for procedure in game.procedures():
            for pair in ((unit, enemy), (enemy, unit)):
                if resolver := procedure.calculate(*pair, Form({})).resolver:
                    wounds = resolver.roll(SeededDice(1)).wounds[pair[1].id]
                    assert sum(wounds.values()) <= game.wounds(pair[1].standing[0])
                    assert set(resolver.odds()[pair[1].id].chances()) <= {0, 1}
