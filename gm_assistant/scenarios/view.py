"""The one place where secrets are filtered. Handouts are built from a view and from nothing else."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.play.battle import EVERYONE, Audience
from gm_assistant.rules import names
from gm_assistant.scenarios.scenario import GM, Scenario


class Passage(NamedTuple):
    heading: str
    text: str
    readers: str
    """Who else is told this. Only the GM's view says."""


class Aim(NamedTuple):
    side: str
    text: str
    points: Fraction


class KnownForce(NamedTuple):
    name: str
    colour: str
    units: tuple[Unit, ...]


class View(NamedTuple):
    title: str
    recipient: str
    passages: tuple[Passage, ...]
    aims: tuple[Aim, ...]
    forces: tuple[KnownForce, ...]


def recipients(scenario: Scenario) -> dict[str, str]:
    """Names by id."""
    return {GM: "Game master"} | {side.id: side.name for side in scenario.sides}


def recipient_named(scenario: Scenario, name: str) -> str:
    known = recipients(scenario)
    for recipient, title in known.items():
        if {names.key(recipient), names.key(title)} & set(names.spellings(name)):
            return recipient
    raise names.unknown("side", name, [GM, *(side.name for side in scenario.sides)])


def audience_name(scenario: Scenario, audience: Audience) -> str:
    if EVERYONE in audience:
        return "Everyone"
    return ", ".join(side.name for side in scenario.sides if side.id in audience) or "GM only"


def view_for(recipient: str, scenario: Scenario, rosters: Mapping[str, Roster]) -> View:
    """`rosters` are by side."""

    def knows(audience: Audience) -> bool:
        return recipient == GM or recipient in audience or EVERYONE in audience

    titles = recipients(scenario)
    return View(
        scenario.name,
        titles[recipient],
        tuple(
            Passage(each.heading, each.text, audience_name(scenario, each.audience) if recipient == GM else "")
            for each in scenario.paragraphs
            if knows(each.audience)
        ),
        tuple(
            Aim(titles[objective.side], objective.text, Fraction(str(objective.points)))
            for objective in scenario.objectives
            if knows(objective.audience)
        ),
        tuple(
            KnownForce(side.name, side.colour, rosters[side.id].units) for side in scenario.sides if knows((side.id,))
        ),
    )
