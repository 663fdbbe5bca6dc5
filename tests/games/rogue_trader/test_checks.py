import pytest

from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Roster
from tests.support import SYSTEM, generated, model, unit

FOUR_POWERS = ["Hammerhand", "Mental blow", "Cure injury", "Steal mind"]


def advice(game, *models, limit=0):
    return [problem.text for problem in problems_of(Roster("", SYSTEM, (unit(*models),), limit), game)]


@pytest.mark.parametrize(
    ("profile", "gear", "edits", "words"),
    [
        ("Ork", ["graviton gun"], {}, "Graviton gun is tech level 8, above Int 6"),
        ("Human", [], {"S": 5}, "S 5 is above the Human maximum of 4"),
        ("Human", [], {"Ld": 10}, "Ld 10 is above the Human maximum of 9"),
        ("Ambull", [], {"T": 11}, "T 11 is above the maximum of 10"),
        ("Human", ["powered armour", "mesh"], {}, "Powered armour and Mesh armour cannot be worn together"),
        ("Human", ["refractor field", "conversion field"], {}, "only one of Refractor field and Conversion field"),
        ("Human", FOUR_POWERS, {"mastery": 1, "Int": 3}, "4 powers is more than Int 3 allows"),
        ("Human", ["Limbo"], {"mastery": 2}, "mastery 2 is too low for Limbo"),
        ("Human", ["missile launcher"], {}, "nothing to fire"),
        ("Vincent Black Shadow", ["bolter", "heavy bolter"], {}, "it has 2 weapon points, and its load needs 3"),
        ("Vincent Black Shadow", ["3 x communicator"], {}, "it has 2 equipment points, and its load needs 3"),
        ("Bike", [], {"TRR": 3}, "no price for a turn radius ratio of 3"),
        ("Sunworm", [], {}, "roll A D6"),
    ],
)
def test_advice(game, profile, gear, edits, words):
    subject = model(game, profile, *gear, **edits)
    [text] = (each.text for each in game.problems(unit(subject)))

    assert words in text


@pytest.mark.parametrize(
    ("profile", "gear", "edits"),
    [
        ("Human", ["powered armour", "flak", "shield", "refractor field"], {}),
        ("Human", [], {"Ld": 10, "mastery": 1}),
        ("Human", ["metal body"], {"T": 4}),
        ("Imperial Battle Armour", ["heavy bolter", "2 x bolter"], {}),
    ],
)
def test_what_the_book_allows_raises_nothing(game, profile, gear, edits):
    assert advice(game, model(game, profile, *gear, **edits)) == []


def test_the_points_limit(game):
    assert advice(game, model(game, "Ork", count=10), limit=50) == ["The roster is 2½ over its limit of 50 points."]


def test_crews_and_riders_need_room(game):
    bike, horse = model(game, "Bike"), model(game, "Horse (riding)", post="Mount")

    assert advice(game, bike, model(game, "Human", post="Crew")) == []
    assert advice(game, bike, model(game, "Human", count=2, post="Crew")) == ["Unit: 2 models aboard, with room for 1."]
    assert advice(game, horse, model(game, "Human", count=2, post="Rider")) == ["Unit: 2 riders and 1 mount."]


def test_half_of_a_tyranid_force_must_be_zoats(game):
    tyranids = model(game, "Tyranid", count=3), model(game, "Tyranid champion")

    assert advice(game, *tyranids, model(game, "Zoat", count=4), model(game, "Land Raider")) == []
    assert advice(game, *tyranids, model(game, "Zoat", count=3)) == [
        "Zoats must be half of a Tyranid force, and are 3 of its 7."
    ]


@pytest.mark.parametrize("points", [130, 300, 1500])
def test_a_random_tyranid_force_is_at_least_half_zoats(game, points):
    units = generated(game, "Force", 1, "Tyranid force", points=points).units
    races = [each.profile.group for squad in units for each in squad.models for _ in range(each.count)]

    assert races.count("Zoat") >= max(races.count("Tyranid"), 1)
