"""Lays incoming house rules beside the GM's. Nothing of theirs changes unless they say so."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Format, Shared
from gm_assistant.forces.building import item_parts
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.rules import names
from gm_assistant.rules.checks import INSERT
from gm_assistant.rules.entry import Entry, Origin, reference
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.places import figures_by_place
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.scenario import Scenario


class Clash(NamedTuple):
    key: str
    what: str
    """Such as "the roster “Orks”"."""
    can_keep_both: bool = True
    """Where it cannot be done, the GM's stays."""


def rule_clashes(contents: FileContents, rules: Rulebook) -> Iterator[Clash]:
    mine, theirs = rules.house, contents.house or HouseRules(contents.system)
    own = {entry.ref for entry in mine.entries}
    for entry in theirs.entries:
        # In a share file, an entry with the name of the book's is itself a house rule to lie over it.
        is_held = entry.ref in own or entry.ref in mine.figures or contents.format is not Format.SHARE
        if is_held and rules.get(entry.ref) not in (None, entry):
            yield Clash(entry.ref, f"the {entry.kind} “{entry.name}”")
    for ref, figures in theirs.figures.items():
        if any(mine.figures.get(ref, {}).get(place, value) != value for place, value in figures.items()):
            yield Clash(f"figures/{ref}", f"other figures for “{(rules.get(ref) or Entry('', ref)).name}”", False)
    for ref, reading in theirs.readings.items():
        if mine.readings.get(ref, reading) != reading:
            yield Clash(f"reading/{ref}", f"another ruling on “{(rules.get(ref) or Entry('', ref)).name}”", False)


def merged(contents: FileContents, rules: Rulebook, replacing: Collection[str]) -> tuple[HouseRules, dict[str, Shared]]:
    """The house rules afterwards, and the parcel's documents with any entry that had to be renamed."""
    mine, theirs = rules.house, contents.house or HouseRules(contents.system)
    clashing = {clash.key for clash in rule_clashes(contents, rules)} - set(replacing)
    renamer = _Renamer(_new_names(theirs, rules, clashing), rules)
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


def _new_names(theirs: HouseRules, rules: Rulebook, clashing: Collection[str]) -> dict[str, str]:
    taken, new = {entry.ref for entry in theirs.entries}, {}
    for entry in (entry for entry in theirs.entries if entry.ref in clashing):
        tried = [entry.name]
        while (link := reference(f"{entry.kind}:{tried[-1]}")) in taken or rules.get(link):
            tried.append(names.unused(entry.name, tried))
        taken.add(link)
        new[entry.ref] = tried[-1]
    return new


class _Renamer:
    """Whatever came with a renamed entry goes on meaning that one."""

    def __init__(self, new_names: Mapping[str, str], rules: Rulebook) -> None:
        self._names, self._rules = new_names, rules

    def entry(self, entry: Entry) -> Entry:
        if not self._names:
            return entry
        if entry.ref in self._names:
            entry = replace(entry, name=self._names[entry.ref], aliases=(), origin=Origin.HOUSE)
        rows = tuple(replace(row, entry=self._link(row.entry), text=self._text(row.text)) for row in entry.rows)
        return replace(entry, rows=rows, gear=tuple(map(self._gear, entry.gear)))

    def document(self, document: Shared) -> Shared:
        if isinstance(document, Roster):
            units = (replace(unit, models=tuple(map(self._model, unit.models))) for unit in document.units)
            return replace(document, units=tuple(units))
        if isinstance(document, Scenario):
            overrides = document.overrides.items()
            return replace(document, overrides={reference(self._link(ref)): each for ref, each in overrides})
        contingents = (
            replace(
                each,
                away=tuple(replace(absentee, model=self._model(absentee.model)) for absentee in each.away),
                stores=tuple(map(self._item, each.stores)),
            )
            for each in document.contingents
        )
        return replace(document, contingents=tuple(contingents))

    def _model(self, model: Model) -> Model:
        return replace(model, profile=self.entry(model.profile), gear=tuple(map(self._item, model.gear)))

    def _item(self, item: Item) -> Item:
        return replace(item, entry=self.entry(item.entry))

    def _link(self, link: str) -> str:
        name = self._names.get(reference(link))
        return f"{link.partition(':')[0]}:{name}" if name else link

    def _text(self, text: str) -> str:
        return INSERT.sub(lambda it: f"[{self._link(f'table:{it[2]}').partition(':')[2]}]" if it[2] else it[0], text)

    def _gear(self, text: str) -> str:
        with suppress(UserError):
            name, count, note = item_parts(text, self._rules)
            for entry in self._rules.named(name):
                if entry.ref in self._names:
                    return str(Item(replace(entry, name=self._names[entry.ref]), count, note))
        return text
