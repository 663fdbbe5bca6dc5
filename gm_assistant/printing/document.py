"""The pages that every PDF is laid out on."""

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from itertools import islice

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import cm, inch, mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate
from reportlab.platypus.flowables import PageBreakIfNotEmpty

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.printing import fonts
from gm_assistant.printing.lettering import GREY, LEFT, RIGHT, Pen, fitted, placed, write
from gm_assistant.rules.entry import MARKS_LEGEND

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN, GUTTER, RULER_HEIGHT = 16 * mm, 5 * mm, 12 * mm
TEXT, TWO_COLUMNS, TO_SCALE = "text", "two columns", "to scale"
LOOK_AHEAD = 8
FOOTER = Pen(6.5, grey=GREY)

# Spelling each stream out in ASCII is slow, and only makes the file larger.
rl_config.useA85 = 0


def printable_size(paper: str) -> tuple[float, float]:
    width, height = PAPERS[paper]
    return width - 2 * MARGIN, height - 2 * MARGIN


def new_page(layout: str = TEXT) -> Flowable:
    return PageBreakIfNotEmpty(layout)


class _Document(BaseDocTemplate):
    """It takes its story a little at a time. Holding 500 pages at once made the garbage collector stall the window."""

    def build_from(self, story: Iterable[Flowable]) -> None:
        self._rest = iter(story)
        self._waiting = list(islice(self._rest, LOOK_AHEAD))
        self.build(self._waiting)

    def filterFlowables(self, flowables: list[Flowable]) -> None:  # noqa: N802
        checkpoint()
        if flowables is self._waiting:
            flowables += islice(self._rest, max(LOOK_AHEAD - len(flowables), 0))


def pdf(title: str, paper: str, story: Iterable[Flowable], has_legend: bool = False) -> bytes:
    fonts.register_fonts()
    output, (width, height) = BytesIO(), printable_size(paper)

    def pages(name: str, ruler_height: float = 0, columns: int = 1) -> PageTemplate:
        pitch = (width + GUTTER) / columns
        frames = [
            Frame(MARGIN + place * pitch, MARGIN + ruler_height, pitch - GUTTER, height - ruler_height, 0, 0, 0, 0)
            for place in range(columns)
        ]
        return PageTemplate(name, frames, onPageEnd=partial(_decorate, title, bool(ruler_height), has_legend))

    _Document(
        output,
        pagesize=PAPERS[paper],
        pageTemplates=[pages(TEXT), pages(TWO_COLUMNS, columns=2), pages(TO_SCALE, RULER_HEIGHT)],
        title=title.encode(errors="replace").decode(),
        author="",
        subject="",
        creator="GM Assistant",
        initialFontName=fonts.REGULAR,
        printScaling="None",
    ).build_from(story)
    return output.getvalue()


def _decorate(title: str, has_ruler: bool, has_legend: bool, canvas: Canvas, document: BaseDocTemplate) -> None:
    right, foot = document.pagesize[0] - MARGIN, 10 * mm
    if has_ruler:
        _draw_check_ruler(canvas, MARGIN, MARGIN + 4 * mm)
    words = [fitted(MARGIN, foot, FOOTER, title, (72 if has_legend else 155) * mm, LEFT)]
    if has_legend:
        words.append(placed(right - 17 * mm, foot, FOOTER._replace(size=5.8), MARKS_LEGEND, RIGHT))
    write(canvas, [*words, placed(right, foot, FOOTER, f"Page {canvas.getPageNumber()}", RIGHT)])


def _draw_check_ruler(canvas: Canvas, x: float, y: float) -> None:
    pen = Pen(6.5)
    words = [placed(x + 4 * inch + 8 * mm, y - 2.3, pen, "Print at 100%, and check this ruler against your own.", LEFT)]
    canvas.saveState()
    canvas.setLineWidth(0.5)
    canvas.line(x, y, x + 4 * inch, y)
    for unit, count, name, direction in ((inch, 4, "in", 1), (cm, 10, "cm", -1)):
        for step in range(count + 1):
            canvas.line(x + step * unit, y, x + step * unit, y + direction * 4)
            text = f"{step} {name}" if step == count else str(step)
            words.append(placed(x + step * unit, y + direction * 8 - 2.3, pen, text))
    canvas.restoreState()
    write(canvas, words)
