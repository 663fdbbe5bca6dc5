"""The Army Building Protocol, the checks on units and armies, prices, and incomplete units."""

import json
import random
from functools import cache
from itertools import permutations

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from gm_assistant.analysis.comparison import unit_trials
from gm_assistant.cli.main import gma
from gm_assistant.forces.building import stock_unit
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.games.star_wars import protocol
from gm_assistant.games.star_wars.kinds import CATEGORIES
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.entry import Entry
from tests.games.star_wars.squads import squad, stock, switched
from tests.printing.packs import pack_of, pages
from tests.support import calculate, fielded, model, stat_line, unit

LETTERS = "TWLEHAVX"
"""Troops, heavy Weapons, Leaders, Elites, Heroes, Attack vehicles, heavy Vehicles, and X for Transports."""
LAUNCHER = "Clone trooper with missile launcher"
BLANK = Model("blank", Entry("unit", "Ewok"))


def chosen(letters):
    return [protocol.ArmyChoice(str(place), CATEGORIES[LETTERS.index(each)]) for place, each in enumerate(letters)]


def lettered(categories):
    return "".join(LETTERS[CATEGORIES.index(each)] for each in categories)


def is_legal(game, letters):
    return protocol.legal_order(chosen(letters), game.rules) is not None


def complaints(game, *units, limit=0):
    return [problem.text for problem in problems_of(Roster("Army", game.id, units, limit=limit), game)]


def whole(game, *profiles):
    return [stock_unit(game.rules[f"unit:{name}"], game.rules) for name in profiles]


def test_the_texts_imperial_army_is_legal(game):
    troopers = unit(stock(game, "Stormtrooper", 8), stock(game, "Stormtrooper with heavy blaster"))
    units = troopers, *whole(game, "Darth Vader", "Boba Fett", "Scout trooper", "AT-ST", "AT-AT", "Dark Trooper")

    assert lettered(each.category for each in protocol.choices(units)) == "TWLHTVXE"
    assert complaints(game, *units) == []


@pytest.mark.parametrize("letters", ["", "T", "TLEH", "HELT", "TLWHTVXE", "TTLLLLX", "TLLLLVV", "TLLLLLLX"])
def test_legal_choices(game, letters):
    assert is_legal(game, letters)
    assert protocol.objection(chosen(letters), game.rules) == ""


@pytest.mark.parametrize(
    ("letters", "why", "remedy"),
    [
        ("L", "Leaders cannot come before choice 2", "1 more choice: Troops"),
        ("TE", "Elites cannot come before choice 3", "1 more choice: Troops, Heavy Weapons or Leaders"),
        ("TLH", "Heroes cannot come before choice 4", "1 more choice: Troops, Heavy Weapons, Leaders or Elites"),
        ("H", "Heroes cannot come before choice 4", "3 more choices, starting with Troops, Heavy Weapons, Leaders"),
        ("LLLLLLLX", "Leaders cannot come before choice 2", "1 more choice: Troops."),
        ("TLLLLLX", "Transports cannot be choice 7 without 2 Troops choices", "1 more choice: Troops, Heavy Weapons"),
    ],
)
def test_an_illegal_army_is_told_why_and_what_would_mend_it(game, letters, why, remedy):
    assert f"{why}. Add {remedy}" in protocol.objection(chosen(letters), game.rules)


def test_the_rulings_on_the_seventh_choice(game):
    apart, needy = (switched(game, name) for name in ("Heavy Support", "Two Troops at the seventh choice"))

    assert [is_legal(each, "TLLLLVV") for each in (game, apart, needy)] == [True, False, False]
    assert [is_legal(each, "TTLLLVV") for each in (game, apart, needy)] == [True, False, True]
    assert "Heavy Vehicles cannot be choice 7. " in protocol.objection(chosen("TTLLLVV"), apart.rules)


