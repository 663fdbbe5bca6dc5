"""Tables as stacks of ready-measured bands, which can break between any two lines of even the tallest row."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.battle.squad_marks import SquadMark
from gm_assistant.printing.lettering import LEFT, Pen, Spans, Word, wrapped, write
from gm_assistant.printing.symbols import draw_squad_mark

INSET, LEADING, RULE_GREY = 2.5, 1.24, 0.55
MOST_LINES_UNBROKEN = 8
LONGEST_HOLD, TALLEST_KEPT_WHOLE, TALLEST_REPEAT = 200, 120, 70
SECTION_GAP, SHORTEST_PART = 12, 90
MARK_WIDTH, MARK_HEIGHT, MARK_REACH = 24, 20, 7.5


class BandCell(NamedTuple):
    """The text and width of one table cell."""

    width: float
    spans: Spans
    align: float = LEFT


def cell(width: float, text: str, pen: Pen, align: float = LEFT) -> BandCell:
    return BandCell(width, ((pen, text),), align)


class Band(NamedTuple):
    """Its words and rules are measured down from its top."""

    height: float
    words: Sequence[Word] = ()
    rules: Sequence[tuple[float, float, float, float]] = ()
    fill: Color | None = None
    holds: bool = False
    """Whether it stays with the next."""
    under: Sequence["Band"] = ()
    """The headings to repeat if a page begins with it."""
    bookmark: tuple[str, int] | None = None
    """A title and its depth."""
    mark: SquadMark | None = None
    """It is drawn at the left end."""


def row(
    cells: Sequence[BandCell],
    rules: str = "_|",
    fill: Color | None = None,
    holds: bool = False,
    under: Sequence[Band] = (),
    padding: float = 1.8,
    least: float = 0,
) -> list[Band]:
    """`rules` has ^ for a line above, _ for one below, | for the two ends and + for those between the cells."""
    size = max(pen.size for each in cells for pen, _ in each.spans)
    leading, lefts = size * LEADING, list(accumulate((each.width for each in cells), initial=0.0))
    texts = [wrapped(each.spans, each.width - 2 * INSET) for each in cells]
    uprights = lefts[1:-1] if "+" in rules else []
    if "|" in rules:
        uprights += [0, lefts[-1]]
    count, bands = max(map(len, texts)), []
    step = count if count <= MOST_LINES_UNBROKEN else MOST_LINES_UNBROKEN // 2
    for first in range(0, count, step):
        is_last = first + step >= count
        top, bottom = padding if first == 0 else 0, padding if is_last else 0
        height = max(top + min(step, count - first) * leading + bottom, least)
        words = [
            Word(left + INSET + (each.width - 2 * INSET - line.width) * each.align + x, y, pen, text)
            for each, left, lines in zip(cells, lefts, texts, strict=False)
            for place, line in enumerate(lines[first : first + step])
            for y in [top + place * leading + size * 0.97]
            for x, pen, text in line.parts
        ]
        levels = [0.0] if "^" in rules and first == 0 else []
        if "_" in rules and is_last:
            levels.append(height)
        lines = [*((x, 0.0, x, height) for x in uprights), *((0.0, y, lefts[-1], y) for y in levels)]
        bands.append(Band(height, words, lines, fill, holds and is_last, under))
    return bands


def height_of(bands: Iterable[Band]) -> float:
    return sum(band.height for band in bands)


def divided(bands: Sequence[Band], space: float) -> tuple[list[Band], list[Band]]:
    """Those that fit, and the rest beneath their headings."""
    used = held = 0.0
    fitting = 0
    for place, band in enumerate(bands, 1):
        used, held = used + band.height, held + band.height
        if used > space + 1e-6:
            break
        if not band.holds or held > LONGEST_HOLD or place == len(bands):
            fitting, held = place, 0
    rest = list(bands[fitting:])
    repeated = rest[0].under if rest and fitting and height_of(rest[0].under) < TALLEST_REPEAT else ()
    return list(bands[:fitting]), [*repeated, *rest]


def draw_bands(canvas: Canvas, bands: Iterable[Band], left: float, top: float, width: float) -> None:
    words, strokes = list[Word](), []
    canvas.saveState()
    for band in bands:
        if band.fill:
            canvas.setFillColor(band.fill)
            canvas.rect(left, top - band.height, width, band.height, stroke=0, fill=1)
        if band.bookmark:
            title, depth = band.bookmark
            key = f"{canvas.getPageNumber()}/{canvas.absolutePosition(left, top)}"
            canvas.bookmarkHorizontal(key, left, top)
            canvas.addOutlineEntry(title.encode(errors="replace").decode() or "Untitled", key, depth, closed=True)
        if band.mark:
            draw_squad_mark(canvas, band.mark, left + MARK_WIDTH / 2, top - MARK_HEIGHT / 2, MARK_REACH)
        words += [Word(left + x, top - y, pen, text) for x, y, pen, text in band.words]
        strokes += [f"{left + a:.2f} {top - b:.2f} m {left + c:.2f} {top - d:.2f} l S" for a, b, c, d in band.rules]
        top -= band.height
    canvas.setLineWidth(0.4)
    canvas.setStrokeGray(RULE_GREY)
    canvas.addLiteral("\n".join(strokes))
    canvas.restoreState()
    write(canvas, words)


class BandStack(Flowable):
    """A short one moves whole to the next page. A long one goes on there, beneath `continued`."""

    def __init__(
        self,
        bands: Sequence[Band],
        width: float,
        continued: Sequence[Band] = (),
        whole: float = TALLEST_KEPT_WHOLE,
        gap: float = 8,
        is_heading: bool = False,
    ) -> None:
        super().__init__()
        self.bands, self.continued, self.whole = bands, continued, whole
        self.width, self.height, self.spaceAfter = width, height_of(bands), gap
        self.keepWithNext = is_heading
        # A section stands further from the last than its own parts do from each other.
        self.spaceBefore = SECTION_GAP if bands and bands[0].bookmark and bands[0].bookmark[1] == 0 else 0

    def split(self, _width: float, space: float) -> list[Flowable]:
        fitting, rest = divided(self.bands, space)
        if self.height <= self.whole or not fitting or space < SHORTEST_PART:
            return []
        return [BandStack(fitting, self.width), BandStack([*self.continued, *rest], self.width, self.continued, 0)]

    def draw(self) -> None:
        draw_bands(self.canv, self.bands, 0, self.height, self.width)
