"""A handout as a PDF: first what is read, then what is cut out."""

from collections.abc import Callable, Iterator

from reportlab.platypus import Flowable
from reportlab.platypus.flowables import PageBreakIfNotEmpty

from gm_assistant.handouts.contents import Handout, Part
from gm_assistant.printing import aids, counter_sheets, document, fonts, record_sheets
from gm_assistant.printing.bands import Band, BandStack
from gm_assistant.printing.brief import brief
from gm_assistant.printing.cards import cards
from gm_assistant.printing.document import new_page
from gm_assistant.printing.matchup_cards import matchup_cards
from gm_assistant.printing.options import Printed, PrintOptions
from gm_assistant.printing.page import PdfPage
from gm_assistant.printing.summary import summary
from gm_assistant.printing.templates import templates


def pack_pdf(
    handout: Handout, paper: str, options: PrintOptions, on_progress: Callable[[float], object] = bool
) -> Printed:
    story = _story(handout, PdfPage(*document.printable_size(paper), options), on_progress)
    title = " · ".join(filter(None, [handout.title, handout.recipient]))
    with fonts.noting_unprintable() as unprintable:
        pdf = document.pdf(title, paper, story, has_legend=True)
    return Printed(pdf, "\n".join([*handout.leaks, fonts.warning(unprintable)]).strip())


def _story(handout: Handout, page: PdfPage, on_progress: Callable[[float], object]) -> Iterator[Flowable]:
    """A new page is begun only once there is something to put on it."""
    waiting, is_empty = None, True
    # Nearly all the work of a long document is in its units' sheets and matchups. The rest is allowed for roughly.
    sheets = sum(len(force.units) for force in handout.forces + handout.enemies) if Part.SHEETS in handout.parts else 0
    expected = sheets + len(handout.matchups) + len(handout.references) + 3 * len(handout.parts)
    for done, flowable in enumerate(_sections(handout, page)):
        on_progress(min(done / max(expected, 1), 0.95))
        if isinstance(flowable, PageBreakIfNotEmpty):
            waiting = flowable
        else:
            yield from [waiting, flowable] if waiting else [flowable]
            waiting, is_empty = None, False
    if is_empty:
        yield BandStack(page.heading("Nothing to print", "Nothing here calls for these pages."), page.width)


def _sections(handout: Handout, page: PdfPage) -> Iterator[Flowable]:
    parts, forces = handout.parts, handout.forces
    if Part.BRIEF in parts:
        yield BandStack([Band(0, bookmark=("Brief", 0))], page.width, gap=0)
        yield from brief(handout, page.width)
    for force in forces:
        yield new_page()
        if Part.SUMMARY in parts:
            yield summary(force, page)
        if Part.SHEETS in parts:
            if page.options.page_for_each_unit:
                yield new_page()
            yield from record_sheets.record_sheets(force, page)
    yield new_page()
    for force in handout.enemies:
        yield from record_sheets.known_enemies(force, page)
    yield from matchup_cards(handout.matchups, page)
    if handout.monitor:
        yield aids.turn_monitor(handout.monitor, page)
    yield new_page(document.TWO_COLUMNS)
    yield from aids.quick_reference(handout.references, page)
    for blank in handout.blanks:
        yield from (new_page(), record_sheets.blank_sheet(blank, page))
    yield new_page(document.TO_SCALE)
    yield from _cut_outs(handout, page._replace(height=page.height - document.RULER_HEIGHT))


def _cut_outs(handout: Handout, page: PdfPage) -> Iterator[Flowable]:
    for force in handout.forces if Part.CARDS in handout.parts else ():
        yield from cards(force, page)
    for force in handout.forces if Part.COUNTERS in handout.parts else ():
        yield from counter_sheets.counters(force, page)
        yield from counter_sheets.blips(force, page)
    yield from counter_sheets.markers(handout.markers, page)
    yield from templates(handout.templates, page)