@pytest.mark.parametrize(
    ("ruling", "seventh", "with_two_troops"),
    [("", "TWLEHAV", "X"), ("Heavy Support", "TWLEHA", "X"), ("Two Troops at the seventh choice", "TWLEHA", "VX")],
)
def test_the_search_agrees_with_trying_every_order(game, ruling, seventh, with_two_troops):
    rules, lots = (switched(game, ruling) if ruling else game).rules, random.Random(1)
    open_at = ("T", "TWL", "TWLE", "TWLEH", "TWLEHA", "TWLEHAV")

    @cache
    def starts_well(six):
        return all(map(str.__contains__, open_at, six))

    def obeys(order):
        last = seventh + with_two_troops * (order[:6].count("T") > 1)
        return starts_well(order[:6]) and all(each in last for each in order[6:7])

    armies = ["T" + "".join(lots.choices("TWLLEEHAVVXX", k=size)) for size in (1, 2, 3, 4, 5, 6) * 8]
    for letters in [*armies, "LLE", "TLEHAVV", "TLEHAVX", "TTEHAVX", "TLEHAVXX"]:
        order = protocol.legal_order(chosen(letters), rules)

        assert (order is not None) == any(map(obeys, permutations(letters))), letters
        if order:
            assert sorted(order) == chosen(letters)
            assert obeys(tuple(lettered(each.category for each in order)))


@pytest.mark.parametrize(
    ("letters", "following"),
    [("", "T"), ("T", "TWL"), ("TL", "TWLE"), ("TLEHAV", "TWLEHAV"), ("TTEHAV", LETTERS), ("TE", "TWL"), ("L", "T")],
)
def test_the_next_choice(game, letters, following):
    assert lettered(protocol.next_categories(chosen(letters), game.rules)) == following


def test_the_roster_shows_a_legal_order_and_the_next_choice(game):
    def guidance(*profiles):
        return game.guidance(whole(game, *profiles)).replace("\N{NO-BREAK SPACE}", " ")

    assert guidance() == guidance("Darth Vader") == "Next choice: Troops."
    assert guidance("Darth Vader", "Stormtrooper") == (
        "A legal order: 1 Stormtrooper, 2 Darth Vader. Next choice: Troops, Heavy Weapons, Leaders or Elites."
    )
    assert guidance(*["Stormtrooper"] * 9).endswith("8 Stormtrooper, then the rest. Next choice: any category.")


def test_each_added_weapon_and_leader_is_a_choice_and_a_crew_is_not(game):
    clones = unit(stock(game, "Clone trooper", 8), stock(game, LAUNCHER, 2), stock(game, "Clone commander"))
    team = unit(stock(game, "E-web"), stock(game, "Imperial gunner", 2))

    assert lettered(each.category for each in protocol.choices([clones, team, unit(), unit(BLANK)])) == "TWWLW"


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"Clone trooper": 6, LAUNCHER: 4, "Clone commander": 1}, ""),
        ({"Clone trooper": 5, LAUNCHER: 5}, "may have 4 heavy weapons, not 5"),
        ({"Clone trooper": 10, LAUNCHER: 1}, "a full squad is 10 models"),
        ({"Stormtrooper": 8, LAUNCHER: 1}, "goes in a Troops squad of Clone trooper"),
        ({"Clone commando": 3, LAUNCHER: 1}, "goes in a Troops squad of Clone trooper"),
        ({LAUNCHER: 1}, "goes in a Troops squad of Clone trooper"),
        ({"Stormtrooper": 8, "Boba Fett": 1}, "only Leaders and heavy weapons can join"),
        ({"Boba Fett": 1, "Darth Vader": 1}, "a Hero fights alone"),
        ({"Stormtrooper": 8, "Imperial officer": 2}, "more than one Leader"),
        ({"Speeder bike": 2, "Darth Vader": 1}, "only on the same vehicle"),
        ({"E-web": 1}, "needs an operator"),
    ],
)
def test_the_checks_on_a_unit(game, members, complaint):
    found = [problem.text for problem in game.problems(unit(*(stock(game, *each) for each in members.items())))]

    assert [complaint in text for text in found] == [True] * bool(complaint)


def test_a_heavy_weapon_whose_squad_was_renamed_names_itself_and_both_names(game):
    trooper, launcher = stock(game, "Clone trooper", 8), stock(game, LAUNCHER)
    renamed = replace(trooper, profile=replace(trooper.profile, name="Shiny"))
    [problem] = game.problems(unit(renamed, launcher))

    assert problem.text.endswith(f"{LAUNCHER} goes in a Troops squad of Clone trooper, not of Shiny.")


def test_a_rider_may_join_vehicles_and_only_leaders_command(game):
    assert list(game.problems(unit(stock(game, "Speeder bike", 2), stock(game, "Darth Vader", post="Rider")))) == []
    assert complaints(game, unit(stock(game, "Stormtrooper", 9, "Rally"))) == [
        "Unit, Stormtrooper: only Leaders have command abilities."
    ]


