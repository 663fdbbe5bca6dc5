"""One battle of a side's story so far, from what that side could know."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from gm_assistant.battle import score
from gm_assistant.battle.audience import knows
from gm_assistant.battle.setup import Army
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.roster import Model
from gm_assistant.scenarios.aftermath import Fate, Reckoning
from gm_assistant.scenarios.campaign import Chapter
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.wording import counted, listed, number

ROLL_CALL = re.compile(r"^- (Lost|Missing|Back in the ranks|Recovering|Salvaged): .*", re.MULTILINE)
"""The lines that list what is the side's own."""


def result_of(reckoning: Reckoning) -> str:
    """For the GM."""
    sides, totals = reckoning.state.battle.side_names, score.totals(reckoning.state)
    points = {sides[side]: total for side, total in totals.items()} if reckoning.state.battle.objectives else {}
    return result(sides.get(reckoning.winner, ""), points)


def result(winner: str, points: Mapping[str, Fraction]) -> str:
    """The sides are given by name."""
    outcome = f"{winner} won" if winner else "A draw"
    scores = ", ".join(f"{side} {number(total)}" for side, total in points.items())
    return f"{outcome} ({scores})." if points else f"{outcome}."


def summary_for(force_id: str, game: Chapter) -> str:
    """Of a game on paper, in Markdown. Empty for a force that took no part."""
    if (own := game.score_of(force_id)) is None:
        return ""
    opening = f"**Day {game.day}: {game.name}.** {_outcome(force_id, game.winner)}"
    lost = _tally(model for unit in own.losses for model in unit.models for _ in range(model.count))
    return f"{opening}\n- Lost: {lost}." if lost else opening


def revised(paragraphs: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """With new words in place of the last of the old, unless the GM has reworded those. With no old, at the end."""
    if not old:
        return (*paragraphs, new) if new else paragraphs
    for place in reversed(range(len(paragraphs))):
        before, found, after = paragraphs[place].rpartition(old)
        if found:
            return tuple(filter(None, (*paragraphs[:place], f"{before}{new}{after}".strip(), *paragraphs[place + 1 :])))
    return paragraphs


def _outcome(side: str, winner: str) -> str:
    return {side: "You held the field.", "": "Neither side held the field."}.get(winner, "You were beaten.")


def chapter_for(army: Army, reckoning: Reckoning, day: int) -> str:
    """In Markdown. It names no enemy, and no objective or unit that the side was not told of."""
    outcome = _outcome(army.id, reckoning.winner)
    units = [unit for unit in reckoning.state.units_of(army.id) if is_told(unit, reckoning)]
    standing, size = sum(len(unit.standing) for unit in units), sum(unit.unit.size for unit in units)
    opening = f"**Day {day}: {reckoning.state.battle.name}.** {outcome}"
    strength = f"{standing} of your {size} came through on their feet." if size else ""
    lines = (f"- {label}: {text}." for label, text in _news(army, reckoning) if text)
    return "\n".join([f"{opening} {strength}".strip(), *lines])


def _news(army: Army, reckoning: Reckoning) -> Iterator[tuple[str, str]]:
    fates = list(reckoning.fates.values())
    own = [fate for fate in fates if fate.unit.side == army.id and is_told(fate.unit, reckoning)]
    fallen = [fate for fate in own if fate.unit.is_slain(fate.was)]
    back = [fate.becomes for fate in fallen if fate.becomes and not fate.captor]
    gone = _tally(fate.was for fate in fallen if fate.captor or not fate.becomes)
    met = (
        each.objective for each in score.by_objective(reckoning.state) if each.times and each.objective.side == army.id
    )
    taken = [fate for fate in fates if fate.captor == army.id]
    prisoners = sum(not fate.is_prize for fate in taken)
    spoils = stacked(item for fate in fates if keeper_of(fate, reckoning) == army.id for item in fate.spoils)
    yield (
        "Achieved",
        "; ".join(each.text for each in met if knows(army.id, each.audience) and each.counts != "survivors"),
    )
    # A beaten side cannot tell its dead from those who were taken alive.
    yield "Lost" if reckoning.winner in (army.id, "") else "Missing", gone
    yield "Back in the ranks", _tally(model for model in back if not fit_on(model))
    yield "Recovering", listed(f"{model.title} (until day {fit_on(model)})" for model in back if fit_on(model))
    yield "Taken", counted(prisoners, "prisoner") if prisoners else ""
    yield "Salvaged", listed([*(fate.was.profile.name for fate in taken if fate.is_prize), *map(str, spoils)])
    yield from ((fate.was.title, fate.news) for fate in own)


def is_told(unit: UnitState, reckoning: Reckoning) -> bool:
    """Whether its own player knows of it."""
    return reckoning.state.parent_of(unit).id not in reckoning.state.battle.army(unit.side).untold


def keeper_of(fate: Fate, reckoning: Reckoning) -> str:
    """Whoever holds the field has what is left on it."""
    return reckoning.winner or fate.unit.side


def _tally(models: Iterable[Model]) -> str:
    return listed(
        f"{count} × {title}" if count > 1 else title for title, count in Counter(each.title for each in models).items()
    )
