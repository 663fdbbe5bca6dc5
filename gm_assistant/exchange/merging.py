"""Lays incoming house rules beside the GM's. Nothing of theirs changes unless they say so."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Format, Shared
from gm_assistant.forces.building import item_parts
from gm_assistant.forces.roster import Item, Model, Roster, Unit
from gm_assistant.rules import names
from gm_assistant.rules.checks import INSERT
from gm_assistant.rules.entry import Entry, Origin, reference
from gm_assistant.rules.house import HouseRules, told_apart
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.places import figures_by_place
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.scenario import Scenario


class Clash(NamedTuple):
    """Something in a file that the library already has by that name."""

    key: str
    what: str
    """Such as "the roster “Orks”"."""
    can_keep_both: bool = True
    """Where it cannot be done, the GM's stays."""


def rule_clashes(contents: FileContents, rules: Rulebook) -> Iterator[Clash]:
    mine, theirs = rules.house, contents.house or HouseRules(contents.system)
    for entry, placed in zip(theirs.entries, _among(theirs.entries, rules), strict=True):
        if _is_in_the_way(placed, contents, rules):
            yield Clash(entry.ref, f"the {entry.kind} “{entry.name}”")
    for ref, figures in theirs.figures.items():
        if any(mine.figures.get(ref, {}).get(place, value) != value for place, value in figures.items()):
            yield Clash(f"figures/{ref}", f"other figures for “{(rules.get(ref) or Entry('', ref)).name}”", False)
    for ref, reading in theirs.readings.items():
        if mine.readings.get(ref, reading) != reading:
            yield Clash(f"reading/{ref}", f"another ruling on “{(rules.get(ref) or Entry('', ref)).name}”", False)


def merged(contents: FileContents, rules: Rulebook, replacing: Collection[str]) -> tuple[HouseRules, dict[str, Shared]]:
    """The house rules afterwards, and the file's documents with any entry that had to be renamed."""
    mine, theirs = rules.house, contents.house or HouseRules(contents.system)
    clashing = {clash.key for clash in rule_clashes(contents, rules)} - set(replacing)
    renamer = _settled(theirs.entries, contents, rules, replacing)
    entries, figures = {entry.ref: entry for entry in mine.entries}, dict(mine.figures)
    for entry in map(renamer.entry, theirs.entries):
        book = rules.without_house_rules(entry.ref)
        if rules.get(entry.ref) == entry:
            continue
        if book is None or entry.rows:
            entries[entry.ref] = entry
        else:
            old, new = figures_by_place(book), figures_by_place(entry)
            figures[entry.ref] = {place: new.get(place) for place in old | new if old.get(place) != new.get(place)}
    for ref, changes in theirs.figures.items():
        held = figures.get(ref, {})
        figures[ref] = changes | held if f"figures/{ref}" in clashing else held | changes
    readings = mine.readings | {ref: each for ref, each in theirs.readings.items() if f"reading/{ref}" not in clashing}
    figures = {ref: changes for ref, changes in figures.items() if changes}
    house = replace(mine, figures=figures, entries=tuple(entries.values()), readings=readings)
    return house, {key: renamer.document(each) for key, each in contents.documents.items()}


def _among(entries: Iterable[Entry], rules: Rulebook) -> tuple[Entry, ...]:
    return told_apart(entries, filter(rules.is_own, rules.house.entries))


def _is_in_the_way(entry: Entry, contents: FileContents, rules: Rulebook) -> bool:
    """Whether the rules have something else under its name."""
    if (held := rules.get(entry.ref)) in (None, entry):
        return False
    # In a share file, an entry with the name of the book's is itself a house rule to lie over it.
    return contents.format is not Format.SHARE or held != rules.without_house_rules(entry.ref)


