import pytest

from gm_assistant.games import GAMES


@pytest.fixture(scope="session")
def games(by_the_book):
    return [by_the_book(game.id) for game in GAMES]
