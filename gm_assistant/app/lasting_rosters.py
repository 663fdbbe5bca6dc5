"""A campaign's rosters change from game to game, so whatever else fields one is left a copy of it as it was."""

import re

from msgspec.structs import replace

from gm_assistant.app.transactions import Transactions
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.rules import names
from gm_assistant.scenarios.campaign import Campaign, Contingent
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario
from gm_assistant.store.library import Document

DATED = re.compile(r" \(day \d+\)( \d+)?$")
"""The end of the name of a roster that is kept as it was."""


class LastingRosters:
    """It saves nothing. It adds to `documents`, which the caller saves as one undo step."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def owner_of(self, roster_id: str) -> tuple[str, Contingent] | None:
        campaigns = self._transactions.every(Campaign).items()
        return next(
            ((key, force) for key, each in campaigns for force in each.contingents if force.roster == roster_id), None
        )

    def joined(self, standing: Standing, roster_id: str, documents: dict[str, Document]) -> Standing:
        """A roster that is fielded elsewhere stays there as it is, and the force has a copy."""
        campaign, lasting = standing.campaign, roster_id
        roster = documents.get(roster_id) or self._transactions.need(Roster, roster_id)
        if roster_id in campaign.roster_ids:
            raise UserError(f"{roster.name} is in this campaign already.")
        users = {key: each for key, each in self._transactions.every(Scenario).items() if roster_id in each.roster_ids}
        if self.owner_of(roster_id) or users.keys() - set(campaign.planned):
            lasting = new_id()
            documents[lasting] = self.heir_of(roster_id, campaign.day, documents)
        name = DATED.sub("", roster.name)
        colour = min(SIDE_COLOURS, key=[each.colour for each in campaign.contingents].count)
        for key in users.keys() & set(campaign.planned):
            planned = documents.get(key, users[key])
            assert isinstance(planned, Scenario)
            name, colour = next((side.name, side.colour) for side in planned.sides if roster_id in side.rosters)
            documents[key] = _fielding(planned, {roster_id: lasting})
        name = names.unused(name, (each.name for each in campaign.contingents))
        return standing.changed(Contingent(new_id(), name, colour, lasting))

    def heir_of(self, roster_id: str, day: int, documents: dict[str, Document]) -> Roster:
        """A copy that goes on under the roster's name, which is dated. Another campaign's force keeps its name."""
        roster = self._transactions.need(Roster, roster_id)
        if not (self.owner_of(roster_id) or DATED.search(roster.name) or roster_id in documents):
            documents[roster_id] = self._dated(roster, day, documents)
            return roster
        return replace(roster, name=names.unused(DATED.sub("", roster.name), self.roster_names(documents)))

    def keep_as_played(self, scenario_id: str, before: Standing, documents: dict[str, Document]) -> None:
        """A scenario that has been played gets copies of the lasting rosters, since those are about to change."""
        campaign = before.campaign
        if scenario_id in campaign.planned and (played := self._transactions.get(Scenario, scenario_id)):
            copies = {
                key: new_id() for key in played.roster_ids if key in campaign.roster_ids and key in before.rosters
            }
            for key, copy in copies.items():
                documents[copy] = self._dated(before.rosters[key], campaign.day, documents)
            if copies:
                documents[scenario_id] = _fielding(played, copies)

    def roster_names(self, documents: dict[str, Document]) -> list[str]:
        unsaved = (each.name for each in documents.values() if isinstance(each, Roster))
        return [*unsaved, *(each.name for each in self._transactions.listing(Roster))]

    def _dated(self, roster: Roster, day: int, documents: dict[str, Document]) -> Roster:
        return replace(roster, name=names.unused(f"{roster.name} (day {day})", self.roster_names(documents)))


def _fielding(scenario: Scenario, instead: dict[str, str]) -> Scenario:
    sides = (replace(side, rosters=tuple(instead.get(each, each) for each in side.rosters)) for side in scenario.sides)
    return replace(scenario, sides=tuple(sides))
