from fractions import Fraction

import pytest

from gm_assistant.battle.events import Linked, Placed
from tests.games.beamstrike.firing_range import by_brute_force, fire, kills, row, shown, squad, suffered, to_hit
from tests.support import calculate, chances, fielded, model, rolled


def template(game, firers, target, *situation, **settings):
    return fire(game, firers, target, *situation, procedure="Template", **settings)


@pytest.fixture
def pair(game):
    return squad(game, "Regular LA", count=2)


@pytest.fixture
def thrower(game):
    return squad(game, "Regular LA", "Infantry grenade pack")


def test_a_cone_rolls_to_hit_each_figure_and_flames_ignore_shields(game):
    shielded = squad(game, "Regular LA", "Energy shield", count=2)
    kill = Fraction(32, 36) * Fraction(2, 3) + Fraction(1, 36)

    flame = template(game, squad(game, "Regular LA", "Flamethrower"), shielded)

    assert flame.notes[0] == "Use cone 2, 4″ long."
    assert chances(flame) == {0: (1 - kill) ** 2, 1: 2 * kill * (1 - kill), 2: kill**2}
    assert suffered(flame, rolled(flame.resolver, 1, 2, 2, 2, 3)) == {"Killed": 1}


def test_a_machine_guns_cone_takes_the_place_of_both_its_shots(game, pair):
    spray = template(game, squad(game, "Regular LA", "Machine gun"), pair, other=-5)

    assert spray.resolver.salvos[0].shots == 1
    assert chances(spray) == by_brute_force(spray)


def test_an_autocannon_fires_two_blasts_or_one_cone(game, pair):
    gunner = squad(game, "Regular LA", "Autocannon", "Gunner")

    ways = [template(game, gunner, pair, weapon=way) for way in ("blast", "cone")]

    assert [(each.notes[0], each.resolver.salvos[0].shots) for each in ways] == [
        ("Use blast 1, 2″ across.", 2),
        ("Use cone 3, 6″ long.", 1),
    ]


def test_one_roll_places_a_blast_and_a_miss_does_nothing(game, thrower, pair):
    blast = template(game, thrower, pair)

    assert row(blast) == {"to 4″": "7+"}
    assert suffered(blast, rolled(blast.resolver, 3, 3)) == {}
    assert suffered(blast, rolled(blast.resolver, 3, 4, 4, 3)) == {"Killed": 1, "Glanced": 1}
    assert chances(blast)[2] == Fraction(20, 36) * Fraction(1, 2) ** 2 + Fraction(1, 36) * Fraction(5, 6) ** 2


@pytest.mark.parametrize(
    ("skills", "cover", "hit", "reaches"),
    [([], 1, "8+", "3+"), ([], 2, "9+", "5+"), ([], 3, "11+", "6"), (["Grenadier"], 2, "7+", "4+")],
)
def test_cover_counts_against_the_throw_and_against_the_blast(game, pair, skills, cover, hit, reaches):
    numbers = shown(template(game, squad(game, "Regular LA", "Infantry grenade pack", *skills), pair, "", cover))

    assert (numbers["To hit"], numbers["Blast reaches"]) == (hit, reaches)


def test_only_a_heros_grenadier_skill_helps_a_launcher(game, pair):
    def needed(profile):
        return to_hit(template(game, squad(game, profile, "Bazooka", "Infantry grenade pack", "Grenadier"), pair))

    assert (needed("Elite LA"), needed("Hero LA")) == ("5+", "3+")


@pytest.mark.parametrize(("figures", "cover", "settings"), [(2, 3, {}), (1, 0, {"templates": 2, "other": -4})])
def test_a_blasts_odds_are_those_of_the_dice(game, thrower, pair, figures, cover, settings):
    blast = template(game, thrower, pair, "", cover, covered=figures, **settings)

    assert chances(blast) == by_brute_force(blast)


def test_indirect_fire_is_two_harder_and_only_for_the_launcher(game, pair):
    firers = fielded(
        model(game, "Regular LA", "Laser rifle", count=2),
        model(game, "Regular LA", "Bazooka", "Support grenade pack", "Support targeter"),
    )

    assert [to_hit(template(game, firers, pair, out_of_sight=on)) for on in (0, 1)] == ["7+", "9+"]
    volley = fire(game, firers, squad(game, "Motorbike"), "to 20″", out_of_sight=1)
    assert [shown(volley, strip)["To hit"] for strip in (0, 1)] == ["No", "7+"]


def test_a_limpet_is_an_aimed_shot_with_two_added(game, pair):
    limpet = fire(game, squad(game, "Regular LA", "Specialised grenade pack"), pair, weapon_0="Limpet")

    assert shown(limpet) == {"To hit": "5+", "Kills": "2+", "Glances": "1"}


def test_a_projectile_shield_takes_three_from_a_grenade_and_one_from_an_av_grenade(game):
    firer, target = squad(game, "Regular LA", "Support grenade pack"), squad(game, "Regular LA", "Projectile shield")

    assert [shown(template(game, firer, target, weapon=name))["Kills"] for name in ("AP", "AV")] == ["6", "6"]


def test_smoke_is_laid_only_by_a_hit_and_suppresses_nobody(game, pair):
    smoke = template(game, squad(game, "Regular LA", "Bazooka", "Infantry grenade pack"), pair, weapon="Smoke")

    assert [type(event) for event in rolled(smoke.resolver, 4, 4).result.events] == [Placed]
    assert rolled(smoke.resolver, 3, 4).result.events == ()
    assert not any(isinstance(event, (Placed, Linked)) for event in smoke.events)


def test_a_launcher_without_a_pack_says_so(game, pair):
    notes = calculate(game, "Template", squad(game, "Regular LA", "Riot gun"), pair).notes

    assert notes[-1] == "Riot gun needs a grenade pack."


def test_a_high_hit_kills_light_armour_two_times_in_three(game, pair):
    def strike(**settings):
        return kills(calculate(game, "Automatic hit", pair, source="High", covered=1, **settings))

    assert (strike(), strike(cover="Hard")) == (Fraction(2, 3), Fraction(2, 9))


@pytest.mark.parametrize("target", ["Sentry robot", "Standing turret", "Gladius medium tank"])
def test_every_munition_can_strike(game, target):
    for munition in game.rules.entries("munition"):
        if "damage" in munition.figures:
            strike = calculate(game, "Automatic hit", squad(game, target), source=munition.name)

            assert strike.resolver.odds()
            assert rolled(strike.resolver, *[5] * 4)


def test_a_squads_flamer_is_offered_before_its_hand_grenades(game, pair):
    rifles = model(game, "Regular LA", "Laser rifle", "Infantry grenade pack", count=3)
    firers = fielded(rifles, model(game, "Regular LA", "Flamethrower"))

    assert calculate(game, "Template", firers, pair).resolver.salvos[0].name == "Flamethrower"
