"""Writes a roster as the rows of a spreadsheet, or as text for a forum."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.ids import numbered
from gm_assistant.exchange.readers.exact_text import details_text
from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.exchange.readers.lists.reader import read_typed_list
from gm_assistant.exchange.readers.lists.words import Words
from gm_assistant.exchange.readers.roster_lines import Details, WrittenLine, roster_lines, written_line, written_name
from gm_assistant.exchange.readers.roster_sheet import ESSENTIAL, models_in
from gm_assistant.exchange.share import VERSION
from gm_assistant.exchange.spreadsheet import Cell
from gm_assistant.forces.pricing import price_of, provenance
from gm_assistant.forces.roster import Model, Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, stored

COLUMNS = (*ESSENTIAL, "Name", "Leader", "Post", "Changes", "Points", "Roster", "Game", "Limit", "Exact details")


def roster_rows(roster: Roster, game: Game) -> list[list[Cell]]:
    """With the header. Beyond the first four, a column that would be empty is left out."""
    rows: list[list[Cell]] = [list(COLUMNS)]
    roster = numbered(roster)
    for line, model in list(_lines(roster, game)) or [(WrittenLine(0, ""), None)]:
        about: list[Cell] = ["", "", ""]
        if len(rows) == 1:
            about = [written_name(roster.name), game.name, roster.limit or ""]
            details = replace(line.details, waived=roster.waived, era=roster.era, faction=roster.faction)
            line = replace(line, details=replace(details, roster=_if_altered(roster.name), roster_notes=roster.notes))
        each = game.price(model).known_total if model else None
        points = stored(each * model.count) if model and each is not None else ""
        words = [line.profile, line.gear, line.name, "yes" if line.leader else "", line.post, line.changes]
        rows.append([line.unit, model.count if model else "", *words, points, *about, _cell(line, model)])
    used = [place < len(ESSENTIAL) or any(row[place] != "" for row in rows[1:]) for place in range(len(COLUMNS))]
    return [[cell for cell, is_used in zip(row, used, strict=True) if is_used] for row in rows]


def roster_text(roster: Roster, game: Game) -> str:
    """Its exact details follow, if the words would read back differently here or at another table."""
    total, roster = price_of(roster.units, game), numbered(roster)
    lines = roster_lines(roster, game, [str(price_of([unit], game)) for unit in roster.units])
    marks = f" (of which {provenance(total)})" if total.marks else ""
    text = "\n".join([*lines, "", f"Total: {total} points{marks}", ""])
    with suppress(UserError):
        is_common = all(_is_common(entry, game) for entry in roster.entries())
        if is_common and (read := read_typed_list(text, "", [game], {})).rosters == [roster]:
            read.check()
            return text
    return f"{text}\n{details_text(roster, game)}"


def _is_common(entry: Entry, game: Game) -> bool:
    return game.rules.book.get(entry.ref) == entry == game.rules.get(entry.ref)


def _lines(roster: Roster, game: Game) -> Iterator[tuple[WrittenLine, Model | None]]:
    words, twins = Words(Lexicon(game)), Counter[str]()
    for unit in roster.units:
        key = names.identity(written_name(unit.name))
        details = Details(unit=_if_altered(unit.name), twin=twins[key])
        twins[key] += 1
        first = replace(details, unit_notes=unit.notes, aboard=unit.aboard)
        for model in unit.models:
            line = written_line(model, unit.name)
            yield (
                replace(line, details=_exact(line, model, first if model is unit.models[0] else details, words)),
                model,
            )
        if not unit.models:
            # Its details keep it from being taken for a row of totals.
            yield WrittenLine(0, written_name(unit.name), details=replace(first, unit=unit.name)), None


def _exact(line: WrittenLine, model: Model, details: Details, words: Words) -> Details:
    """Spells out whatever would read back differently, here or at a table without these house rules."""
    is_common = [_is_common(entry, words.lexicon.game) for entry in model.entries]
    parts = {
        "name": (_if_altered(model.name), True),
        "profile": (model.profile, is_common[0]),
        "gear": (model.gear, all(is_common[1:])),
        "edits": (model.edits, True),
    }
    full = replace(details, **{part: value for part, (value, _) in parts.items()})
    for part, (value, may_go) in parts.items():
        shorter = replace(full, **{part: getattr(Details(), part)})
        with suppress(UserError):
            if value and may_go:
                read = models_in(replace(line, details=shorter), words)
                full = shorter if [replace(each, id=model.id) for each in read] == [model] else full
    return full


def _if_altered(name: str) -> str:
    return "" if written_name(name) == name else name


def _cell(line: WrittenLine, model: Model | None) -> str:
    if line.details == Details():
        return ""
    # In ASCII, since a cell cannot hold every character.
    text = json.dumps({"version": VERSION} | msgspec.to_builtins(line.details), separators=(",", ":"))
    if len(text) > limits.CELL.most:
        raise UserError(f"{model.title if model else line.unit} has too many rules for a cell. Export a share file.")
    return text
