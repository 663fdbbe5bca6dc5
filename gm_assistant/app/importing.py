"""Brings an imported file into the library, as one step that can be undone."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry, house_rules_id
from gm_assistant.app.transactions import Transactions
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format, Shared, UnclearFormatError
from gm_assistant.exchange.files import read_file
from gm_assistant.exchange.ids import renewed
from gm_assistant.exchange.merging import Clash, merged, rule_clashes
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.forces.roster import new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.store.library import KINDS, Document, LibraryChange
from gm_assistant.wording import counted, listed, some

FORMATS = {
    "sheet": Format.ROSTER_SHEET,
    "list": Format.TYPED_LIST,
    "builder": Format.BUILDER_TEXT,
    "tables": Format.TABLES,
    "entries": Format.HOUSE_SHEET,
}
"""The words that `--as` takes."""


class Arrival(NamedTuple):
    """One thing that an import stored."""

    id: str
    kind: str
    name: str
    has_replaced: bool = False
    """Whether what had its name went to the bin."""


def games_on(registry: GameRegistry, first: str = "") -> list[Game]:
    """Each under its house rules, so that a file can be read away from the library."""
    return [registry.game(system) for system in sorted(registry.games, key=lambda system: system != first)]


def read_contents(
    path: Path,
    registry: GameRegistry,
    system: str | None,
    form: Format | None = None,
    must_be_roster: bool = False,
    encoding: str = "",
) -> FileContents:
    """For where there is no preview, so anything that would need mending there is an error."""
    wishes, content = Wishes(registry.system_named(system) if system else "", form, {}, must_be_roster), read_file(path)
    try:
        contents = read(SourceFile(path.name, content, encoding), games_on(registry), wishes)
        contents.check()
        if must_be_roster and len(contents.rosters) != 1:
            raise UserError(f"It holds {counted(len(contents.rosters), 'roster')}, and this needs just one.")
    except UnclearFormatError as error:
        options = listed((f"--as {word}" for word, each in FORMATS.items() if each in error.choices), "or")
        raise UserError(f"{path.name}: {error} Say what it is with {options}.") from error
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error
    return contents


def renamed(contents: FileContents, name: str) -> FileContents:
    """Its first document, or else its only entry."""
    limits.NAME.check(len(name := name.encode(errors="replace").decode().strip()), "The name")
    if not name or not (contents.documents or names.key(name)):
        raise UserError("A name cannot be blank.")
    if key := next(iter(contents.documents), None):
        return replace(contents, documents=contents.documents | {key: replace(contents.documents[key], name=name)})
    if not contents.house or len(contents.house.entries) != 1:
        raise UserError("The file holds several things, so one name will not do.")
    return replace(contents, house=replace(contents.house, entries=(replace(contents.house.entries[0], name=name),)))


def clashes(contents: FileContents, transactions: Transactions, registry: GameRegistry) -> list[Clash]:
    found = [
        Clash(f"document/{key}", f"the {KINDS[type(each)]} “{each.name}”")
        for key, each in contents.documents.items()
        if _namesake(each, transactions)
    ]
    return [*found, *rule_clashes(contents, registry.game(contents.system).rules)]


def take_in(
    contents: FileContents, transactions: Transactions, registry: GameRegistry, replacing: Collection[str] = ()
) -> list[Arrival]:
    """`replacing` has the keys of the clashes in which the file wins. Gives what was stored, the chief thing first."""
    contents.check()
    rules = registry.game(contents.system).rules
    house, documents = merged(contents, rules, replacing)
    taken = {kind: [each.name for each in transactions.listing(kind)] for kind in set(map(type, documents.values()))}
    homes: dict[str, str] = {}
    for key, document in documents.items():
        namesake = _namesake(document, transactions) if f"document/{key}" in replacing else ""
        if namesake and namesake not in homes.values():
            homes[key] = namesake
        else:
            homes[key], name = new_id(), names.unused(document.name, taken[type(document)])
            documents[key] = replace(document, name=name)
            taken[type(document)].append(name)
    stored: dict[str, Document] = dict(renewed(documents, homes, new_id))
    displaced = [key for key in stored if transactions.library.stamp(key)]
    arrivals = [Arrival(key, KINDS[type(each)], each.name, key in displaced) for key, each in stored.items()]
    before, lost = {entry.ref: entry for entry in rules.house.entries}, rules.house.lost_in(house)
    new = {entry.ref: entry for entry in house.entries if before.get(entry.ref) != entry}
    called = {ref: (new.get(ref) or rules.get(ref) or Entry("", ref)).name for ref in lost}
    arrivals += [Arrival(ref, each.kind, each.name, ref in lost) for ref, each in new.items()]
    if (house.figures, house.readings) != (rules.house.figures, rules.house.readings):
        changed = [Arrival("", KINDS[HouseRules], called[ref], True) for ref in lost if ref not in new]
        arrivals += changed or [Arrival("", KINDS[HouseRules], house.name)]
    if house != rules.house:
        stored[house_rules_id(contents.system)] = house
    if contents.photos:
        transactions.library.keep_photos(contents.photos)
    if stored:
        binned = [replace(part, name=called[ref]) for ref, part in lost.items()]
        label = f"import {arrivals[0].name if arrivals else house.name}"
        transactions.commit(label, LibraryChange(stored, displaced=displaced, binned=binned))
    return arrivals


def said(arrivals: list[Arrival]) -> str:
    if not arrivals:
        return "Nothing was imported: you have all of it already, or kept your own."
    first, more = arrivals[0], len(arrivals) - 1
    what = f"the {first.kind} “{first.name}”" if first.id else "the house rules"
    told = f"Imported {what} and {counted(more, 'other thing')}." if more else f"Imported {what}."
    if replaced := [f"“{each.name}”" for each in arrivals if each.has_replaced]:
        return f"{told} Your former {some(replaced)} went to the bin."
    return told


def _namesake(document: Shared, transactions: Transactions) -> str:
    """One of another game cannot be replaced, since scenarios may depend on it."""
    alike = (each for each in transactions.listing(type(document)) if each.system == document.system)
    return next((each.id for each in alike if names.same(each.name, document.name)), "")
