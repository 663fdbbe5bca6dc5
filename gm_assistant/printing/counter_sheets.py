"""Counters for models, and blips for hidden units."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.handouts.counters import Counter, CounterSet
from gm_assistant.printing.bands import BandStack, cell, row
from gm_assistant.printing.cutting import CuttingRow, Piece, in_honeycomb, in_rows, under_heading
from gm_assistant.printing.faces import HEXAGON_HEIGHT, Blank, Livery
from gm_assistant.printing.lettering import CENTRE
from gm_assistant.printing.options import Outline
from gm_assistant.printing.page import HEADING, LABEL, TEXT, PdfPage
from gm_assistant.wording import counted


def counters(force: CounterSet, page: PdfPage) -> Iterator[Flowable]:
    livery, options, blank = Livery(force.colour, force.initials, page), page.options, _blank(page)
    small, large, is_suggested = [], [], False
    for counter in force.counters:
        own = next((options.footprints[name] for name in counter.names if name in options.footprints), None)
        if footprint := own or counter.footprint:
            hull = Blank(Outline.SQUARE, footprint[0] * mm, footprint[1] * mm)
            large.append(_piece(hull, partial(livery.draw, counter=counter)))
            is_suggested |= not own
        elif options.stand_ups:
            small.append(Piece(blank.width, 3 * blank.width, partial(_draw_stand_up, livery, blank.width, counter)))
        else:
            small.append(_piece(blank, partial(livery.draw, counter=counter)))
    blips = [_piece(blank, partial(livery.draw_blip, number=number)) for number in force.blips]
    title = f"{force.name}: {counted(len(force.counters), 'counter')}"
    if blips:
        title += f" and {counted(len(blips), 'blip')}"
    secret = force.secret and f"{force.secret}. Keep each out of sight until it is placed. "
    if blips:
        secret += "A numbered blip stands for each hidden unit. "
    if options.stand_ups:
        note = "Fold along the dashes, and tuck the two flaps under. The arrow is on the front."
        yield from under_heading(title, secret + note, in_rows(small + blips, page.width), page)
    else:
        note = f"Each counter is {options.counter_size} mm across, and faces the way of its arrow."
        yield from under_heading(title, secret + note, _packed(small + blips, page), page)
    note = "The sizes are suggested*: set those of your own models under Options." if is_suggested else ""
    large.sort(key=lambda piece: -piece.height)
    yield from under_heading(
        f"{force.name}: vehicles" if small or blips else title, secret + note, in_rows(large, page.width), page
    )


def key_to_blips(force: CounterSet, page: PdfPage) -> Flowable:
    number, name = 12 * mm, page.width / 2 - 12 * mm
    labels = page.labels([cell(number, "Blip", LABEL, CENTRE), cell(name, "Unit", LABEL)] * 2, "^_|+")
    entries = [
        [cell(number, str(blip), TEXT.bold, CENTRE), cell(name, unit, TEXT)] for blip, unit in force.blips.items()
    ]
    if len(entries) % 2:
        entries.append([cell(number, "", TEXT), cell(name, "", TEXT)])
    half = len(entries) // 2
    rows = (row(left + right, "_|+", under=labels) for left, right in zip(entries[:half], entries[half:], strict=True))
    heading = page.heading(f"{force.name}: key to the blips", "Cut this off, and keep it from the enemy.", HEADING)
    return BandStack([*heading, *labels, *(band for each in rows for band in each)], page.width)


def _blank(page: PdfPage) -> Blank:
    outline, size = page.options.outline, (page.options.counter_size or 0) * mm
    return Blank(outline, size, size * (HEXAGON_HEIGHT if outline is Outline.HEXAGONAL else 1))


def _packed(pieces: Sequence[Piece], page: PdfPage) -> list[CuttingRow]:
    return (in_honeycomb if page.options.outline is Outline.HEXAGONAL else in_rows)(pieces, page.width)


def _piece(blank: Blank, face: Callable[[Canvas, Blank], None]) -> Piece:
    def draw(canvas: Canvas) -> None:
        canvas.translate(blank.width / 2, blank.height / 2)
        face(canvas, blank)
        canvas.drawPath(blank.path(canvas))

    return Piece(blank.width, blank.height, draw)


def _draw_stand_up(livery: Livery, size: float, counter: Counter, canvas: Canvas) -> None:
    """Two faces head to head, with a flap beyond each."""
    canvas.translate(size / 2, 1.5 * size)
    for is_front in (True, False):
        canvas.saveState()
        canvas.rotate(0 if is_front else 180)
        canvas.translate(0, -size / 2)
        livery.draw(canvas, Blank(Outline.SQUARE, size, size), counter, is_front)
        canvas.restoreState()
    canvas.rect(-size / 2, -1.5 * size, size, 3 * size)
    canvas.setDash(2, 2)
    canvas.lines([(-size / 2, y, size / 2, y) for y in (-size, 0, size)])
