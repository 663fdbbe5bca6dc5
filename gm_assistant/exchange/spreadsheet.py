"""Finds a table in a CSV or xlsx file, however it was saved."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from gm_assistant.errors import UserError
from gm_assistant.rules import names

SEPARATORS = ",;\t|"
MOST_ROWS = 20_000
MOST_COLUMNS = 200
LARGEST_UNPACKED = 200 * 2**20
BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}

Grid = list[list[str]]


def read_table(
    content: bytes, headings: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Rows under the header that has the most of our columns, each with its row number.

    `headings` gives the words that may head each column.
    """
    columns_by_word = {names.key(word): column for column, words in headings.items() for word in words}

    def columns_of(row: list[str]) -> dict[str, int]:
        found = ((columns_by_word.get(key), place) for place, cell in enumerate(row) for key in names.spellings(cell))
        return {column: place for column, place in reversed(list(found)) if column}

    headers = [
        (len(columns), -start, grid, columns)
        for grid in (_sheets(content) if content.startswith(b"PK\x03\x04") else _readings(_decoded(content)))
        for start, columns in enumerate(map(columns_of, grid[:50]), 1)
        if columns
    ]
    if not headers:
        raise UserError(f"No row is a header. It should read: {', '.join(headings)}.")
    _, start, grid, columns = max(headers, key=lambda header: header[:2])
    if missing := [column for column in required if column not in columns]:
        raise UserError(f"The header has no {missing[0]} column. It should read: {', '.join(headings)}.")
    if len(grid) > MOST_ROWS:
        raise UserError(f"The file has more than {MOST_ROWS:,} rows.")
    width = len(grid[-start - 1])
    for number, row in enumerate(grid[-start:], 1 - start):
        if any(cell.strip() for cell in row[width:]):
            raise UserError(f"Row {number} has more cells than the header. Put quotes around a cell that holds a list.")
        cells = {column: " ".join("".join(row[place : place + 1]).split()) for column, place in columns.items()}
        if any(cells.values()) and columns_of(row) != columns:
            yield number, dict.fromkeys(headings, "") | cells


def _decoded(content: bytes) -> str:
    encoding = next((name for mark, name in BYTE_ORDER_MARKS.items() if content.startswith(mark)), "utf-8")
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        # What Excel writes in western locales. Only the names of units can suffer from a wrong guess.
        return content.decode("cp1252", errors="replace")


def _readings(text: str) -> Iterator[Grid]:
    """The text split by each separator. The one that finds the most columns is right."""
    if "\0" in text:
        raise UserError("The file is neither CSV nor xlsx. Save it as one of those.")
    for separator in SEPARATORS:
        rows = csv.reader(io.StringIO(re.sub("\r\n?", "\n", text)), delimiter=separator, skipinitialspace=True)
        try:
            yield list(islice(rows, MOST_ROWS + 1))
        except csv.Error as error:
            raise UserError(f"Row {rows.line_num} cannot be read: {error}.") from error


def _sheets(content: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise UserError(f"The file unpacks to over {LARGEST_UNPACKED // 2**20} MB.")
        sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        return [
            [
                ["" if cell is None else str(cell) for cell in row]
                for row in islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), MOST_ROWS + 1)
            ]
            for sheet in sheets
        ]
    except UserError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook.
        raise UserError(f"The file is not an xlsx workbook that can be read ({error}).") from error
