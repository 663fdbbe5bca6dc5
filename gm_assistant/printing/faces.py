"""What is drawn on a counter, about the middle of it."""

from io import BytesIO
from math import sqrt
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from gm_assistant.handouts.counters import Counter
from gm_assistant.printing.lettering import GREY, SMALLEST_READABLE, Pen, Word, fitted, width_of, wrapped, write
from gm_assistant.printing.options import Outline
from gm_assistant.printing.page import PdfPage
from gm_assistant.printing.symbols import draw_squad_mark, draw_symbol, polygon, ring

HEXAGON_HEIGHT = 2 / sqrt(3)
LARGEST_LETTERING, SMALLEST_TYPE = 115, 5.5
"""In points: the size of counter beyond which a vehicle's lettering grows no more, and that of the least type."""
# How much of the width is free at each of the two lines of words.
FREE_WIDTH = {
    Outline.SQUARE: (0.94, 0.94),
    Outline.ROUND: (0.86, 0.66),
    Outline.HEXAGONAL: (0.94, 0.72),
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
        first, second = (share * blank.width for share in FREE_WIDTH[blank.outline])
        canvas.saveState()
        canvas.clipPath(blank.path(canvas), stroke=0)
        if picture:
            side = max(blank.width, blank.height)
            canvas.drawImage(picture, -side / 2, -side / 2, side, side)
            # The words go on a plate at the foot, where a plain counter has its name.
            foot = -blank.height / 2 if blank.outline is Outline.SQUARE else -size / 2
            canvas.setFillGray(1)
            canvas.rect(-blank.width / 2, foot + 0.33 * size, blank.width, -size, stroke=0, fill=1)
            pen = Pen(max(0.11 * size, SMALLEST_TYPE))
            words = [fitted(0, foot + 0.21 * size, pen.bold, counter.weapon or counter.label, first)]
            words += [fitted(0, foot + 0.075 * size, pen, f"{self.initials} {counter.number}", second)]
            mark = -0.27 * size, foot + 0.5 * size, 0.14 * size
        else:
            draw_symbol(canvas, counter.role, -0.35 * size, 0.18 * size, 0.085 * size)
            words = [
                fitted(-0.355 * size, -0.06 * size, Pen(0.13 * size, grey=GREY), self.initials, 0.22 * size),
                fitted(0.355 * size, 0.04 * size, Pen(0.19 * size).bold, str(counter.number), 0.23 * size),
                *_words(counter, size, first, second),
            ]
            mark = 0, 0.11 * size, 0.2 * size
        self._cap(canvas, blank, 0.15, is_front)
        canvas.restoreState()
        draw_squad_mark(canvas, counter.mark, *mark)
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
            reach = 0.5 * depth * size
            canvas.drawPath(polygon(canvas, ring(3, reach, y=foot + 0.75 * reach)), stroke=0, fill=1)

    def _picture(self, counter: Counter) -> ImageReader | None:
        name = next((name for name in counter.names if name in self._pictures), None)
        if name and name not in self._readers:
            self._readers[name] = ImageReader(BytesIO(self._pictures[name]))
        return self._readers[name] if name else None


def _words(counter: Counter, size: float, first: float, second: float) -> list[Word]:
    """The weapon and then the name, unless the weapon needs both lines."""
    pen, text = Pen(max(0.105 * size, SMALLEST_TYPE)), counter.weapon or counter.label.strip() or "?"
    # Bold is too wide for the smallest counters.
    strong = pen.bold if pen.size > SMALLEST_TYPE else pen
    lines = [(strong, text), (pen, counter.label if counter.weapon else "")]
    if width_of(text, strong) > first * 1.09:
        squeezed = first * min(1.2, 0.99 * pen.size / SMALLEST_READABLE)
        top, *rest = (line.parts[0][2] for line in wrapped(((strong, text),), squeezed) if line.parts)
        if rest:
            lines = [(strong, top), (strong, " ".join(rest))]
    levels = -0.25 * size, -0.25 * size - 1.12 * pen.size
    return [fitted(0, y, *line, width) for y, line, width in zip(levels, lines, (first, second), strict=True)]
