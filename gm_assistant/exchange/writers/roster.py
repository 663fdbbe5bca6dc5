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
from gm_assistant.exchange.readers.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.roster_lines import (
    NO_GEAR,
    Details,
    WrittenLine,
    written_changes,
    written_item,
    written_name,
)
from gm_assistant.exchange.readers.roster_sheet import ESSENTIAL
from gm_assistant.exchange.share import VERSION
from gm_assistant.exchange.spreadsheet import Cell
from gm_assistant.forces.pricing import price_of, provenance
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import stored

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
            line = replace(line, details=replace(details, roster=_if_altered(roster.name)))
        each = game.price(model).known_total if model else None
        points = stored(each * model.count) if model and each is not None else ""
        words = [line.profile, line.gear, line.name, "yes" if line.leader else "", line.post, line.changes]
        rows.append([line.unit, model.count if model else "", *words, points, *about, _cell(line, model)])
    used = [place < len(ESSENTIAL) or any(row[place] != "" for row in rows[1:]) for place in range(len(COLUMNS))]
    return [[cell for cell, is_used in zip(row, used, strict=True) if is_used] for row in rows]


def roster_text(roster: Roster, game: Game) -> str:
    """Plain enough to read anywhere, and Markdown where that is understood."""
    total = price_of(roster.units, game)
    lines = [f"# {written_name(roster.name)}", "", f"Game: {game.name}"]
    if roster.limit:
        lines.append(f"Limit: {roster.limit} points")
    for unit in roster.units:
        lines += ["", f"## {written_name(unit.name)} ({price_of([unit], game)} pts)", *map(_text, unit.models)]
    marks = f" (of which {provenance(total)})" if total.marks else ""
    return "\n".join([*lines, "", f"Total: {total} points{marks}", ""])


def _text(model: Model) -> str:
    line = _plain_line(Unit("", ""), model)
    name = f" “{line.name}”" if line.name else ""
    about = ", ".join(filter(None, ("leader" if line.leader else "", line.post.lower(), line.changes)))
    return f"- {line.count} x {line.profile}{name}{about and f' [{about}]'}{line.gear and f': {line.gear}'}"


def _lines(roster: Roster, game: Game) -> Iterator[tuple[WrittenLine, Model | None]]:
    builder, twins = RosterBuilder(game, {}), Counter[str]()
    for unit in roster.units:
        key = names.identity(written_name(unit.name))
        details = Details(unit=_if_altered(unit.name), twin=twins[key])
        twins[key] += 1
        for model in unit.models:
            line = _plain_line(unit, model)
            yield replace(line, details=_exact(line, model, details, builder)), model
        if not unit.models:
            # Its details keep it from being taken for a row of totals.
            yield WrittenLine(0, written_name(unit.name), details=replace(details, unit=unit.name)), None


def _plain_line(unit: Unit, model: Model) -> WrittenLine:
    return WrittenLine(
        0,
        written_name(unit.name),
        str(model.count),
        written_name(model.profile.name),
        ", ".join(map(written_item, model.gear)) or (NO_GEAR if model.profile.gear else ""),
        written_name(model.name),
        model.leader,
        model.post,
        written_changes(model.edits),
    )


def _exact(line: WrittenLine, model: Model, details: Details, builder: RosterBuilder) -> Details:
    """Spells out whatever would read back differently, here or at a table without these house rules."""
    rules = builder.game.rules
    is_common = [rules.book.get(entry.ref) == entry == rules.get(entry.ref) for entry in model.entries]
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
            if value and may_go and (read := builder.model(replace(line, details=shorter))):
                full = shorter if replace(read, id=model.id) == model else full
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
