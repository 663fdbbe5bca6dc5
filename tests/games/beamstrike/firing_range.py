"""Short ways to fire in Beamstrike."""

from fractions import Fraction

from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from tests.support import calculate, chances, every_roll, fielded, model


def squad(game, profile, *gear, count=1, **state):
    return fielded(model(game, profile, *gear, count=count), **state)


def alien(game, profile, *extras, **details):
    """With its standard gear."""
    standard = game.rules.find(profile, ["troop", "robot", "vehicle"]).gear
    return model(game, profile, *standard, *extras, **details)


def fire(game, firers, target, column="", cover=0, procedure="Shooting", **settings):
    """`column` is the limit of a span in the grid."""
    grid = calculate(game, procedure, firers, target, **settings).grid
    inches = {span.limit: span.inches for span in grid.spans}[column] if column else None
    situation = Situation(inches, Cover(cover))
    return calculate(game, procedure, firers, target, situation=situation, **settings)


def to_hit(calculation):
    return str(calculation.grid.chosen)


def row(calculation, cover=0):
    grid = calculation.grid
    return {span.limit: str(cells[cover]) for span, cells in zip(grid.spans, grid.cells, strict=True)}


def shown(calculation, strip=0):
    return {each.name: str(each) for each in calculation.strips[strip].numbers}


def kills(calculation):
    """The chance of at least one."""
    return 1 - Fraction(chances(calculation).get(0, 0))


def suffered(calculation, outcome):
    counts = {tally.label: sum(outcome.counts[tally.key].values()) for tally in calculation.tallies}
    return {label: count for label, count in counts.items() if count}


def by_brute_force(calculation):
    found, beyond = every_roll(lambda cup: suffered(calculation, calculation.resolver.roll(cup)).get("Killed", 0))
    assert not beyond
    return dict(found)


def reread(game, ruling):
    """The game with the ruling's other reading."""
    entry = game.rules[f"ruling:{ruling}"]
    house = HouseRules(game.id, readings={entry.ref: entry.readings[1].name})
    return type(game)(Rulebook(game.rules.book, game.kinds, house))
