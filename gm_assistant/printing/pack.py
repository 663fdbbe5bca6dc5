"""One recipient's whole pack as a PDF."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from gm_assistant.game.handout import Handout
from gm_assistant.printing import cutouts, style
from gm_assistant.printing.brief import brief
from gm_assistant.printing.record_sheets import record_sheets

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
RULER_ROOM = 12 * mm
LONGEST_FOOTER = 110


def pack_pdf(handout: Handout, paper: str) -> bytes:
    style.register_fonts()
    output, (page_width, page_height) = BytesIO(), PAPERS[paper]
    width, title = page_width - 2 * MARGIN, f"{handout.title} · {handout.recipient}"

    def pages(name: str, ruler_room: float) -> PageTemplate:
        frame = Frame(MARGIN, MARGIN + ruler_room, width, page_height - 2 * MARGIN - ruler_room, 0, 0, 0, 0)
        return PageTemplate(name, [frame], onPage=partial(_decorate, title, bool(ruler_room)))

    BaseDocTemplate(
        output,
        pagesize=PAPERS[paper],
        pageTemplates=[pages("text", 0), pages("to scale", RULER_ROOM)],
        title=title,
        author="",
        subject="",
        creator="GM Assistant",
        initialFontName=style.REGULAR,
        printScaling="None",
    ).build(list(_story(handout, width)))
    return output.getvalue()


def _story(handout: Handout, width: float) -> Iterator[Flowable]:
    yield from brief(handout, width)
    for force in handout.forces:
        yield PageBreak()
        yield from record_sheets(force, width)
    yield NextPageTemplate("to scale")
    yield PageBreak()
    yield style.plain("To cut out", style.SECTION)
    yield style.plain("Counters are 25 mm square. ▲ is the way that a model faces, and ★ marks a leader.", style.NOTE)
    for force in handout.forces:
        yield from cutouts.counters(force, width)
    yield from cutouts.templates(handout.templates, width)


def _decorate(title: str, has_ruler: bool, canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.saveState()
    if has_ruler:
        cutouts.draw_check_ruler(canvas, MARGIN, MARGIN + 4 * mm)
    canvas.setFont(style.REGULAR, 7)
    canvas.setFillColor(style.MUTED)
    canvas.drawString(MARGIN, 10 * mm, title[:LONGEST_FOOTER])
    canvas.drawRightString(document.pagesize[0] - MARGIN, 10 * mm, f"Page {canvas.getPageNumber()}")
    canvas.restoreState()
