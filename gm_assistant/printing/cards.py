"""A card to cut out for each unit. A long one grows, and then goes on to another."""

from collections.abc import Iterator
from functools import partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.handouts.sheets import ForceSheet, ModelLine, UnitSheet
from gm_assistant.printing.bands import Band, BandCell, cell, divided, draw_bands, height_of, row
from gm_assistant.printing.cutting import Piece, in_rows, under_heading
from gm_assistant.printing.lettering import GREY, LEFT, RIGHT, Pen, fitted, placed, width_of, write
from gm_assistant.printing.page import TITLE, PdfPage
from gm_assistant.printing.profiles import BOX, gear_bands, label_cells, stat_cells, stat_columns, title_spans
from gm_assistant.wording import counted

WIDTH, HEIGHT = 88 * mm, 63 * mm
TALLEST = 105 * mm
"""Two fit down a page."""
BANNER, PADDING = 7.5 * mm, 2 * mm
TEXT, STAT, LABEL, RULES, BOXES = Pen(6.8), Pen(8), Pen(5.5).bold, Pen(6, grey=GREY), Pen(9)
MOST_BOXES = 100


def cards(force: ForceSheet, page: PdfPage) -> Iterator[Flowable]:
    inside = page._replace(width=WIDTH - 2 * PADDING)
    faces = [
        (unit.name, "continued" if place else f"{unit.points} pts", bands)
        for unit in force.units
        if unit.lines
        for place, bands in enumerate(_faces(unit, inside))
    ]
    across, pieces = int(page.width // WIDTH), list[Piece]()
    # Those in a row are of one height, so that each cut runs straight across.
    for start in range(0, len(faces), across):
        beside = faces[start : start + across]
        height = max(HEIGHT, *(BANNER + 2 * PADDING + height_of(bands) for *_, bands in beside))
        pieces += [Piece(WIDTH, height, partial(_draw, *face, height, force.colour, inside)) for face in beside]
    return under_heading(f"{force.name}: {counted(len(faces), 'unit card')}", "", in_rows(pieces, page.width), page)


def _faces(unit: UnitSheet, page: PdfPage) -> Iterator[list[Band]]:
    rest = [band for line in unit.lines for band in _model(line, unit, page)]
    rest += gear_bands(unit.gear, page, TEXT, edges="")
    while rest:
        fitting, rest = divided(rest, TALLEST - BANNER - 2 * PADDING)
        yield fitting or [rest.pop(0)]


def _model(line: ModelLine, unit: UnitSheet, page: PdfPage) -> Iterator[Band]:
    def boxes(count: int) -> str:
        return " ".join([BOX * min(count, MOST_BOXES)] * line.models)

    title = BandCell(page.width, (*title_spans(line, TEXT.bold), (BOXES, boxes(line.wounds))))
    yield from row([title], "", holds=True, padding=0.5)
    for tier in stat_columns([line], page.width, STAT, LABEL):
        yield from page.labels(label_cells(tier, LABEL), "^_|+", 0.6)
        yield from row(stat_cells(tier, line, STAT), "_|+", padding=0.8)
    carried = ", ".join(filter(None, line.gear.values()))
    # The tables beneath say it all, unless models differ or an item has a count or a note.
    described = {each[0] for table in unit.gear for each in table.rows}
    is_needed = len(unit.lines) > 1 or not described.issuperset(carried.split(", "))
    if notes := " · ".join(filter(None, [carried if is_needed else "", line.further])):
        yield from row([cell(page.width, notes, RULES)], "", padding=0.8)
    for track in line.tracks:
        if not track.is_damage:
            yield from row(
                [BandCell(page.width, ((TEXT, f"{track.name}  "), (BOXES, boxes(track.boxes))))], "", padding=0
            )
    yield Band(2)


def _draw(name: str, corner: str, bands: list[Band], height: float, colour: str, page: PdfPage, canvas: Canvas) -> None:
    fill, grey = page.tint(colour)
    if fill:
        canvas.setFillColor(fill)
        canvas.rect(0, height - BANNER, WIDTH, BANNER, stroke=0, fill=1)
    else:
        canvas.line(0, height - BANNER, WIDTH, height - BANNER)
    baseline, pen, margin = height - BANNER + 2.5 * mm, Pen(8, grey=grey), PADDING + 2
    space = WIDTH - 3 * margin - width_of(corner, pen)
    title = fitted(margin, baseline, TITLE._replace(grey=grey), name, space, LEFT)
    write(canvas, [placed(WIDTH - margin, baseline, pen, corner, RIGHT), title])
    draw_bands(canvas, bands, PADDING, height - BANNER - PADDING, page.width)
    canvas.rect(0, 0, WIDTH, height)
