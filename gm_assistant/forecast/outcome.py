"""How one game went."""

from typing import NamedTuple

from gm_assistant.battle.events import Event
from gm_assistant.battle.setup import Battle


class LeftOut(NamedTuple):
    """Something that a forecast did not play."""

    why: str
    """A heading, which several may share."""
    name: str

    def __str__(self) -> str:
        return f"{self.why}: {self.name}"


class Deed(NamedTuple):
    """One step of a game."""

    label: str
    events: tuple[Event, ...]
    """As a battle stores them, beginning with the mark of a step."""


class Replay(NamedTuple):
    """A game to step through. Its deeds follow the request's own events."""

    battle: Battle
    """The request's, but for the order of play where that alternates."""
    deeds: tuple[Deed, ...]


class Outcome(NamedTuple):
    """The end of one game. Its dictionaries are by the id of a side or of a unit."""

    number: int
    winner: str = ""
    """Empty for a draw."""
    turns: int = 0
    """The turn in which it was decided."""
    lost: dict[str, int] = {}
    """Each side's slain."""
    done: dict[str, float] = {}
    taken: dict[str, float] = {}
    """These two are each unit's harm, in points."""
    left_out: frozenset[LeftOut] = frozenset()
    offered: frozenset[str] = frozenset()
    fired: frozenset[str] = frozenset()
    """The weapons that some volley could have had, and those that one did."""
    fault: str = ""
    """What went wrong, if it could not be finished. Nothing else of it then counts."""
    replay: Replay | None = None
