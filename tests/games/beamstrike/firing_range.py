"""Short ways to fire in Beamstrike."""

from fractions import Fraction

from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.support import calculate, chances, every_roll, fielded, model


def squad(game, profile, *gear, count=1, **state):
    return fielded(model(game, profile, *gear, count=count), **state)


def fire(game, firers, target, column="", cover=0, procedure="Shooting", **settings):
    """`column` is the heading of a range in the grid, and `cover` its row."""
    grid = calculate(game, procedure, firers, target, **settings).grid
    place = grid.columns.index(column) if column else grid.chosen % len(grid.columns)
    return calculate(game, procedure, firers, target, situation=cover * len(grid.columns) + place, **settings)


def to_hit(calculation):
    return str(calculation.grid.cells[calculation.grid.chosen])


def row(calculation, cover=0):
    grid = calculation.grid
    return dict(zip(grid.columns, map(str, grid.cells[cover * len(grid.columns) :]), strict=False))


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
