import pytest

from tests.battles import battle
from tests.support import model, unit


@pytest.fixture
def squad(game):
    def make(name, count=5, *gear, profile="Regular LA", led_by=(), **details):
        """`led_by` is the gear of one more trooper, who falls last."""
        head = [model(game, profile, *led_by, name=f"{name} chief", leader=True)] if led_by else []
        return unit(model(game, profile, *gear, count=count, **details), *head, name=name)

    return make


@pytest.fixture
def fight(app, squad):
    def start(ours, *others):
        return battle(app, ours, *(others or [[squad("Foes", 8, "Laser rifle")]]), system="beamstrike")

    return start
