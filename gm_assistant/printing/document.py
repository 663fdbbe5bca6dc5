"""The pages that every PDF is laid out on."""

from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from gm_assistant.printing import cutouts, style

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
GUTTER = 5 * mm
RULER_ROOM = 12 * mm
LONGEST_FOOTER = 110


def pdf(title: str, paper: str, story: Callable[[float], Iterable[Flowable]]) -> bytes:
    """`story` is given the width of the page. Pages after NextPageTemplate("to scale") carry a check ruler."""
    style.register_fonts()
    output, (page_width, page_height) = BytesIO(), PAPERS[paper]
    width = page_width - 2 * MARGIN

    def pages(name: str, ruler_room: float = 0, columns: int = 1) -> PageTemplate:
        pitch, height = (width + GUTTER) / columns, page_height - 2 * MARGIN - ruler_room
        frames = [
            Frame(MARGIN + place * pitch, MARGIN + ruler_room, pitch - GUTTER, height, 0, 0, 0, 0)
            for place in range(columns)
        ]
        return PageTemplate(name, frames, onPage=partial(_decorate, title, bool(ruler_room)))

    BaseDocTemplate(
        output,
        pagesize=PAPERS[paper],
        pageTemplates=[pages("text"), pages("two columns", columns=2), pages("to scale", RULER_ROOM)],
        title=title,
        author="",
        subject="",
        creator="GM Assistant",
        initialFontName=style.REGULAR,
        printScaling="None",
    ).build(list(story(width)))
    return output.getvalue()


def _decorate(title: str, has_ruler: bool, canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.saveState()
    if has_ruler:
        cutouts.draw_check_ruler(canvas, MARGIN, MARGIN + 4 * mm)
    canvas.setFont(style.REGULAR, 7)
    canvas.setFillColor(style.MUTED)
    canvas.drawString(MARGIN, 10 * mm, title[:LONGEST_FOOTER])
    canvas.drawRightString(document.pagesize[0] - MARGIN, 10 * mm, f"Page {canvas.getPageNumber()}")
    canvas.restoreState()
