"""What the map says of the two units that are in the calculator."""

from typing import NamedTuple

from gm_assistant.battle.measuring import Measurement, measure
from gm_assistant.battle.units import UnitState
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace


class Reading(NamedTuple):
    """The map's measurement of a pair."""

    pair: tuple[UnitState, UnitState]
    found: Measurement
    is_range_only: bool
    """For a move, to which cover and sight mean nothing."""


def reading_of(workspace: Workspace) -> Reading | None:
    """None unless the GM keeps this battle's map, both units are on it, and the distance between them matters."""
    return workspace.derived(_reading)


def _reading(workspace: Workspace) -> Reading | None:
    matchup = matchup_of(workspace)
    if not (matchup.session and workspace.keeps_map) or len(matchup.roles) < 2 or matchup.is_melee:
        return None
    is_real = all(each.id in matchup.forces for each in matchup.pair)
    if not is_real or (matchup.is_moving and not matchup.is_target_picked):
        return None
    found = measure(*matchup.pair, matchup.session.state, matchup.game.tracker.stature)
    return Reading(matchup.pair, found, matchup.is_moving) if found else None
