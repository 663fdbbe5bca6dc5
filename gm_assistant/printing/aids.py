"""Sheets to play from: the quick reference and the turn monitor."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.reference import Monitor, Reference
from gm_assistant.printing.bands import INSET, Band, BandCell, BandStack, cell, height_of, row
from gm_assistant.printing.columns import Columns, column_of
from gm_assistant.printing.lettering import CENTRE, LEFT, RIGHT, Pen
from gm_assistant.printing.page import LABEL, TEXT, PdfPage, need_of, shared_out
from gm_assistant.rules.presentation import Table

TURNS = 12
RULE, WORDS, CHART, CHART_LABEL = Pen(9).bold, Pen(6.9), Pen(6.4), Pen(5.8).bold
LONGEST_CENTRED, TALLEST_WHOLE_RULE = 12, 130


def in_columns(title: str, references: Sequence[Reference], page: PdfPage) -> Iterator[Flowable]:
    if references:
        yield BandStack(page.heading(title), page.width, gap=0, is_heading=True)
        yield Columns([band for each in references for band in _kept_whole(each, column_of(page))], page.width)


def _kept_whole(reference: Reference, page: PdfPage) -> list[Band]:
    bands = list(_reference_bands(reference, page))
    if height_of(bands) <= TALLEST_WHOLE_RULE:
        bands = [band._replace(holds=True) for band in bands]
    return [*bands[:-1], bands[-1]._replace(holds=True), Band(4)]


def _reference_bands(reference: Reference, page: PdfPage) -> Iterator[Band]:
    yield from row([cell(page.width, reference.title, RULE)], "_", holds=True, padding=1)
    yield Band(1.5, holds=True)
    for line in reference.summary.splitlines():
        bullet = [cell(8, "•", WORDS)] if line.startswith("- ") else []
        yield from row([*bullet, cell(page.width - 8 * len(bullet), line.removeprefix("- "), WORDS)], "", padding=0.2)
    if reference.figures:
        yield from (Band(2), *_figures(reference.figures, page))
    for table in reference.tables:
        yield from (Band(3), *_chart(table, page))


def _figures(figures: Sequence[tuple[str, str]], page: PdfPage) -> Iterator[Band]:
    half, value = (len(figures) + 1) // 2, need_of("", [text for _, text in figures], CHART.bold)
    value = min(value, page.width / 4)
    for place, pair in enumerate(zip_longest(figures[:half], figures[half:], fillvalue=("", ""))):
        cells = [
            (cell(page.width / 2 - value, name, CHART), cell(value, text, CHART.bold, RIGHT)) for name, text in pair
        ]
        [first, *rest] = row([*cells[0], *cells[1]], "_|" if place else "_|^", holds=place < half - 1, padding=0.5)
        yield from (first._replace(rules=[*first.rules, (page.width / 2, 0, page.width / 2, first.height)]), *rest)


def _chart(table: Table, page: PdfPage) -> Iterator[Band]:
    rows = table.texts()
    columns = [[each[place] for each in rows] for place in range(len(table.columns))]
    # Smaller type is better than broken words.
    insets = 2 * INSET * len(columns)
    longest = sum(_word_needs(table.columns, columns, CHART)) - insets
    pen = CHART._replace(size=CHART.size * max(min(0.98 * (page.width - insets) / longest, 1), 0.8))
    widths = _chart_widths(table.columns, columns, page.width, pen)
    aligns = [
        CENTRE if place and max(map(len, each), default=0) <= LONGEST_CENTRED else LEFT
        for place, each in enumerate(columns)
    ]

    def cells(texts: Sequence[str], pen: Pen) -> list[BandCell]:
        return [cell(width, text, pen, align) for width, text, align in zip(widths, texts, aligns, strict=True)]

    labels = row([cell(page.width, table.title, CHART.bold)], "", holds=True, padding=0.6) if table.title else []
    labels += page.labels(cells(table.columns, CHART_LABEL), "^_|+", 0.6)
    yield from labels
    for place, texts in enumerate(rows):
        # Rows that begin alike read as one block.
        is_repeat = place > 0 and texts[0] == rows[place - 1][0]
        goes_on = place + 1 < len(rows) and texts[0] == rows[place + 1][0]
        shown = ["" if is_repeat else texts[0], *texts[1:]]
        holds = goes_on or (len(rows) <= 12 and place + 1 < len(rows))
        yield from row(cells(shown, pen), "|+" if goes_on else "|+_", holds=holds, under=labels, padding=0.3)


def _word_needs(labels: Sequence[str], columns: Sequence[Sequence[str]], pen: Pen) -> list[float]:
    pairs = zip(labels, columns, strict=True)
    return [need_of(label, " ".join(texts).split(), pen, CHART_LABEL) for label, texts in pairs]


def _chart_widths(labels: Sequence[str], columns: Sequence[Sequence[str]], width: float, pen: Pen) -> list[float]:
    """If they cannot all have one line, each stays as wide as its longest word and the wordiest get the rest."""
    wants = [need_of(label, texts, pen, CHART_LABEL) for label, texts in zip(labels, columns, strict=True)]
    if sum(wants) <= width:
        return shared_out(wants, width)
    needs = _word_needs(labels, columns, pen)
    if sum(needs) >= width:
        return [need * width / sum(needs) for need in needs]
    share = (width - sum(needs)) / (sum(wants) - sum(needs))
    return [need + (want - need) * share for need, want in zip(needs, wants, strict=True)]


def turn_monitor(monitor: Monitor, page: PdfPage) -> Flowable:
    names = 46 * mm
    column = (page.width - names) / TURNS
    turns = [cell(column, str(turn), LABEL, CENTRE) for turn in range(1, TURNS + 1)]
    bands = page.heading("Turn monitor", "Tick off each phase as it is played.")
    bands += row(
        [cell(page.width / len(monitor.players), each, TEXT) for each in monitor.players], "^_|+", holds=True, padding=4
    )
    for title, lines in (("Turn", monitor.phases), ("At the end of turn", monitor.tallies)):
        labels = page.labels([cell(names, title, LABEL), *turns], "^_|+") if lines else []
        bands += labels
        for line in lines:
            bands += row([cell(names, line, TEXT), *[cell(column, "", TEXT)] * TURNS], "_|+", under=labels, padding=3.5)
    return BandStack(bands, page.width, whole=page.height)
