"""A scenario with its rosters, and the forecast of it or of its battle."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.setup import Battle
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.forecast.request import USUAL_TURNS, Request
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.plugin.game import Game
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.battle_setup import Forces, battle_of, gathered
from gm_assistant.scenarios.scenario import Scenario


class Member(NamedTuple):
    """A unit as its roster has it."""

    side: str
    roster: str
    posted_as: str
    """The id of its posting, which is its own unless another of the side's rosters has that too."""
    unit: Unit


class Casting(NamedTuple):
    """Each side has its own copy of its rosters here, so that changing one changes no other side."""

    scenario: Scenario
    rosters: Mapping[str, Mapping[str, Roster]]
    """By side, and then by id."""
    house: HouseRules

    @property
    def forces(self) -> Forces:
        return {side: gathered(rosters.values()) for side, rosters in self.rosters.items()}

    def members(self, side_id: str) -> Iterator[Member]:
        """Those that take part."""
        side, rosters = self.scenario.side(side_id), self.rosters[side_id]
        assert side
        listed = ((key, unit) for key, roster in rosters.items() for unit in roster.units)
        for (key, unit), posted in zip(listed, gathered(rosters.values()), strict=True):
            if unit.models and not side.posting(posted.id).is_left_out:
                yield Member(side_id, key, posted.id, unit)

    def with_roster(self, side_id: str, roster_id: str, roster: Roster) -> "Casting":
        return self._replace(rosters={**self.rosters, side_id: {**self.rosters[side_id], roster_id: roster}})

    def request(self, game: Game, like: Request | None = None) -> Request:
        """`like` is one of the same game, whose book, seed and number of games it takes."""
        battle = battle_of(self.scenario, self.forces, self.house, game.manifest, game.tracker.starts_as)
        return as_ordered(replace(like, battle=battle) if like else Request.of(game, battle), self.scenario)


def as_ordered(request: Request, scenario: Scenario) -> Request:
    """With the tactics and the last turn that are kept with the scenario."""
    return replace(request, tactics=tactics_in(request.battle, scenario), turns=scenario.forecast_turns or USUAL_TURNS)


def tactics_in(battle: Battle, scenario: Scenario) -> dict[str, Tactic]:
    """Those that the scenario gives, by the ids of the battle's sides and units."""
    named: dict[str, str] = {}
    for army in battle.armies:
        if side := scenario.side(army.id):
            named[army.id] = side.tactic
            named |= {unit.id: side.posting(key).tactic for unit, key in zip(army.units, army.drawn, strict=False)}
    return {key: Tactic(name) for key, name in named.items() if name}