def _settled(
    entries: Sequence[Entry], contents: FileContents, rules: Rulebook, replacing: Collection[str]
) -> "_Renamer":
    """Each entry takes the first of its numbered names that is free, or that a copy of it has already."""
    spare = {entry.ref: names.numbered(entry.name) for entry in entries}
    chosen = {ref: next(each) for ref, each in spare.items()}
    taken = {names.identity(entry.link) for entry in entries}
    while True:
        renamer = _Renamer(entries, chosen, rules)
        renamed = {entry.ref: renamer.entry(entry) for entry in entries if entry.ref not in replacing}
        blocked = {ref: entry for ref, entry in renamed.items() if _is_in_the_way(entry, contents, rules)}
        if not blocked:
            return renamer
        # One that differs only in what it refers to may yet fit, once the others have their names.
        unlike = [ref for ref, entry in blocked.items() if _unlinked(entry) != _unlinked(rules[entry.ref])]
        for ref in unlike or blocked:
            kind = blocked[ref].kind
            free = (name for name in spare[ref] if not rules.without_house_rules(f"{kind}:{name}"))
            chosen[ref] = next(name for name in free if names.identity(f"{kind}:{name}") not in taken)
            taken.add(names.identity(f"{kind}:{chosen[ref]}"))


def _unlinked(entry: Entry) -> Entry:
    return replace(entry, gear=(), rows=tuple(replace(r, entry="", text=INSERT.sub("", r.text)) for r in entry.rows))


class _Renamer:
    """Whatever came with a renamed entry goes on meaning that one."""

    def __init__(self, entries: Sequence[Entry], new_names: Mapping[str, str], rules: Rulebook) -> None:
        placed = _among((replace(entry, name=new_names[entry.ref]) for entry in entries), rules)
        self._moved = {old.ref: new for old, new in zip(entries, placed, strict=True) if new != old}
        self._refs, self._rules = {names.identity(entry.link): entry.ref for entry in entries}, rules

    def entry(self, entry: Entry) -> Entry:
        if not self._moved:
            return entry
        if moved := self._moved.get(entry.ref):
            entry = replace(entry, twin=moved.twin)
            if moved.name != entry.name:
                entry = replace(entry, name=moved.name, aliases=(), origin=Origin.HOUSE)
        rows = tuple(replace(row, entry=self._link(row.entry), text=self._text(row.text)) for row in entry.rows)
        return replace(entry, rows=rows, gear=tuple(map(self._gear, entry.gear)))

    def document(self, document: Shared) -> Shared:
        if isinstance(document, Roster):
            return replace(document, units=tuple(map(self._unit, document.units)))
        if isinstance(document, Scenario):
            refs = {ref: entry.ref for ref, entry in self._moved.items()}
            return replace(document, overrides={refs.get(ref, ref): each for ref, each in document.overrides.items()})
        contingents = (
            replace(
                each,
                away=tuple(replace(absentee, model=self._model(absentee.model)) for absentee in each.away),
                stores=tuple(map(self._item, each.stores)),
            )
            for each in document.contingents
        )
        return replace(document, contingents=tuple(contingents)).with_losses(self._unit)

    def _unit(self, unit: Unit) -> Unit:
        return replace(unit, models=tuple(map(self._model, unit.models)))

    def _model(self, model: Model) -> Model:
        return replace(model, profile=self.entry(model.profile), gear=tuple(map(self._item, model.gear)))

    def _item(self, item: Item) -> Item:
        return replace(item, entry=self.entry(item.entry))

    def _link(self, link: str) -> str:
        moved = self._moved.get(self._refs.get(names.identity(link)) or reference(link))
        return moved.link if moved else link

    def _text(self, text: str) -> str:
        return INSERT.sub(lambda it: f"[{self._link(f'table:{it[2]}').partition(':')[2]}]" if it[2] else it[0], text)

    def _gear(self, text: str) -> str:
        with suppress(UserError):
            name, count, note = item_parts(text, self._rules)
            for entry in self._rules.named(name, self._rules.kinds_for(Use.GEAR))[:1]:
                meant = entry.name if names.key(entry.name) != names.key(name) else name
                if (link := self._link(f"{entry.kind}:{meant}")) != f"{entry.kind}:{meant}":
                    return str(Item(replace(entry, name=link.partition(":")[2]), count, note))
        return text
