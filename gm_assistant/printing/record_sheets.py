"""A sheet for each unit, with the rules of just the gear that it carries. Also blank ones, and known enemies."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.sheets import BlankSheet, ForceSheet, ModelLine, UnitSheet
from gm_assistant.plugin.printables import Track
from gm_assistant.printing.aids import reference_bands
from gm_assistant.printing.bands import Band, BandCell, BandStack, cell, height_of, row
from gm_assistant.printing.document import new_page
from gm_assistant.printing.lettering import CENTRE, GREY, TIE, Pen, width_of
from gm_assistant.printing.page import FIGURE, LABEL, TEXT, PdfPage, need_of
from gm_assistant.printing.profiles import BOX, gear_bands, label_cells, stat_cells, stat_columns, title_spans
from gm_assistant.wording import counted

NAMES, NOTES, POINTS = 46 * mm, 24 * mm, 13 * mm
NAME, NUMBER, GEAR = Pen(8).bold, Pen(6, grey=GREY), Pen(7.3)
BOXES, FURTHER = Pen(10), Pen(7)
TRACK_BOXES, MOST_IN_A_TRACK, MOST_IN_A_CLUSTER = 20, 400, 6
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def record_sheets(force: ForceSheet, page: PdfPage) -> Iterator[Flowable]:
    totals = ". ".join([f"{counted(force.size, 'model')}, {force.points} points", *force.notes])
    advice = "Cross off a box for each wound. The small numbers are those on the counters."
    yield from _sheets(force, page.heading(f"{force.name}: record sheets", f"{totals}. {advice}"), page)
    if force.roster_notes:
        notes = (band for line in force.roster_notes.splitlines() for band in row([cell(page.width, line, TEXT)], ""))
        yield BandStack([*page.banner(f"Notes on {force.name}", "", force.colour, depth=1), *notes], page.width)
    for reference in force.references:
        yield BandStack(list(reference_bands(reference, page)), page.width)


def known_enemies(force: ForceSheet, page: PdfPage) -> Iterator[Flowable]:
    return _sheets(force, page.heading(f"Known enemy forces: {force.name}", "There may be others."), page)


def _sheets(force: ForceSheet, heading: list[Band], page: PdfPage) -> Iterator[Flowable]:
    if not force.units:
        yield BandStack([*heading, *page.note("It has no units yet.")], page.width)
    for place, unit in enumerate(force.units):
        if place and page.options.page_for_each_unit and unit.points:
            yield new_page()
        bands = [*([] if place else heading), *unit_bands(unit, force.colour, page)]
        yield BandStack(bands, page.width, page.continued(unit.name, force.colour))


def unit_bands(unit: UnitSheet, colour: str, page: PdfPage) -> Iterator[Band]:
    corner = " · ".join(filter(None, [counted(unit.size, "model"), unit.points and f"{unit.points} points"]))
    yield from page.banner(unit.name, corner, colour, depth=1)
    if unit.note:
        yield from row([cell(page.width, unit.note, TEXT)], holds=True)
    # A vehicle and its crew have different columns, so each gets a table of its own.
    for _, lines in groupby(unit.lines, key=lambda line: (*line.stats, *line.gear)):
        yield from _models(list(lines), page, is_own=bool(unit.points))
    yield from gear_bands(unit.gear, page, GEAR)


def _models(lines: Sequence[ModelLine], page: PdfPage, is_own: bool, least: float = 0) -> Iterator[Band]:
    """Each has two tiers, since the book's one row of columns would need the page on its side."""
    points = max(need_of("Pts", [line.points for line in lines], FIGURE), POINTS)
    tiers = stat_columns(lines, page.width - NAMES - (points if is_own else 0), FIGURE, LABEL)
    carried = _gear_widths(lines, page.width - NAMES - (NOTES if is_own else 0), with_empty=bool(least))

    def upper(first: BandCell, middle: list[BandCell], last: str, pen: Pen) -> list[BandCell]:
        return [first, *middle, cell(points, last, pen, CENTRE)] if is_own else [first, *middle]

    gap = cell(NAMES, "", LABEL)
    labels = page.labels(upper(cell(NAMES, "Model", LABEL), label_cells(tiers[0], LABEL), "Pts each", LABEL), "^_|+")
    yield from labels
    for line in lines:
        cells = upper(BandCell(NAMES, title_spans(line, NAME)), stat_cells(tiers[0], line, FIGURE), line.points, FIGURE)
        yield from row(cells, "_|+", holds=True, under=labels, least=least * 0.8)
        for tier in tiers[1:]:
            yield from page.labels(upper(gap, label_cells(tier, LABEL), "", LABEL), "_|+")
            yield from row(upper(gap, stat_cells(tier, line, FIGURE), "", FIGURE), "_|+", holds=True)
        cells = [_wounds(line, is_blank=bool(least))]
        for name, width in carried.items():
            gear = line.gear.get(name, "")
            cells.append(BandCell(width, ((NUMBER, f"{name}  " if least or gear else ""), (TEXT, gear))))
        if is_own:
            cells.append(cell(NOTES, "Notes", NUMBER))
        yield from row(cells, "_|+", under=labels, least=least)
        yield from _extras(line, page)
        yield Band(0.5, rules=[(0, 0.4, page.width, 0.4)])


