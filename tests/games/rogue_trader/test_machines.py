from fractions import Fraction

import pytest

from gm_assistant.app.rosters import Force
from gm_assistant.forces import editing
from tests.support import apply, calculate, chances, facts, fielded, model, rolled, scores, unit, unit_named


def machine(game, name="Land Raider", *others, **edits):
    return fielded(model(game, name, **edits), *others, name=name)


def readouts(calculation):
    return [str(each) for each in calculation.strips[0].numbers]


@pytest.mark.parametrize(("damage", "score"), [(1, "6"), (3, "4+"), (4, "3+"), (6, "Auto")])
def test_the_books_examples_of_the_chance_of_special_damage(game, damage, score):
    assert scores(calculate(game, "Special damage", machine(game), damage=damage)) == [score]


def test_twelve_points_in_a_turn_always_destroy(game):
    assert facts(calculate(game, "Special damage", machine(game), damage=12).resolver.odds()) == {"Bang": 1}


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("Land Raider", "Temporary loss of control"),
        ("Imperial Battle Robot", "Loss of coordination"),
        ("Imperial Battle Armour", "Loss of coordination"),
    ],
)
def test_each_sort_of_machine_has_its_own_chart(game, name, result):
    assert (
        rolled(calculate(game, "Special damage", machine(game, name), damage=2).resolver, 5, 2).result.headline
        == result
    )


def test_the_battle_knows_the_damage_and_an_explosion_leaves_the_crew_to_save(app, session):
    game = session.game
    raider = unit(model(game, "Land Raider"), model(game, "Marine", "powered armour", post="Crew"), name="Raider")
    app.rosters.edit(Force(session.id, "marines"), "", lambda roster: editing.added(roster, raider))
    apply(session, "Shooting", fielded(model(game, "Ork", "las-cannon")), unit_named(session, "Raider"), 6)

    apply(session, "Special damage", *[unit_named(session, "Raider")] * 2, faces=(7,))
    assert [each.title for each in unit_named(session, "Raider").standing] == ["Marine"]

    apply(session, "Crew saves", *[unit_named(session, "Raider")] * 2, faces=(3,))
    assert unit_named(session, "Raider").standing == []


def test_the_books_example_of_moving_out_of_control(game):
    calculation = calculate(game, "Out of control", machine(game), speed=14)

    assert str(rolled(calculation.resolver, 3, 8, 1).result) == "Goes on, turning left. It moves 9″, on a radius of 9″."


@pytest.mark.parametrize(("settings", "score"), [({}, "6"), ({"turning": 1}, "5+"), ({"wild": 1}, "4+")])
def test_overspeed(game, settings, score):
    assert scores(calculate(game, "Overspeed", machine(game), **settings)) == [score]


def test_a_collision_is_d4_for_each_5_inches_and_the_difference_in_toughness(game):
    tank, man = machine(game, T=7), fielded(model(game, "Human"))

    assert readouts(calculate(game, "Collision", tank, man, speed=11)) == ["3D4−4", "3D4+4"]
    assert readouts(calculate(game, "Collision", tank, man, speed=5, scenery=1)) == ["1D4+3"]
    assert chances(calculate(game, "Collision", tank, man, speed=5)) == {0: 1}


def test_a_crash_is_d4_for_each_height_band(game):
    flyer, man = machine(game, "Orgus Flyer", T=6), fielded(model(game, "Human"))

    assert readouts(calculate(game, "Crash", flyer, man, height="+20", lands=1)) == ["3D4", "3D4+3"]
    assert readouts(calculate(game, "Crash", flyer, man, graviton=1)) == ["1D4×D6"]


def test_crew_save_on_armour_or_eject_but_a_pilot_can_only_eject(game):
    crew = model(game, "Marine major hero", "powered armour", post="Crew")

    assert chances(calculate(game, "Crew saves", machine(game, "Land Raider", crew), seats=1)) == {
        0: Fraction(3, 4),
        3: Fraction(1, 4),
    }
    assert scores(calculate(game, "Crew saves", machine(game, "Imperial Battle Armour", crew), seats=1)) == ["4+"]


def test_boarding_at_speed_is_a_hit_of_the_speed_less_ten(game):
    man = fielded(model(game, "Human", "powered armour"))

    assert [chances(calculate(game, "Boarding at speed", man, speed=speed)).get(1, 0) for speed in (10, 14)] == [
        0,
        Fraction(2, 3),
    ]


def test_a_collapse_kills_whoever_fails_an_armour_save(game):
    assert chances(calculate(game, "Building collapse", fielded(model(game, "Human", "mesh", W=5))))[5] == Fraction(
        2, 3
    )
