"""Reads a roster spreadsheet: a row for each group of like models."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.headers import Header, header_of
from gm_assistant.exchange.readers.lists.drafts import UnitDraft
from gm_assistant.exchange.readers.lists.grammar import Grammar
from gm_assistant.exchange.readers.lists.roster_builder import Fixes, RosterBuilder, count_in, likeliest, limit_in
from gm_assistant.exchange.readers.lists.words import COUNTS, Sort, Token, Words
from gm_assistant.exchange.readers.roster_lines import (
    Details,
    WrittenLine,
    items_in,
    written_changes,
    written_item,
    written_name,
)
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.share import plain_json, up_to_date
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.plugin.game import Game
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
        *("weapons and equipment", "weapons equipment", "weapons and armour", "armament", "armed with", "option"),
        *("main weapon", "primary weapon", "secondary weapon", "basic weapon", "ranged weapon", "melee weapon"),
        *("close combat weapon", "heavy weapon", "special weapon", "support weapon", "other weapon", "sidearm"),
        *("pistol", "grenade", "other equipment", "other gear", "mutation", "psychic power", "ability"),
    ),
    "Training": ("training", "training level"),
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
TICKS = ("✓", "✔", "★", "*")
BLANK = re.compile(r"[-–—.0 ]*|n/?a|none|no|nil", re.IGNORECASE)
FEW_HAVE = re.compile(r"heavy|special|support", re.IGNORECASE)
COUNTING = re.compile(r"(\b(qty|quantity|no|number|count)|#)\W*\d?$", re.IGNORECASE)
ROWS_TO_TELL = 60


def roster_header(sheets: Sequence[Sheet]) -> Header | None:
    """Where the profiles have no column, they are under Training, Name or Unit. Units may be under Name too."""
    if (header := header_of(sheets, HEADINGS)) is None:
        return None
    columns = header.columns
    if "Training" in columns and "Profile" not in columns:
        columns["Profile"] = columns.pop("Training")
    elif "Training" in columns:
        columns.setdefault("Gear", []).extend(columns.pop("Training"))
    for column in ("Profile", "Unit"):
        if column not in columns and "Name" in columns:
            columns[column] = columns.pop("Name")
            break
    return header


def read_roster_sheet(sheets: Sequence[Sheet], name: str, games: Sequence[Game], fixes: Fixes) -> FileContents:
    if (header := roster_header(sheets)) is None:
        raise UserError(f"No row is a header. {SHOULD_READ}")
    rows = list(header.body())
    about = {
        column: next(filter(None, (header.cell(row, column) for row in rows)), "")
        for column in ("Roster", "Game", "Limit")
    }
    words = likeliest(games, about["Game"], (list(map(tidy, row.cells)) for row in rows))
    builder = RosterBuilder(words.lexicon, fixes, is_ours=bool(about["Game"]), is_sheet=True)
    sheet = _RosterSheet(header, rows, words, builder)
    roster = Roster(about["Roster"] or name, builder.game.id, limit=limit_in(about["Limit"]))
    total = sheet.read(roster.name)
    if others := [f"“{each.name}”" for each in sheets if each.name and each is not header.sheet and _is_roster(each)]:
        builder.note(f"Only the sheet “{header.sheet.name}” was read, and not {listed(others)}.", has_row=False)
    if first := sheet.first_details:
        name = first.roster if written_name(first.roster) == roster.name else roster.name
        roster = replace(roster, name=name, waived=first.waived, era=first.era, faction=first.faction)
        builder.notes_on_roster.append(first.roster_notes)
    return builder.contents(Format.ROSTER_SHEET, roster, total)


def models_in(line: WrittenLine, words: Words) -> list[Model]:
    """What a row of our own export would be read as."""
    grammar = Grammar(builder := RosterBuilder(words.lexicon, {}, is_ours=True, is_sheet=True), is_sheet=True)
    _read_line(line, words, grammar, builder)
    models = [model for group in grammar.context.unit.groups for model in builder.models(group)]
    return [] if builder.unknown else models


class _RosterSheet:
    """Finds a use for each column that has one, and reads the rows."""

    def __init__(self, header: Header, rows: list[SheetRow], words: Words, builder: RosterBuilder) -> None:
        self._header, self._rows, self._words, self._builder = header, rows, words, builder
        self._grammar = Grammar(builder, is_sheet=True)
        self._units: dict[tuple[str, int], UnitDraft] = {}
        self.first_details: Details | None = None
        self._find_profiles()
        self._is_unit_a_profile = "Profile" not in header.columns
        self._use_other_columns()
        columns = header.columns
        if self._is_unit_a_profile and "Unit" in columns:
            columns["Profile"] = columns["Unit"]
        # A column that we do not know may be the missing one under another name.
        if "Profile" not in columns or ("Count" not in columns and self._has_numbers(header.unused)):
            raise UserError(f"The header has no {'Count' if 'Profile' in columns else 'Profile'} column. {SHOULD_READ}")
        lacking = (f"It has no {column} column." for column in ("Count", "Gear") if column not in columns)
        for note in (*header.notes(), *lacking):
            builder.note(note, has_row=False)

    def _find_profiles(self) -> None:
        """They may be under any heading, while a column headed Type has only such words as "Troops"."""
        columns, grades = self._header.columns, self._words.lexicon.grades[:1]

        def has_profiles(place: int) -> bool:
            cells = [cell for row in self._rows[:ROWS_TO_TELL] if (cell := tidy(row.at(place))[:500])]
            tokens = (token for cell in cells for token in self._words.tokens(cell))
            known = sum(bool(each.profile or any(grade.kind in grades for grade in each.grades)) for each in tokens)
            return known > 0 and known * 2 >= len(cells)

        if "Details" in columns or any(map(has_profiles, columns.get("Profile", ()))):
            return
        used = {place for column, places in columns.items() for place in places if column != "Unit"}
        free = (place for place in range(min(self._header.width, limits.COLUMNS.most)) if place not in used)
        found = list(filter(has_profiles, free))
        if elsewhere := [place for place in found if place not in columns.get("Unit", ())]:
            columns["Profile"] = elsewhere[:1]
        elif found and "Profile" in columns and names.key(self._header.row.at(columns["Profile"][0])) == "type":
            del columns["Profile"]

    def _has_numbers(self, headings: list[str]) -> bool:
        places = [place for place, cell in enumerate(self._header.row.cells) if tidy(cell) in headings]
        return any(row.at(place).strip()[:1].isdecimal() for row in self._rows[:ROWS_TO_TELL] for place in places)

    def _use_other_columns(self) -> None:
        """By its heading a column may be a characteristic or one piece of gear, and by its cells any gear."""
        header, lexicon = self._header, self._words.lexicon
        for column in header.columns.keys() - {"Gear"}:
            del header.columns[column][1:]
        used = {place for places in header.columns.values() for place in places}
        for place, heading in enumerate(map(tidy, header.row.cells[: limits.COLUMNS.most])):
            if place in used or not heading:
                continue
            cells = [cell for row in self._rows if not BLANK.fullmatch(cell := tidy(row.at(place)))][:ROWS_TO_TELL]
            gear = [cell for cell in cells if _is_gear(self._words.tokens(cell[:500]))]
            are_ticks = all(_is_tick(cell) or cell.isdecimal() for cell in cells)
            if place - 1 in header.columns.get("Gear", ()) and "Count" in header.columns and COUNTING.search(heading):
                header.columns.setdefault("Counts of gear", []).append(place)
            elif names.key(heading) in self._words.figure_keys - {"points", "price", "pointscost"} and not gear:
                header.columns.setdefault("Figures", []).append(place)
            elif are_ticks and lexicon.gear(heading):
                header.columns.setdefault("Ticks", []).append(place)
            elif gear and len(gear) * 2 >= len(cells):
                header.columns.setdefault("Gear", []).append(place)
                self._builder.note(f"The column “{heading}” is read as gear.", has_row=False)

    def read(self, name: str) -> str:
        """Gives the total that it states."""
        header, total, remarks, unit = self._header, "", [], ""
        headings: dict[str, int] = {}
        has_headings = not self._is_unit_a_profile or "Count" in header.columns
        for row in self._rows:
            filled = [text for cell in row.cells if (text := tidy(cell))]
            is_empty = not any(header.cell(row, column) for column in (*ESSENTIAL, "Details"))
            if self._builder.has_given_up:
                break
            if _is_total(row, header, filled):
                total = "" if re.search("sub|unit|squad", filled[0].casefold()) else header.cell(row, "Points")
            elif is_empty or _is_comment(row, header, filled):
                remarks += [row.number] if filled else []
            elif has_headings and self._has_only_a_unit(row):
                # It heads the rows below it, or else is a remark.
                unit = header.cell(row, "Unit")
                headings[names.identity(unit)] = row.number
            else:
                # A blank Unit cell is how merged cells are saved: it continues the unit above.
                unit = header.cell(row, "Unit") or unit
                with self._builder.reading(row.number):
                    self._row(row, unit or (name if header.cell(row, "Profile") else ""))
        peopled = {key for key, _ in self._units}
        if remarks := remarks + [number for key, number in headings.items() if key not in peopled]:
            self._builder.note(f"Taken for remarks, since they have no models: row {some(sorted(remarks))}.", False)
        return total

    def _has_only_a_unit(self, row: SheetRow) -> bool:
        columns, profile = self._header.columns, self._header.cell(row, "Profile")
        others = (place for column in ("Count", "Gear", "Details") for place in columns.get(column, ()))
        is_model = self._words.lexicon.profile(profile[:500]) if self._is_unit_a_profile else profile
        return not is_model and not any(row.at(place).strip() for place in others)

    def _row(self, row: SheetRow, unit: str) -> None:
        line = self._line(row, unit)
        details = line.details
        self.first_details = self.first_details or details
        has_models = bool(line.profile or line.count or line.gear)
        key = names.identity(unit), row.number if self._is_unit_a_profile else details.twin
        if key not in self._units and (has_models or unit):
            title = details.unit if written_name(details.unit) == unit else unit
            self._units[key] = UnitDraft(title, is_kept_empty=True, notes=[details.unit_notes], aboard=details.aboard)
            self._builder.units.append(self._units[key])
        if has_models:
            self._grammar.context.turn_to(self._units[key])
            _read_line(line, self._words, self._grammar, self._builder)

    def _line(self, row: SheetRow, unit: str) -> WrittenLine:
        header = self._header
        profile, name, post, changes = (header.cell(row, column) for column in ("Profile", "Name", "Post", "Changes"))
        count = header.cell(row, "Count")
        if not count and profile and "Count" in header.columns:
            raise UserError("It has no count.")
        gear = "\n".join(self._gear(row, count)).strip()
        limits.CELL.check(len(gear), "Its gear")
        cells = ((tidy(header.row.at(place)), tidy(row.at(place))) for place in header.columns.get("Figures", ()))
        stats = tuple((heading, cell) for heading, cell in cells if cell.strip("-–—"))
        details, leader = _details(row, header, self._builder.game.id), _is_yes(header.cell(row, "Leader"))
        return WrittenLine(row.number, unit, count, profile, gear, name, leader, post, changes, details, stats)

    def _gear(self, row: SheetRow, count: str) -> Iterator[str]:
        header = self._header
        places = sorted(header.columns.get("Gear", ()))
        for place in places:
            cell = tidy(row.at(place))
            if BLANK.fullmatch(cell) and (len(places) > 1 or cell.casefold() != "none"):
                continue
            if place + 1 in header.columns.get("Counts of gear", ()) and (number := tidy(row.at(place + 1))):
                yield "" if number_in(number) == 0 else f"{count_in(number)} {cell} in all"
                continue
            if FEW_HAVE.match(header.row.at(place).strip()) and count and count_in(count) > 2:
                tokens = self._words.tokens(cell[:500])
                if not any(each.sort in (*COUNTS, Sort.TIMES_AFTER, Sort.EACH) or each.is_plural for each in tokens):
                    raise UserError(f"“{cell[:60]}” could be for one model or for each. Write a count, or “each”.")
            yield row.at(place)
        if header.width - 1 in places:
            # Gear that was typed without quotes runs on into further cells.
            yield from row.cells[header.width :]
        else:
            header.check_width(row)
        for place in header.columns.get("Ticks", ()):
            if not BLANK.fullmatch(cell := tidy(row.at(place))):
                yield f"{cell if cell.isdecimal() else ''} {header.row.at(place)}"


def _read_line(line: WrittenLine, words: Words, grammar: Grammar, builder: RosterBuilder) -> None:
    """A row is read as the sentence "count profile: gear"."""
    if not line.profile:
        raise UserError("It has no profile.")
    limits.NAME.check(len(line.profile), "A name")
    details, start = line.details, len(grammar.context.unit.groups)
    is_given = details.profile and written_name(details.profile.name) == line.profile
    profile = details.profile if is_given else words.lexicon.profile(line.profile)
    who = [Token(Sort.NAME, line.profile, profile=profile)] if profile else words.tokens(line.profile)
    if not any(token.profile or token.grades for token in who):
        who = [Token(Sort.NAME, line.profile)]
    if line.count and not (who[0].sort in COUNTS and count_in(line.count) == 1):
        who = [Token(Sort.COUNT, line.count, str(count_in(line.count))), *who]
    grammar.read(who, line.profile)
    if not (groups := grammar.context.unit.groups[start:]):
        raise UserError("It has no profile.")
    group = groups[0]
    group.exact_gear, gear = _given_gear(line)
    stats = tuple((word, text, False) for word, text in line.stats)
    if written_changes(details.edits) == line.changes:
        group.exact_edits = details.edits
    else:
        changes = (each.partition("=") for each in re.split(r"[,;](?!\d)", line.changes) if names.key(each))
        stats += tuple((word.strip(), text.strip(), True) for word, _, text in changes)
    name, post = details.name if written_name(details.name) == line.name else line.name, _post(line.post, builder.game)
    for each in group.soldiers:
        each.name, each.post, each.leader = name or each.name, post or each.post, line.leader or each.leader
        each.stats += stats
    grammar.read([Token(Sort.COLON, ""), *words.tokens(gear)], gear, depth=1)


def _given_gear(line: WrittenLine) -> tuple[tuple[Item, ...], str]:
    """The items of its details that the cell still names, and the rest of the cell."""
    if not line.details.gear:
        return (), ", ".join(filter(None, (tidy(each).lstrip("-•* ") for each in re.split("[;\n]", line.gear))))
    limits.GEAR.check(len(texts := items_in(line.gear)), "It")
    given, items, rest = list(line.details.gear), [], []
    written = list(map(written_item, given))
    for text in texts:
        if text in written:
            items.append(given.pop(place := written.index(text)))
            del written[place]
        else:
            rest.append(text)
    return tuple(items), ", ".join(rest)


def _post(text: str, game: Game) -> str:
    posts = {names.key(post): post for post in ("", *game.manifest.posts)}
    if not (found := [posts[key] for key in names.spellings(text) if key in posts]):
        raise names.unknown("post", text, game.manifest.posts)
    return found[0]


def _is_gear(tokens: list[Token]) -> bool:
    return any(each.gear or each.grades for each in tokens) and not any(each.is_unknown for each in tokens)


def _is_tick(text: str) -> bool:
    return names.key(text) in YES or text in TICKS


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


def _is_yes(text: str) -> bool:
    if names.key(text) not in YES + NO:
        raise UserError(f"Leader should be yes or no, not “{text[:60]}”.")
    return _is_tick(text)


def _details(row: SheetRow, header: Header, game: str) -> Details:
    if not header.cell(row, "Details"):
        return Details()
    try:
        content = plain_json(row.at(header.columns["Details"][0]))
        return msgspec.convert(up_to_date(content, MODEL, game), Details)
    except (msgspec.ValidationError, UserError) as error:
        raise UserError(f"Its Exact details are damaged, so clear that cell. {error}") from error
