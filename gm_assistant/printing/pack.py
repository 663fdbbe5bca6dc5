"""A handout as a PDF: first what is read, then what is cut out."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from reportlab.platypus import Flowable

from gm_assistant.handouts.contents import Handout, Part
from gm_assistant.printing import aids, counter_sheets, document, fonts, record_sheets
from gm_assistant.printing.bands import Band, BandStack
from gm_assistant.printing.blank_sheets import blank_sheet
from gm_assistant.printing.brief import brief
from gm_assistant.printing.cards import cards
from gm_assistant.printing.markers import markers
from gm_assistant.printing.matchup_cards import matchup_cards
from gm_assistant.printing.options import Printed, PrintOptions
from gm_assistant.printing.page import PdfPage
from gm_assistant.printing.paging import RULER_HEIGHT, FreshPage, NewPage
from gm_assistant.printing.summary import summary
from gm_assistant.printing.templates import templates


def pack_pdf(
    handout: Handout, paper: str, options: PrintOptions, on_progress: Callable[[float], object] = bool
) -> Printed:
    options = replace(options, counter_size=options.counter_size or handout.counter_size)
    story = _story(handout, PdfPage(*document.printable_size(paper), options), on_progress)
    title = " · ".join(filter(None, [handout.title, handout.recipient]))
    with fonts.noting_unprintable() as unprintable:
        pdf, pages = document.pdf(title, paper, story, handout.audience, has_legend=True)
    return Printed(pdf, pages, "\n".join([*handout.leaks, fonts.warning(unprintable)]).strip())


def _story(handout: Handout, page: PdfPage, on_progress: Callable[[float], object]) -> Iterator[Flowable]:
    is_empty = True
    # Nearly all the work of a long document is in its units' sheets and matchups. The rest is allowed for roughly.
    sheets = sum(len(force.units) for force in handout.forces + handout.enemies) if Part.SHEETS in handout.parts else 0
    expected = sheets + len(handout.matchups) + 3 * len(handout.parts)
    for done, flowable in enumerate(_sections(handout, page)):
        on_progress(min(done / max(expected, 1), 0.95))
        is_empty = is_empty and isinstance(flowable, NewPage)
        yield flowable
    if is_empty:
        why = "Nothing here calls for these pages."
        if handout.recipient and handout.parts & {Part.COUNTERS, Part.TEMPLATES}:
            why += " Counters and templates are in the table kit, or with their own side if they are secret."
        yield BandStack(page.heading("Nothing to print", why), page.width)


def _sections(handout: Handout, page: PdfPage) -> Iterator[Flowable]:
    """Each follows straight on from the last, unless it is a sheet to be used by itself."""
    parts, apart = handout.parts, page.options.page_for_each_unit
    if Part.BRIEF in parts:
        yield BandStack([Band(0, bookmark=("Brief", 0))], page.width, gap=0, is_heading=True)
        yield from brief(handout, page)
    for force in handout.forces:
        if Part.SUMMARY in parts:
            yield summary(force._replace(warnings=()) if Part.SHEETS in parts else force, page)
        if Part.SHEETS in parts:
            yield from record_sheets.record_sheets(force, page)
    if apart and Part.SHEETS in parts:
        yield NewPage()
    for force in handout.enemies:
        yield from record_sheets.known_enemies(force, page)
    if not apart:
        yield from record_sheets.armoury(handout.gear, page)
    yield from aids.in_columns("Special rules", handout.rules, page)
    yield from matchup_cards(handout.matchups, page)
    if handout.monitor:
        yield aids.turn_monitor(handout.monitor, page)
    yield from aids.in_columns("Quick reference", handout.references, page)
    for blank in handout.blanks:
        yield from (NewPage(), blank_sheet(blank, page))
    # Cutting them out then spoils nothing that is to be read, and they can go on card.
    yield NewPage() if handout.blanks else FreshPage()
    yield from _cut_outs(handout, page._replace(height=page.height - RULER_HEIGHT))


def _cut_outs(handout: Handout, page: PdfPage) -> Iterator[Flowable]:
    for force in handout.forces if Part.CARDS in handout.parts else ():
        yield from cards(force, page)
    for counters in handout.counters:
        yield from counter_sheets.counters(counters, page)
        # The record sheets give each unit's blip.
        if counters.blips and Part.SHEETS not in handout.parts:
            yield counter_sheets.key_to_blips(counters, page)
    yield from markers(handout.markers, page)
    yield from templates(handout.templates, page)
