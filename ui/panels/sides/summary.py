"""A force in one line."""

from collections.abc import Iterable, Sequence

from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted


def summary(units: Sequence[Unit], rosters: Iterable[Roster], game: Game) -> str:
    """`units` are those of the rosters that take part."""
    if not (size := sum(unit.size for unit in units)):
        return "No models yet"
    text = f"{counted(size, 'model')} · {price_of(units, game)} points"
    warnings = sum(each.key not in roster.waived for roster in rosters for each in problems_of(roster, game))
    return f"{text}\n{counted(warnings, 'warning')}" if warnings else text
