"""Cells from CSV or xlsx, however it was saved, and back again."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits

SEPARATORS = ",;\t|"
FORMULA = re.compile(r"'*[-=+@]")
"""What a spreadsheet would work out. In CSV it gets one more apostrophe, which reading takes off again."""
RULE = re.compile(r"[\s:|=_`-]*")
LAST_LINE = "end of the text"
WIDEST_COLUMN = 60

Cell: TypeAlias = str | int | float


class SheetRow(NamedTuple):
    """The cells of one row, and its number."""

    number: int
    cells: list[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Sheet(NamedTuple):
    """One worksheet, or a CSV file."""

    name: str
    rows: list[SheetRow]
    """Without the empty ones."""
    fault: str = ""
    """It matters only if this turns out to be the right way to read the text."""


def readings(text: str) -> list[Sheet]:
    """The text split by each separator. Only its header can tell which is right."""
    return [_split(text, separator) for separator in SEPARATORS if separator in text] or [_split(text, ",")]


def _split(text: str, separator: str) -> Sheet:
    reader = csv.reader(io.StringIO(f"{text}\n{LAST_LINE}"), delimiter=separator, skipinitialspace=True)
    rows: list[SheetRow] = []
    try:
        for number, cells in enumerate(reader, 1):
            if not RULE.fullmatch("".join(cells)):
                rows.append(
                    SheetRow(number, [cell.removeprefix("'") if FORMULA.match(cell) else cell for cell in cells])
                )
    except csv.Error as error:
        return Sheet("", rows, f"Row {reader.line_num} cannot be read: {error}.")
    if rows[-1].cells != [LAST_LINE]:
        return Sheet("", rows, f"Row {rows[-1].number} opens a quotation mark that is never closed.")
    return Sheet("", rows[:-1])


def worksheets(parts: Mapping[str, bytes]) -> list[Sheet]:
    # openpyxl gets the parts as they were measured, rather than unpacking them again.
    with zipfile.ZipFile(measured := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(measured))
    except UserError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook.
        cause = str(error.__cause__ or error).partition("\n")[0]
        cause = "it declares XML entities" if cause.startswith("EntitiesForbidden") else cause
        raise UserError(f"The file is not an xlsx workbook that can be read ({cause}).") from error


def _worksheets(file: io.BytesIO) -> Iterator[Sheet]:
    import openpyxl

    seen = 0
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
        # Some programs state the size of a sheet wrongly.
        sheet.reset_dimensions()
        rows = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            limits.ROWS.check(seen := seen + 1)
            if (empty := values.count(None)) < len(values):
                kept = values[: limits.COLUMNS.most]
                if len(kept) - kept.count(None) < len(values) - empty:
                    limits.COLUMNS.check(len(values), f"Row {number}")
                rows.append(SheetRow(number, ["" if value is None else str(value) for value in kept]))
        if sheet.sheet_state == "visible":
            yield Sheet(sheet.title, [row for row in rows if "".join(row.cells).strip()])


def as_csv(rows: Sequence[Sequence[Cell]], separator: str = ",") -> bytes:
    """With a byte order mark, without which Excel takes it for the local code page."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, None if value == "" else value)
            if value and isinstance(value, str):
                cell.data_type = "s"
                if FORMULA.match(value):
                    # Keeps it text even after the cell has been edited.
                    cell.quotePrefix = True
    for place, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, place).font = Font(bold=True)
        widest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(widest + 2, WIDEST_COLUMN)
    book.save(file)
    return file.getvalue()
