"""What the map shows that a unit has detected, or has walked into."""

from collections.abc import Iterator
from math import inf

from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import secret_survey_of, units_surveyed
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import hazards, profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import concealment
from gm_assistant.games.beamstrike.tracker.moves import stature
from gm_assistant.plugin import hiding
from gm_assistant.plugin.hiding import Encounter, Find
from gm_assistant.remembering import by_identity
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import HIDDEN
from gm_assistant.wording import tenths

OUT_OF_SIGHT = 4
"""The row of the chart for absolute cover."""
WHERE = ("in the open", "in soft cover", "in hard cover", "in reinforced cover")


@by_identity(256)
def _column(unit: UnitState) -> int:
    return concealment.column_for([run[0] for run in unit.runs])


@by_identity(256)
def _has_array(unit: UnitState) -> bool:
    return any(run[0].effects.allowed(terms.DETECTING) for run in unit.runs)


class Detection:
    """The chart of concealment ranges, as it stands in one battle."""

    def __init__(self, state: BattleState) -> None:
        self._state, self._is_night = state, state.uses(terms.NIGHT.id)
        self._commanded: dict[str, bool] = {}
        self._limits: dict[tuple[int, bool], list[float]] = {}

    def limits(self, seeker: UnitState, quarry: UnitState) -> list[float]:
        """For each row."""
        rules = self._state.rules
        if seeker.side not in self._commanded:
            self._commanded[seeker.side] = concealment.army_has_array(seeker, self._state, rules)
        key = _column(quarry), self._commanded[seeker.side] or _has_array(seeker)
        if key not in self._limits:
            every = (concealment.limit(row, *key, self._is_night, rules) for row in range(OUT_OF_SIGHT + 1))
            self._limits[key] = [inf if each is None else float(each) for each in every]
        return self._limits[key]

    def search(self, met: Encounter) -> Find | None:
        quarry, limits = met.quarry, self.limits(met.seeker, met.quarry)
        is_hidden, least = HIDDEN in quarry.statuses, profile.cover_of(quarry)
        if not is_hidden:
            # The GM has called it concealed, so it has cover that the map may not show.
            least = max(least, Cover.HARD if met.statures[1].is_vehicle else Cover.SOFT)
        if round(met.inches, 1) > limits[least]:
            return None
        is_smoked = any(cloud.holds(met.hiding_place) for cloud in clouds_in(self._state))
        for inches, cover in met.views():
            depth = min(max(cover, least) + (1 if is_smoked else 0), Cover.REINFORCED)
            if round(inches, 1) <= limits[depth]:
                limit = "any distance" if limits[depth] == inf else f"{tenths(limits[depth])}″"
                seen = f"{met.seeker.name} sees it at {tenths(inches)}″, and detects it {WHERE[depth]} within {limit}."
                return Find("Detected", f"{seen} It can be fired on.")
        if is_hidden and round(met.inches, 1) <= (limit_unseen := limits[OUT_OF_SIGHT]):
            reason = (
                f"{met.approach}. Even out of sight it is noticed within {tenths(limit_unseen)}″, but is no target."
            )
            return Find("Noticed", reason)
        return None


def detected_within(quarry: UnitState, state: BattleState) -> list[tuple[float, str]]:
    """By the sharpest of its enemies, in the cover that the GM has given it, or else in soft and in hard."""
    detection, given = Detection(state), profile.cover_of(quarry)
    every = [detection.limits(each, quarry) for each in secret_survey_of(state).enemies(quarry)]
    depths = [given] if given else [Cover.SOFT, Cover.HARD]
    return [(max(each[depth] for each in every), f"detected {WHERE[depth]}") for depth in depths if every]


def reminders(state: BattleState) -> Iterator[Reminder]:
    yield from hiding.reminders(state, stature, (Detection(state).search,), (HIDDEN, statuses.CONCEALED))
    units = units_surveyed(state) if secret_survey_of(state).hazards else []
    owed = (hazards.first_owed(unit, state) for unit in units)
    yield from (each.reminder for each in owed if each)
