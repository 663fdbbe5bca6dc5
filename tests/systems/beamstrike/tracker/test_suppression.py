import pytest

from gm_assistant.systems.beamstrike import turn
from tests.battles import due, go_to, lose, order, phases_owing, roll, words
from tests.support import apply, unit_named


@pytest.fixture
def table(squad, fight):
    table = fight([squad("Gun", 1, "Machine gun", led_by=["Leadership"])])
    order(table, "Gun", turn.DEPLOYED)
    table.next_phase()
    return table


def rake(table):
    apply(table, "Shooting", unit_named(table, "Gun"), unit_named(table, "Foes"), 0)


@pytest.fixture
def pinned(table):
    rake(table)
    table.next_phase()
    roll(table, 4)
    return table


def test_a_squad_tests_once_after_the_fire_even_if_it_was_missed(table):
    rake(table)
    rake(table)
    assert due(table) == []

    table.next_phase()
    assert due(table) == ["Suppression test: Foes"]
    roll(table, 5)
    assert (due(table), words(table, "Foes")) == ([], [])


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
def test_a_gunner_who_dies_in_the_same_phase_suppresses_nobody(table, fires_first):
    for step in (rake, lambda table: lose(table, "Gun"))[:: 1 if fires_first else -1]:
        step(table)
    table.next_phase()

    assert "Suppression test: Foes" not in due(table)
