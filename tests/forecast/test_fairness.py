"""The search for a fair fight, and what applying its changes does to the library."""

import pytest
from msgspec.structs import replace

from gm_assistant.app.forecasts import adopt, casting_of, roster_notes
from gm_assistant.battle.battlefield import Spot
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.forecast.casting import Casting
from gm_assistant.forecast.fairness import Search, split_of
from gm_assistant.forecast.handicaps import Handicapper, Sort
from gm_assistant.scenarios.editing import with_posting, with_side
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Posting, Scenario, Side
from tests.forecasts import ByNumbers, InThisProcess
from tests.support import FARM, OUTPOST, PATROL, model, unit


def marines(game, first, second, turns=2):
    """Squads of these sizes, 12 inches apart."""
    sides, rosters = [], {}
    for name, colour, sizes, y in zip("AB", SIDE_COLOURS, (first, second), (30, 18), strict=False):
        units = tuple(unit(model(game, "Marine", "Bolt gun", count=each)) for each in sizes)
        sides.append(Side(name, name, colour, (name,), postings={each.id: Posting(spot=Spot(36, y)) for each in units}))
        rosters[name] = {name: Roster(name, game.id, units)}
    return Casting(Scenario("Test", game.id, tuple(sides), forecast_turns=turns), rosters, game.rules.house)


def remedies(casting, game, runner, games, *aim, fixed=()):
    request = replace(casting.request(game), games=games, alternates=True)
    [before] = runner.run(request)
    findings = list(Search(casting, game, request, before, split_of("AB", *aim), fixed).run(runner))
    assert [each.share for each in findings] == sorted(each.share for each in findings)
    return findings[-1].remedies if findings else ()


def sizes(casting):
    return [sum(each.unit.size for each in casting.members(side)) for side in "AB"]


def test_five_against_ten_of_one_model_comes_back_to_about_even(game):
    found = remedies(marines(game, [5], [10], turns=1), game, InThisProcess(), 60)

    assert found[0].miss < 0.2
    recounted = [each for each in found if "Marines" in each.steps[0]]
    assert min(abs(first - second) for first, second in (sizes(each.casting) for each in recounted)) <= 2
    for each in recounted:
        first, second = sizes(each.casting)
        price = game.price(model(game, "Marine", "Bolt gun")).total
        assert each.points == {"A": (first - 5) * price, "B": (second - 10) * price}


@pytest.mark.parametrize(("aim", "wanted"), [((), 0.5), (("A", 0.7), 0.7), (("B", 0.7), 0.3)])
def test_it_reaches_the_split_in_three_ways_and_confirms_each_on_another_seed(game, aim, wanted):
    runner = ByNumbers()
    found = remedies(marines(game, [6, 6], [7, 7, 7]), game, runner, 500, *aim)

    assert len({each.steps for each in found}) == 3
    assert runner.chance(found[0].casting.request(game).battle) == pytest.approx(wanted, abs=0.1)
    assert [each.summary.games for each in found] == [250] * 3
    assert set(runner.seeds[-3:]).isdisjoint(runner.seeds[:-3])


def test_a_wide_gap_takes_more_than_one_step(game):
    runner = ByNumbers()
    best = remedies(marines(game, [3, 3], [8, 8, 8]), game, runner, 300)[0]

    assert len(best.steps) > 1
    assert runner.chance(best.casting.request(game).battle) == pytest.approx(0.5, abs=0.12)


def test_it_owns_up_when_nothing_gets_near_and_leaves_a_fair_fight_alone(game):
    hopeless = remedies(marines(game, [4], [4]), game, ByNumbers(luck=1e-9), 40)

    assert [each.is_near for each in hopeless] == [False] * 3
    assert remedies(marines(game, [4], [4]), game, ByNumbers(), 2000) == ()


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_the_largest_change_of_each_sort_is_legal_and_spares_a_fixed_roster(app, sample):
    scenario = app.transactions.need(Scenario, sample)
    game, casting, (weak, strong) = app.scenarios.game(scenario), casting_of(app, scenario), scenario.side_names

    def problems(changed):
        rosters = (roster for side in changed.rosters.values() for roster in side.values())
        return {each.key for roster in rosters for each in problems_of(roster, game)}

    for sort in Sort:
        top = Handicapper(game, weak, strong).ladder(sort, casting)[-1].casting
        assert top != casting
        assert problems(top) <= problems(casting)
        fixed = Handicapper(game, weak, strong, scenario.roster_ids).ladder(sort, casting)
        assert all(each.casting.rosters == casting.rosters for each in fixed)


def with_one_more_ork(app, scenario_id):
    scenario = app.transactions.need(Scenario, scenario_id)
    before = casting_of(app, scenario)
    rung = Handicapper(app.scenarios.game(scenario), *scenario.side_names).ladder(Sort.ADD_MODELS, before)[0]
    return scenario, before, rung.casting


def models_in(app, scenario_id):
    forces = app.scenarios.forces(app.transactions.need(Scenario, scenario_id))
    return [sum(unit.size for unit in units) for units in forces.values()]


def test_a_change_is_one_undo_step_and_is_refused_once_outdated(app):
    scenario, before, changed = with_one_more_ork(app, FARM)

    adopt(app, FARM, before, changed)
    assert models_in(app, FARM) == [22, 16]
    assert app.transactions.need(Scenario, FARM) == scenario
    with pytest.raises(UserError, match="has changed"):
        adopt(app, FARM, before, changed)
    app.transactions.undo()
    assert models_in(app, FARM) == [21, 16]


def test_a_roster_that_another_scenario_or_side_uses_is_copied(app):
    farm = app.transactions.need(Scenario, FARM)
    mirror = with_side(replace(farm, name="Mirror"), farm.sides[1].id, rosters=farm.sides[0].rosters)
    app.transactions.save("mirror", {"mirror": mirror})
    scenario, before, changed = with_one_more_ork(app, "mirror")

    assert list(roster_notes(app, scenario, changed)) == [
        "This scenario gets a copy of “Thrugg's patrol”, which stays as it is for The Battle at the Farm and Marines."
    ]
    adopt(app, "mirror", before, changed)
    assert (models_in(app, "mirror"), models_in(app, FARM)) == ([22, 21], [21, 16])
    app.transactions.undo()
    assert app.transactions.need(Scenario, "mirror") == mirror


def test_tactics_kept_with_the_scenario_reach_the_battle_s_units(game):
    casting = marines(game, [1, 2], [1])
    second = casting.forces["A"][1].id
    scenario = with_side(with_posting(casting.scenario, "A", second, tactic="assault"), "B", tactic="hold")
    request = casting._replace(scenario=scenario).request(game)

    assert (request.tactics, request.turns) == ({request.battle.armies[0].units[1].id: "assault", "B": "hold"}, 2)
