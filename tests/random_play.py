"""Plays a battle at random, and holds undo and replay to what was seen on the way."""

from contextlib import closing

from gm_assistant.app.app import App
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.games import GAMES
from gm_assistant.plugin.calculation import Scene
from tests.battles import possible_actions


def everything(session):
    """The battle, and all that the window draws from it."""
    state, tracker = session.state, session.game.tracker
    rows = [(tracker.words(each, state), list(tracker.orders(each, state))) for each in state.units.values()]
    meters = [tracker.meter(side, state) for side in state.battle.sides]
    cards = [(each.subject(state), each.score) for part in session.agenda for each in part]
    return state, rows, meters, cards, tracker.actors(state), session.public_view(), session.report()


def _calculate(session, chance, seeds):
    state, procedure = session.state, chance.choice(session.game.procedures())
    if targets := [each for each in state.units.values() if each.standing]:
        scene = Scene(chance.choice(targets), chance.choice(targets), state)
        calculation = procedure.calculate(scene, Form())
        if calculation.resolver:
            outcome = calculation.resolver.roll(Cup.of(SeededDice(chance.randrange(seeds))))
            session.apply(procedure, scene, calculation, outcome)


def act_at_random(app, session, chance, common, seeds=999):
    """An action is likelier for each time that `common` names it. "calculate" is done only if it is named there."""
    actions = possible_actions(app, session, chance.choice)
    if "calculate" in common:
        actions["calculate"] = lambda: _calculate(session, chance, seeds)
    actions[chance.choice([*actions, *(name for name in common if name in actions)])]()


def assert_replay_undo_and_redo_agree(app, session, chance, common, steps, look):
    """`look` gives what is to be compared, beginning with the battle's state."""
    seen = [look(session)]
    for _ in range(steps):
        act_at_random(app, session, chance, common)
        if session.state.happened != seen[-1][0].happened:
            seen.append(look(session))
    with closing(App(GAMES, app.home)) as reopened:
        assert look(reopened.battles.get(session.id)) == seen[-1]
    for expected in reversed(seen[:-1]):
        app.transactions.undo()
        assert look(session) == expected
    for expected in seen[1:]:
        app.transactions.redo()
        assert look(session) == expected
