"""A scenario as it is stored."""

from gm_assistant.play.battle import Audience, Objective, Timer
from gm_assistant.rules.entry import Record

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


class Scenario(Record, frozen=True):
    name: str
    system: str
    sides: tuple[Side, ...]
    """In their order of play."""
    paragraphs: tuple[Paragraph, ...] = ()
    objectives: tuple[Objective, ...] = ()
    timers: tuple[Timer, ...] = ()
    turn: str = ""
    """The name of one of the game's orders of play. Empty for the usual one."""
    switches: dict[str, bool] = {}
    """Optional phases and rules, where it differs from the game."""
