from itertools import combinations
from math import dist

import pytest

from gm_assistant.battle.deployment import spots
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.moves import Deploy, waiting_to_deploy
from gm_assistant.scenarios.surprises import Surprise, surprise
from tests.maps import piece, table


def test_a_side_shares_itself_among_its_zones_and_one_without_takes_the_farthest_edge():
    flanks = table(*(piece("deployment zone", 60, y, 20, 8, side="b") for y in (4, 44)))

    assert sorted(each.y for each in spots(5, "b", "ab", flanks)) == [4, 4, 4, 44, 44]
    assert {each.x for each in spots(3, "a", "ab", flanks)} == {4}
    assert [spots(1, side, "abc", table())[0].point for side in "abc"] == [(36, 44), (36, 4), (4, 24)]


def check_deployment(app, scenario):
    session = app.battles.get(app.battles.start(scenario))
    marks = session.state.battle.battlefield.marks
    for side in session.state.battle.sides:
        if waiting := waiting_to_deploy(side, session.state):
            session.do(Deploy(side))
        zones = [each for each in marks if each.sort == "deployment zone" and each.side == side]
        for point in (session.state.placings[each].spot.point for each in waiting if zones):
            assert any(zone.covers(point) for zone in zones), scenario
    points = [each.spot.point for each in session.state.placings.values()]
    assert min(dist(*pair) for pair in combinations(points, 2)) >= 2, scenario


def test_every_further_sample_deploys_in_its_zones_with_no_token_on_another(app):
    for sample in app.scenarios.further_samples("beamstrike"):
        app.scenarios.restore_sample(sample)
        check_deployment(app, sample)


@pytest.mark.parametrize("system", ["rogue-trader", "beamstrike", "star-wars"])
def test_so_does_a_rolled_scenario(app, system):
    rolled = surprise(Surprise(300, third_side=True), app.registry.game(system), SeededDice(1))

    check_deployment(app, app.scenarios.add(rolled))


@pytest.mark.parametrize(
    ("sample", "side"), [("imperial-ambush", "attackers"), ("imperial-convoy", "attackers"), ("bug-ambush", "bugs")]
)
def test_an_ambush_is_set_up_in_cover(app, sample, side):
    app.scenarios.restore_sample(f"beamstrike/{sample}")
    state = app.battles.get(app.battles.start(f"beamstrike/{sample}")).state
    cover = [item for item, terrain in state.battle.battlefield.scenery(state.rules.manifest) if terrain.cover]

    for unit in state.units_of(side):
        assert any(item.covers(state.placings[unit.id].spot.point, margin=1) for item in cover), unit.name
