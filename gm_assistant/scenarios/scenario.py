"""A scenario as it is stored."""

from typing import TypeAlias

from gm_assistant.rules.entry import Record

Audience: TypeAlias = tuple[str, ...]
"""The ids of the sides that know a thing, or EVERYONE. The GM always knows."""

EVERYONE = "*"
GM = "gm"
SIDE_COLOURS = ("#3f8f3a", "#2f62c4", "#c2452d", "#8b4bb8", "#b07d10", "#14868c")


class Side(Record, frozen=True):
    id: str
    name: str
    colour: str
    roster: str
    """The id of a roster in the library."""
    statuses: tuple[str, ...] = ()
    """What its units begin the battle with."""


class Paragraph(Record, frozen=True):
    heading: str = ""
    text: str = ""
    audience: Audience = ()


class Objective(Record, frozen=True):
    side: str
    text: str
    points: float
    audience: Audience = ()


class Scenario(Record, frozen=True):
    name: str
    system: str
    sides: tuple[Side, ...]
    """In their order of play."""
    paragraphs: tuple[Paragraph, ...] = ()
    objectives: tuple[Objective, ...] = ()
