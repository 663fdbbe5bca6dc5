from fractions import Fraction

import pytest

from gm_assistant.battle.turn import Moment
from gm_assistant.games.rogue_trader.statuses import ROUTING
from gm_assistant.plugin.calculation import Outcome
from tests.support import calculate, chances, facts, fielded, model, rolled, scores


def fight(game, one, other, **settings):
    """The settings are those of the first unit."""
    return calculate(game, "Hand-to-hand", one, other, **settings)


def strips(calculation):
    return [(strip.heading, *map(str, strip.numbers)) for strip in calculation.strips]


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
    calculation = fight(game, ork, marine)
    ork_dies = Fraction(1, 2) * Fraction(1, 2) * Fraction(5, 6)

    assert chances(calculation)[1] == ork_dies
    assert chances(calculation, 1)[1] == (1 - ork_dies) * Fraction(1, 3) * Fraction(1, 4)
    assert list(rolled(calculation.resolver, 6, 6, 1).counts.values()) == [{ork.standing[0].id: 1}, {}]


def test_two_lone_models_fight_to_the_death(game, ork, marine):
    ork_dies, marine_dies = Fraction(5, 24), Fraction(19, 24) * Fraction(1, 12)

    assert facts(fight(game, ork, marine).outlook()) == {
        "Fought out, Ork wins": marine_dies / (ork_dies + marine_dies),
        "Fought out, Marine wins": ork_dies / (ork_dies + marine_dies),
    }


def test_a_rout_can_end_the_fight_early(game):
    def winning(nerve):
        hero = fielded(model(game, "Human", "sword", I=9), name="Hero")
        brute = fielded(model(game, "Human", "sword", W=2, Ld=nerve), name="Brute")
        return facts(fight(game, hero, brute).outlook())["Fought out, Hero wins"]

    # Each wounds 1 in 6. A brute who always runs is beaten by one wound, unless he kills the hero in that round.
    first_blood = Fraction(5, 36) / (1 - Fraction(25, 36))
    # One who never runs then faces a blow at 1 in 4, for following up, and after that 1 in 6 again.
    finishing = Fraction(1, 4) + Fraction(3, 4) * Fraction(5, 6) * Fraction(6, 11)
    assert (winning(1), winning(12)) == (first_blood, first_blood * finishing)


def test_a_big_fight_is_estimated_and_says_so(game):
    one, other = (fielded(model(game, "Human", "sword", count=13), name=name) for name in "AB")

    outlook = fight(game, one, other).outlook()

    assert outlook.is_estimate
    assert facts(outlook)["Fought out, A wins"] == pytest.approx(0.5, abs=0.03)


def test_the_verdict_gives_the_push_back_and_the_test(game):
    orks, marines = (fielded(model(game, race, "knife", count=3), name=race) for race in ("Ork", "Marine"))
    calculation = fight(game, orks, marines)

    outcome = Outcome({calculation.tallies[0].key: {orks.standing[0].id: 1}})

    assert (
        calculation.verdict(outcome)
        == "Marine wins the round. Ork is pushed back 2″, and routs unless it rolls 7 or less."
    )


def test_equals_strike_together_unless_one_charged(game):
    one, other = (fielded(model(game, "Human", "sword")) for _ in range(2))
    kill = Fraction(1, 3) * Fraction(1, 2)

    assert chances(fight(game, one, other))[1] == kill
    assert chances(fight(game, one, other, charging=1))[1] == (1 - Fraction(1, 4)) * kill


def test_the_books_example_of_modifiers_adding_up(game, ork, marine):
    assert (
        strips(fight(game, ork, marine, uphill=1, frenzied=1, over_obstacle=1))[1][1] == "3+"
    )  # 5, with +1, +2 and -1.


def test_flyers_strike_first_but_gain_nothing_by_charging(game, ork, marine):
    assert strips(fight(game, ork, marine, air=1, charging=1))[0][:2] == ("1. Ork · I 2 · 1 blow · Hand weapon", "5+")


def test_the_best_weapon_is_used_and_the_better_strength(game, ork):
    cantor = fielded(model(game, "Marine major hero", "2 x bolt pistol", "power glove", name="Cantor"))
    ogryn = fielded(model(game, "Human", "chainsword", S=6), name="Big")

    assert strips(fight(game, cantor, ork))[0] == ("1. Cantor · I 6 · 3 blows · Power glove", "3+", "2+", "No")
    assert strips(fight(game, ogryn, ork))[0][2] == "2+"


def test_two_weapons_double_the_blows_at_minus_one_and_minus_two(game, ork):
    hero = fielded(model(game, "Marine major hero", "2 x bolt pistol"), name="Hero")

    assert [each[:2] for each in strips(fight(game, hero, ork, weapon="Two weapons"))[:2]] == [
        ("1. Hero · I 6 · 3 blows · Bolt pistol", "4+"),
        ("1. Hero · I 6 · 3 blows · Bolt pistol", "5+"),
    ]


def test_a_bolt_gun_is_an_improvised_weapon(game, ork):
    assert scores(fight(game, fielded(model(game, "Marine", "bolt gun")), ork))[0] == "6"


def test_the_books_example_of_a_force_sword(game, marine):
    psyker = fielded(model(game, "Human", "force sword", I=9, psi_level=20))

    assert scores(fight(game, psyker, fielded(model(game, "Ork", "powered armour")), psi=2))[1:3] == ["3+", "6"]


def test_a_router_has_weapon_skill_1_and_one_who_breaks_off_takes_a_single_blow(game, ork, marine):
    router = fielded(model(game, "Ork", "knife"), statuses={ROUTING: Moment(1, 1, "orks", "shooting")})
    hero = fielded(model(game, "Marine major hero", "knife"), name="Hero")

    assert [each[:2] for each in strips(fight(game, marine, router))] == [
        ("1. Marine · I 4 · 1 blow · Hand weapon", "3+")
    ]
    assert [each[:2] for each in strips(fight(game, ork, hero, leaving=1))] == [
        ("1. Hero · I 6 · 1 blow · Hand weapon", "2+")
    ]


@pytest.mark.parametrize(
    ("profile", "gear", "blows"),
    [
        ("Human", ["sword", "scorpion tail"], [("4+", "1"), ("5+", "1")]),
        ("Human", ["sword", "acid excretion"], [("2+", "D6")]),
        ("Human", ["sword", "burning body"], [("5+", "2")]),
        ("Human", ["sword", "2 x bionic arm"], [("4+", "D6"), ("4+", "D6"), ("5+", "1")]),
        ("Human", ["sword", "2 x jokaero digital weapon"], [("4+", "1"), ("4+", "1"), ("5+", "1")]),
        ("Catachan Devil (small)", [], [*[("3+", "1")] * 3, ("3+", "D4"), ("3+", "D6")]),
    ],
)
def test_special_attacks_with_their_scores_to_wound_and_damage(game, ork, profile, gear, blows):
    [beat, _] = fight(game, fielded(model(game, profile, *gear)), ork).resolver.fight.beats

    assert (
        sorted((str(each.attack.blows[0].wound), each.attack.blows[0].damage) for each in beat for _ in each.strikers)
        == blows
    )


def test_a_wall_cannot_be_missed(game):
    calculation = fight(game, fielded(model(game, "Marine", "power glove")), fielded(model(game, "Sheet steel wall")))

    assert scores(calculation) == ["Auto", "3+", "No"]
