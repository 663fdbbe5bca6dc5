from fractions import Fraction
from math import comb

import pytest
from msgspec.structs import replace

from gm_assistant.engine.actions import Wound
from gm_assistant.forces.building import stock_model
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status
from tests.battles import order, set_status
from tests.support import apply, by_the_handful, calculate, chances, facts, fielded, model, scores, unit_named


def shoot(game, firers, target, **settings):
    return calculate(game, "Shooting", firers, target, **settings)


@pytest.fixture
def orks(game):
    return fielded(model(game, "Ork", "bolt gun", "flak", count=5))


@pytest.fixture
def marines(game):
    return fielded(model(game, "Marine", "bolt gun", "powered armour", count=5))


def test_an_ork_needs_5_3_and_5_against_a_marine_behind_a_wall(game, orks, marines):
    calculation = shoot(game, orks, marines, situation=Situation(cover=Cover.HARD))

    assert [str(cell) for row in calculation.grid.cells for cell in row] == ["3+", "4+", "5+", "4+", "5+", "6"]
    assert scores(calculation) == ["5+", "3+", "5+"]
    assert " ".join(", ".join(calculation.grid.cells[0][2].reasons).split()) == "BS 3 (4+), short +1, cover −2"


def test_the_odds_of_a_volley_are_binomial_and_give_the_chance_of_a_rout_test(game, orks, marines):
    kill = Fraction(5, 6) * Fraction(1, 2)  # 2+ to hit, 4+ to wound, and flak is no use at -1.
    expected = {n: comb(5, n) * kill**n * (1 - kill) ** (5 - n) for n in range(6)}

    calculation = shoot(game, marines, orks)

    assert chances(calculation) == expected
    assert facts(calculation.resolver.odds()) == {"Leaves it a rout test": expected[2] + expected[3] + expected[4]}


def test_earlier_losses_this_turn_bring_the_rout_test_nearer(session):
    session.do(Wound(unit_named(session, "Ork squad 2").id))

    calculation = calculate(
        session.game, "Shooting", unit_named(session, "Sentry 1"), unit_named(session, "Ork squad 2"), session.state
    )

    assert facts(calculation.resolver.odds()) == {"Leaves it a rout test": Fraction(5, 12)}


@pytest.mark.parametrize(
    ("other", "shown", "chance"),
    [
        (9, "2+", "5/6"),
        (-3, "6", "1/6"),
        (-4, "6, 4+", "1/12"),
        (-5, "6, 5+", "1/18"),
        (-6, "6, 6", "1/36"),
        (-7, "No", 0),
    ],
)
def test_a_one_always_misses_and_seven_to_nine_take_two_dice(game, orks, marines, other, shown, chance):
    hit = shoot(game, orks, marines, other=other).grid.chosen

    assert (str(hit), hit.chance) == (shown, Fraction(chance))


@pytest.mark.parametrize(
    ("settings", "hit"),
    [
        ({"large_target": 1}, "2+"),
        ({"small_target": 1, "stand_and_fire": 1}, "5+"),
        ({"target_moved": 29}, "5+"),
        ({"firer_riding": 1, "driving": 1}, "5+"),
        ({"firer_riding": 1, "inches": 24}, "No"),
        ({"repeat": 1, "gyrinx": 1, "situation": Situation(24, Cover.HARD)}, "4+"),
        ({"inches": 12}, "3+"),
        ({"inches": 13}, "4+"),
        ({"inches": 25}, "No"),
        ({"inches": 5, "Target_height": 1}, "4+"),
        ({"inches": 5, "Target_height": 2}, "No"),
        ({"inches": 5, "Firer_height": 2}, "3+"),
        ({"inches": 5, "Firer_height": 4, "Target_height": 1}, "4+"),
        ({"inches": 240, "extreme": 1}, "6, 4+"),
        ({"inches": 241, "extreme": 1}, "No"),
    ],
)
def test_modifiers_ranges_and_heights(game, orks, marines, settings, hit):
    assert scores(shoot(game, orks, marines, **settings))[0] == hit


def test_extreme_range_also_takes_one_from_strength(game, orks, marines):
    assert scores(shoot(game, orks, marines, extreme=1, inches=25)) == ["6, 4+", "4+", "5+"]


@pytest.mark.parametrize(
    ("weapon", "armour", "save"),
    [("bolt gun", ["mesh"], "6"), ("las-cannon", ["mesh"], "No"), ("needler", ["mesh"], "4+"), ("needler", [], "6")],
)
def test_the_books_examples_of_save_modifiers(game, weapon, armour, save):
    assert scores(shoot(game, fielded(model(game, "Human", weapon)), fielded(model(game, "Human", *armour))))[2] == save


def test_the_books_example_of_three_bolters_and_a_random_victim(game):
    enemy = fielded(model(game, "Human", count=2), model(game, "Human", name="Officer", leader=True))
    calculation = shoot(game, fielded(model(game, "Marine", "bolter", count=3)), enemy, random=1)
    handfuls = {
        ("Bolt gun", "to hit"): [1, 4, 5],
        ("Bolt gun", "to wound"): [2, 6],
        ("Victim 1",): [3],
        ("Victim 2",): [1],
    }

    [wounds] = calculation.resolver.roll(by_the_handful(handfuls)).counts.values()

    assert scores(calculation) == ["2+", "3+", "No"]
    assert [enemy.unit.model(victim).name for victim in wounds] == ["Officer"]


def test_mixed_weapons_fire_as_one_volley(game):
    firers = fielded(
        model(game, "Marine", "bolter"), model(game, "Marine", "las-cannon"), model(game, "Marine", "web gun")
    )
    calculation = shoot(game, firers, fielded(model(game, "Human", count=3), name="Mob"))

    assert [tally.label for tally in calculation.tallies] == ["Wounds on Mob", "Webbed in Mob"]
    assert chances(calculation)[2] == Fraction(5, 9) * Fraction(5, 9)
    assert chances(calculation, 1) == {0: Fraction(1, 6), 1: Fraction(5, 6)}


