from fractions import Fraction

import pytest

from gm_assistant.combat.calculation import Form
from gm_assistant.dice.source import TypedDice
from gm_assistant.play.turn import Moment
from tests.support import fielded, model


def fight(game, one, other, **settings):
    """The settings are those of the first unit."""
    form = Form({f"{one.id}/{key}": value for key, value in settings.items()})
    return game.procedures()[1].calculate(one, other, form)


def strips(calculation):
    return [(strip.heading, *map(str, strip.targets)) for strip in calculation.strips]


@pytest.fixture
def ork(game):
    return fielded(model(game, "Ork", "knife", "flak"), name="Ork")


@pytest.fixture
def marine(game):
    return fielded(model(game, "Marine", "knife", "powered armour"), name="Marine")


def test_the_higher_initiative_strikes_first(game, ork, marine):
    assert strips(fight(game, ork, marine, charging=1)) == [
        ("1. Marine · I 4 · 1 blow · Hand weapon", "4+", "4+", "6"),
        ("2. Ork · I 2 · 1 blow · Hand weapon", "4+", "4+", "4+"),
    ]


def test_the_slain_do_not_strike_back(game, ork, marine):
    resolver = fight(game, ork, marine).resolver
    ork_dies = Fraction(1, 2) * Fraction(1, 2) * Fraction(5, 6)

    assert resolver.odds()[ork.id].chances()[1] == ork_dies
    assert resolver.odds()[marine.id].chances()[1] == (1 - ork_dies) * Fraction(1, 3) * Fraction(1, 4)
    assert resolver.roll(TypedDice([6, 6, 1])).wounds == {ork.id: {ork.standing[0].id: 1}, marine.id: {}}


def test_equals_strike_together_unless_one_charged(game):
    one, other = (fielded(model(game, "Human", "sword")) for _ in range(2))
    kill = Fraction(1, 3) * Fraction(1, 2)

    assert fight(game, one, other).resolver.odds()[one.id].chances()[1] == kill
    assert fight(game, one, other, charging=1).resolver.odds()[one.id].chances()[1] == (1 - Fraction(1, 4)) * kill


def test_the_best_weapon_is_used_and_the_better_strength(game, ork):
    cantor = fielded(model(game, "Marine major hero", "2 x bolt pistol", "power glove", name="Cantor"))
    ogryn = fielded(model(game, "Human", "chainsword", S=6), name="Big")

    assert strips(fight(game, cantor, ork))[0] == ("1. Cantor · I 6 · 3 blows · Power glove", "3+", "2+", "No")
    assert strips(fight(game, ogryn, ork))[0][2] == "2+"


def test_two_weapons_double_the_blows_at_minus_one_and_minus_two(game, ork):
    hero = fielded(model(game, "Marine major hero", "2 x bolt pistol"), name="Hero")

    assert [each[:2] for each in strips(fight(game, hero, ork, weapon=2))[:2]] == [
        ("1. Hero · I 6 · 3 blows · Bolt pistol", "4+"),
        ("1. Hero · I 6 · 3 blows · Bolt pistol", "5+"),
    ]


def test_a_bolt_gun_is_an_improvised_weapon(game, ork):
    assert strips(fight(game, fielded(model(game, "Marine", "bolt gun")), ork))[0][1] == "6"


def test_a_router_has_weapon_skill_1_and_no_blows(game, marine):
    router = fielded(model(game, "Ork", "knife"), statuses={"Routing": Moment(1, "orks", "Shooting")})

    assert [each[:2] for each in strips(fight(game, marine, router))] == [
        ("1. Marine · I 4 · 1 blow · Hand weapon", "3+")
    ]


def test_a_scorpion_tail_is_an_extra_blow_at_higher_strength(game, ork):
    mutant = fielded(model(game, "Human", "sword", "scorpion tail"))

    assert [each[2] for each in strips(fight(game, mutant, ork))[:2]] == ["5+", "4+"]


def test_a_small_catachan_devil_has_its_five_attacks(game, ork):
    [beat, _] = fight(game, fielded(model(game, "Catachan Devil (small)")), ork).resolver.beats

    assert sorted(attack.blows[0].damage for attack in beat for _ in attack.strikers) == ["1", "1", "1", "D4", "D6"]
