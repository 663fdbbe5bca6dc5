"""`gma rules`."""

from typing import TYPE_CHECKING

import click
import msgspec

from gm_assistant.cli.common import Output, answering, open_app, table
from gm_assistant.rules import names
from gm_assistant.rules.entry import MARKS_LEGEND, Effect, Entry, Origin
from gm_assistant.rules.handling import handling_of
from gm_assistant.rules.presentation import tables_of

if TYPE_CHECKING:
    from gm_assistant.plugin.game import Game
    from gm_assistant.rules.rulebook import Rulebook


@click.group()
def rules() -> None:
    """Look things up, with your house rules applied."""


@rules.command()
@click.argument("text", nargs=-1, required=True)
@answering
def search(text: tuple[str, ...]) -> Output:
    """Search the names, aliases and summaries of every game."""
    registry = open_app().registry
    games = [_warned(registry.game(system)) for system in registry.games]
    found = [(entry, game) for game in games for entry in game.rules.search(" ".join(text))]
    rows = [[entry.name, entry.kind, game.id] for entry, game in found]
    return Output(table(rows) or "Nothing matches.", [_data(entry, game) for entry, game in found])


@rules.command()
@click.argument("system")
@click.argument("name", nargs=-1, required=True)
@click.option("--kind", help="Which entry, where several kinds share the name.")
@answering
def show(system: str, name: tuple[str, ...], kind: str | None) -> Output:
    """Show one entry."""
    game = _warned(open_app().registry.game(system))
    book = game.rules
    entry = book.find(" ".join(name), [_kind_named(kind, book)] if kind else [])
    tables = [
        "\n".join(filter(None, [each.title, table([each.columns, *each.texts()])]))
        for each in tables_of(entry, book.kind(entry.kind))
    ]
    facts = [entry.name, entry.kind, entry.book, entry.section, entry.origin.mark and entry.origin]
    heading = " · ".join(filter(None, facts))
    tables.append("\n".join(f"- {sentence}." for sentence in game.sentences.of(entry)))
    parts = [heading, *tables, entry.summary, handling_of(entry, game.vocabulary, game.rules).words]
    is_marked = any(origin.mark in text for text in tables for origin in Origin if origin.mark)
    return Output("\n\n".join(filter(None, [*parts, MARKS_LEGEND if is_marked else ""])), _data(entry, game))


@rules.command("list")
@click.argument("system")
@click.argument("kind")
@answering
def list_(system: str, kind: str) -> Output:
    """List the entries of one kind, such as weapon, creature or power."""
    game = _warned(open_app().registry.game(system))
    book = game.rules
    described = book.kind(_kind_named(kind, book))
    entries = book.entries(described.name)
    specs = [spec for spec in described.figures if any(spec.key in entry.figures for entry in entries)]
    rows = [[entry.name + entry.origin.mark, *(spec.of(entry) for spec in specs)] for entry in entries]
    text = table([["Name", *(spec.label for spec in specs)], *rows])
    return Output(f"{text}\n{MARKS_LEGEND}", [_data(entry, game) for entry in entries])


def _warned(game: "Game") -> "Game":
    for fault in game.rules.faults():
        click.echo(f"gma: warning: {fault}", err=True)
    return game


def _kind_named(name: str, book: "Rulebook") -> str:
    for kind in book.kinds.values():
        if {names.key(kind.name), names.key(kind.title)} & set(names.spellings(name)):
            return kind.name
    raise names.unknown("kind of entry", name, book.kinds)


def _data(entry: Entry, game: "Game") -> dict[str, object]:
    absent = dict.fromkeys(spec.key for spec in game.rules.kind(entry.kind).figures)
    return {
        "name": entry.name,
        "system": game.id,
        "kind": entry.kind,
        "group": entry.group,
        "aliases": entry.aliases,
        "book": entry.book,
        "section": entry.section,
        "origin": entry.origin,
        "summary": entry.summary,
        "tags": entry.tags,
        "figures": absent | entry.figures,
        "origins": {figure: entry.origin_of(figure) for figure in entry.figures},
        "modes": [
            {
                "name": mode.name,
                "figures": absent | entry.figures | mode.figures,
                "effects": _effects(mode.effects, entry.in_mode(mode), game),
            }
            for mode in entry.modes
        ],
        "effects": _effects(entry.effects, entry, game),
        "handling": handling_of(entry, game.vocabulary, game.rules),
    }


def _effects(effects: tuple[Effect, ...], entry: Entry, game: "Game") -> list[dict[str, object]]:
    return [msgspec.to_builtins(each) | {"sentence": game.sentences.sentence(each, entry)} for each in effects]
