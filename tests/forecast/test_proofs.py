"""What must hold of any forecast. Each is tried at larger sizes by `python -m tests.benchmarks forecast`."""

from math import sqrt

import pytest
from msgspec.structs import replace

from gm_assistant.combat.cancellation import CancelledError, giving_up_when
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.runner import Runner
from gm_assistant.forecast.summary import wilson
from tests.forecasts import facing, staged, summary_of
from tests.support import model, unit

TROOPS = {
    "rogue-trader": ("Marine", "Bolt gun"),
    "beamstrike": ("Regular FI", "Assault rifle"),
    "star-wars": ("Stormtrooper", "Imperial blaster rifle"),
}


def squad(game, count):
    return [unit(model(game, *TROOPS[game.id], count=count))]


@pytest.mark.parametrize("system", TROOPS)
def test_mirror_forces_come_out_even(by_the_book, system):
    game = by_the_book(system)
    first, second = summary_of(facing(game, squad(game, 3), squad(game, 3), 12, turns=2), 50).sides

    decided = round((first.wins + second.wins) * 50)
    low, high = wilson(round(first.wins * 50), decided)
    assert decided > 25
    assert low < 0.5 < high


def test_one_turn_of_standing_fire_agrees_with_the_exact_odds(game):
    marines, orks = unit(model(game, "Marine", "Bolt gun", count=5)), unit(model(game, "Ork", "Flak armour", count=10))
    request = staged(game, [(marines, (36, 30))], [(orks, (36, 10))], {"A": "hold", "B": "hold"}, turns=1)

    # At long range BS 4 hits on 3+, S 4 wounds T 4 on 4+, and the bolt gun's −1 leaves flak armour no save.
    kills, games = 2 / 3 * 1 / 2, 150
    error = sqrt(5 * kills * (1 - kills) / games)
    ours, theirs = summary_of(request, games).sides
    assert (ours.lost, theirs.lost) == (0, pytest.approx(5 * kills, abs=3 * error))


def test_adding_models_does_not_hurt(game):
    wins = [summary_of(facing(game, squad(game, n), squad(game, 3), turns=2), 30).sides[0].wins for n in (1, 3, 9)]

    assert wins == sorted(wins)
    assert wins[0] < 0.35 < 0.75 < wins[-1]


def test_a_seed_gives_one_answer_whatever_the_workers_or_the_ids(game):
    def request():
        return facing(game, squad(game, 3), squad(game, 4), turns=2, games=12, seed=7)

    def figures(summary):
        return [each[2:] for each in (*summary.sides, *summary.units)], summary[2:]

    with Runner(2) as runner:
        summaries = list(runner.run(request()))
        with giving_up_when(lambda: True), pytest.raises(CancelledError):
            list(runner.run(replace(request(), games=100_000)))

    assert [each.games for each in summaries] == [2, 4, 6, 8, 10, 12]
    assert figures(summaries[-1]) == figures(summary_of(request(), 12))
    assert figures(summaries[-1]) != figures(summary_of(replace(request(), seed=8), 12))


@pytest.mark.parametrize("system", TROOPS)
def test_a_game_that_is_worked_out_afresh_ends_as_one_that_draws_on_earlier_games(by_the_book, system):
    game = by_the_book(system)
    player = Player(facing(game, squad(game, 4), squad(game, 4), turns=3))

    quick = [player.play(number) for number in range(6)]
    assert [player.play(number, with_replay=True)._replace(replay=None) for number in (4, 5)] == quick[4:]


def test_the_interval_is_wilsons():

    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
