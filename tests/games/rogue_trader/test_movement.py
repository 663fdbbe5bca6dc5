import pytest

from tests.support import calculate, fielded, model


def distances(game, mover, **settings):
    return [str(each) for each in calculate(game, "Movement", fielded(mover), **settings).strips[-1].numbers]


@pytest.mark.parametrize(
    ("gear", "settings", "left"),
    [
        ([], {}, ["4″", "2″", "1″"]),
        (["mesh"], {}, ["3½″", "2″", "1″"]),
        ([], {"Difficult": 1}, ["2″", "1″", "½″"]),
        ([], {"turns": 4}, ["2½″", "1½″", "1″"]),
        ([], {"double": 1}, ["8″", "4″", "2″"]),
        (["mesh"], {"obstacles": 1}, ["2″", "1″", "½″"]),
    ],
)
def test_the_books_examples_of_open_difficult_and_very_difficult_ground(game, gear, settings, left):
    assert distances(game, model(game, "Human", *gear), **settings) == left


def test_a_vehicles_turning_radius_and_next_speeds(game):
    # A ratio of ½, and 16″ to gain or twice that to shed.
    assert distances(game, model(game, "Vincent Black Shadow"), speed=36) == ["18″", "4″", "52″"]
