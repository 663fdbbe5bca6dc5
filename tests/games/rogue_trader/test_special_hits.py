"""What effects make of a hit, whichever procedure deals it."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Effect, Entry, Mode
from tests.support import calculate, chances, facts, fielded, model, rolled, scores

ATTACKS = [("Shooting", "laspistol"), ("Blast", "melta-gun"), ("Hand-to-hand", "laspistol")]


def mutant(bearer, *effects, modes=()):
    return fielded(replace(bearer, gear=(Item(Entry("mutation", "Mine", effects=effects, modes=modes)), *bearer.gear)))


def harm(calculation):
    chart = calculation.resolver.odds().charts[-1].distribution.chances()
    return sum(wounds * chance for wounds, chance in chart.items())


@pytest.mark.parametrize(("procedure", "weapon"), ATTACKS)
def test_halved_damage_immunity_extra_saves_and_reminders_reach_every_attack(game, procedure, weapon):
    def against(*effects):
        victim = mutant(model(game, "Ork", W=20, A=0), *effects)
        return calculate(game, procedure, fielded(model(game, "Human", weapon)), victim)

    plain = harm(against())
    assert harm(against(Effect("damage_taken", times=0.5, when=("weapon:heat",)))) == plain / 2
    assert harm(against(Effect(immune="harm", when=("weapon:heat",)))) == 0
    assert harm(against(Effect(immune="harm", when=("weapon:fire",)))) == plain
    assert harm(against(Effect("extra_save", set=4), Effect("extra_save", set=3))) == plain / 6
    assert "Mine: It squeaks." in against(Effect("is-attacked", reminds="It squeaks.")).notes


@pytest.mark.parametrize(
    ("effect", "mean"),
    [({"at_most": 2}, Fraction(11, 6)), ({"add": -2}, Fraction(10, 6)), ({"times": 2}, 7), ({"set": 1}, 1)],
)
def test_an_effect_on_d6_damage(game, effect, mean):
    victim = mutant(model(game, "Ork", W=20), Effect("damage_taken", **effect))

    assert harm(calculate(game, "Blast", fielded(model(game, "Human", "melta-gun")), victim)) == mean * Fraction(5, 9)


def test_a_hand_flamer_sets_its_victim_alight_in_melee(game):
    fight = calculate(
        game, "Hand-to-hand", fielded(model(game, "Human", "hand flamer")), fielded(model(game, "Ork", A=0))
    )

    assert [len(rolled(fight.resolver, *faces).counts[fight.tallies[2].key]) for faces in ([6, 1], [1], [6, 6])] == [
        1,
        0,
        0,
    ]


def test_only_the_flamer_of_a_mixed_volley_sets_fire(game):
    firers = fielded(model(game, "Human", "bolt gun", count=2), model(game, "Human", "hand flamer"))
    volley = calculate(game, "Shooting", firers, fielded(model(game, "Ork")))

    assert rolled(volley.resolver, 6, 1, 1, 1).counts[volley.tallies[1].key] == {}


def test_a_model_webbed_in_melee_does_not_strike_back(game):
    fight = calculate(
        game, "Hand-to-hand", fielded(model(game, "Human", "web gun")), fielded(model(game, "Ork", "knife"))
    )

    assert fight.tallies[1].status.id == "webbed"
    assert (chances(fight, 1)[1], chances(fight)[1]) == (Fraction(1, 3), Fraction(2, 3) * Fraction(1, 6))
    assert facts(fight.resolver.odds())["Unit wins the round"] == 0


def test_armour_may_stop_a_status(game):
    bite = Mode("Bite", {"inflicts": "Unconscious"}, ("close-combat", "armour-saves"))
    fight = calculate(
        game, "Hand-to-hand", mutant(model(game, "Human"), modes=(bite,)), fielded(model(game, "Ork", "mesh"))
    )

    assert scores(fight)[:3] == ["5+", "Auto", "5+"]


def test_wounds_taken_earlier_in_the_round_cost_attacks(game):
    swarm = mutant(model(game, "Human", "knife", W=2, A=2, I=1), Effect("attacks_lost", add=1))
    fight = calculate(game, "Hand-to-hand", fielded(model(game, "Human", "knife", W=2)), swarm)

    assert chances(fight)[2] == Fraction(5, 6) * Fraction(1, 6) ** 2