def test_a_field_is_a_second_save_a_displacer_rolls_first_and_an_aura_adds_to_armour(game, orks):
    def saves(field, **settings):
        target = fielded(model(game, "Marine", "powered armour", field))
        return [(each.name, str(each)) for each in shoot(game, orks, target, **settings).targets()[2:]]

    assert saves("refractor field") == [("Save", "5+"), ("Field", "6")]
    assert saves("displacer field") == [("Field", "5+"), ("Save", "5+")]
    assert saves("refractor field", aura=2) == [("Save", "3+"), ("Field", "6")]


def test_strength_3_cannot_wound_toughness_7(game):
    calculation = shoot(game, fielded(model(game, "Human", "lasgun")), fielded(model(game, "Human", T=7)))

    assert (scores(calculation)[1], chances(calculation)) == ("No", {0: 1})


def test_any_number_can_be_overruled(game, orks, marines):
    wound = shoot(game, orks, marines).targets()[1]

    calculation = shoot(game, orks, marines, shots_0=1, **{wound.key: 6})

    assert calculation.targets()[1].reasons[-1] == "overruled: was 3+"
    assert chances(calculation)[1] == Fraction(2, 3) * Fraction(1, 6) * Fraction(2, 3)


def test_a_plasma_pistol_fires_on_while_it_wounds(game):
    calculation = shoot(
        game, fielded(model(game, "Ork minor hero", "plasma pistol")), fielded(model(game, "Human", count=3))
    )

    assert chances(calculation)[3] == Fraction(25, 36) ** 3


def test_the_battle_fills_in_wounds_and_confusion(session):
    session.do(Wound(unit_named(session, "Cantor").id))
    set_status(session, "Cantor", "Confused")

    calculation = shoot(
        session.game, unit_named(session, "Cantor"), unit_named(session, "Thrugg"), situation=Situation(16, Cover.HARD)
    )

    assert scores(calculation)[0] == "5+"  # BS 6 needs 1, with -2 for hard cover, -1 and -1.


def test_gear_and_mutations_change_the_hit_roll(game, orks):
    firer, hiding = (
        fielded(model(game, "Human", "lasgun", "targeter", "one eye")),
        fielded(model(game, "Ork", "cameleoline")),
    )

    assert [str(shoot(game, firer, orks).grid.cells[span][0]) for span in (0, 1)] == ["2+", "4+"]
    assert [scores(shoot(game, firer, hiding, still=still))[0] for still in (1, 0)] == ["3+", "2+"]


def test_a_vehicle_fires_every_gun_and_each_targeter_serves_its_own(game, orks):
    raider = fielded(stock_model(game.rules["vehicle:Land Raider"], game.rules), model(game, "Marine", post="Crew"))

    [toll] = shoot(game, raider, orks, inches=21).resolver.tolls

    assert {attack.name: (attack.count, str(attack.blows[0].hit)) for attack in toll.harm.attacks} == {
        "Las-cannon": (2, "2+"),
        "Bolt gun": (1, "3+"),
    }


def test_a_biker_is_picked_at_short_range_and_diced_for_at_long(game):
    firer = fielded(model(game, "Human", "bolter"))
    biker = fielded(replace(model(game, "Bike"), name="Bike"), model(game, "Human", post="Crew"))
    hit = Fraction(1, 2)  # BS 3 at long range.

    assert chances(shoot(game, firer, biker, aim="crew"))[1] == Fraction(2, 3) * Fraction(2, 3)
    assert chances(shoot(game, firer, biker, inches=24))[1] == hit * (Fraction(1, 2) + Fraction(2, 3)) / 2


def test_a_closed_vehicle_shields_its_crew_and_charts_its_damage(game):
    raider = fielded(model(game, "Land Raider"), model(game, "Human", post="Crew"), name="Raider")

    calculation = shoot(game, fielded(model(game, "Marine", "las-cannon")), raider)

    assert len(calculation.tallies[0].room) == 1
    assert (calculation.resolver.odds().charts[0].subject, max(chances(calculation))) == ("Wounds on Raider", 12)


def test_a_door_is_a_target_like_any_other(game):
    calculation = shoot(game, fielded(model(game, "Marine", "bolter")), fielded(model(game, "Solid timber door")))

    assert (scores(calculation), list(calculation.tallies[0].room.values())) == (["2+", "6", "No"], [4])


def test_a_webbed_model_is_marked_and_cannot_shoot_until_it_is_freed(app, session):
    webber = fielded(model(session.game, "Human", "web gun"))
    apply(session, "Shooting", webber, unit_named(session, "Sentry 1"), faces=(6,))
    sentry = unit_named(session, "Sentry 1")
    assert (list(sentry.models_with), shoot(session.game, sentry, webber).resolver) == ([Status("webbed")], None)

    order(session, "Sentry 1", "Clear “Webbed”")
    assert shoot(session.game, unit_named(session, "Sentry 1"), webber).resolver


@pytest.mark.parametrize("launcher", ["Missile launcher", "Grenade launcher"])
def test_a_launcher_says_that_it_has_no_ammunition(game, orks, launcher):
    why = f"{launcher} has no ammunition: add a grenade or missile to its gear."
    empty = shoot(game, fielded(model(game, "Marine", "bolt gun", count=4), model(game, "Marine", launcher)), orks)
    loaded = shoot(game, fielded(model(game, "Marine", launcher, "Frag grenade")), orks)

    assert (empty.firers[1].excuse, why in empty.notes, why in loaded.notes) == (why, True, False)
