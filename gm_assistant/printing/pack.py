"""One recipient's whole pack as a PDF."""

from collections.abc import Iterator
from functools import partial

from reportlab.platypus import CondPageBreak, Flowable, NextPageTemplate, PageBreak, Spacer

from gm_assistant.game.handout import Handout
from gm_assistant.printing import cutouts, style
from gm_assistant.printing.aids import quick_reference, turn_monitor
from gm_assistant.printing.brief import brief
from gm_assistant.printing.cards import cards
from gm_assistant.printing.document import pdf
from gm_assistant.printing.record_sheets import record_sheets


def pack_pdf(handout: Handout, paper: str) -> bytes:
    return pdf(f"{handout.title} · {handout.recipient}", paper, partial(_story, handout))


def _story(handout: Handout, width: float) -> Iterator[Flowable]:
    yield from brief(handout, width)
    for force in handout.forces:
        yield PageBreak()
        yield from record_sheets(force, width)
    if handout.references:
        yield from quick_reference(handout.references, width, is_followed=bool(handout.monitor))
    if handout.monitor:
        yield from turn_monitor(handout.monitor, width)
    yield NextPageTemplate("to scale")
    yield PageBreak()
    yield style.plain("To cut out", style.SECTION)
    if any(force.cards for force in handout.forces):
        for force in handout.forces:
            yield from cards(force, width)
        yield from (Spacer(0, cutouts.GAP), CondPageBreak(2 * cutouts.COUNTER))
    yield style.plain("Counters are 25 mm square. ▲ is the way that a model faces, and ★ marks a leader.", style.NOTE)
    for force in handout.forces:
        yield from cutouts.counters(force, width)
    yield from cutouts.markers(handout.markers, width)
    yield from cutouts.templates(handout.templates, width)
