"""Record sheets to fill in by hand."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.sheets import BlankSheet, ModelLine
from gm_assistant.printing.bands import Band, BandStack, cell, height_of, row
from gm_assistant.printing.page import LABEL, PdfPage
from gm_assistant.printing.record_sheets import NAMES, NOTES, NUMBER, extras, stat_table

MOST_MODELS = 12


def blank_sheet(blank: BlankSheet, page: PdfPage) -> Flowable:
    """With as many models as fill the page, up to the book's twelve."""

    def beneath(line: ModelLine) -> Iterator[Band]:
        gear = [cell((page.width - NAMES - NOTES) / len(line.gear), name, NUMBER) for name in line.gear]
        notes = cell(NOTES if gear else page.width - NAMES, "Notes", NUMBER)
        yield from row([cell(NAMES, "" if line.tracks else "Wounds", NUMBER), *gear, notes], "_|+", least=8.5 * mm)
        yield from extras(line, page)

    fields = [cell(page.width / 3, each, LABEL) for each in ("Army", "Commander", "Player")]
    top = [*page.heading(f"Record sheet: {blank.title}"), *row(fields, "^_|+", least=9 * mm)]
    top += row([cell(page.width - NOTES, "Unit", LABEL), cell(NOTES, "Points", LABEL)], "_|+", least=9 * mm)
    sheets = ([*top, *stat_table([blank.line] * count, page, beneath, 6.8 * mm)] for count in range(MOST_MODELS, 0, -1))
    return BandStack(next((bands for bands in sheets if height_of(bands) <= page.height), top), page.width)
