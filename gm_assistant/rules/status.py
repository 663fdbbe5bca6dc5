"""What a battle records of a side, a unit or a model. Each status is an entry, which has its label and its effects."""

from msgspec.structs import replace

from gm_assistant.rules.entry import Record
from gm_assistant.rules.kinds import FigureSpec, Kind

FLEEING, RALLIED, BEATEN, AT_START = "fleeing", "rallied", "beaten", "at-start"
STATUS = Kind(
    "status",
    "Statuses",
    tags=(FLEEING, RALLIED, BEATEN, AT_START),
    rare=(FigureSpec("value", "Its value", words="number|entry|side"), FigureSpec("label", "Label", words=".+")),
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
