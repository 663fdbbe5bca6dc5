"""Changes some lines of a result, and keeps the rest."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.lines import Line, walk
from gm_assistant.generators.order import PricedRules
from gm_assistant.generators.result import Result

TRIES_TO_SPARE_THE_REST = 20


def locked_lines(lines: Iterable[Line], locks: Collection[str]) -> Iterator[Line]:
    """The locked lines, with all that follows from them and all that led to them."""
    for line in lines:
        if line.path in locks:
            yield from walk([line])
        elif inner := list(locked_lines(line.lines, locks)):
            yield from (line, *inner)


def rerolled(result: Result, line: Line, locks: Collection[str], game: PricedRules, dice: Dice) -> Result:
    """A line with no dice of its own, such as a model's, has all its lines re-rolled but the locked ones."""
    spared = {each.path for each in locked_lines(line.lines, locks)}
    going = {line.path} if line.dice else {each.path for each in walk([line])} - spared
    held = {each.path: each for each in walk(result.lines) if each.path not in going}
    order = replace(result.order, picks={ref: score for ref, score in result.order.picks.items() if ref != line.table})
    # The new roll may take what a later line has, and so push that line to be re-rolled.
    for _ in range(TRIES_TO_SPARE_THE_REST):
        revised = generate(order, game, dice, held.values())
        if result.order.budget or all(each.total == held.get(each.path, each).total for each in walk(revised.lines)):
            break
    return revised


def with_score(result: Result, line: Line, score: int, game: PricedRules, dice: Dice) -> Result:
    """For a row that the GM picked, or real dice."""
    if score not in (possible := odds_of(line.dice).weights):
        raise UserError(f"{line.dice} cannot score {score}. It scores from {min(possible)} to {max(possible)}.")
    held = [*walk(result.lines), replace(line, total=score, faces=(), by_hand=True)]
    return generate(result.order, game, dice, held)
