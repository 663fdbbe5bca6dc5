"""What a GM has changed in one game. It holds only the differences, so the book's corrections still arrive."""

from typing import TypeAlias

from msgspec.structs import replace

from gm_assistant.rules.entry import Entry, Figure, Origin, Record
from gm_assistant.rules.places import with_figures

Changes: TypeAlias = dict[str, dict[str, Figure | None]]
"""By entry, then by place."""


class HouseRules(Record, frozen=True):
    system: str
    name: str = "House rules"
    figures: Changes = {}
    entries: tuple[Entry, ...] = ()
    readings: dict[str, str] = {}
    """The name of the chosen reading, by ruling."""

    def under(self, overrides: Changes) -> "HouseRules":
        """With a scenario's own figures laid over them."""
        if not overrides:
            return self
        own = {entry.ref for entry in self.entries}
        changed = {ref: self.figures.get(ref, {}) | figures for ref, figures in overrides.items() if ref not in own}
        entries = tuple(overridden(entry, overrides) for entry in self.entries)
        return replace(self, figures=self.figures | changed, entries=entries)


def overridden(entry: Entry, overrides: Changes) -> Entry:
    return with_figures(entry, overrides[entry.ref], Origin.HOUSE) if entry.ref in overrides else entry
