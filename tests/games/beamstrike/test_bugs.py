"""The bugs, against the quick reference."""

import pytest

from gm_assistant.forces.building import stock_model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.kinds import GROUNDS
from gm_assistant.rules.entry import Origin
from tests.games.beamstrike.firing_range import fire, squad, to_hit
from tests.support import calculate, fielded, unit


def bug(game, breed):
    return stock_model(game.rules[f"troop:Bug {breed}"], game.rules)


@pytest.mark.parametrize(
    ("breed", "armour", "moves", "target", "claws"),
    [
        ("runner", "FI", [7, 5, 5, 4, 3], -1, 0),
        ("hunter", "LA", [5, 5, 5, 4, 2], -2, 3),
        ("terror", "PA", [6, 5, 5, 4, 3], -1, 3),
        ("flyer", "PA", [14, 12, 12, 10, 7], -2, 0),
        ("cerebral", "PA", [3, 2, 2, 1, 1], 2, 0),
        ("queen", "PA", [6, 5, 5, 4, 3], 0, 0),
        ("colossus", "AD", [9, 7, 6, 5, 3], 2, 5),
    ],
)
def test_a_bug_moves_is_shot_at_and_fights_by_the_charts(game, breed, armour, moves, target, claws):
    creature, firers = bug(game, breed), squad(game, "Regular LA", "Laser rifle")
    both = (fielded(creature), squad(game, f"Regular {armour}", "Sword"))
    on_bug, on_trooper = (int(to_hit(fire(game, firers, each)).rstrip("+")) for each in both)
    bugs_throw, troopers_throw = (
        int(str(each).removeprefix("D10") or 0) for each in calculate(game, "Hand-to-hand", *both).strips[0].numbers[:2]
    )

    assert creature.figures["armour"] == armour
    assert [profile.gait(creature, game.rules).number(ground) for ground in GROUNDS] == moves
    assert str(calculate(game, "Movement", both[0], None).strips[0].numbers[0]) == f"{moves[1]}″"
    assert on_trooper - on_bug == target
    assert bugs_throw - troopers_throw == claws


def test_a_brood_is_legal_at_a_suggested_price(game):
    hunter = bug(game, "hunter")

    assert list(game.problems(unit(hunter, bug(game, "runner"), bug(game, "colossus")))) == []
    assert game.price(hunter).total == 2 + 8 + 2
    assert {hunter.profile.origin_of(key) for key in ("training", "points")} == {Origin.SUGGESTED}


def test_the_pack_has_no_faults(game):
    assert game.rules.faults() == []
