from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.forces.pricing import price_of, provenance
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.rules.entry import Origin
from tests.support import model, unit_named

# The profiles whose printed value the book's own formula does not give, with what it does give.
FORMULA_DIFFERS = {
    "Marine minor hero": 40, "Marine major hero": 84, "Halfling minor hero": 32, "Ogryn": 38, "Ogryn champion": 63,
    "Ogryn minor hero": 128, "Ork": 5.5, "Ork champion": 7.5, "Ork major hero": 87, "Slann major hero": 90,
    "Jokaero major hero": 81, "Tyranid minor hero": 87, "Tyranid major hero": 152, "Psychneuein (adult)": 90,
    "Ambull": 89, "Bouncer": 4.25, "Catachan Devil (small)": 152, "Catachan Devil (medium)": 336, "Crawler": 6,
    "Crotalid": 40, "Horse (draught)": 6.5, "Dinosaur (small)": 40, "Giant Insectoid (large)": 78,
    "Ptera-squirrel": 7.25, "Razorwing": 8.5, "Rippy-fish": 3.25, "Swarm": 584,
}  # fmt: skip


def by_formula(game, entry):
    unpriced = replace(entry, figures={key: value for key, value in entry.figures.items() if key != "points"})
    return game.price(Model("", unpriced)).total


def test_the_books_three_worked_examples(game):
    psyker = model(game, "Human", "Hammerhand", "Mental blow", "Cure injury", mastery=1, psi_level=12)

    assert by_formula(game, game.rules["creature:Squat"]) == Fraction(15, 2)
    assert by_formula(game, game.rules["vehicle:Vincent Black Shadow"]) == 68
    assert game.price(psyker).total == 42


def test_the_formula_gives_63_of_the_90_printed_values(game):
    creatures = [each for each in game.rules.entries("creature") if "points" in each.figures]
    printed = [each for each in creatures if each.origin_of("points") is Origin.BOOK]
    formula = {each.name: by_formula(game, each) for each in printed}

    assert len(printed) == 90
    assert {
        each.name: formula[each.name] for each in printed if formula[each.name] != each.number("points")
    } == FORMULA_DIFFERS


def test_a_stock_profile_costs_its_printed_value_and_shows_the_formulas_too(game):
    [reason] = game.price(model(game, "Ork")).reasons

    assert (reason.value, reason.why) == (Fraction(21, 4), "Ork (the formula gives 5½)")


@pytest.mark.parametrize(
    ("profile", "gear", "edits", "points"),
    [
        ("Ork", [], {"WS": 4}, 6),
        ("Human", [], {"W": 3}, 19.5),  # 13 × 1½
        ("Human", ["metal body"], {}, 6),
        ("Human", ["iron hard skin"], {}, 6),
        ("Human", ["wings"], {}, 10),
        ("Ork", ["big ears"], {}, 5.25),
        ("Human", ["bionic legs"], {}, 35),
        ("Human", ["knife"], {}, 5),
        ("Human", ["2 x knife"], {}, 5.5),
        ("Human", ["knife", "combat accessory", "chainsword"], {}, 7),
        # 5 + ½ + 1½ + ¾ + 3 + 3 + 20 + ¾ + 8, and 2 for its save, is 44½: 45 × 5, and 25.
        ("Imperial Battle Armour", [], {}, 250),
        # 5 + ½ + 1 + ½ + 2 + 2 + 16 + ½ + 8 + ¾ + ¼ + ¾ + ¾, and 2½ for its save, is 40½: 41 × 5.
        ("Imperial Battle Robot", [], {}, 205),
        ("Vincent Black Shadow", ["2 x bolter"], {"T": 6}, 75),
        ("Bike", [], {"air_speed": 30, "air_min": 4, "air_acc": 10}, 76),  # 45 on land, and 30 − 4 + 5.
    ],
)
def test_prices(game, profile, gear, edits, points):
    assert game.price(model(game, profile, *gear, **edits)).total == points


def row_price(game, row):
    return price_of([Unit("unit", "Unit", (row,))], game)


def test_a_price_follows_the_count_exactly(game):
    totals = [row_price(game, model(game, "Ork", "chainsword", count=count)).total for count in (5, 10, 5)]

    assert totals == [33.75, 67.5, 33.75]


def test_suggested_prices_are_marked_and_subtotalled(game):
    price = row_price(game, model(game, "Marine", "bolt gun", "frag", count=3))

    assert (str(price), provenance(price)) == ("33*", "3* suggested")


def test_the_farms_forces(session):
    def totals(side):
        models = [each for unit in session.state.units_of(side) for each in unit.unit.models]
        price = price_of([unit.unit for unit in session.state.units_of(side)], session.game)
        return len(models), price.total - price.share(Origin.SUGGESTED)

    # Thrugg 46½, Hruk 11¾, 3 leaders at 8¼ and 16 Orks at 7¾; Cantor 134½, 14 Marines at 17½ and one at 15½.
    assert (totals("orks"), totals("marines")) == ((21, 207), (16, 395))
    assert unit_named(session, "Thrugg").unit.models[0].figures["WS"] == 5
