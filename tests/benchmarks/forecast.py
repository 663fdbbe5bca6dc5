"""Whole battles with nobody at the table, beside six turns of nothing but shooting. And the proofs, at full size."""

import os
import time
from contextlib import closing

from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import NextPhase, Resolve, take
from gm_assistant.engine.position import Position
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.runner import Runner
from gm_assistant.games import GAMES
from gm_assistant.scenarios.scenario import Scenario
from tests.forecast.test_proofs import TROOPS, squad
from tests.forecasts import facing

SAMPLES = {"The Battle at the Farm": 500, "Raid on the Relay Outpost": 200, "Patrol at Kessel Ford": 100}


def run(folder):
    with closing(App(GAMES, folder)) as app:
        requests = {name: replace(sample(app, name), games=games) for name, games in SAMPLES.items()}
        games = [app.registry.game(system) for system in TROOPS]
        farm = requests["The Battle at the Farm"]

        print(f"Forecast, on {os.cpu_count()} cores, with the starting of its workers")
        for name, request in requests.items():
            first, last = timed(request)
            print(f"  {name:<28} {request.games:4} games in {last:5.1f} s   first estimate after {first:.1f} s")

        print("\nCPU time for each Farm battle, in one process")
        print(f"  Baseline: six turns of shooting {cpu(lambda number: only_shooting(farm, number), 20):6.0f} ms")
        for count in (50, 250, 500):
            print(f"  The mean of {count:3} whole battles    {cpu(Player(farm).play, count):6.0f} ms")

        print("\nCPU time for each battle, by the squads of five Marines on each side")
        for count in (2, 4, 8, 16):
            force = [each for _ in range(count) for each in squad(games[0], 5)]
            print(f"  {count:2} {cpu(Player(facing(games[0], force, force)).play, 20):6.0f} ms")

        with Runner() as runner:
            print("\nTwo squads of five against the same, and then with more models in each: the first side's wins")
            for game in games:
                forces = [squad(game, size) + squad(game, size) for size in (5, 6, 8)]
                every = (list(runner.run(facing(game, each, forces[0], games=400)))[-1] for each in forces)
                print(
                    f"  {game.name:<13}", "   ".join(f"{s.sides[0].wins:4.0%} v {s.sides[1].wins:3.0%}" for s in every)
                )


def sample(app, name):
    session = app.battles.get(app.battles.start(app.transactions.id_named(Scenario, name)))
    return Request.of(session.game, session.state.battle)


def timed(request):
    start = time.perf_counter()
    with Runner() as runner:
        times = [time.perf_counter() - start for _ in runner.run(request)]
    return times[0], times[-1]


def cpu(play, games):
    start = time.process_time()
    for number in range(games):
        play(number)
    return (time.process_time() - start) * 1000 / games


def only_shooting(request, number):
    """Each unit fires at the first enemy that is left. Nobody moves, and no test is taken."""
    at, dice = Position.opening(request.opened(), request.battle), SeededDice(number)
    while at.state.moment.turn <= request.turns:
        for actor in at.actors if at.state.moment.phase == "shooting" else ():
            enemies = (each for each in at.state.units.values() if each.side != at.state.moment.side)
            if target := next((each for each in enemies if each.standing), None):
                at = at.after(take(Resolve("Shooting", actor.unit, target.id), at, dice)[1])
        at = at.after(take(NextPhase(), at, dice)[1])
