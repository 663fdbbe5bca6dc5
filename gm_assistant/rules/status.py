"""What a battle records of a side, a unit or a model. Each status is an entry, which has its label and its effects."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.rules.entry import Entry, Record
from gm_assistant.rules.kinds import FigureSpec, Kind

FLEEING, RALLIED, BEATEN, AT_START = "fleeing", "rallied", "beaten", "at-start"
ICONS = (
    "aboard|aim|alert|away|burst|damage|dot|down|flag|flame|hidden|medic"
    "|move|question|rage|shield|star|stop|swords|tripod|up|wait|wound"
)
"""Each is drawn in resources/icons/status, as one path of absolute M, L, C and Z commands on a square of 24."""


class Importance(StrEnum):
    """How far a status stands out, from the most."""

    URGENT = auto()
    NOTABLE = auto()
    MINOR = auto()


class Mark(NamedTuple):
    """Something to know of a unit at a glance."""

    words: str
    icon: str = ""
    importance: Importance = Importance.MINOR


def mark_of(status: Entry, words: str) -> Mark:
    """A status that does not say how it looks is notable, so that none is overlooked."""
    importance = next((each for each in Importance if each == status.figures.get("importance")), Importance.NOTABLE)
    icon = str(status.figures.get("icon", ""))
    return Mark(words, icon if icon in ICONS.split("|") else "dot", importance)


STATUS = Kind(
    "status",
    "Statuses",
    tags=(FLEEING, RALLIED, BEATEN, AT_START),
    rare=(
        FigureSpec("value", "Its value", words="number|entry|side"),
        FigureSpec("label", "Label", words=".+"),
        FigureSpec("icon", "Icon", words=ICONS, in_play=False),
        FigureSpec("importance", "Importance", words="|".join(Importance), in_play=False),
    ),
)


class Status(Record, frozen=True, cache_hash=True):
    """A status by its id. One whose entry says so has a value too: a number, an entry's link or a side's id."""

    id: str
    value: int | str | None = None

    def of(self, value: int | str) -> "Status":
        return replace(self, value=value)

    @property
    def key(self) -> str:
        """For the topic of a reminder, or the key of a setting."""
        return self.id if self.value is None else f"{self.id}={self.value}"


# Every game has these, from rulesdata/common.
HIDDEN, OFF_TABLE, FLED = Status("hidden"), Status("off-table"), Status("fled")
IN_MELEE, ABOARD, SPLIT_FROM = Status("in-melee-with"), Status("aboard"), Status("split-from")
