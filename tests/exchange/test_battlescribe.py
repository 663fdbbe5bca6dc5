import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from gm_assistant.app.previews import mismatch
from gm_assistant.errors import UserError
from gm_assistant.exchange.ids import numbered
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.pricing import price_of
from gm_assistant.rules.entry import Origin
from tests.exchange.samples import ROS, SETTING, SQUAD, checked, outline, profile, roster_xml, selection, zipped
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
    assert "notes: Battle size" in contents.notes[0]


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


def line(name, wounds=1):
    return profile(name, "Unit", Move=5, Wounds=wounds)


@pytest.mark.parametrize(
    ("top", "counts"),
    [
        (selection("Imps", "unit", 1, 0, selection("10 Imps", "model", 2, 200), profiles=line("Imp")), [20]),
        (selection("Imps of Ash", "unit", 1, 0, selection("20 Imps", "upgrade", 1, 200), profiles=line("Imp")), [20]),
        (selection("Imps", "model", 1, 0, selection("10 models", "upgrade", 1, 200), profiles=line("Imp")), [10]),
        (selection("20 Imps", "unit", 1, 200, profiles=line("Imp")), [20]),
        (selection("Mob", "unit", 1, 0, selection("1 Chief and 9 Imps", "model", 1, 200)), [10]),
        (
            selection(
                *("Mob", "unit", 1, 0, selection("Chief", "upgrade", 1, 20), selection("Imp", "upgrade", 9, 180)),
                profiles=line("Chief") + line("Imp"),
            ),
            [1, 9],
        ),
        (selection("25 Pounder", "model", 1, 200, profiles=line("25 Pounder")), [1]),
        (selection("Tank", "model", 1, 190, selection("2 Flamers", "upgrade", 1, 10), profiles=line("Tank")), [1]),
    ],
    ids=range(8),
)
def test_a_block_counts_as_all_of_its_models(games, other, top, counts):
    [unit] = checked(games, roster_xml(top)).rosters[0].units

    assert ([model.count for model in unit.models], price_of([unit], other).total) == (counts, 200)


@pytest.mark.parametrize("trooper", ["Tin Guard w/ drum", "Tin Guards", "Drummer"])
def test_troopers_do_not_get_their_leaders_stat_line(games, trooper):
    models = selection("Tin Guard Sergeant", "model", 1, 9), selection(trooper, "model", 4, 20)
    squad = selection("Squad", "unit", 1, 0, *models, profiles=line("Tin Guard Sergeant", 2) + line("Tin Guard"))

    assert [model.figures["Wounds"] for model in checked(games, roster_xml(squad)).rosters[0].models()] == [2, 1]


SWORD = selection("Sword", "upgrade", 1, 5, custom="Old Rusty", notes="Notched")
NOTED = roster_xml(
    selection(
        "Creed", "upgrade", 1, 0, selection("Wound Tight", "upgrade", profiles=profile("Spring", "Rule", Effect="+1 M"))
    ),
    selection("Major", "model", 1, 40, SWORD, profiles=line("Major"), notes="Limps\nHates rain"),
    SQUAD,
).replace(
    '<force name="Army">',
    '<force name="Army"><customNotes>For Friday</customNotes>'
    '<rules><rule name="Tin Will"><description>Never flees.</description></rule></rules>',
)


def test_notes_custom_names_and_the_armys_rules_are_kept(games):
    [roster] = checked(games, NOTED).rosters

    assert roster.notes == "For Friday\nCreed: Wound Tight\nTin Will: Never flees.\nSpring: +1 M"
    assert roster.units[0].notes == "Limps\nHates rain\nOld Rusty: Notched"
    assert outline(roster)[0] == ("Major", [(1, "Major", ["Sword (Old Rusty)"])])


def as_new_recruit(element):
    value = {key: float(text) if key in ("value", "number") else text for key, text in element.attrib.items()}
    for child in element:
        tag = child.tag.rpartition("}")[2]
        value[tag] = child.text if tag in ("description", "customNotes") else list(map(as_new_recruit, child))
    return value | ({"$text": element.text} if element.text else {})


def test_new_recruits_json_gives_the_same_roster_as_its_ros(games):
    text = json.dumps({"roster": as_new_recruit(ElementTree.fromstring(NOTED))})

    assert numbered(checked(games, text, "army.json").rosters[0]) == numbered(checked(games, NOTED).rosters[0])
