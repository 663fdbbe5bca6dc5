"""Reads weapons and profiles from a spreadsheet: a row for each, and a column for each figure."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.figures import figure_headings, figure_in
from gm_assistant.exchange.readers.headers import Header, header_of
from gm_assistant.exchange.readers.roster_lines import items_in
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow
from gm_assistant.forces.building import item_named
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.house import HouseRules, told_apart
from gm_assistant.rules.kinds import Kind, Use
from gm_assistant.rules.places import with_figures
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import some

HEADINGS = {
    "Name": ("name", "profile", "item", "model"),
    "Kind": ("kind",),
    "Summary": ("summary", "notes", "rules", "special rules", "description"),
    "Tags": ("tags",),
    "Gear": ("gear", "standard gear"),
}
TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")


class Layout(NamedTuple):
    """A header, read as that of one kind of entry."""

    header: Header
    kind: Kind
    game: Game

    @property
    def fit(self) -> int:
        """How many of its columns say that this is the kind."""
        if not (place := self.header.columns.get("Name")):
            return 0
        is_called = self.kind.name in names.spellings(self.header.row.at(place[0]))
        return len(self.header.columns.keys() - HEADINGS.keys()) + is_called + ("Kind" in self.header.columns)


def best_layout(sheets: Sequence[Sheet], games: Sequence[Game]) -> Layout | None:
    layouts = (each for game in games for kind in game.kinds for each in _layout(sheets, kind, game))
    return max(layouts, key=lambda each: each.fit, default=None)


def read_house_sheet(sheets: Sequence[Sheet], games: Sequence[Game]) -> FileContents:
    best = best_layout(sheets, games)
    if best is None or not best.fit:
        raise UserError("No row is a header. It should have Name, and the figures as the Rules panel heads them.")
    others = (best_layout([each], [best.game]) for each in sheets if each.name and each is not best.header.sheet)
    layouts = [best, *(each for each in others if each and each.fit > 1)]
    rules, entries, faults, notes = best.game.rules, dict[str, Entry](), [], []
    every = ((layout, row) for layout in layouts for row in layout.header.body())
    rows = [(layout, row) for layout, row in every if names.key(layout.header.cell(row, "Name")) not in TOTALS]
    limits.ENTRIES.check(len(rows))
    of_kind = cache(lambda place, name: _of_kind(layouts[place], name))
    used: dict[int, Layout] = {}
    for first, row in rows:
        try:
            layout = of_kind(layouts.index(first), first.header.cell(row, "Kind"))
            entry, used[id(layout)] = _entry(row, layout), layout
            if entries.setdefault(names.identity(entry.link), entry) != entry:
                raise UserError(f"“{entry.name}” is there twice, with different figures.")
        except UserError as error:
            faults.append(f"{first.header.sheet.name} Row {row.number}: {error}".strip())
    if not rows:
        raise UserError("There is nothing under the header.")
    faults += _unknown_gear(list(entries.values()), best.game)
    unused = [set(layout.header.unused) for layout in used.values()]
    if idle := sorted(set.intersection(*unused) if len(layouts) == 1 and unused else set[str]().union(*unused)):
        notes.append(f"These columns were not used: {some(idle)}.")
    if known := [entry.name for entry in entries.values() if rules.book.get(entry.ref)]:
        notes.append(
            f"The book fills in the blanks of these, and only their figures can replace its own: {some(known)}."
        )
    if free := [entry.name for entry in entries.values() if "points" not in entry.figures]:
        notes.append(f"These have no Points, so they cost nothing unless the game has a formula: {some(free)}.")
    house = HouseRules(rules.house.system, entries=told_apart(entries.values()))
    return FileContents(house.system, house=house, format=Format.HOUSE_SHEET, notes=tuple(notes), faults=tuple(faults))


def _layout(sheets: Sequence[Sheet], kind: Kind, game: Game) -> Iterator[Layout]:
    called = {"Name": (*HEADINGS["Name"], kind.name, f"{kind.name} name")}
    if kind.use is not Use.REFERENCE and (header := header_of(sheets, figure_headings(kind) | HEADINGS | called)):
        yield Layout(header, kind, game)


def _of_kind(layout: Layout, name: str) -> Layout:
    if not name:
        return layout
    kinds = [kind for kind in layout.game.kinds if kind.use is not Use.REFERENCE]
    sheet = layout.header.sheet._replace(rows=[layout.header.row])
    for kind in kinds:
        if kind.name in names.spellings(name):
            return next(_layout([sheet], kind, layout.game))
    raise names.unknown("kind", name[:60], (kind.name for kind in kinds))


def _entry(row: SheetRow, layout: Layout) -> Entry:
    """A row that is named like an entry of the rules starts from that entry."""
    header, kind, game = layout
    header.check_width(row)
    if not names.key(name := header.cell(row, "Name")):
        raise UserError("It has no name.")
    cells = {spec.key: header.cell(row, spec.key) for spec in kind.figures + kind.rare}
    figures = {key: figure_in(text, kind.spec(key)) for key, text in cells.items() if text}
    known = game.rules.get(f"{kind.name}:{name}")
    if known and (names.same(known.name, name) or not game.rules.is_own(known)):
        changes = {key: value for key, value in figures.items() if value != known.figures.get(key)}
        entry = with_figures(known, changes, Origin.HOUSE)
    else:
        given = {key: value for key, value in figures.items() if value is not None}
        entry = Entry(kind.name, name, origin=Origin.HOUSE, figures=given)
    allowed, tags = {names.key(tag): tag for tag in kind.tags}, items_in(header.cell(row, "Tags"))
    if strange := [text for text in tags if names.key(text) not in allowed]:
        raise names.unknown("tag", strange[0][:60], kind.tags)
    limits.GEAR.check(len(gear := items_in(header.cell(row, "Gear"))), "It")
    return replace(
        entry,
        summary=header.cell(row, "Summary") or entry.summary,
        tags=tuple(allowed[names.key(text)] for text in tags) or entry.tags,
        gear=tuple(gear) or entry.gear,
    )


def _unknown_gear(entries: list[Entry], game: Game) -> Iterator[str]:
    """Standard gear may be another row of the same file."""
    house = replace(game.rules.house, entries=(*game.rules.house.entries, *(each for each in entries if not each.gear)))
    rules, carriers = (
        Rulebook(game.rules.book, game.kinds, house),
        {text: each for each in entries for text in each.gear},
    )
    for text, entry in carriers.items():
        try:
            item_named(text[: limits.NAME.most], rules)
        except UserError as error:
            yield f"{entry.name}: {error}"
            return
