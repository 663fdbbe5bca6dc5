"""What the map says of the two units that are in the calculator."""

from typing import NamedTuple

from gm_assistant.battle.measuring import Measurement, measure
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.position import Position
from gm_assistant.remembering import by_identity
from ui.state.matchup import Matchup, matchup_of
from ui.state.workspace import Workspace

RANGE, COVER, SIGHT = "inches", "cover", "in_sight"
"""Fields of the situation."""


class Reading(NamedTuple):
    """The map's measurement of a pair."""

    pair: tuple[UnitState, UnitState]
    found: Measurement
    is_range_only: bool
    """For a move, to which cover and sight mean nothing."""

    @property
    def offered(self) -> dict[str, object]:
        """The fields of the situation that it can answer."""
        fields = () if self.found.stale else (RANGE,) if self.is_range_only else (RANGE, COVER, SIGHT)
        return {field: getattr(self.found.situation, field) for field in fields}


def reading_of(workspace: Workspace) -> Reading | None:
    """None unless the GM keeps this battle's map, both units are on it, and the distance between them matters."""
    return workspace.derived(_reading)


def _reading(workspace: Workspace) -> Reading | None:
    return reading_for(matchup_of(workspace)) if workspace.keeps_map else None


def reading_for(matchup: Matchup) -> Reading | None:
    if matchup.at is None or len(matchup.roles) < 2 or matchup.is_melee:
        return None
    is_real = all(each.id in matchup.forces for each in matchup.pair)
    if not is_real or (matchup.is_moving and not matchup.is_target_picked):
        return None
    found = _measured(*matchup.pair, matchup.at)
    return Reading(matchup.pair, found, matchup.is_moving) if found else None


@by_identity(64)
def _measured(one: UnitState, other: UnitState, at: Position) -> Measurement | None:
    return measure(one, other, at.state, at.game.tracker.stature)
