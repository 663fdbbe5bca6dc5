"""An army on one page. The larger it is, the less is said of each unit."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.sheets import ForceSheet
from gm_assistant.printing.bands import INSET, Band, BandCell, BandStack, cell, height_of, row
from gm_assistant.printing.lettering import CENTRE, RIGHT, Pen, elided
from gm_assistant.printing.page import LABEL, NOTE, TEXT, PdfPage
from gm_assistant.printing.profiles import counted_title, label_cells, stat_cells, stat_columns, title_spans
from gm_assistant.wording import counted

NAMES, SIZE, POINTS = 78 * mm, 9 * mm, 16 * mm
MOST_UNITS_IN_DETAIL = 30


def summary(force: ForceSheet, page: PdfPage) -> Flowable:
    totals = f"{counted(len(force.units), 'unit')} · {counted(force.size, 'model')} · {force.points} points"
    top = page.heading(f"{force.name}: army summary", ". ".join(force.notes))
    top += page.warnings(force.warnings)
    top += page.banner("Order of battle", totals, force.colour)
    layouts = [_in_detail(force, page)] if len(force.units) <= MOST_UNITS_IN_DETAIL else []
    for layout in (*layouts, *(_listed(force, page, across) for across in (1, 2, 3))):
        if height_of(bands := [*top, *layout]) <= page.height:
            break
    return BandStack(bands, page.width, whole=page.height)


def _in_detail(force: ForceSheet, page: PdfPage) -> Iterator[Band]:
    every = [line for unit in force.units for line in unit.lines]
    columns = {
        labels: stat_columns([line for line in every if tuple(line.stats) == labels], page.width - NAMES, TEXT, LABEL)
        for labels in {tuple(line.stats) for line in every}
    }
    for unit in force.units:
        title = BandCell(NAMES, ((TEXT.bold, f"{unit.name}  "), (TEXT, f"{unit.points} points")))
        if not unit.lines:
            yield from page.labels([title._replace(width=page.width)])
        for place, (labels, group) in enumerate(groupby(unit.lines, key=lambda line: tuple(line.stats))):
            lines = list(group)
            for depth, tier in enumerate(columns[labels]):
                yield from page.labels([cell(NAMES, "", TEXT) if place or depth else title, *label_cells(tier, LABEL)])
                for line in lines:
                    carried = "" if depth else ", ".join(filter(None, line.gear.values()))
                    name = BandCell(NAMES, (*title_spans(line, TEXT), (NOTE._replace(size=6.3), carried)))
                    yield from row([name, *stat_cells(tier, line, TEXT)], padding=1.3)


def _listed(force: ForceSheet, page: PdfPage, across: int) -> Iterator[Band]:
    pen, names = Pen(7.5 - across / 3), page.width / across - SIZE - POINTS

    def cells(name: str, size: str, points: str, pen: Pen) -> list[BandCell]:
        title = cell(names, elided(name, pen, names - 2 * INSET), pen)
        return [title, cell(SIZE, size, pen, CENTRE), cell(POINTS, points, pen, RIGHT)]

    labels = page.labels(cells("Unit", "No.", "Points", LABEL) * across, "_|+")
    yield from labels
    entries = [
        (f"{unit.name}: {', '.join(map(counted_title, unit.lines))}" if across == 1 else unit.name, unit)
        for unit in force.units
    ]
    filled = [cells(name, str(unit.size), unit.points, pen) for name, unit in entries]
    down = ceil(len(filled) / across)
    filled += [cells("", "", "", pen)] * (down * across - len(filled))
    for place in range(down):
        yield from row([each for entry in filled[place::down] for each in entry], "_|+", under=labels, padding=1)
