"""Scenarios that ship with a game. They become ordinary rosters and scenarios in the library."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from gm_assistant.battle.audience import Audience
from gm_assistant.battle.battlefield import Battlefield, Spot
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.errors import UserError
from gm_assistant.forces.building import unit_from
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.entry import Member, Record
from gm_assistant.rules.names import slug
from gm_assistant.rules.pack import read_toml
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import STATUS
from gm_assistant.scenarios.scenario import Posting, Scenario, Side


class SampleUnit(Record, frozen=True):
    """A unit as a sample's file gives it."""

    name: str
    members: tuple[Member, ...] = ()
    stock: str = ""
    """A link to a squad, whose members it has."""
    audience: Audience | None = None
    spot: Spot | None = None


class SampleSide(Record, frozen=True):
    """A side as a sample's file gives it."""

    id: str
    name: str
    colour: str
    roster: str
    units: tuple[SampleUnit, ...]
    statuses: tuple[str, ...] = ()
    deployment: str = ""
    limit: int = 0
    waived: tuple[str, ...] = ()
    era: str = ""
    faction: str = ""

    def mustered(self, system: str, rules: Rulebook) -> Roster:
        units = (
            unit_from(each.name, rules[each.stock].members if each.stock else each.members, rules)
            for each in self.units
        )
        return Roster(self.roster, system, tuple(units), self.limit, self.waived, self.era, self.faction)

    def side(self, roster_id: str, roster: Roster) -> Side:
        every = zip(roster.units, (Posting(each.audience, spot=each.spot) for each in self.units), strict=True)
        postings = {unit.id: posting for unit, posting in every if posting != Posting()}
        return Side(
            self.id, self.name, self.colour, (roster_id,), tuple(map(slug, self.statuses)), self.deployment, postings
        )


class Sample(Record, frozen=True):
    """A scenario that ships with a game."""

    name: str
    nickname: str
    blurb: str
    sides: tuple[SampleSide, ...]
    paragraphs: tuple[Paragraph, ...] = ()
    objectives: tuple[Objective, ...] = ()
    timers: tuple[Timer, ...] = ()
    switches: dict[str, bool] = {}
    battlefield: Battlefield = Battlefield()
    waived: tuple[str, ...] = ()
    book: str = ""
    """The heading under which a further sample is listed."""

    def documents(self, scenario_id: str, system: str, rules: Rulebook) -> dict[str, Roster | Scenario]:
        """By id."""
        rosters = {f"{scenario_id}/{each.id}": each.mustered(system, rules) for each in self.sides}
        for name in (name for side in self.sides for name in side.statuses):
            rules.find(name, [STATUS.name], "status")
        sides = tuple(each.side(*roster) for each, roster in zip(self.sides, rosters.items(), strict=True))
        # A status, a phase or a switch may be written as its id, or in words.
        timers = tuple(replace(timer, phase=slug(timer.phase)) for timer in self.timers)
        switches = {slug(switch): on for switch, on in self.switches.items()}
        parts = self.paragraphs, self.objectives, timers
        scenario = Scenario(self.name, system, sides, *parts, "", switches, self.battlefield, waived=self.waived)
        return {**rosters, scenario_id: scenario}


def read_sample(file: Path) -> Sample:
    try:
        return msgspec.convert(read_toml(file), Sample)
    except (ValueError, msgspec.ValidationError) as error:
        raise UserError(f"{file.name}: {error}") from error
