"""Reads a roster spreadsheet: a row for each group of like models."""

import re
from collections.abc import Sequence

import msgspec

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.headers import Header, header_of
from gm_assistant.exchange.readers.roster_lines import Details, WrittenLine, WrittenRoster
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.share import plain_json, up_to_date
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow
from gm_assistant.rules import names
from gm_assistant.upgrade.format_1 import MODEL
from gm_assistant.wording import listed, some

HEADINGS = {
    "Unit": ("unit", "unit name", "squad", "squad name", "mob", "team", "group", "section", "detachment"),
    "Count": (
        *("count", "number", "no", "num", "nr", "#", "quantity", "qty", "amount", "how many", "size", "models"),
        *("figures", "model count", "number of models", "no of models"),
    ),
    "Profile": ("profile", "profile name", "model", "model type", "type", "troop", "troop type", "figure", "creature"),
    "Gear": (
        *("gear", "equipment", "wargear", "kit", "loadout", "weapon", "armour", "armor", "skill", "item", "upgrade"),
        *("weapons and equipment", "weapons equipment", "weapons and armour"),
    ),
    "Name": ("name", "model name", "character"),
    "Leader": ("leader",),
    "Post": ("post",),
    "Changes": ("changes",),
    "Points": ("points", "pts", "cost", "total", "total points"),
    "Roster": ("roster",),
    "Game": ("game",),
    "Limit": ("limit", "points limit"),
    "Details": ("exact details",),
}
ESSENTIAL = ("Unit", "Count", "Profile", "Gear")
SHOULD_READ = f"It should read: {', '.join(ESSENTIAL)}."
TOTAL = re.compile(r"\W*(grand |army |unit |squad |sub-? ?)?(totals?|sum)\b.{0,20}", re.IGNORECASE)
YES, NO = ("yes", "y", "true", "1", "10", "x", "leader"), ("", "no", "n", "false", "0", "00")


def roster_header(sheets: Sequence[Sheet]) -> Header | None:
    """Where the profiles or the units have no column, they are under Name."""
    header = header_of(sheets, HEADINGS)
    if header and "Name" in header.columns:
        for column in ("Profile", "Unit"):
            if column not in header.columns:
                header.columns[column] = header.columns.pop("Name")
                break
    return header


def read_roster_sheet(sheets: Sequence[Sheet], name: str) -> WrittenRoster:
    if (header := roster_header(sheets)) is None:
        raise UserError(f"No row is a header. {SHOULD_READ}")
    # A column that we do not know may be the missing one under another name.
    for column in ("Profile", "Count", "Gear")[: 3 if header.unused else 1]:
        if column not in header.columns:
            raise UserError(f"The header has no {column} column. {SHOULD_READ}")
    rows = list(header.body())
    about = {
        column: next(filter(None, (header.cell(row, column) for row in rows)), "")
        for column in ("Roster", "Game", "Limit")
    }
    name, lines, total, remarks, unit = about["Roster"] or name, [], "", [], ""
    for row in rows:
        filled = [text for cell in row.cells if (text := tidy(cell))]
        if _is_total(row, header, filled):
            total = "" if re.search("sub|unit|squad", filled[0].casefold()) else header.cell(row, "Points")
        elif _is_comment(row, header, filled):
            remarks.append(row.number)
        elif any(header.cell(row, column) for column in (*ESSENTIAL, "Details")):
            # A blank Unit cell is how merged cells are saved: it continues the unit above.
            unit = header.cell(row, "Unit") or unit
            lines.append(_line(row, header, unit or (name if header.cell(row, "Profile") else ""), about["Game"]))
        elif filled:
            remarks.append(row.number)
    # A row with only a Unit heads the rows below it, or else is a remark.
    peopled = {names.identity(line.unit) for line in lines if line.profile}
    remarks += (line.number for line in lines if _is_bare(line) and names.identity(line.unit) not in peopled)
    lines = [line for line in lines if not _is_bare(line)]
    notes = header.notes()
    notes += (f"It has no {column} column." for column in ("Count", "Gear") if column not in header.columns)
    if remarks:
        notes.append(f"Taken for remarks, since they have no models: row {some(sorted(remarks))}.")
    if others := [each.name for each in sheets if each.name and each is not header.sheet and _is_roster(each)]:
        notes.append(f"Only the sheet “{header.sheet.name}” was read, and not {listed(f'“{e}”' for e in others)}.")
    return WrittenRoster(name, lines, about["Game"], about["Limit"], total, tuple(notes))


def _is_bare(line: WrittenLine) -> bool:
    return line == WrittenLine(line.number, line.unit)


def _is_roster(sheet: Sheet) -> bool:
    return bool((header := roster_header([sheet])) and {"Profile", "Count"} <= header.columns.keys())


def _is_total(row: SheetRow, header: Header, filled: list[str]) -> bool:
    profile = header.cell(row, "Profile")
    if header.cell(row, "Details") or (profile and header.cell(row, "Gear")):
        return False
    return bool(TOTAL.fullmatch(profile)) if profile else any(map(TOTAL.fullmatch, filled))


def _is_comment(row: SheetRow, header: Header, filled: list[str]) -> bool:
    is_ours = header.cell(row, "Details") or header.cell(row, "Count").isdecimal()
    return not is_ours and "".join(filled[:1]).startswith(("# ", "//"))


def _line(row: SheetRow, header: Header, unit: str, game: str) -> WrittenLine:
    gear = [row.at(place) for place in header.columns.get("Gear", ())]
    try:
        if header.width - 1 in header.columns.get("Gear", ()):
            # Gear that was typed without quotes runs on into further cells.
            gear += row.cells[header.width :]
        else:
            header.check_width(row)
        limits.CELL.check(sum(map(len, gear)), "Its gear")
        details, leader = _details(row, header, game), _is_yes(header.cell(row, "Leader"))
    except UserError as error:
        return WrittenLine(row.number, unit, fault=str(error))
    profile, name, post, changes = (header.cell(row, column) for column in ("Profile", "Name", "Post", "Changes"))
    usual_count = "1" if profile else ""
    count = header.cell(row, "Count") if "Count" in header.columns else usual_count
    return WrittenLine(row.number, unit, count, profile, "\n".join(gear).strip(), name, leader, post, changes, details)


def _is_yes(text: str) -> bool:
    if names.key(text) not in YES + NO:
        raise UserError(f"Leader should be yes or no, not “{text[:60]}”.")
    return names.key(text) in YES or text in ("✓", "✔", "★", "*")


def _details(row: SheetRow, header: Header, game: str) -> Details:
    if not header.cell(row, "Details"):
        return Details()
    try:
        content = plain_json(row.at(header.columns["Details"][0]))
        return msgspec.convert(up_to_date(content, MODEL, names.slug(game)), Details)
    except (msgspec.ValidationError, UserError) as error:
        raise UserError(f"Its Exact details are damaged, so clear that cell. {error}") from error
