"""Packs things to cut out in rows, with ticks where the cuts run out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.printing.bands import BandStack
from gm_assistant.printing.page import HEADING, PdfPage
from gm_assistant.printing.paging import ToScale

CUT_LINE, TICK_GAP, TICK_MARGIN = 0.4, 0.8 * mm, 3.5 * mm


class Piece(NamedTuple):
    """One thing to cut out."""

    width: float
    height: float
    draw: Callable[[Canvas], None]
    """With its bottom left corner at the origin."""


class CuttingRow(NamedTuple):
    """Pieces that lie side by side."""

    pieces: list[tuple[float, Piece]]
    """Each with its distance from the left."""
    height: float
    nesting: float = 0
    """How far it reaches into the row above."""


def in_rows(pieces: Iterable[Piece], width: float, gap: float = 0) -> list[CuttingRow]:
    """In the order given, as many to a row as fit."""
    rows: list[list[tuple[float, Piece]]] = []
    x = width
    for piece in pieces:
        if x + piece.width > width + 0.01:
            rows.append([])
            x = 0
        rows[-1].append((x, piece))
        x += piece.width + gap
    return [CuttingRow(each, max(piece.height for _, piece in each), -gap) for each in rows]


def in_honeycomb(pieces: Sequence[Piece], width: float) -> list[CuttingRow]:
    """For hexagons of one size that stand on a corner."""
    rows: list[CuttingRow] = []
    start = 0
    while start < len(pieces):
        size, height, _ = pieces[start]
        indent = size / 2 if len(rows) % 2 else 0
        beside = pieces[start : start + int((width - indent) / size)]
        rows.append(
            CuttingRow([(indent + place * size, each) for place, each in enumerate(beside)], height, height / 4)
        )
        start += len(beside)
    return rows


class CuttingArea(ToScale):
    """Rows of pieces, which can break between pages."""

    def __init__(self, rows: Sequence[CuttingRow], has_ticks: bool = True) -> None:
        super().__init__()
        self.rows, self.has_ticks = rows, has_ticks
        self.tops, foot = list[float](), 0.0
        """Of each row, measured down from the first."""
        for each in rows:
            self.tops.append(foot - each.nesting if self.tops else 0.0)
            foot = self.tops[-1] + each.height
        self.width, self.height = 0, foot + 2 * TICK_MARGIN

    def split(self, _width: float, space: float) -> list[Flowable]:
        count = sum(
            top + each.height + 2 * TICK_MARGIN <= space for top, each in zip(self.tops, self.rows, strict=True)
        )
        return [CuttingArea(rows, self.has_ticks) for rows in (self.rows[:count], self.rows[count:])] if count else []

    def draw(self) -> None:
        canvas = self.canv
        canvas.translate(0, self.height - TICK_MARGIN)
        canvas.setLineWidth(CUT_LINE)
        for top, each in zip(self.tops, self.rows, strict=True):
            for x, piece in each.pieces:
                canvas.saveState()
                canvas.translate(x, -top - piece.height)
                piece.draw(canvas)
                canvas.restoreState()
        if self.has_ticks:
            canvas.lines(list(self._ticks()))

    def _ticks(self) -> Iterator[tuple[float, float, float, float]]:
        far = TICK_MARGIN - 0.5 * mm
        for each, y, way in ((self.rows[0], 0.0, 1), (self.rows[-1], 2 * TICK_MARGIN - self.height, -1)):
            for x in sorted({round(left + side, 3) for left, piece in each.pieces for side in (0, piece.width)}):
                yield x, y + way * TICK_GAP, x, y + way * far
        ends = [each.pieces[-1][0] + each.pieces[-1][1].width for each in self.rows]
        levels = (
            top + side
            for top, each in zip(self.tops, self.rows, strict=True)
            for side in (0, each.height)
            if each.nesting <= 0
        )
        for y in sorted({round(level, 3) for level in levels}):
            yield from ((-TICK_GAP, -y, -far, -y), (max(ends) + TICK_GAP, -y, max(ends) + far, -y))


def under_heading(
    title: str, note: str, rows: Sequence[CuttingRow], page: PdfPage, has_ticks: bool = True
) -> Iterator[Flowable]:
    if rows:
        yield BandStack(page.heading(title, note, HEADING), page.width, gap=0, is_heading=True)
        yield CuttingArea(rows, has_ticks)
