"""Whatever the GM does, everything can still be shown, and undo and replay agree with the live battle."""

import random

import pytest

from tests.random_play import assert_replay_undo_and_redo_agree, everything
from tests.support import model, unit

COMMON = ["order", "order", "answer", "roll for", "next", "calculate"]


@pytest.fixture
def session(game, squad, fight):
    return fight(
        [
            squad("Line", 4, "Laser rifle", "Energy shield", led_by=["Medic"]),
            squad("Gun", 1, "Machine gun", led_by=["Leadership", "Laser painter"]),
            squad("Late", 3, "Laser rifle", post="Reinforcement"),
            squad("Ship", 1, profile="Point drop ship"),
            squad("Guns", 2, profile="Fire support module"),
        ],
        [
            squad("Robots", 3, profile="Security robot"),
            squad("Tank", 1, "Energy shield", profile="Gladius medium tank"),
            squad("Sniper", 1, "Sniper", "Sniper rifle", profile="Veteran FI"),
            squad("Bridge", 1, profile="Key position"),
            squad("Pod", 1, profile="Q-travel pod"),
        ],
        [
            squad("Zealots", 4, "Fanatic", "Specialised grenade pack"),
            squad("Hero", 1, "Dodge", "Leadership", "LAW pistol", profile="Hero PA"),
            unit(model(game, "Police APC"), model(game, "Regular FI", count=2, post="Passenger"), name="Van"),
        ],
    )


@pytest.mark.parametrize("seed", [1])
def test_undo_and_replay_agree_with_the_live_battle(app, session, seed):
    assert_replay_undo_and_redo_agree(app, session, random.Random(seed), COMMON * 4, 40, everything)
