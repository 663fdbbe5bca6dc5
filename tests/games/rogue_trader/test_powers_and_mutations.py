"""Where psychic powers and mutations meet other rules."""

from fractions import Fraction

import pytest

from gm_assistant.battle.turn import SET_UP
from gm_assistant.games.rogue_trader import checks
from gm_assistant.rules.status import Status
from tests.battles import actors, battle, go_to, lose, mark, phases_owing, words
from tests.support import apply, calculate, chances, fielded, generated, model, scores, stat_line, unit, unit_named


def bearing(status, *models):
    return fielded(*models, statuses={Status(status): SET_UP})


def blows(game, fighter, **settings):
    """The score to hit of each blow at a human, by weapon."""
    fight = calculate(game, "Hand-to-hand", fighter, fielded(model(game, "Human", A=0)), **settings)
    return {each.weapon: [str(each.numbers[0])] * int(each.heading.split(" · ")[2].split()[0]) for each in fight.strips}


def against(app, game, power, *enemies):
    psyker = model(game, "Human major hero", power, mastery=4, psi_level=40)
    return battle(app, [unit(psyker, name="Psyker")], [unit(*enemies, name="Foe")])


def cast(session, *counts, **settings):
    apply(session, "Psionics", unit_named(session, "Psyker"), unit_named(session, "Foe"), *counts, **settings)


@pytest.mark.parametrize("status", ["held-by-suckers", "misses-hand-to-hand"])
@pytest.mark.parametrize("who", [("Human", "Scorpion tail"), ("Human", "Very agile"), ("Catachan Devil (small)",)])
def test_a_model_with_no_attacks_has_none_of_any_sort(game, status, who):
    assert blows(game, bearing(status, model(game, *who))) == {}


def test_hammerhand_doubles_a_tails_blow_too(game):
    mutant = bearing("hammerhand", model(game, "Human", "sword", "Scorpion tail"))

    assert blows(game, mutant) == {"Sword": ["5+", "5+"], "Sting": ["5+", "5+"]}


def test_extra_arms_pay_for_using_more_than_one_weapon(game):
    mutant = fielded(model(game, "Human", "Multiple arms", "sword", "chainsword", "laspistol"))

    assert blows(game, mutant) == {"Chainsword": ["6"], "Sword": ["6"], "Laspistol": ["6"]}
    assert blows(game, mutant, weapon="Chainsword") == {"Chainsword": ["5+"]}


def test_club_limbs_hold_no_sword(game):
    assert list(blows(game, fielded(model(game, "Human", "Beweaponed extremities", "power sword")))) == ["Club limbs"]


def test_a_crystalline_body_loses_the_6_that_a_needle_or_an_aura_gives(game):
    glass, needler = model(game, "Human", "Crystalline body"), fielded(model(game, "Human", "needle gun"))
    gunner = fielded(model(game, "Human", "sword", I=5))

    assert scores(calculate(game, "Shooting", needler, fielded(glass)))[-1] == "No"
    assert scores(calculate(game, "Hand-to-hand", gunner, bearing("aura-of-resistance", glass)))[2] == "No"


@pytest.mark.parametrize(("parts", "expected"), [((1, 5), "2 3 2"), ((4, 5, 5), "0 2 1"), ((6, 2, 2, 5), "2 2 1")])
def test_atrophied_limbs_can_repeat_and_every_two_cost_toughness(game, parts, expected):
    [mutant] = generated(game, "Mutant", [1, 1, 1, 1, 4, *parts], "As a new human").units[0].models

    assert " ".join(stat_line(game, mutant)[key].rstrip("*") for key in ("M", "T", "I")) == expected


def test_the_enormously_fat_count_as_two_in_a_vehicle(game):
    vehicle = [model(game, "Land Raider", Cp=3)]

    assert checks.crowding(vehicle, [model(game, "Human", "Enormously fat")]) == ""
    assert checks.crowding(vehicle, [model(game, "Human", "Enormously fat", count=2)])


@pytest.mark.parametrize("status", ["in-limbo", "out-of-time"])
def test_one_who_has_left_the_world_cannot_be_shot(game, status):
    gunner = fielded(model(game, "Human", "lasgun"))

    assert chances(calculate(game, "Shooting", gunner, bearing(status, model(game, "Human")))) == {0: 1}


def test_immunity_from_poison_stops_venom_gas_and_drugs(game):
    proof = bearing("proof-against-poison", model(game, "Human", "frenzon"))
    devil = calculate(game, "Hand-to-hand", fielded(model(game, "Catachan Devil (small)")), proof)
    cloud = fielded(model(game, "Human", "Emits cloud of poisonous gas"))

    assert "D6" not in [str(number) for strip in devil.strips for number in strip.numbers]
    assert chances(calculate(game, "Special attacks", cloud, proof, attack="Noxious")) == {0: 1}
    assert not calculate(game, "Use equipment", proof).events


def test_a_mental_blow_takes_the_rider_and_not_the_bike(game):
    biker = fielded(model(game, "Vincent Black Shadow"), model(game, "Human", post="Rider"))
    blow = calculate(game, "Psionics", fielded(model(game, "Human", "Mental blow")), biker)

    assert chances(blow)[1] == Fraction(1, 2) * Fraction(15, 36)


def test_a_mental_blow_can_pick_out_the_leader(game):
    squad = fielded(model(game, "Human", count=4), model(game, "Human major hero", name="Captain", leader=True))
    blow = calculate(game, "Psionics", fielded(model(game, "Human", "Mental blow")), squad, victim="Captain")

    assert scores(blow) == ["Auto", "5+", "9 or less"]


def test_stasis_takes_a_vehicle(game):
    psyker, tank = fielded(model(game, "Human", "Stasis")), fielded(model(game, "Land Raider"))

    assert chances(calculate(game, "Psionics", psyker, tank)) == {1: 1}


def test_each_steal_mind_takes_a_fresh_victim(app, game):
    session = against(app, game, "Steal mind", model(game, "Human", count=3))
    cast(session, 1)
    cast(session, 1)

    assert len(unit_named(session, "Foe").models_with[Status("mindless")]) == 2


def test_jinx_takes_one_vehicle_and_can_be_reversed(app, game):
    session = against(app, game, "Jinx", model(game, "Land Raider", count=2))
    cast(session, 1, use="Take")
    assert len(unit_named(session, "Foe").models_with[Status("out-of-control")]) == 1

    cast(session, faces=(), use="Give")
    assert words(session, "Foe") == []


def test_a_cure_does_not_mend_a_tank(app, game):
    psyker, tank = model(game, "Human", "Cure wounds", psi_level=40), model(game, "Land Raider")
    session = battle(app, [unit(psyker, name="Psyker"), unit(tank, name="Tank")], [unit(model(game, "Human"))])
    lose(session, "Tank")
    before = words(session, "Tank")
    apply(session, "Psionics", unit_named(session, "Psyker"), unit_named(session, "Tank"), faces=())

    assert words(session, "Tank") == before != []


def test_missing_movement_leaves_the_reserve_move(app, game):
    session = against(app, game, "Temporal distort", model(game, "Human"))
    cast(session, faces=(), use="misses movement")

    for phase, movers in ("Movement", []), ("Reserves", ["Foe"]):
        go_to(session, 1, "B", phase)
        assert actors(session) == movers


def test_a_fit_may_end_in_either_sides_turn(app, game):
    session = against(app, game, "Jinx", model(game, "Human", "Subject to fits"))
    mark(session, "Foe", "In a fit")

    assert len(phases_owing(session, "In a fit", 2)) == 3
