"""Units from the starter list, and the game with a ruling switched."""

from gm_assistant.forces.building import stock_model
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.support import fielded, model


def stock(game, profile, count=1, *extra, post="", **edits):
    """With its usual gear, and any more."""
    gear = map(str, stock_model(game.rules[f"unit:{profile}"], game.rules).gear)
    return model(game, profile, *gear, *extra, count=count, post=post, **edits)


def squad(game, profile, count=1, *extra, **edits):
    return fielded(stock(game, profile, count, *extra, **edits), name=profile)


def switched(game, ruling):
    entry = game.rules[f"ruling:{ruling}"]
    house = HouseRules(game.id, readings={entry.ref: entry.readings[1].name})
    return type(game)(Rulebook(game.rules.book, game.kinds, house))
