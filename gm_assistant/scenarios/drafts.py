"""New scenarios with their rosters: blank, or copied."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.setup import Paragraph
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.rules import names
from gm_assistant.scenarios.editing import NOT_SIDES
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side

STOPGAP_NAME = re.compile(r"(New scenario|New roster|Side|Timer)( \d+)?")
"""What new things are called until the GM names them."""


class ScenarioDraft(NamedTuple):
    """A scenario and its new rosters, not yet saved."""

    scenario: Scenario
    rosters: dict[str, Roster] = {}
    """Those that are to be saved with it, by id."""

    def with_side(self, name: str = "") -> "ScenarioDraft":
        """With an empty roster."""
        roster_id = new_id()
        scenario = _with_side(self.scenario, name or f"Side {len(self.scenario.sides) + 1}", roster_id)
        roster = Roster(f"{scenario.name}: {scenario.sides[-1].name.lower()}", scenario.system)
        return ScenarioDraft(scenario, self.rosters | {roster_id: roster})

    def named_apart(self, taken: Iterable[str]) -> dict[str, Roster]:
        """Its rosters, numbered where their names are taken."""
        used, rosters = list(taken), {}
        for roster_id, roster in self.rosters.items():
            used.append(names.unused(roster.name, used))
            rosters[roster_id] = replace(roster, name=used[-1])
        return rosters


def unwritten(name: str, system: str, sides: tuple[Side, ...] = ()) -> Scenario:
    return Scenario(name, system, sides, (Paragraph("The situation", "", (EVERYONE,)),))


def blank(name: str, system: str, rosters: Mapping[str, Roster] = {}) -> ScenarioDraft:
    """A side for each of these stored rosters, named after it, and empty ones until there are two."""
    scenario = unwritten(name, system)
    for roster_id, roster in rosters.items():
        is_reserved = names.key(roster.name) in map(names.key, NOT_SIDES)
        scenario = _with_side(scenario, f"{roster.name}'s side" if is_reserved else roster.name, roster_id)
    draft = ScenarioDraft(scenario)
    while len(draft.scenario.sides) < 2:
        draft = draft.with_side()
    return draft


def _with_side(scenario: Scenario, name: str, roster_id: str) -> Scenario:
    name = names.next_in_series(name, (side.name for side in scenario.sides))
    colour = min(SIDE_COLOURS, key=[side.colour for side in scenario.sides].count)
    return replace(scenario, sides=(*scenario.sides, Side(new_id(), name, colour, (roster_id,))))


def copy_of(scenario: Scenario, rosters: dict[str, Roster]) -> ScenarioDraft:
    """With copies of its rosters. Their units keep their ids, and so their postings."""
    ids = {old: new_id() for old in rosters}
    sides = (replace(side, rosters=tuple(ids.get(each, each) for each in side.rosters)) for side in scenario.sides)
    return ScenarioDraft(replace(scenario, sides=tuple(sides)), {ids[old]: roster for old, roster in rosters.items()})
