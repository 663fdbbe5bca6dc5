"""A battle as it was set up."""

from typing import Literal, TypeAlias

from gm_assistant.forces.roster import Unit
from gm_assistant.play.turn import Moment
from gm_assistant.rules.entry import Record
from gm_assistant.rules.house import HouseRules

Audience: TypeAlias = tuple[str, ...]
"""The ids of the sides that know a thing, or EVERYONE. The GM always knows."""
Count: TypeAlias = Literal["", "alive", "survivors", "enemy slain", "enemy beaten"]

EVERYONE = "*"


class Objective(Record, frozen=True):
    side: str
    text: str
    points: float
    audience: Audience = ()
    counts: Count = ""
    """How the battle scores it. Empty where the GM does."""
    model: str = ""
    """The name of whoever must stay alive."""


class Timer(Record, frozen=True):
    """It runs out when one side's phase has come round so many times."""

    title: str
    side: str
    phase: str
    turns: str = "1"
    """A number, or dice."""
    text: str = ""
    """What happens then."""
    is_open: bool = False
    from_the_start: bool = False
    needs: int = 0
    """A D6 score to roll when it runs out, without which nothing follows."""
    starts: str = ""
    """The title of another timer."""
    scores: str = ""
    """The text of an objective."""


class Army(Record, frozen=True):
    id: str
    name: str
    colour: str
    units: tuple[Unit, ...]
    """With a row for each single model, since each has its own wounds."""
    statuses: tuple[str, ...] = ()
    """What every unit begins with."""
    unit_statuses: dict[str, tuple[str, ...]] = {}
    """What single units begin with besides."""


class Battle(Record, frozen=True):
    """With its own copy of the forces, the house rules and the order of play."""

    name: str
    system: str
    armies: tuple[Army, ...]
    house: HouseRules
    first_turn: tuple[Moment, ...]
    scenario: str = ""
    off: tuple[str, ...] = ()
    """The phases and optional rules that it begins without."""
    objectives: tuple[Objective, ...] = ()
    timers: tuple[Timer, ...] = ()

    @property
    def sides(self) -> list[str]:
        return [army.id for army in self.armies]

    def army(self, side: str) -> Army:
        return next(army for army in self.armies if army.id == side)

    def heading(self, moment: Moment) -> str:
        side = self.army(moment.side).name if moment.side else ""
        return " · ".join(filter(None, (f"Turn {moment.turn}", side, moment.phase)))
