"""A scenario's packs: one for the GM, one for each side, and a kit for the open table."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import GM, knows
from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.handouts.contents import needed_templates, share_of
from gm_assistant.handouts.request import PrintRequest
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.battle_setup import Forces
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import KIT_TITLE, View, kit_view, recipients, view_for

KIT = "/kit"
"""The table kit's id as a recipient."""


class Packs(NamedTuple):
    """All that a scenario's packs are made from. It reads no library, so it can be used on any thread."""

    scenario: Scenario
    forces: Forces
    rosters: Mapping[str, tuple[Roster, ...]]
    """By side."""
    game: Game
    picture: bytes = b""
    """The JPEG of the photograph beneath its map."""

    @property
    def recipients(self) -> dict[str, str]:
        """Names by id."""
        return recipients(self.scenario) | {KIT: KIT_TITLE}

    def view(self, recipient: str) -> View:
        starts_as = self.game.tracker.starts_as
        if recipient == KIT:
            return kit_view(self.scenario, self.forces, starts_as)
        notes = {side: "\n".join(each.notes for each in own if each.notes) for side, own in self.rosters.items()}
        view = view_for(recipient, self.scenario, self.forces, self.game.rules, notes, starts_as, self.game.has_facing)
        return view._replace(brief=view.brief._replace(map=view.brief.map.with_picture(lambda _id: self.picture)))

    def request(self, recipient: str) -> PrintRequest:
        """With every part that the recipient can have. Every pack starts here, so that none lacks its warnings."""
        view, game = self.view(recipient), self.game
        if view.is_kit:
            return PrintRequest(view, game, share_of(view))
        sides = [side for side in self.scenario.sides if knows(recipient, (side.id,))]
        # The reader's own forces come first.
        warned = [
            force._replace(warnings=tuple(self._warnings(side, recipient)))
            for side, force in zip(sides, view.forces, strict=False)
        ]
        view = view._replace(forces=(*warned, *view.forces[len(warned) :]))
        in_kit = needed_templates(self.view(KIT), game)
        templates = tuple(each for each in needed_templates(view, game) if each not in in_kit)
        found = tuple(
            each.text for each in leaks(self.scenario, self.forces, game.rules, "" if view.is_gm else recipient)
        )
        if recipient == GM:
            return PrintRequest(
                view._replace(brief=view.brief._replace(warnings=found)), game, share_of(view), templates
            )
        return PrintRequest(view, game, share_of(view), templates, found)

    def _warnings(self, side: Side, reader: str) -> Iterator[str]:
        """They are worded from just the units that the reader knows of, so they can name no other."""
        postings = (unit.id for unit in self.forces[side.id])
        for roster in self.rosters[side.id]:
            known = tuple(
                unit
                for unit, key in zip(roster.units, postings, strict=False)
                if knows(reader, side.audience_of(key)) and not side.posting(key).is_left_out
            )
            problems = [each for each in problems_of(roster, self.game) if each.key not in roster.waived]
            if problems and known != roster.units:
                keys = {each.key for each in problems}
                problems = [each for each in problems_of(replace(roster, units=known), self.game) if each.key in keys]
            yield from (each.text for each in problems)
