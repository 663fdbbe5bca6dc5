"""One game's rules as they stand at this table: the book, then the chosen rulings, then house rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.book import Book, mentions
from gm_assistant.rules.checks import flaws
from gm_assistant.rules.entry import Entry, Figure, Origin, Reading, alternatives, reference
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.kinds import Kind, Use
from gm_assistant.rules.pack import Fault
from gm_assistant.rules.places import with_figures
from gm_assistant.rules.status import STATUS, Status


class Rulebook:
    """Finds an entry, with every ruling and house rule laid over it."""

    def __init__(self, book: Book, kinds: Sequence[Kind], house: HouseRules) -> None:
        self.book = book
        self.kinds = {kind.name: kind for kind in (*kinds, STATUS)}
        self.manifest = book.manifest
        self.house = house
        self._faults: list[Fault] = []
        self._linked: dict[str, Entry] = {}
        self._statuses: dict[Status, Entry] = {}
        self._by_kind: dict[str, list[Entry]] = {}
        self._own = {entry.ref: entry for entry in house.entries if self._is_sound(entry)}
        self._twins = {names.identity(entry.link): entry for entry in self._own.values() if entry.twin}
        self._ruled = self._ruled_entries()
        self._changed = self._ruled | self._house_entries()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and (self.book.fingerprint, self.house) == (
            other.book.fingerprint,
            other.house,
        )

    def __hash__(self) -> int:
        return hash(self.book.fingerprint)

    def under(self, house: HouseRules) -> "Rulebook":
        return Rulebook(self.book, list(self.kinds.values()), house)

    def get(self, link: str) -> Entry | None:
        ref = reference(link)
        if self._twins and link not in self._own and (twin := self._twins.get(names.identity(link))):
            return twin
        return self._own.get(ref) or self._changed.get(ref) or self.book.get(ref)

    def __getitem__(self, link: str) -> Entry:
        if entry := self._linked.get(link) or self.get(link):
            self._linked[link] = entry
            return entry
        raise UserError(f"The rules have no entry “{link}”. Its pack may be damaged: see the Rules panel.")

    def status(self, status: Status) -> Entry:
        """One that the rules do not have is still shown, under its id. Its effects can add its `value`."""
        if status not in self._statuses:
            entry = self.get(f"{STATUS.name}:{status.id}") or Entry(STATUS.name, status.id, id=status.id)
            if isinstance(status.value, int):
                entry = replace(entry, figures=entry.figures | {"value": status.value})
            self._statuses[status] = entry
        return self._statuses[status]

    def status_named(self, name: str) -> Status:
        """For a figure that names one. The GM may have typed any words there."""
        found = self.named(name, [STATUS.name])
        return Status(found[0].id or found[0].name if found else name)

    def label(self, status: Status, sides: Mapping[str, str] | None = None) -> str:
        """`sides` has their names by id."""
        entry, value = self.status(status), str(status.value)
        if status.value is None:
            return entry.name
        if entry.figures.get("value") == "entry":
            value = named.name if (named := self.get(value)) else value.partition(":")[2]
        elif entry.figures.get("value") == "side" and sides:
            value = sides.get(value, value)
        return str(entry.figures.get("label", entry.name + " {}")).replace("{}", value)

    def without_house_rules(self, link: str) -> Entry | None:
        return self._ruled.get(reference(link)) or self.book.get(reference(link))

    def is_own(self, entry: Entry) -> bool:
        """Whether the GM made it, rather than the book."""
        return entry.ref in self._own and self.book.get(entry.ref) is None

    def is_changed(self, entry: Entry) -> bool:
        """Whether it is the book's, under a house rule."""
        return entry.ref in self.house.figures or (entry.ref in self._own and not self.is_own(entry))

    def entries(self, kind: str) -> list[Entry]:
        if kind not in self._by_kind:
            own = [each for each in self._own.values() if each.kind == kind]
            self._by_kind[kind] = self._layered(self.book.entries(kind)) + own
        return list(self._by_kind[kind])

    @cached_property
    def general_rules(self) -> list[Entry]:
        """The rule entries that have effects, for a game in which those bear on every model."""
        return [entry for entry in self.entries("rule") if entry.effects]

    @cached_property
    def conditions(self) -> Counter[str]:
        """How often the book's effects ask about each fact, and about each tag or status of anyone."""
        effects = (each for kind in self.kinds for entry in self.book.entries(kind) for each in entry.all_effects())
        groups = (group for effect in effects if not effect.reminds for group in effect.when + effect.unless)
        return Counter(condition.rpartition(":")[2] for group in groups for condition in alternatives(group))

    def house_ruled(self) -> list[Entry]:
        """The GM's own entries, those with changed figures, and rulings that are off their default."""
        rulings = [each for each in self.entries("ruling") if self.reading(each) != each.readings[0]]
        return [*self._own.values(), *filter(None, map(self.get, self.house.figures)), *rulings]

    def kind(self, name: str) -> Kind:
        return self.kinds.get(name) or Kind(name, name.capitalize())

    def kinds_for(self, use: Use) -> list[str]:
        return [kind.name for kind in self.kinds.values() if kind.use is use]

    def named(self, name: str, kinds: Iterable[str] = ()) -> list[Entry]:
        """Entries with this name or alias: true names first, then in the order of the kinds. Statuses come last."""
        order = list(kinds or self.kinds)
        for key in names.spellings(name):
            own = [entry for entry in self._own.values() if key in map(names.key, entry.known_as)]
            found = [entry for entry in own + self._layered(self.book.named(key)) if entry.kind in order]
            if any(entry.twin for entry in found):
                found = [entry for entry in found if _is_meant(entry, name, found)]
            if found:
                found.sort(key=lambda each: (key not in map(names.key, (each.name, each.id)), order.index(each.kind)))
                return sorted(found, key=lambda entry: entry.kind == STATUS.name)
        return []

    def find(self, name: str, kinds: Sequence[str] = (), what: str = "entry") -> Entry:
        if found := self.named(name, kinds):
            return found[0]
        raise names.unknown(what, name, (entry.name for kind in kinds or self.kinds for entry in self.entries(kind)))

    def search(self, text: str) -> list[Entry]:
        """A status gives up first place to any other entry whose name or alias fits."""
        found = [entry for entry in self._own.values() if mentions(entry, text)] + self._layered(self.book.search(text))
        if found and found[0].kind == STATUS.name:
            found.sort(
                key=lambda each: each.kind == STATUS.name or not names.matches(text, names.search_words(*each.known_as))
            )
        return found

    def reading(self, ruling: Entry) -> Reading:
        chosen = self.house.readings.get(ruling.ref)
        return next((reading for reading in ruling.readings if reading.name == chosen), ruling.readings[0])

    def faults(self) -> list[Fault]:
        return self.book.faults() + self._faults

    def _layered(self, entries: list[Entry]) -> list[Entry]:
        return [self._changed.get(entry.ref, entry) for entry in entries if entry.ref not in self._own]

    def _ruled_entries(self) -> dict[str, Entry]:
        changes: defaultdict[str, dict[str, Figure]] = defaultdict(dict)
        for ruling in filter(None, map(self.book.get, self.house.readings)):
            for change in self.reading(ruling).changes:
                changes[reference(change.entry)][change.figure] = change.value
        entries = filter(None, map(self.book.get, changes))
        return {entry.ref: with_figures(entry, changes[entry.ref], Origin.BOOK) for entry in entries}

    def _house_entries(self) -> dict[str, Entry]:
        entries = {}
        for ref, figures in self.house.figures.items():
            if (original := self.without_house_rules(ref)) is None:
                self._faults.append(Fault(self.house.name, ref, "name: the book has no such entry"))
            elif self._is_sound(entry := with_figures(original, figures, Origin.HOUSE)):
                entries[ref] = entry
        return entries

    def _is_sound(self, entry: Entry) -> bool:
        problems = "; ".join(flaws(entry, self.kinds.values()))
        if problems:
            self._faults.append(Fault(self.house.name, entry.name, problems))
        return not problems


def _is_meant(entry: Entry, typed: str, found: list[Entry]) -> bool:
    """Of entries whose names have one key, a loose spelling that fits several means none."""
    alike = {each.ref: each.name for each in found if reference(each.link) == reference(entry.link)}
    return len(alike) == 1 or names.best_matches(typed, alike) == [entry.ref]
