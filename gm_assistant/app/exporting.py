"""Gathers something of the library with all that it needs, and writes it in the format of a file's ending."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.house_rules import standard_gear
from gm_assistant.app.transactions import Transactions
from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Shared
from gm_assistant.exchange.outbox import Outbox, checked_ending
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.exchange.share import share_file
from gm_assistant.exchange.spreadsheet import as_csv, as_xlsx
from gm_assistant.exchange.writers.roster import roster_rows, roster_text
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.checks import broken_references
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.library import KINDS

SHARED: tuple[type[Shared], ...] = (Roster, Scenario, Campaign)
SHEETS, TEXTS = (".csv", ".tsv", ".xlsx"), (".txt", ".md")


def contents_of(document: Shared, transactions: Transactions, registry: GameRegistry) -> FileContents:
    """With the scenario and the rosters that it refers to, and the GM's own entries that those use."""
    documents: dict[str, Shared] = {KINDS[type(document)]: document}
    if isinstance(document, Campaign):
        documents |= transactions.found(Scenario, document.planned)
    for user in [each for each in documents.values() if not isinstance(each, Roster)]:
        for roster_id in user.roster_ids:
            if (roster := transactions.get(Roster, roster_id)) is None:
                raise UserError(f"A roster of “{user.name}” has been deleted. Choose another before you export it.")
            documents[roster_id] = roster
    rules = registry.game(document.system).rules
    own = _own_entries((ref for each in documents.values() for ref in _refs(each)), rules)
    contents = FileContents(document.system, documents, HouseRules(document.system, entries=own) if own else None)
    photos = {key: jpeg for key in sorted(contents.photo_ids) if (jpeg := transactions.library.photo(key))}
    return replace(contents, photos=photos)


def house_contents(system: str, registry: GameRegistry) -> FileContents:
    if (house := registry.house_rules(system)) == HouseRules(system):
        raise UserError(f"{registry.games[system].name} has no house rules yet. Make some in the Rules panel.")
    return FileContents(system, house=house)


def contents_named(
    name: str, kind: str | None, system: str | None, transactions: Transactions, registry: GameRegistry
) -> FileContents:
    """Where several have the name, a roster comes before a scenario, and that before a campaign."""
    system = registry.system_named(system) if system else None
    kinds = {KINDS[each]: each for each in SHARED}
    wanted = [kind] if kind else [*kinds, KINDS[HouseRules]]
    listing = [
        each
        for name in wanted
        for each in transactions.listing()
        if each.kind == name and system in (None, each.system)
    ]
    if not (matches := names.best_matches(name, {each: each.name for each in listing})):
        what = kind or "roster, scenario, campaign or house rules"
        raise names.unknown(what, name, (each.name for each in listing))
    first = matches[0]
    rivals = {each: each.name for each in matches if each.kind == first.kind or not names.same(each.name, first.name)}
    if len({each.system for each in rivals}) > 1 and len(set(rivals.values())) == 1:
        what = f"a {first.kind} called “{first.name}”" if first.kind in kinds else "house rules"
        raise UserError(f"Several games have {what}. Say which with --system.")
    found = names.one_called(first.kind, name, rivals)
    if found.kind in kinds:
        return contents_of(transactions.need(kinds[found.kind], found.id), transactions, registry)
    return house_contents(found.system, registry)


def export(contents: FileContents, game: Game, path: Path, outbox: Outbox) -> str:
    """Gives a warning if it would not import back. Touches no library, so it can run on any thread."""
    subject = next(iter(contents.documents.values()), None)
    if isinstance(subject, Roster):
        ending = checked_ending(path, [".json", *SHEETS, *TEXTS], "a roster")
    else:
        ending = checked_ending(path, [".json"], "a share file")
    if ending == ".json":
        content = share_file(contents)
    elif ending in TEXTS:
        content = roster_text(contents.rosters[0], game).encode()
    else:
        rows = roster_rows(contents.rosters[0], game)
        content = as_xlsx(rows, "Roster") if ending == ".xlsx" else as_csv(rows, "\t" if ending == ".tsv" else ",")
    warning = _obstacle(path.name, content, game)
    # A spreadsheet or a list has other uses, but a share file has none.
    if warning and ending == ".json":
        raise UserError(f"Nothing was written. {warning}")
    outbox.write({path: content})
    return warning


def _obstacle(name: str, content: bytes, game: Game) -> str:
    """Empty if the file can be imported."""
    try:
        read(SourceFile(name, content), [game], Wishes(game.id)).check()
    except UserError as error:
        return f"GM Assistant could not import this file. {error}"
    return ""


def _refs(document: Shared) -> Iterator[str]:
    if isinstance(document, Roster):
        yield from (entry.ref for entry in document.entries())
    elif isinstance(document, Scenario):
        yield from document.overrides
    else:
        yield from (entry.ref for unit in document.losses() for model in unit.models for entry in model.entries)
        for contingent in document.contingents:
            yield from (entry.ref for each in contingent.away for entry in each.model.entries)
            yield from (item.entry.ref for item in contingent.stores)


def _own_entries(refs: Iterable[str], rules: Rulebook) -> tuple[Entry, ...]:
    """And those that they need in turn. A roster has its own copy of any that the GM has only changed."""
    found: dict[str, Entry] = {}

    def need(link: str) -> Entry | None:
        if (entry := rules.get(link)) and rules.is_own(entry) and entry.ref not in found:
            found[entry.ref] = entry
            for item in standard_gear(entry, rules):
                need(item.entry.ref)
            list(broken_references([entry], need))
        return entry

    for ref in set(refs):
        need(ref)
    return tuple(entry for entry in rules.house.entries if entry.ref in found)
