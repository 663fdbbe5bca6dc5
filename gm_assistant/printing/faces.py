"""What is drawn on a counter, about the middle of it."""

from io import BytesIO
from math import sqrt
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from gm_assistant.handouts.counters import Counter
from gm_assistant.printing.lettering import GREY, Pen, Word, fitted, wrapped, write
from gm_assistant.printing.options import Outline
from gm_assistant.printing.page import PdfPage
from gm_assistant.printing.symbols import draw_symbol, polygon, ring

HEXAGON_HEIGHT = 2 / sqrt(3)
LARGEST_LETTERING, SMALLEST_WITH_UNIT = 115, 55
"""Sizes of counter, in points."""
# How much of the width is free at the first and second lines of a name, and at the unit's.
FREE_WIDTH = {
    Outline.SQUARE: (0.92, 0.92, 0.92),
    Outline.ROUND: (0.86, 0.76, 0.56),
    Outline.HEXAGONAL: (0.92, 0.9, 0.62),
}


class Blank(NamedTuple):
    """A counter with nothing on it."""

    outline: Outline
    width: float
    height: float

    def path(self, canvas: Canvas) -> PDFPathObject:
        if self.outline is Outline.HEXAGONAL:
            return polygon(canvas, ring(6, self.height / 2))
        path = canvas.beginPath()
        shape = path.ellipse if self.outline is Outline.ROUND else path.rect
        shape(-self.width / 2, -self.height / 2, self.width, self.height)
        return path

    @property
    def size(self) -> float:
        return min(self.width, self.height, LARGEST_LETTERING if self.width != self.height else self.width)


class Livery:
    """Draws one side's counters."""

    def __init__(self, colour: str, initials: str, page: PdfPage) -> None:
        self.initials, (self.fill, self.grey) = initials, page.tint(colour)
        self._pictures, self._readers = page.options.pictures, dict[str, ImageReader]()

    def draw(self, canvas: Canvas, blank: Blank, counter: Counter, is_front: bool = True) -> None:
        size, picture = blank.size, self._picture(counter)
        first, second, third = (share * blank.width for share in FREE_WIDTH[blank.outline])
        canvas.saveState()
        canvas.clipPath(blank.path(canvas), stroke=0)
        if picture:
            side = max(blank.width, blank.height)
            canvas.drawImage(picture, -side / 2, -side / 2, side, side)
            # The words go on a plate at the foot, where a plain counter has its name.
            foot = -blank.height / 2 if blank.outline is Outline.SQUARE else -size / 2
            canvas.setFillGray(1)
            canvas.rect(-blank.width / 2, foot + 0.33 * size, blank.width, -size, stroke=0, fill=1)
            words = [fitted(0, foot + 0.21 * size, Pen(0.11 * size).bold, counter.label, second)]
            words += [fitted(0, foot + 0.085 * size, Pen(0.115 * size), f"{self.initials} {counter.number}", third)]
        else:
            draw_symbol(canvas, counter.role, 0, 0.08 * size, 0.12 * size)
            words = [
                fitted(-0.29 * size, 0.03 * size, Pen(0.14 * size, grey=GREY), self.initials, 0.27 * size),
                fitted(0.3 * size, 0.02 * size, Pen(0.16 * size).bold, str(counter.number), 0.29 * size),
                *_name(counter, size, first, second, third),
            ]
        self._cap(canvas, blank, 0.18 if picture else 0.25, is_front)
        canvas.restoreState()
        write(canvas, words)

    def draw_blip(self, canvas: Canvas, blank: Blank, number: int) -> None:
        size = blank.size
        canvas.saveState()
        canvas.clipPath(blank.path(canvas), stroke=0)
        self._cap(canvas, blank, 0.25, has_arrow=False)
        canvas.restoreState()
        mystery = fitted(0, 0.3 * size, Pen(0.17 * size, grey=self.grey).bold, "?", size)
        side = fitted(0, -0.37 * size, Pen(0.14 * size, grey=GREY), self.initials, size / 2)
        write(canvas, [mystery, fitted(0, -0.15 * size, Pen(0.4 * size).bold, str(number), 0.8 * size), side])

    def _cap(self, canvas: Canvas, blank: Blank, depth: float, has_arrow: bool) -> None:
        """The side's colour along the front, with an arrow for the facing."""
        size = blank.size
        foot = (blank.height if blank.outline is Outline.SQUARE else size) / 2 - depth * size
        canvas.setFillColor(self.fill or "white")
        canvas.rect(-blank.width, foot, 2 * blank.width, size, stroke=not self.fill, fill=1)
        if has_arrow:
            canvas.setFillGray(self.grey)
            reach = 0.4 * depth * size
            canvas.drawPath(polygon(canvas, ring(3, reach, y=foot + reach)), stroke=0, fill=1)

    def _picture(self, counter: Counter) -> ImageReader | None:
        name = next((name for name in counter.names if name in self._pictures), None)
        if name and name not in self._readers:
            self._readers[name] = ImageReader(BytesIO(self._pictures[name]))
        return self._readers[name] if name else None


def _name(counter: Counter, size: float, first: float, second: float, third: float) -> list[Word]:
    pen = Pen(max(0.105 * size, 5)).bold
    top, *rest = (
        line.parts[0][2] for line in wrapped(((pen, counter.label.strip() or "?"),), first * 1.2) if line.parts
    )
    words = [fitted(0, (-0.17 if rest else -0.21) * size, pen, top, first)]
    if rest:
        words.append(fitted(0, -0.17 * size - 1.08 * pen.size, pen, " ".join(rest), second))
    if size >= SMALLEST_WITH_UNIT and counter.unit not in counter.label:
        words.append(fitted(0, -0.385 * size, Pen(0.08 * size, grey=GREY), counter.unit, third))
    return words
