import pytest

from gm_assistant.engine.actions import NextPhase
from tests.battles import coming, due, go_to, lose, order, phases_owing, roll, words
from tests.support import apply, unit_named


@pytest.fixture
def session(squad, fight):
    session = fight([squad("Gun", 1, "Machine gun", led_by=["Leadership"])])
    order(session, "Gun", "Deployed")
    session.do(NextPhase())
    return session


def rake(session):
    apply(session, "Shooting", unit_named(session, "Gun"), unit_named(session, "Foes"), 0)


@pytest.fixture
def pinned(session):
    rake(session)
    session.do(NextPhase())
    roll(session, 4)
    return session


def test_a_squad_tests_once_after_the_fire_even_if_it_was_missed(session):
    rake(session)
    rake(session)
    assert due(session) == []

    session.do(NextPhase())
    assert due(session) == ["Suppression test: Foes"]
    roll(session, 5)
    assert (due(session), words(session, "Foes")) == ([], [])


def test_it_tries_to_shake_it_off_in_every_later_fire_phase(pinned):
    assert words(pinned, "Foes") == ["Suppressed", "Kept down by Gun"]
    assert phases_owing(pinned, "Shaking off", 2) == ["Turn 1 · B · Fire", "Turn 2 · A · Fire", "Turn 2 · B · Fire"]

    roll(pinned, 5)
    assert (due(pinned), words(pinned, "Foes")) == ([], [])


def test_it_is_told_once_to_take_cover(pinned):
    assert phases_owing(pinned, "Taking cover", 2) == ["Turn 1 · B · First move"]


def test_it_stays_put_in_hard_cover(pinned):
    order(pinned, "Foes", "In hard cover")
    assert phases_owing(pinned, "Taking cover", 1) == []


def test_it_is_freed_at_once_when_the_gunner_falls_outside_a_fire_phase(pinned):
    go_to(pinned, 1, "B", "First move")
    lose(pinned, "Gun")
    assert "Taking cover: Foes" not in due(pinned)
    assert words(pinned, "Foes") == []


@pytest.mark.parametrize("losses", [1, 2])
def test_a_gunner_who_is_shot_keeps_it_down_until_the_fire_is_over(pinned, losses):
    go_to(pinned, 1, "B", "Fire")
    lose(pinned, "Gun", losses)
    assert (due(pinned), words(pinned, "Foes")[0]) == (["Shaking off suppression: Foes"], "Suppressed")
    roll(pinned, 1)
    assert not any("Foes" in each for each in coming(pinned))

    pinned.do(NextPhase())
    assert (words(pinned, "Foes"), unit_named(pinned, "Foes").links) == ([], {})


def test_a_first_shot_frees_it_at_once(pinned):
    order(pinned, "Foes", "Concealed")
    go_to(pinned, 1, "B", "Fire")
    lose(pinned, "Gun")
    assert "Suppressed" not in words(pinned, "Foes")


@pytest.mark.parametrize("fires_first", [True, False])
def test_a_gunner_who_dies_in_the_same_phase_suppresses_nobody(session, fires_first):
    for step in (rake, lambda session: lose(session, "Gun"))[:: 1 if fires_first else -1]:
        step(session)
    session.do(NextPhase())

    assert "Suppression test: Foes" not in due(session)


@pytest.mark.parametrize("obeyed_by", ["Moves into soft cover", "In soft cover", "Moved"])
def test_making_for_cover_settles_the_reminder(pinned, obeyed_by):
    go_to(pinned, 1, "B", "First move")
    assert due(pinned) == ["Taking cover: Foes"]

    order(pinned, "Foes", obeyed_by)
    assert due(pinned) == []
    pinned.do(NextPhase())
    assert not pinned.state.passed_over
