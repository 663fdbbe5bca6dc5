"""Range, and special rules written as effects: each reaches every procedure and the stat line."""

from fractions import Fraction

import pytest

from gm_assistant.rules.entry import Effect, Entry
from gm_assistant.rules.situation import Cover, Situation
from tests.games.star_wars.squads import squad, stock
from tests.support import calculate, chances, fielded, scores, stat_line, with_entries


@pytest.fixture
def gifted(game):
    """A lone stormtrooper with an ability of the GM's own."""

    def make(*effects):
        return squad(with_entries(game, Entry("ability", "Gift", effects=effects)), "Stormtrooper", 1, "Gift")

    return make


@pytest.mark.parametrize(("inches", "hits"), [(None, 2), (12, 2), (13, 1), (24, 1), (25, 0)])
def test_each_weapon_fires_only_as_far_as_it_reaches(game, inches, hits):
    led = fielded(stock(game, "Stormtrooper"), stock(game, "Imperial officer"))
    volley = calculate(game, "Shooting", led, squad(game, "Rebel trooper", 9), situation=Situation(inches))

    assert max(chances(volley)) == hits
    assert [span.limit for span in volley.grid.spans][:2] == ["to 12″*", "to 24″*"]
    assert str(volley.grid.chosen) == ("3+" if hits else "No")


def test_any_depth_of_cover_is_cover_and_a_target_out_of_sight_is_noted(game):
    hidden = Situation(cover=Cover.REINFORCED, in_sight=False)
    volley = calculate(game, "Shooting", squad(game, "Stormtrooper"), squad(game, "Rebel trooper"), situation=hidden)

    assert scores(volley)[0] == "6"
    assert "out of sight" in volley.notes[0]


def test_an_effect_within_some_range_cuts_the_grid(game, gifted):
    grid = calculate(
        game, "Shooting", gifted(Effect("BS", add=1, when=("within:6",))), squad(game, "Rebel trooper")
    ).grid

    assert [[str(each) for each in cells] for cells in grid.cells] == [["2+", "5+"], ["3+", "6"]]


def test_an_effect_may_depend_on_the_firer_having_moved(game, gifted):
    firer, rebels = gifted(Effect("attacks", add=2, unless=("firer-moved",))), squad(game, "Rebel trooper", 9)

    assert [max(chances(calculate(game, "Shooting", firer, rebels, firer_moved=each))) for each in (0, 1)] == [3, 1]


@pytest.mark.parametrize("procedure", ["Shooting", "Close combat"])
def test_effects_on_the_victim_and_on_the_weapon_reach_every_attack(game, gifted, procedure):
    plain, tough = squad(game, "Stormtrooper"), gifted(Effect("strength", add=4), Effect("wounds", add=2))
    strong = gifted(Effect("power", add=1), Effect("damage", add=1), Effect(allows="piercing"))

    assert chances(calculate(game, procedure, plain, tough)) == {0: 1}
    assert chances(calculate(game, procedure, strong, tough))[2] == (
        Fraction(2, 3) if procedure == "Shooting" else Fraction(15, 36)
    )


def test_the_stat_line_and_the_hit_points_have_the_same_effects(game, gifted):
    [model] = gifted(Effect("strength", add=4), Effect("wounds", add=2), Effect("move", times=2)).standing

    line = stat_line(game, model)
    assert ([line[key] for key in ("strength", "wounds", "move")], game.wounds(model)) == (["12*", "3*", "12″"], 3)


def test_a_tag_and_the_effect_that_it_stands_for_play_and_cost_the_same(game, gifted):
    tagged, written = squad(game, "Stormtrooper", 1, "Droid"), gifted(Effect(immune="fear"))

    for unit in (tagged, written):
        assert scores(calculate(game, "Cohesion", unit)) == ["Auto"]
        assert game.price(unit.standing[0]).total == game.price(stock(game, "Stormtrooper")).total + 3


def test_a_model_that_may_not_shoot_can_still_fight(game, gifted):
    unit, rebels = gifted(Effect(forbids="shooting")), squad(game, "Rebel trooper")

    assert [bool(calculate(game, each, unit, rebels).resolver) for each in ("Shooting", "Close combat")] == [
        False,
        True,
    ]
