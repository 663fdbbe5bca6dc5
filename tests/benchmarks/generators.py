"""Random squads, beside the bare cost of their dice."""

import timeit

from gm_assistant.app.app import App
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.games import GAMES
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.lines import walk
from gm_assistant.generators.request import GeneratorRequest
from tests.support import SYSTEM


def run(folder):
    app = App(GAMES, folder)
    game = app.registry.game(SYSTEM)
    print("Random squads, best of three")
    for name in ("Ork squad", "Marine squad"):
        for count in (250, 1000, 4000):
            measure(GeneratorRequest(game.rules[f"generator:{name}"]), count, game)
    app.close()


def measure(order, count, game):
    def squads():
        dice = SeededDice(1)
        return (generate(order, game, dice) for _ in range(count))

    rolls, dice = [line.dice for squad in squads() for line in walk(squad.lines) if line.dice], SeededDice(1)
    bare = min(timeit.repeat(lambda: [parse(each).roll(dice) for each in rolls], number=1, repeat=3))
    whole = min(timeit.repeat(lambda: list(squads()), number=1, repeat=3))
    print(
        f"  {count:>5} × {order.source.name:<14}{whole:6.2f} s   baseline, its {len(rolls):,} rolls alone {bare:5.2f} s"
    )
