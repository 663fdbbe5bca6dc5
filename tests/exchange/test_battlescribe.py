from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.app.previews import mismatch
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.pricing import price_of
from gm_assistant.rules.entry import Origin
from tests.exchange.samples import ROS, SETTING, checked, outline, profile, roster_xml, selection, zipped
from tests.support import stat_line


@pytest.fixture
def other(by_the_book):
    return by_the_book("other")


@pytest.mark.parametrize("content", [ROS, zipped(**{"../another name.ros": ROS}), ROS.encode("utf-16")], ids=range(3))
def test_a_roster_keeps_its_own_units_stat_lines_and_prices(games, other, content):
    contents = checked(games, content, "army.rosz")

    [roster] = contents.rosters
    sergeant, soldiers, walker = roster.models()
    assert (roster.name, roster.system, roster.size) == ("Tin guard", "other", 5)
    assert [price_of([unit], other).total for unit in roster.units] == [Fraction(107, 2), 60]
    assert stat_line(other, soldiers) == {"M": '6"', "BS": "4+", "T": "3", "W": "1", "Save": "5+"}
    assert (sergeant.name, other.wounds(walker)) == ("Sergeant Solder", 6)
    assert [item.entry.summary for item in soldiers.items("weapon")] == ["Range 24 · S 3"]
    assert mismatch(contents, other) == ""
    assert "skipped: Battle size" in contents.notes[0]


def test_a_price_that_does_not_divide_stays_exact_and_is_paid_once(games, other):
    squad = checked(games, ROS).rosters[0].units[0]

    def resized(count):
        return replace(squad, models=(squad.models[0], replace(squad.models[1], count=count)))

    assert [price_of([each], other).total for each in (in_single_rows(squad), resized(6), resized(3))] == [
        53.5,
        58,
        53.5,
    ]
    assert {each.why: each.value for each in price_of([squad], other).reasons if each.value} == {
        "1 × Marine": 12,
        "1 × Bolter": 2,
        "3 × Tin rifle": 4.5,
        "1 × Line squad, for the unit": 10,
        "1 × Drum, for the unit": 5,
        "1 × Tin soldier, for the unit": 20,
    }


def test_a_total_that_is_not_the_sum_of_its_contents_is_shown(games, other):
    contents = checked(games, ROS.replace("113.5", "120"))

    assert mismatch(contents, other) == "The file says 120 points, but its contents come to 113½: 6½ less."


def test_costs_outside_any_unit_are_not_lost(games, other):
    xml = roster_xml(selection("Tax", "upgrade", 1, 7), selection("Scout", "model", 2, 8))
    xml = xml.replace('name="Wing">', 'name="Wing"><costs><cost name=" Points" value="-1"/></costs>')

    contents = checked(games, xml)

    assert price_of(contents.rosters[0].units, other).total == 14
    assert "charged to its first unit: Tax and Wing" in contents.notes[0]


def test_a_roster_without_categories_or_profiles_comes_in_and_says_so(games):
    contents = checked(games, roster_xml(selection("Mob", "unit", 4), selection("Mob", "unit", 2)))

    assert outline(contents.rosters[0]) == [("Mob", [(4, "Mob", [])]), ("Mob 2", [(2, "Mob", [])])]
    assert "no stat line in the file, and so have one wound each: Mob" in contents.notes[0]


def test_a_stat_line_above_its_models_is_theirs_and_a_mount_is_no_model(games, other):
    riders, horse = (profile(name, "Warrior", Move=move, Wounds=1) for name, move in (("Lancer", 6), ("Horse", 10)))
    parts = selection("Rider", "model", 4, 40), selection("Horse", "upgrade", 1, 8, profiles=horse)

    [model] = (
        checked(games, roster_xml(selection("Lancers", "upgrade", 1, 0, *parts, profiles=riders))).rosters[0].models()
    )

    assert (model.count, model.figures["Move"], other.price(model).total) == (4, 6, 12)


def test_in_a_chosen_game_names_that_fit_are_its_own_and_the_rest_are_the_gms(games, game):
    contents = checked(games, ROS, system=game.id)

    sergeant, soldiers, walker = contents.rosters[0].models()
    assert (sergeant.profile, sergeant.gear[0].entry) == (game.rules["creature:Marine"], game.rules["weapon:Bolt gun"])
    assert (soldiers.profile.origin, soldiers.figures) == (
        Origin.HOUSE,
        {"M": 6, "T": 3, "W": 1, "save": 5, "points": 0},
    )
    assert game.price(walker).total == 60
    assert "Rogue Trader: Marine and Bolter as Bolt gun." in contents.notes[0]
    assert "Kept as your own‡" in contents.notes[1]


@pytest.mark.parametrize("system", ["beamstrike", "star-wars"])
def test_with_no_name_that_fits_the_total_is_the_files(games, by_the_book, system):
    contents = checked(games, ROS.replace("Marine", "Tin sergeant").replace("Bolter", "Tin pistol"), system=system)

    assert price_of(contents.rosters[0].units, by_the_book(system)).total == 113.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROS[:-30], "damaged or cut short"),
        (ROS.replace('number="3"', 'number="2.5"'), "cannot be 2.5 of “Tin soldier”"),
        (ROS.replace('number="3"', 'number="9999"'), "“Tin soldier”: A count must be from 1 to 500"),
        (ROS.replace('value="60"', 'value="NaN"'), "not a usable number"),
        (ROS.replace('value="60"', 'value="1e999999"'), "not a usable number"),
        ('<?xml version="1.0"?><catalogue/>', "“catalogue”, not a roster"),
        (roster_xml(SETTING), "no units or models"),
    ],
    ids=range(7),
)
def test_a_faulty_roster_is_refused_by_its_cause(games, content, cause):
    with pytest.raises(UserError, match=cause):
        checked(games, content)
