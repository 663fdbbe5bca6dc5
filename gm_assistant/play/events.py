"""What can happen in a battle. Each event records its outcome, so no later rule change rewrites a past game.

The tags and fields are a stored format: add to them, and never rename one.
"""

from typing import Literal, TypeAlias

from gm_assistant.forces.roster import Unit
from gm_assistant.play.turn import Moment
from gm_assistant.rules.entry import Record
from gm_assistant.rules.house import HouseRules

Verdict: TypeAlias = Literal["passed", "failed", "waived"]


class PhaseBegan(Record, frozen=True, tag="phase"):
    moment: Moment


class Wounded(Record, frozen=True, tag="wounded"):
    unit: str
    wounds: dict[str, int]
    """By model."""
    slain: tuple[str, ...]
    cause: str
    by: str = ""


class Restored(Record, frozen=True, tag="restored"):
    """A model is whole again, as if it had never been hit."""

    model: str


class StatusSet(Record, frozen=True, tag="status"):
    unit: str
    status: str
    on: bool = True


class Marked(Record, frozen=True, tag="marked"):
    """A status of single models."""

    unit: str
    models: tuple[str, ...]
    mark: str
    on: bool = True


class Spent(Record, frozen=True, tag="spent"):
    unit: str
    model: str
    pool: str
    amount: int


class Answered(Record, frozen=True, tag="answered"):
    reminder: str
    unit: str
    title: str
    verdict: Verdict
    faces: tuple[int, ...] = ()


class Rolled(Record, frozen=True, tag="rolled"):
    text: str
    faces: tuple[int, ...]
    secret: bool = False


class Noted(Record, frozen=True, tag="noted"):
    text: str


class RulesChanged(Record, frozen=True, tag="rules"):
    house: HouseRules


class UnitsEdited(Record, frozen=True, tag="edited"):
    side: str
    order: tuple[str, ...]
    """Every unit that the side now has."""
    changed: tuple[Unit, ...]


Event: TypeAlias = (
    PhaseBegan
    | Wounded
    | Restored
    | StatusSet
    | Marked
    | Spent
    | Answered
    | Rolled
    | Noted
    | RulesChanged
    | UnitsEdited
)
