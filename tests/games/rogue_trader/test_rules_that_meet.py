"""Rules of the Combat chapter that reach beyond their obvious procedure."""

from fractions import Fraction

import pytest

from gm_assistant.battle.reminders import WAIVED
from gm_assistant.rules.status import Status
from tests.battles import battle, due, go_to, order, reply, words
from tests.support import apply, calculate, every_roll, fielded, generated, model, scores, unit, unit_named


def duel(app, one, other):
    return battle(app, [unit(one, name="A")], [unit(other, name="B")])


def pair(session):
    return unit_named(session, "A"), unit_named(session, "B")


def now(session, procedure, **settings):
    return calculate(session.game, procedure, *pair(session), session.state, **settings)


@pytest.mark.parametrize("status", ["cursed", "sickened", "startled"])
def test_minus_one_on_all_rolls_reaches_wounding_and_a_field(game, status):
    human = model(game, "Human", "lasgun", "sword", "refractor field")
    afflicted, other = fielded(human, statuses={Status(status): None}), fielded(model(game, "Human", "sword", I=1))

    assert scores(calculate(game, "Shooting", afflicted, other))[1] == "5+"
    blow, answer = calculate(game, "Hand-to-hand", afflicted, other).strips
    assert (str(blow.numbers[1]), str(answer.numbers[-1])) == ("5+", "6")


@pytest.mark.parametrize("statuses", [{}, {Status("startled"): None}])
def test_a_stench_costs_an_opponent_one_to_hit_and_to_wound_only_once(game, statuses):
    swordsman = fielded(model(game, "Human", "sword", I=5), statuses=statuses)

    assert scores(calculate(game, "Hand-to-hand", swordsman, fielded(model(game, "Human", "Horrible stench"))))[:2] == [
        "6",
        "5+",
    ]


@pytest.mark.parametrize(
    ("mutation", "save"), [("Very agile", "4+"), ("Crystalline body", "6"), ("Iron hard skin", "5+")]
)
def test_a_mutation_that_changes_any_save_changes_a_fields(game, mutation, save):
    mutant = fielded(model(game, "Human", mutation, "refractor field"))
    blow = calculate(game, "Hand-to-hand", fielded(model(game, "Human", "sword", I=5)), mutant).strips[0]

    assert str(blow.numbers[-1]) == save


def test_wings_fly_at_their_rolled_speed_and_gain_a_quarter_of_it(game):
    [mutant] = generated(game, "Mutant", [1, 1, 1, 1, 100, 4, 3], "As a new human").units[0].models
    handling = calculate(game, "Movement", fielded(mutant), air=1).strips[0].numbers

    assert list(map(str, handling)) == ["28″", "14″", "28″"]


def test_a_timber_building_is_said_to_have_no_save(game):
    house = fielded(model(game, "Timber, stone or concrete building"))

    assert "timber it has no save" in " ".join(
        calculate(game, "Shooting", fielded(model(game, "Human", "lasgun")), house).notes
    )


def test_a_charged_unit_stands_and_fires_at_minus_one_and_then_may_not_fire(app, game):
    session = duel(app, model(game, "Human", "lasgun"), model(game, "Human"))
    go_to(session, 1, "B", "Movement")
    order(session, "B", "A", "Charges")
    assert (scores(now(session, "Shooting"))[0], now(session, "Shooting").notes) == ("4+", ())

    go_to(session, 2, "A", "Shooting")
    assert scores(now(session, "Shooting"))[0] == "3+"
    assert "is in a melee" in now(session, "Shooting").notes[0]


def test_speeding_in_the_turn_after_running_wild_loses_control_on_a_4(app, game):
    session = duel(app, model(game, "Human"), model(game, "Land Raider"))
    apply(session, "Special damage", *pair(session), faces=[6, 3])
    go_to(session, 1, "B", "Movement")
    apply(session, "Out of control", pair(session)[1], pair(session)[1], faces=[5, 5, 5])

    for turn, needed in (2, "4+"), (3, "6"):
        go_to(session, turn, "B", "Movement")
        assert scores(now(session, "Overspeed")) == [needed]


def test_a_wind_blast_halves_both_sides_hits_in_the_next_round_only(app, game):
    psyker = model(game, "Human", "Wind blast", psi_level=20)
    three, one = model(game, "Human", "sword", A=3, W=2), model(game, "Human", "sword", I=5)
    session = battle(app, [unit(three, name="A"), unit(psyker, name="Psyker")], [unit(one, name="B")])
    order(session, "A", "B", "Charges")
    go_to(session, 1, "A", "Psionics")
    apply(session, "Psionics", unit_named(session, "Psyker"), pair(session)[1], faces=[])

    go_to(session, 1, "B", "Hand-to-hand")
    fight = now(session, "Hand-to-hand").resolver.fight
    # One blow never counts. Of three at 5+, two or more hit 7 times in 27, and one of those wounds on 4+.
    assert fight.odds() == {(0, 1): Fraction(7, 54), (0, 0): Fraction(47, 54)} == every_roll(fight.land)[0]

    go_to(session, 2, "A", "Hand-to-hand")
    assert "Windswept" not in words(session, "A") + words(session, "B")


def test_a_force_sword_spends_psi_points_for_each_hit_whoever_rolls(app, game):
    psyker = model(game, "Human", "force sword", A=3, psi_level=20)
    session = duel(app, psyker, model(game, "Human", A=0, W=9))

    apply(session, "Hand-to-hand", *pair(session), faces=[5, 1, 1, 6, 1], psi=2)
    assert ("Psi 16 of 20" in words(session, "A"), due(session)) == (True, [])

    for left in 10, 4:
        apply(session, "Hand-to-hand", *pair(session), 0, 0, psi=3)
        reply(session, "2", "Force weapon")
        assert f"Psi {left} of 20" in words(session, "A")

    apply(session, "Hand-to-hand", *pair(session), 0, 0, psi=3)
    reply(session, WAIVED, "Force weapon")
    assert ("Psi 4 of 20" in words(session, "A"), due(session)) == (True, [])
