"""`gma rules`."""

from typing import TYPE_CHECKING

import click

from gm_assistant.cli.common import Answer, answering, open_app, table
from gm_assistant.rules import names
from gm_assistant.rules.entry import MARKS_LEGEND, Entry, Origin
from gm_assistant.rules.presentation import tables_of

if TYPE_CHECKING:
    from gm_assistant.rules.rulebook import Rulebook


@click.group()
def rules() -> None:
    """Look things up, with your house rules applied."""


@rules.command()
@click.argument("text", nargs=-1, required=True)
@answering
def search(text: tuple[str, ...]) -> Answer:
    """Search the names, aliases and summaries of every game."""
    registry = open_app().registry
    books = [_rulebook(registry.game(system).rules) for system in registry.games]
    found = [(entry, book) for book in books for entry in book.search(" ".join(text))]
    rows = [[entry.name, entry.kind, book.house.system] for entry, book in found]
    return Answer(table(rows) or "Nothing matches.", [_data(entry, book) for entry, book in found])


@rules.command()
@click.argument("system")
@click.argument("name", nargs=-1, required=True)
@click.option("--kind", help="Which entry, where several kinds share the name.")
@answering
def show(system: str, name: tuple[str, ...], kind: str | None) -> Answer:
    """Show one entry."""
    book = _rulebook(open_app().registry.game(system).rules)
    entry = book.find(" ".join(name), [_kind_named(kind, book)] if kind else [])
    tables = [
        "\n".join(filter(None, [each.title, table([each.columns, *each.texts()])]))
        for each in tables_of(entry, book.kind(entry.kind))
    ]
    heading = " · ".join(filter(None, [entry.name, entry.kind, entry.section, entry.origin.mark and entry.origin]))
    parts = [heading, *tables, entry.summary]
    is_marked = any(origin.mark in text for text in tables for origin in Origin if origin.mark)
    return Answer("\n\n".join(filter(None, [*parts, MARKS_LEGEND if is_marked else ""])), _data(entry, book))


@rules.command("list")
@click.argument("system")
@click.argument("kind")
@answering
def list_(system: str, kind: str) -> Answer:
    """List the entries of one kind, such as weapon, creature or power."""
    book = _rulebook(open_app().registry.game(system).rules)
    described = book.kind(_kind_named(kind, book))
    entries = book.entries(described.name)
    specs = [spec for spec in described.figures if any(spec.key in entry.figures for entry in entries)]
    rows = [[entry.name + entry.origin.mark, *(spec.of(entry) for spec in specs)] for entry in entries]
    text = table([["Name", *(spec.label for spec in specs)], *rows])
    return Answer(f"{text}\n{MARKS_LEGEND}", [_data(entry, book) for entry in entries])


def _rulebook(book: "Rulebook") -> "Rulebook":
    for fault in book.faults():
        click.echo(f"gma: warning: {fault}", err=True)
    return book


def _kind_named(name: str, book: "Rulebook") -> str:
    for kind in book.kinds.values():
        if {names.key(kind.name), names.key(kind.title)} & set(names.spellings(name)):
            return kind.name
    raise names.unknown("kind of entry", name, book.kinds)


def _data(entry: Entry, book: "Rulebook") -> dict[str, object]:
    absent = dict.fromkeys(spec.key for spec in book.kind(entry.kind).figures)
    return {
        "name": entry.name,
        "system": book.house.system,
        "kind": entry.kind,
        "group": entry.group,
        "aliases": entry.aliases,
        "section": entry.section,
        "origin": entry.origin,
        "summary": entry.summary,
        "tags": entry.tags,
        "figures": absent | entry.figures,
        "origins": {figure: entry.origin_of(figure) for figure in entry.figures},
        "modes": [{"name": mode.name, "figures": absent | entry.figures | mode.figures} for mode in entry.modes],
    }
