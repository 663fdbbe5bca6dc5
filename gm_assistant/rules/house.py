"""What a GM has changed in one game. It holds only the differences, so the book's corrections still arrive."""

from gm_assistant.rules.entry import Entry, Figure, Record


class HouseRules(Record, frozen=True):
    system: str
    name: str = "House rules"
    figures: dict[str, dict[str, Figure | None]] = {}
    """By entry, then by place."""
    entries: tuple[Entry, ...] = ()
    readings: dict[str, str] = {}
    """The name of the chosen reading, by ruling."""
