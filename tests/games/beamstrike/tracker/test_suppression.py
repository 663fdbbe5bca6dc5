import pytest

from gm_assistant.games.beamstrike import turn
from tests.battles import due, go_to, lose, order, phases_owing, roll, words
from tests.support import apply, unit_named


@pytest.fixture
def session(squad, fight):
    session = fight([squad("Gun", 1, "Machine gun", led_by=["Leadership"])])
    order(session, "Gun", turn.DEPLOYED)
    session.next_phase()
    return session


def rake(session):
    apply(session, "Shooting", unit_named(session, "Gun"), unit_named(session, "Foes"), 0)


@pytest.fixture
def pinned(session):
    rake(session)
    session.next_phase()
    roll(session, 4)
    return session


def test_a_squad_tests_once_after_the_fire_even_if_it_was_missed(session):
    rake(session)
    rake(session)
    assert due(session) == []

    session.next_phase()
    assert due(session) == ["Suppression test: Foes"]
    roll(session, 5)
    assert (due(session), words(session, "Foes")) == ([], [])


def test_it_tries_to_shake_it_off_in_every_later_fire_phase(pinned):
    assert words(pinned, "Foes") == [turn.SUPPRESSED, "Kept down by Gun"]
    assert phases_owing(pinned, "Shaking off", 2) == ["Turn 1 · B · Fire", "Turn 2 · A · Fire", "Turn 2 · B · Fire"]

    roll(pinned, 5)
    assert (due(pinned), words(pinned, "Foes")) == ([], [])


def test_it_is_told_once_to_take_cover(pinned):
    assert phases_owing(pinned, "Taking cover", 2) == ["Turn 1 · B · First move"]


def test_it_stays_put_in_hard_cover(pinned):
    order(pinned, "Foes", "In hard cover")
    assert phases_owing(pinned, "Taking cover", 1) == []


def test_it_is_freed_when_the_gunner_falls(pinned):
    go_to(pinned, 1, "B", "Fire")
    lose(pinned, "Gun")
    assert (due(pinned), words(pinned, "Foes")) == ([], [])


@pytest.mark.parametrize("fires_first", [True, False])
def test_a_gunner_who_dies_in_the_same_phase_suppresses_nobody(session, fires_first):
    for step in (rake, lambda session: lose(session, "Gun"))[:: 1 if fires_first else -1]:
        step(session)
    session.next_phase()

    assert "Suppression test: Foes" not in due(session)