def _gear_widths(lines: Sequence[ModelLine], width: float, with_empty: bool) -> dict[str, float]:
    """By column: in proportion to the longest list in each, within reason."""
    shares = {
        name: min(max(width_of(line.gear[name], TEXT) for line in lines) + 55, 220)
        for name in lines[0].gear
        if with_empty or any(line.gear[name] for line in lines)
    }
    return {name: width * share / sum(shares.values()) for name, share in shares.items()} or {"": width}


def _wounds(line: ModelLine, is_blank: bool) -> BandCell:
    """Its further figures share the cell."""
    if any(track.is_damage for track in line.tracks) or not line.numbers:
        return cell(NAMES, "Wounds", NUMBER) if is_blank and not line.tracks else cell(NAMES, line.further, FURTHER)
    boxes = _clusters(line, line.wounds, NAMES)
    return boxes._replace(spans=(*boxes.spans, (FURTHER, line.further and f"\n{line.further}")))


def _clusters(line: ModelLine, boxes: int, width: float) -> BandCell:
    """Some boxes for each model, after the number on its counter."""
    clusters = (f"{str(each).translate(RAISED)}{BOX * boxes} " for each in line.numbers if boxes)
    return cell(width, "".join(clusters), BOXES)


def _extras(line: ModelLine, page: PdfPage) -> Iterator[Band]:
    fields = (each if each.startswith(BOX) else f"{each} {'_' * 22}" for each in line.blanks)
    if text := "   ".join(each.replace(" ", TIE) for each in fields):
        yield from row([cell(NAMES, "", TEXT), cell(page.width - NAMES, text, TEXT)], "_|+", padding=2.5)
    for track in line.tracks:
        if track.boxes <= MOST_IN_A_CLUSTER and line.numbers:
            yield from row([cell(NAMES, track.name, TEXT), _clusters(line, track.boxes, page.width - NAMES)], "_|+")
        else:
            for title in [f"{track.name}, no.{TIE}{each}" for each in line.numbers] or [track.name]:
                yield from _track(track._replace(name=title), page)


def _track(track: Track, page: PdfPage) -> Iterator[Band]:
    """It counts down, so the first box that is not crossed off says what is left."""
    step = ceil(track.boxes / MOST_IN_A_TRACK)
    left, width = [str(each) for each in range(track.boxes, 0, -step)], (page.width - NAMES) / TRACK_BOXES
    for start in range(0, len(left), TRACK_BOXES):
        boxes = [cell(width, each, NUMBER, CENTRE) for each in left[start : start + TRACK_BOXES]]
        if len(boxes) < TRACK_BOXES:
            boxes.append(cell(width * (TRACK_BOXES - len(boxes)), "", NUMBER))
        yield from row([cell(NAMES, "" if start else track.name, TEXT), *boxes], "_|+", padding=3)


def blank_sheet(blank: BlankSheet, page: PdfPage) -> Flowable:
    """With as many models as fill the page, up to the book's twelve."""
    fields = [cell(page.width / 3, each, LABEL) for each in ("Army", "Commander", "Player")]
    top = [*page.heading(f"Record sheet: {blank.title}"), *row(fields, "^_|+", least=9 * mm)]
    top += row([cell(page.width - NOTES, "Unit", LABEL), cell(NOTES, "Points", LABEL)], "_|+", least=9 * mm)
    sheets = ([*top, *_models([blank.line] * count, page, True, 8.5 * mm)] for count in range(12, 0, -1))
    return BandStack(next((bands for bands in sheets if height_of(bands) <= page.height), top), page.width)
