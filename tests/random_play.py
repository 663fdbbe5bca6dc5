"""Plays a battle at random, and holds undo and replay to what was seen on the way."""

from contextlib import closing

from gm_assistant.combat.form import Form
from gm_assistant.desk.desk import Desk
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.game.calculation import Scene
from gm_assistant.systems import GAMES
from tests.battles import possible_actions


def everything(table):
    """The battle, and all that the window draws from it."""
    state, tracker = table.state, table.game.tracker
    rows = [(tracker.words(each, state), list(tracker.orders(each, state))) for each in state.units.values()]
    meters = [tracker.meter(side, state) for side in state.battle.sides]
    cards = [(each.subject(state), each.score) for part in table.agenda for each in part]
    return state, rows, meters, cards, tracker.actors(state), table.public_view(), table.report()


def _calculate(table, chance, seeds):
    state, procedure = table.state, chance.choice(table.game.procedures())
    if targets := [each for each in state.units.values() if each.standing]:
        scene = Scene(chance.choice(targets), chance.choice(targets), state)
        calculation = procedure.calculate(scene, Form())
        if calculation.resolver:
            outcome = calculation.resolver.roll(Cup.of(SeededDice(chance.randrange(seeds))))
            table.apply(procedure, scene, calculation, outcome)


def act_at_random(desk, table, chance, common, seeds=999):
    """An action is likelier for each time that `common` names it. "calculate" is done only if it is named there."""
    actions = possible_actions(desk, table, chance.choice)
    if "calculate" in common:
        actions["calculate"] = lambda: _calculate(table, chance, seeds)
    actions[chance.choice([*actions, *(name for name in common if name in actions)])]()


def assert_replay_undo_and_redo_agree(desk, table, chance, common, steps, look):
    """`look` gives what is to be compared, beginning with the battle's state."""
    seen = [look(table)]
    for _ in range(steps):
        act_at_random(desk, table, chance, common)
        if table.state.happened != seen[-1][0].happened:
            seen.append(look(table))
    with closing(Desk(GAMES, desk.home)) as reopened:
        assert look(reopened.battles.get(table.id)) == seen[-1]
    for expected in reversed(seen[:-1]):
        desk.ledger.undo()
        assert look(table) == expected
    for expected in seen[1:]:
        desk.ledger.redo()
        assert look(table) == expected