@pytest.mark.parametrize(
    ("profiles", "complaint"),
    [
        (["Stormtrooper", "Dark Trooper"], "No order of choices is legal"),
        (["Stormtrooper", "Rebel trooper"], "It mixes factions: Imperial and Rebel."),
        (["Stormtrooper", "Darth Vader", "Darth Vader"], "Darth Vader can be in an army only once."),
        (["Stormtrooper", *["Imperial officer"] * 6, "AT-AT"], "seems to expect 2 Troops choices"),
    ],
)
def test_the_checks_on_an_army(game, profiles, complaint):
    [found] = complaints(game, *whole(game, *profiles))

    assert complaint in found


def test_a_clone_squad_costs_200_or_224_with_a_launcher(game):
    armed = unit(stock(game, "Clone trooper", 9), stock(game, LAUNCHER))

    assert [str(price_of(each, game)) for each in (whole(game, "Clone trooper"), [armed])] == ["200*", "224*"]
    assert complaints(game, armed, limit=224) == []
    assert complaints(game, armed, limit=200) == ["The roster is 24 over its limit of 200 points."]


def test_points_replace_the_formula_and_poor_figures_earn_no_refund(game):
    assert game.price(stock(game, "Clone trooper", points=5)).total == 5 + 9
    assert game.price(model(game, "Clone trooper", save=-9, courage=-9)).total == 1


@pytest.fixture(params=["blank", "words", "category", "no dice", "weapon"])
def incomplete(game, request):
    clone = game.rules["unit:Clone trooper"]
    return {
        "blank": BLANK,
        "words": stock(game, "Clone trooper", strength="D6"),
        "category": stock(game, "Clone trooper", category="Ewoks"),
        "no dice": stock(game, "Clone trooper", dice=0),
        "weapon": Model("armed", clone, gear=(Item(Entry("weapon", "Sling", figures={"power": 3})),)),
    }[request.param]


def test_an_incomplete_model_has_no_price_and_says_why(game, incomplete):
    units = [*whole(game, "Clone trooper"), unit(incomplete)]

    assert (str(game.price(incomplete)), str(price_of(units, game))) == ("?", "200* + ?")
    assert price_of(units, game).known_total is None
    assert ["is incomplete: it" in text for text in complaints(game, *units)] == [True]


def test_an_incomplete_model_stops_each_procedure_with_a_note(game, incomplete):
    ours, theirs = fielded(incomplete), squad(game, "Stormtrooper")
    for procedure in game.procedures():
        for pair in ((ours, theirs), (theirs, ours)):
            calculation = calculate(game, procedure.name, *pair)

            assert (calculation.resolver, "is incomplete" in calculation.notes[0]) == (None, True)
    assert unit_trials(game, Scene(theirs, ours), [game.rules["weapon:Lightsaber"]]) == []


def test_an_incomplete_model_may_be_given_points(game):
    assert game.price(model(game, "Clone trooper", BS="?", points=12)).known_total == 12
    assert str(game.price(stock(game, "Clone trooper", BS="?", points=12))).endswith("+ ?")


def test_missing_figures_show_and_print_as_question_marks(game):
    worded = stock(game, "Clone trooper", strength="D6")
    text = " ".join(page.extract_text() for page in pages(pack_of(game, unit(BLANK), unit(worded))))

    assert set(stat_line(game, BLANK).values()) == {"6″", "?"}
    assert stat_line(game, worded)["strength"] == "?"
    assert "Ewok" in text
    assert " 0 points" not in text


def test_gma_gives_null_for_an_incomplete_unit_and_its_total(app, tmp_path):
    app.house_rules.add("star-wars", BLANK.profile)
    sheet = tmp_path / "army.csv"
    sheet.write_text("Unit,Count,Profile,Gear\nClones,10,Clone trooper,Clone blaster rifle\nEwoks,5,Ewok,\n")

    found = json.loads(CliRunner().invoke(gma, ["points", str(sheet), "--system", "star-wars", "--json"]).stdout)

    assert [found["total"], *(each["points"] for each in found["units"])] == [None, 200, None]
    assert found["problems"][0].startswith("Ewok is incomplete: it has no Category, BS, CS")
