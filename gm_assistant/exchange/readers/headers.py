"""Finds the header of a sheet, under whatever title and by whatever names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow
from gm_assistant.rules import names
from gm_assistant.wording import listed

DEEPEST_HEADER, LONGEST_HEADING = 50, 60
ASIDE = re.compile(r"[(\[].*|\d+$")
"""As in "Points (each)" or "Gear 2"."""


class Header(NamedTuple):
    """A sheet's header row, matched to the columns that we know."""

    sheet: Sheet
    row: SheetRow
    columns: dict[str, list[int]]
    """Where each of ours is. A heading may come more than once."""

    @property
    def unused(self) -> list[str]:
        used = {place for places in self.columns.values() for place in places}
        return [tidy(cell) for place, cell in enumerate(self.row.cells) if place not in used and tidy(cell)]

    @property
    def width(self) -> int:
        return max(place + 1 for place, cell in enumerate(self.row.cells) if cell.strip())

    def notes(self) -> list[str]:
        return [f"These columns were skipped: {listed(self.unused)}."] if self.unused else []

    def body(self) -> Iterator[SheetRow]:
        """Without any repeats of the header."""
        if self.sheet.fault:
            raise UserError(self.sheet.fault)
        for row in self.sheet.rows:
            limits.COLUMNS.check(len(row.cells), f"Row {row.number}")
            if row.number > self.row.number and row.cells != self.row.cells:
                yield row

    def cell(self, row: SheetRow, column: str) -> str:
        return tidy(row.at(self.columns[column][0])) if column in self.columns else ""

    def check_width(self, row: SheetRow) -> None:
        if "".join(row.cells[len(self.row.cells) :]).strip():
            raise UserError("It has more cells than the header. Put quotes around a cell that holds a list.")


def header_of(sheets: Iterable[Sheet], headings: Mapping[str, Sequence[str]]) -> Header | None:
    """The first of the rows that have the most of our columns. `headings` gives the words that may head each."""
    by_word = {names.key(word) or word: column for column, words in reversed([*headings.items()]) for word in words}
    found = (Header(sheet, row, _columns(row, by_word)) for sheet in sheets for row in sheet.rows[:DEEPEST_HEADER])
    return max((each for each in found if each.columns), key=lambda each: len(each.columns), default=None)


def _columns(row: SheetRow, by_word: Mapping[str, str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for place, cell in enumerate(row.cells[: limits.COLUMNS.most]):
        words = _words(cell.strip()) if 0 < len(cell.strip()) <= LONGEST_HEADING else ()
        if column := next((by_word[word] for word in words if word in by_word), ""):
            columns.setdefault(column, []).append(place)
    return columns


@lru_cache(maxsize=4096)
def _words(cell: str) -> tuple[str, ...]:
    return cell, *names.spellings(cell), *names.spellings(ASIDE.sub("", cell))
