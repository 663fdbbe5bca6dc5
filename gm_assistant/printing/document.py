"""The pages that every PDF is laid out on."""

from collections.abc import Iterable
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import cm, inch, mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.printing import fonts
from gm_assistant.printing.lettering import GREY, LEFT, RIGHT, Pen, fitted, placed, write
from gm_assistant.printing.paging import Pager
from gm_assistant.rules.entry import MARKS_LEGEND

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
FOOTER = Pen(6.5, grey=GREY)

# Spelling each stream out in ASCII is slow, and only makes the file larger.
rl_config.useA85 = 0


def printable_size(paper: str) -> tuple[float, float]:
    width, height = PAPERS[paper]
    return width - 2 * MARGIN, height - 2 * MARGIN


def pdf(
    title: str, paper: str, story: Iterable[Flowable], audience: str = "", has_legend: bool = False
) -> tuple[bytes, int]:
    """With its number of pages. `audience` says at the head of each who may see it."""
    fonts.register_fonts()
    output, (width, height) = BytesIO(), printable_size(paper)
    canvas = Canvas(output, PAPERS[paper], initialFontName=fonts.REGULAR)  # type: ignore[arg-type]
    canvas.setTitle(title.encode(errors="replace").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("GM Assistant")
    canvas.setViewerPreference("PrintScaling", "None")
    for leaf in Pager(width, height).leaves(story):
        for depth, flowable in leaf.placed:
            # Trying other breaks may have split it since it was measured.
            flowable.wrapOn(canvas, width, height)
            flowable.drawOn(canvas, MARGIN, MARGIN + height - depth)
        if leaf.has_ruler:
            _draw_check_ruler(canvas, MARGIN, MARGIN + 4 * mm)
        _draw_margins(canvas, paper, title, audience, has_legend)
        canvas.showPage()
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return output.getvalue(), pages


def _draw_margins(canvas: Canvas, paper: str, title: str, audience: str, has_legend: bool) -> None:
    (width, height), foot = PAPERS[paper], 10 * mm
    right = width - MARGIN
    words = [fitted(MARGIN, foot, FOOTER, title, (72 if has_legend else 155) * mm, LEFT)]
    if has_legend:
        words.append(placed(right - 17 * mm, foot, FOOTER._replace(size=5.8), MARKS_LEGEND, RIGHT))
    words.append(placed(right, foot, FOOTER, f"Page {canvas.getPageNumber()}", RIGHT))
    if audience:
        words.append(fitted(right, height - 12.5 * mm, Pen(8).bold, audience, right - MARGIN, RIGHT))
    write(canvas, words)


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
