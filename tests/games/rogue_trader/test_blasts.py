from fractions import Fraction

import pytest

from gm_assistant.games.rogue_trader.statuses import BURNING
from gm_assistant.plugin.calculation import Span
from tests.support import apply, calculate, chances, facts, fielded, model, rolled, scores, unit_named


def throw(game, *gear, target=None, **settings):
    target = target or fielded(model(game, "Ork", "flak", count=5))
    return calculate(game, "Blast", fielded(model(game, "Marine", *gear)), target, **settings)


def deviation(calculation):
    return calculation.asides[0].resolver


def one(game, *gear, profile="Human", **edits):
    return fielded(model(game, profile, *gear, **edits))


def test_a_launcher_fires_its_shells_at_each_model_under_the_marker(game):
    calculation = throw(game, "missile launcher", "plasma shells", covered=2)

    assert calculation.grid.spans == (Span(20, "to 20″", "Short"), Span(72, "to 72″", "Long"))
    assert scores(calculation) == ["3+", "4+", "3+", "No"]  # Hit, deviation, wound, save.
    assert chances(calculation)[2] == Fraction(4, 9) ** 2


def test_only_a_missile_launcher_gets_the_crack_missile(game):
    def strengths(*gear):
        return [weapon.figures["strength"] for weapon in game.gear_in_use(model(game, "Marine", *gear))]

    assert strengths("crack") == strengths("grenade launcher", "crack") == [6]
    assert strengths("missile launcher", "crack") == [8]


@pytest.mark.parametrize(
    ("weapon", "settings", "score"),
    [
        ("crack", {}, "6"),
        ("melta-bomb", {}, "5+"),
        ("frag", {}, "4+"),
        ("tanglefoot", {}, "3+"),
        ("rad", {}, "3+"),
        ("vortex", {}, "2+"),
        ("beamer", {"inches": 40}, "2+"),
        ("frag", {"out_of_sight": 1}, "2+"),
        ("frag", {"guess": 1}, "3+"),
        ("frag", {"repeat": 1}, "5+"),
    ],
)
def test_the_score_to_deviate(game, weapon, settings, score):
    assert str(deviation(throw(game, weapon, **settings)).test) == score


def test_the_books_examples_of_deviation_and_its_cap(game):
    assert str(rolled(deviation(throw(game, "melta-gun")), 5, 2, 5).result) == "Deviates 5″ at 2 o'clock."
    assert rolled(deviation(throw(game, "frag", inches=8)), 4, 9, 6).drifts[0].inches == 4
    assert rolled(deviation(throw(game, "frag", inches=7)), 3).drifts[0].inches == 0
    assert (
        rolled(deviation(throw(game, "grenade launcher", "frag", out_of_sight=1)), 2, 12, 6, 5).drifts[0].inches == 11
    )
    assert facts(deviation(throw(game, "frag")).odds())["Still covers the target point"] == Fraction(7, 12)


def test_indoors_everyone_is_hit_and_a_shield_is_no_help(game):
    calculation = throw(game, "frag", target=one(game, "shield"), indoors=1)

    assert chances(calculation)[1] == Fraction(1, 2)


def test_a_flamer_leaves_its_survivors_burning(game):
    calculation = throw(game, "flamer", covered=3)

    wounds, burning = rolled(calculation.resolver, 1, 6, 6, 6, 1).counts.values()

    assert (len(wounds), len(burning), wounds.keys() & burning.keys()) == (1, 1, set())


def test_a_burning_model_entered_by_hand_is_not_the_one_who_died(session):
    apply(session, "Blast", one(session.game, "flamer"), unit_named(session, "Ork squad 2"), 1, 2)

    orks = unit_named(session, "Ork squad 2")
    assert (len(orks.standing), len(orks.models_with[BURNING])) == (4, 2)


def test_the_books_example_of_dodging_a_beamer(game):
    assert scores(throw(game, "beamer", target=one(game, "powered armour", M=3, T=10)))[2:] == ["3+", "5+"]
    assert scores(throw(game, "beamer", target=one(game, M=2), inches=40))[3] == "No"


def test_a_distortion_cannon_kills_whatever_does_not_dodge(game):
    assert chances(throw(game, "d-cannon", target=one(game, W=3, M=5))) == {0: Fraction(2, 3), 3: Fraction(1, 3)}


