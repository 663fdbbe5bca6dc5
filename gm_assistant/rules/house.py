"""What a GM has changed in one game. It holds only the differences, so the book's corrections still arrive."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, Origin, Record, reference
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

    def with_part(self, part: "HouseRules") -> "HouseRules":
        """Each entry, set of figures and reading of the part takes the place of any that these have."""
        entries = {entry.ref: entry for entry in (*self.entries, *told_apart(part.entries, self.entries))}
        figures, readings = self.figures | part.figures, self.readings | part.readings
        return replace(self, figures=figures, entries=tuple(entries.values()), readings=readings)

    def lost_in(self, later: "HouseRules") -> dict[str, "HouseRules"]:
        """The parts of these that the later ones have written over, by entry."""
        lost, blank, entries = dict[str, HouseRules](), HouseRules(self.system), {e.ref: e for e in later.entries}
        for ref, figures in self.figures.items():
            if not figures.items() <= later.figures.get(ref, {}).items():
                lost[ref] = replace(blank, figures={ref: figures})
        for ref, reading in self.readings.items():
            if later.readings.get(ref) != reading:
                lost[ref] = replace(lost.get(ref, blank), readings={ref: reading})
        for entry in self.entries:
            if entries.get(entry.ref) != entry:
                lost[entry.ref] = replace(lost.get(entry.ref, blank), entries=(entry,))
        return lost


def told_apart(newcomers: Iterable[Entry], held: Iterable[Entry] = ()) -> tuple[Entry, ...]:
    """Each shares a reference with a held entry or an earlier newcomer only if it has the same name."""
    by_name = {names.identity(entry.link): entry for entry in held}
    refs, placed = {entry.ref for entry in by_name.values()}, []
    for entry in newcomers:
        namesake = by_name.get(names.identity(entry.link))
        entry = replace(entry, twin=namesake.twin if namesake else reference(entry.link) in refs)
        by_name[names.identity(entry.link)] = entry
        refs.add(entry.ref)
        placed.append(entry)
    return tuple(placed)


def overridden(entry: Entry, overrides: Changes) -> Entry:
    return with_figures(entry, overrides[entry.ref], Origin.HOUSE) if entry.ref in overrides else entry
