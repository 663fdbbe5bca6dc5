"""Melees of more than two units, as the book's Messy Combats, Follow-Ups and Pursuers have them."""

import pytest

from gm_assistant.engine.melee_actions import EnterMelee, LeaveMelee
from tests.battles import battle, due, go_to, order, reply, words
from tests.support import apply, calculate, model, unit, unit_named


@pytest.fixture
def melee(app, game):
    """Units 1 and 2 have charged A."""

    def start(size=10, profile="Human"):
        ours = [unit(model(game, "Human", "Sword", count=6), name=name) for name in "123"]
        theirs = [unit(model(game, profile, "Sword", count=size), name="A"), unit(model(game, "Human"), name="B")]
        session = battle(app, ours, theirs)
        for name in "12":
            order(session, name, "A", "Charges")
        go_to(session, 1, "A", "Hand-to-hand")
        return session

    return start


def fight(session, name, lost, caused, foe="A", **settings):
    apply(session, "Hand-to-hand", unit_named(session, name), unit_named(session, foe), lost, caused, **settings)


def replies(session, name):
    """The blows that A strikes at the unit."""
    pair = unit_named(session, name), unit_named(session, "A")
    beats = calculate(session.game, "Hand-to-hand", *pair, session.state).resolver.fight.beats
    return sum(len(strike.strikers) for beat in beats for strike in beat if strike.side == 1)


def test_each_model_strikes_in_only_one_fight(melee):
    session = melee()
    assert replies(session, "1") == 5

    fight(session, "1", 0, 2, **{f"{unit_named(session, 'A').id}/fighting": 7})
    assert replies(session, "2") == 3


def test_a_lone_model_is_hit_by_both_units_and_strikes_at_one(melee):
    session = melee(size=1)
    assert replies(session, "1") == 1

    fight(session, "1", 0, 0)
    assert (replies(session, "2"), session.log[-1].text) == (0, "1 fought A: no losses.")
    fight(session, "2", 0, 1)
    assert words(session, "A") == ["Wiped out"]


def test_in_the_books_example_the_unit_that_wins_and_loses_stays_where_it_is(melee):
    session = melee()
    fight(session, "2", 1, 2)
    assert due(session) == ["Melee: 1 and A"]

    fight(session, "1", 3, 0)
    assert due(session) == ["Rout test: 1"]

    reply(session, "Passed")
    assert due(session) == ["Pushed back: 1"]
    reply(session, "They part")
    assert (due(session), words(session, "A")[0]) == ([], "In melee with 2")


def test_a_unit_that_two_beat_tests_once_and_both_pursue(melee):
    session = melee()
    fight(session, "1", 0, 1)
    fight(session, "2", 1, 2)
    assert due(session) == ["Rout test: A"]

    reply(session, "Failed")
    assert due(session) == ["Test not to pursue: 1", "Test not to pursue: 2"]


@pytest.mark.parametrize(("answer", "test"), [("Passed", "follow up"), ("Failed", "pursue")])
def test_a_unit_that_beats_two_tests_once_for_both(melee, answer, test):
    session = melee()
    fight(session, "1", 1, 0)
    fight(session, "2", 1, 0)
    reply(session, answer)
    assert due(session) == ["Rout test: 2"]

    reply(session, answer)
    assert due(session) == [f"Test not to {test}: A"]
    reply(session, "Passed")
    assert (due(session), unit_named(session, "A").links) == ([], {})


def test_units_that_have_both_fought_others_still_fight_each_other(melee):
    session = melee()
    for name in "12":
        order(session, name, "B", "Charges")
    fight(session, "1", 0, 0)
    fight(session, "2", 0, 0, foe="B")

    assert due(session) == ["Melee: 1 and B", "Melee: 2 and A"]


def test_a_unit_that_is_added_in_its_own_turn_has_charged_and_can_be_taken_out(melee):
    session = melee()
    third, first, foe = (unit_named(session, name).id for name in "31A")
    session.do(EnterMelee(third, first, foe))
    assert words(session, "3") == ["In melee with A", "Charged"]

    session.do(LeaveMelee(first))
    assert due(session) == ["Melee: 2 and A", "Melee: 3 and A"]


@pytest.mark.parametrize(
    ("rout_test", "title"),
    [("Passed", "No longer in melee with A"), ("Failed", "No longer in melee with A"), ("Failed", "Pursuing")],
)
def test_an_order_settles_whether_a_winner_goes_after_the_loser(melee, rout_test, title):
    session = melee()
    for name in "12":
        fight(session, name, 0, 1)
    reply(session, rout_test)
    order(session, "1", title)

    assert [each.partition(": ")[2] for each in due(session)] == ["2"]


def test_a_fight_with_nobody_left_to_strike_is_not_asked_for(app, game):
    heroes = [[unit(model(game, "Human", "Sword"), name=name) for name in side] for side in ("12", "AB")]
    session = battle(app, *heroes)
    for name in "12":
        for foe in "AB":
            order(session, name, foe, "Charges")
    go_to(session, 1, "A", "Hand-to-hand")
    fight(session, "1", 0, 0)
    fight(session, "2", 0, 0, foe="B")

    assert due(session) == []