@pytest.mark.parametrize(
    ("grenade", "gear", "affected"),
    [
        ("toxin", [], "2/3"),
        ("toxin", ["respirator"], "2/3"),
        ("toxin", ["carapace"], "2/3"),
        ("toxin", ["carapace", "respirator"], 0),
        ("virus", ["powered armour"], 0),
        ("choke", ["mesh"], "1/3"),
        ("choke", ["respirator"], 0),
        ("knock-out", [], "2/3"),
        ("stumm", [], "5/12"),
        ("photon", [], 1),
        ("photon", ["powered armour"], 0),
        ("haywire", ["powered armour"], "2/9"),
        ("vortex", ["powered armour", "refractor field"], 1),
        ("graviton gun", ["powered armour"], "5/6"),
    ],
)
def test_weapons_with_their_own_rules(game, grenade, gear, affected):
    assert chances(throw(game, grenade, target=one(game, *gear))).get(1, 0) == Fraction(affected)


def test_what_is_rolled_for_each_victim_is_in_the_result(game):
    result = rolled(throw(game, "virus", covered=2).resolver, 6, 6, 3, 5).result

    assert result.headline.endswith(": 3; 5")


def test_radiation_has_one_strength_for_all(game):
    # D6+D4 is 2, 3 or 4 in 1, 2 and 3 ways of 24, which wound T 3 on 5+, 4+ and 3+. The rest wound on 2+.
    expected = (Fraction(2, 6) + 2 * Fraction(3, 6) + 3 * Fraction(4, 6) + 18 * Fraction(5, 6)) / 24

    assert chances(throw(game, "rad", target=one(game)))[1] == expected
    assert chances(throw(game, "rad", target=one(game), level=3))[1] == Fraction(1, 2)


def test_a_vortex_through_a_building_does_the_books_6d4(game):
    calculation = throw(game, "vortex", target=one(game, profile="Tower or emplacement", D=30), depth=6)

    assert (min(chances(calculation)), max(chances(calculation))) == (6, 24)


def test_smoke_only_deviates(game):
    calculation = throw(game, "smoke")

    assert (calculation.resolver, scores(calculation)) == (None, ["4+"])


def test_a_mine_hits_on_4_or_on_6_when_scanned(game):
    walker = one(game)

    assert scores(calculate(game, "Mines and support", walker)) == ["4+", "4+", "No"]
    assert scores(calculate(game, "Mines and support", walker, swept=1, warhead="Crack"))[:2] == ["6", "2+"]


@pytest.mark.parametrize(
    ("weapon", "needs", "markers", "furthest"),
    [
        ("Barrage bomb", ["2+", "4+"], 6, 20),
        ("Plasma bomb", ["2+", "2+"], 6, 20),
        ("Scatter missile", ["5+", "4+"], 7, 6),
    ],
)
def test_support_weapons_scatter_by_their_own_rules(game, weapon, needs, markers, furthest):
    calculation = calculate(game, "Mines and support", one(game), weapon=weapon)

    drifts = rolled(deviation(calculation), 6, *[3, furthest] * markers).drifts

    assert (scores(calculation)[:2], [drift.inches for drift in drifts]) == (needs, [furthest] * markers)


@pytest.mark.parametrize(("weather", "save", "most"), [("Cyclone", "4+", 6), ("Lava", "6", 10), ("Meteor", "6", 10)])
def test_weather_hits_automatically_at_strength_10(game, weather, save, most):
    hit = calculate(game, "Clouds and hotspots", one(game, "powered armour", "flak", T=9, W=20), weapon=weather)

    assert (scores(hit), max(chances(hit))) == (["Auto", "3+", save], most)


@pytest.mark.parametrize(
    ("victim", "harmed"),
    [(["Human", "mesh", "refractor field"], "4/9"), (["Human", "rad-suit"], 0), (["Bike"], 0)],
)
def test_a_radiation_storm_harms_the_living_and_only_physical_armour_saves(game, victim, harmed):
    storm = calculate(game, "Clouds and hotspots", fielded(model(game, *victim)), weapon="Radiation", level=4)

    assert chances(storm).get(1, 0) == Fraction(harmed)
