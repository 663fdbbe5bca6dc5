from fractions import Fraction

import pytest

from tests.battles import actors, battle, due, go_to, mark, reply, roll, words
from tests.support import apply, calculate, chances, fielded, generated, model, scores, unit, unit_named

OVER_7 = Fraction(15, 36)


def attack(game, name, *victim, **edits):
    """Made with no such creature fielded."""
    target = fielded(model(game, *victim, **edits))
    return calculate(game, "Special attacks", fielded(model(game, "Human")), target, attack=name)


@pytest.mark.parametrize(
    ("name", "victim", "chance"),
    [
        ("Possession", ["Human"], OVER_7),
        ("Possession", ["Ogryn"], 0),
        ("Enslaving", ["Human"], OVER_7),
        ("Influence", ["Human"], OVER_7),
        ("Transfixing", ["Human"], OVER_7),
        ("Egg-laying", ["Human"], 0),
        ("Egg-laying", ["Human", "Mental blow"], Fraction(1, 6)),
        ("Leaves", ["Human", "powered armour"], Fraction(1, 4)),
        ("Tendrils", ["Human"], Fraction(1, 2)),
        ("Fungus: Gas", ["Human"], Fraction(2, 3)),
        ("Fungus: Gas", ["Human", "powered armour"], 0),
        ("Thorns", ["Human"], Fraction(5, 6)),
        ("Poison cloud", ["Human"], Fraction(1, 2)),
    ],
)
def test_special_attacks_have_the_books_chances(game, name, victim, chance):
    assert chances(attack(game, name, *victim)).get(1, 0) == chance


def meeting(app, game, creature, count=1):
    return battle(app, [unit(model(game, creature), name="It")], [unit(model(game, "Human", count=count), name="Men")])


def test_an_enslaver_has_a_try_for_each_of_ten_empty_places_and_a_freed_slave_loses_a_turn(app, game):
    session = meeting(app, game, "Enslaver", 15)

    def both():
        return unit_named(session, "It"), unit_named(session, "Men")

    apply(session, "Special attacks", *both(), 8)
    assert len(calculate(game, "Special attacks", *both(), session.state).tallies[0].room) == 2

    go_to(session, 1, "B", "Movement")
    reply(session, "It ends", "Enslaved")
    assert words(session, "Men") == ["8 × dazed"]
    go_to(session, 3, "B", "Movement")
    assert words(session, "Men") == []


def test_a_possessed_host_gains_the_spectres_modifiers(app, game):
    session = meeting(app, game, "Astral Spectre")
    apply(session, "Special attacks", unit_named(session, "It"), unit_named(session, "Men"), faces=(4, 4))

    assert scores(calculate(game, "Morale and psychology", unit_named(session, "Men"))) == ["10 or less"]


def test_a_spiker_victim_turns_on_one_5_and_is_lost_on_the_next(app, game):
    session = meeting(app, game, "Human", 2)
    mark(session, "Men", "Spiked")
    for turn, face, left in ((1, 4, "1 × spiked"), (2, 5, "1 × turning"), (3, 5, "Lost 1 this turn")):
        go_to(session, turn, "B", "Movement")
        roll(session, face)
        assert words(session, "Men") == [left]


def test_a_grox_stands_idle_on_a_6(app, game):
    session = meeting(app, game, "Grox")
    go_to(session, 2, "A", "Movement")
    roll(session, 6)

    assert (due(session), actors(session)) == ([], [])


def test_a_dinosaur_makes_no_reserve_move(app, game):
    session = meeting(app, game, "Dinosaur (small)")
    go_to(session, 1, "A", "Reserves")

    assert actors(session) == []


def test_only_a_psykers_advances_take_its_leadership_to_10(game):
    made = (generated(game, "Inquisitor", seed).units[0].models[0] for seed in range(25))
    tens = {"mastery" in hero.figures for hero in made if max(map(hero.figure, ("Ld", "Int", "Cl", "WP"))) == 10}

    assert tens == {True}
