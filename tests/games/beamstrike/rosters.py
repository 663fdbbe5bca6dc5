"""What the tests of prices and of checks share."""

from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook

ROLLED = ("Marksman (rolled)", "Fortune (rolled)", "Agile (rolled)")


def ruled(game, name):
    """The game with a ruling read the other way."""
    ruling = game.rules[f"ruling:{name}"]
    house = HouseRules(game.id, readings={ruling.ref: ruling.readings[1].name})
    return type(game)(Rulebook(game.rules.book, game.kinds, house))
