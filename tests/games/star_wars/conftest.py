import pytest


@pytest.fixture(scope="session")
def game(by_the_book):
    return by_the_book("star-wars")
