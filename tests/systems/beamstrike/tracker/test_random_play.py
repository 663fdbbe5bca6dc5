"""Whatever the GM does, everything can still be shown, and undo and replay agree with the live battle."""

import random
from contextlib import closing

import pytest

from gm_assistant.combat.form import Form
from gm_assistant.desk.desk import Desk
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.game.calculation import Scene
from gm_assistant.systems import GAMES
from tests.battles import possible_actions
from tests.support import model, unit

COMMON = ["order", "order", "answer", "roll for", "next", "shoot"]


@pytest.fixture
def table(game, squad, fight):
    return fight(
        [
            squad("Line", 4, "Laser rifle", "Energy shield", led_by=["Medic"]),
            squad("Gun", 1, "Machine gun", led_by=["Leadership", "Laser painter"]),
            squad("Late", 3, "Laser rifle", post="Reinforcement"),
            squad("Ship", 1, profile="Point drop ship"),
            squad("Guns", 2, profile="Fire support module"),
        ],
        [
            squad("Robots", 3, profile="Security robot"),
            squad("Tank", 1, "Energy shield", profile="Gladius medium tank"),
            squad("Sniper", 1, "Sniper", "Sniper rifle", profile="Veteran FI"),
            squad("Bridge", 1, profile="Key position"),
            squad("Pod", 1, profile="Q-travel pod"),
        ],
        [
            squad("Zealots", 4, "Fanatic", "Specialised grenade pack"),
            squad("Hero", 1, "Dodge", "Leadership", "LAW pistol", profile="Hero PA"),
            unit(model(game, "Police APC"), model(game, "Regular FI", count=2, post="Passenger"), name="Van"),
        ],
    )


def shoot(table, chance):
    state, procedure = table.state, chance.choice(table.game.procedures())
    if targets := [each for each in state.units.values() if each.standing]:
        scene = Scene(chance.choice(targets), chance.choice(targets), state)
        calculation = procedure.calculate(scene, Form())
        if calculation.resolver:
            outcome = calculation.resolver.roll(Cup.of(SeededDice(chance.randrange(999))))
            table.apply(procedure, scene, calculation, outcome)


def everything(table):
    state, tracker = table.state, table.game.tracker
    rows = [(tracker.words(each, state), list(tracker.orders(each, state))) for each in state.units.values()]
    meters = [tracker.meter(side, state) for side in state.battle.sides]
    cards = [(each.subject(state), each.score) for part in table.agenda for each in part]
    return state, rows, meters, cards, tracker.actors(state), table.public_view(), table.report()


@pytest.mark.parametrize("seed", [1])
def test_undo_and_replay_agree_with_the_live_battle(desk, home, table, seed):
    chance, seen = random.Random(seed), [everything(table)]
    for _ in range(40):
        actions = possible_actions(desk, table, chance.choice) | {"shoot": lambda: shoot(table, chance)}
        actions[chance.choice([*actions, *(name for name in COMMON * 4 if name in actions)])]()
        if table.state.happened != seen[-1][0].happened:
            seen.append(everything(table))

    with closing(Desk(GAMES, home)) as reopened:
        assert everything(reopened.battles.get(table.id)) == seen[-1]
    for expected in reversed(seen[:-1]):
        desk.ledger.undo()
        assert table.state == expected[0]
