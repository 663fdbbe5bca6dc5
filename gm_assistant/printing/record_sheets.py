"""Record sheets. Like units share one, with boxes for each, and the rules of all their gear follow once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.sheets import ForceSheet, GearTable, ModelLine, UnitSheet, alike
from gm_assistant.measures import Verbatim, glossed
from gm_assistant.plugin.printables import Track
from gm_assistant.printing.bands import MARK_HEIGHT, MARK_WIDTH, Band, BandCell, BandStack, cell, height_of, row
from gm_assistant.printing.lettering import CENTRE, GREY, RIGHT, TIE, Pen, Spans, elided
from gm_assistant.printing.page import FIGURE, LABEL, TEXT, PdfPage, need_of
from gm_assistant.printing.paging import NewPage
from gm_assistant.printing.profiles import (
    BOX,
    counted_title,
    gear_bands,
    label_cells,
    stat_cells,
    stat_columns,
    title_spans,
)
from gm_assistant.wording import counted, some

NAMES, NOTES, POINTS = 46 * mm, 24 * mm, 13 * mm
NAME, NUMBER, GEAR = Pen(8).bold, Pen(6, grey=GREY), Pen(7.3)
BOXES, FURTHER = Pen(10), Pen(7)
TRACK_BOXES, MOST_IN_A_TRACK, MOST_IN_A_CLUSTER = 20, 400, 6
MOST_NAMED, TALLEST_SHARED = 3, 0.5
"""The second is a share of the page. More like units than fit in it begin another sheet."""
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def record_sheets(force: ForceSheet, page: PdfPage) -> Iterator[Flowable]:
    totals = ". ".join([f"{counted(force.size, 'model')}, {force.points} points", *force.notes])
    advice = "Cross off a box for each wound. The letters and the small numbers are those on the counters."
    heading = page.heading(f"{force.name}: record sheets", f"{totals}. {advice}")
    yield from _sheets(force, [*heading, *page.warnings(force.warnings)], page)
    if force.roster_notes:
        lines = map(Verbatim, glossed(force.roster_notes).splitlines())
        notes = (band for line in lines for band in row([cell(page.width, line, TEXT)], ""))
        yield BandStack([*page.banner(f"Notes on {force.name}", "", force.colour, depth=1), *notes], page.width)


def known_enemies(force: ForceSheet, page: PdfPage) -> Iterator[Flowable]:
    return _sheets(force, page.heading(f"Known enemy forces: {force.name}", "There may be others."), page)


def armoury(gear: Sequence[GearTable], page: PdfPage) -> Iterator[Flowable]:
    if gear:
        yield BandStack([*page.heading("Weapons and gear"), *gear_bands(gear, page, GEAR)], page.width)


def _sheets(force: ForceSheet, heading: list[Band], page: PdfPage) -> Iterator[Flowable]:
    if not force.units:
        yield BandStack([*heading, *row([cell(page.width, "It has no units yet.", TEXT)], "")], page.width)
        return
    apart = page.options.page_for_each_unit
    groups = [[unit] for unit in force.units] if apart else alike(force.units)
    for place, (units, boxes) in enumerate(sheet for group in groups for sheet in _shared_out(group, page)):
        if apart and units[0].points:
            yield NewPage()
        if not place:
            yield BandStack(heading, page.width, gap=0, is_heading=True)
        title = some((unit.name for unit in units), MOST_NAMED)
        bands = [*page.banner(title, _totals(units), force.colour, depth=1), *_profiles(units, page), *boxes]
        if apart:
            # A page that is handed out by itself needs its own rules.
            bands += gear_bands(units[0].gear, page, GEAR)
        room = page.height if place else page.height - height_of(heading)
        yield BandStack(bands, page.width, page.continued(title, force.colour), room)


def _shared_out(units: Sequence[UnitSheet], page: PdfPage) -> Iterator[tuple[list[UnitSheet], list[Band]]]:
    """The units on each sheet, with their boxes."""
    room = TALLEST_SHARED * page.height - height_of(_profiles(units, page))
    sharing, bands = list[UnitSheet](), list[Band]()
    do_differ = len(set(map(_total, units))) > 1
    for unit in units:
        own = list(_boxes(unit, _total(unit) if do_differ else "", page))
        if sharing and height_of([*bands, *own]) > room:
            yield sharing, bands
            sharing, bands = [], []
        sharing.append(unit)
        bands += own
    yield sharing, bands


def _totals(units: Sequence[UnitSheet]) -> str:
    totals = {_total(unit) for unit in units}
    if len(totals) > 1:
        return counted(len(units), "unit")
    return totals.pop() + (" each" if len(units) > 1 else "")


def _total(unit: UnitSheet) -> str:
    return " · ".join(filter(None, [counted(unit.size, "model"), unit.points and f"{unit.points} points"]))


def _profiles(units: Sequence[UnitSheet], page: PdfPage) -> Iterator[Band]:
    """A line has its count only if all the units agree on it."""
    lines = [
        same[0] if len({line.models for line in same}) == 1 else same[0]._replace(models=1)
        for same in zip(*(unit.lines for unit in units), strict=True)
    ]
    # A vehicle and its crew have different columns, so each gets a table of its own.
    for _, group in groupby(lines, key=lambda line: tuple(line.stats)):
        yield from stat_table(list(group), page, partial(_carried, page=page))


def stat_table(
    lines: Sequence[ModelLine], page: PdfPage, beneath: Callable[[ModelLine], Iterable[Band]], least: float = 0
) -> Iterator[Band]:
    """`least` is the height of a row that is filled in by hand. An enemy's has no column for points."""
    is_priced = bool(least) or any(line.points for line in lines)
    points = max(need_of("Pts", [line.points for line in lines], FIGURE), POINTS) if is_priced else 0
    first, *further = stat_columns(lines, page.width - NAMES - points, FIGURE, LABEL)

    def across(start: BandCell, middle: list[BandCell], end: str, pen: Pen) -> list[BandCell]:
        return [start, *middle, cell(points, end, pen, CENTRE)] if is_priced else [start, *middle]

    gap = cell(NAMES, "", LABEL)
    labels = page.labels(across(cell(NAMES, "Model", LABEL), label_cells(first, LABEL), "Pts each", LABEL), "^_|+")
    yield from labels
    for line in lines:
        cells = across(BandCell(NAMES, title_spans(line, NAME)), stat_cells(first, line, FIGURE), line.points, FIGURE)
        yield from row(cells, "_|+", holds=True, under=labels, least=least)
        for tier in further:
            yield from page.labels(across(gap, label_cells(tier, LABEL), "", LABEL), "_|+")
            yield from row(across(gap, stat_cells(tier, line, FIGURE), "", FIGURE), "_|+", holds=True)
        yield from beneath(line)
        yield Band(0.5, rules=[(0, 0.4, page.width, 0.4)])


def _carried(line: ModelLine, page: PdfPage) -> Iterator[Band]:
    spans: Spans = ()
    for column, gear in line.stowed.items():
        if gear:
            spans += (NUMBER, f"{column}{TIE}{TIE}"), (TEXT, f"{gear}     ")
    if line.further:
        spans += ((FURTHER, line.further),)
    for mount in line.mounts:
        holds = ((TEXT.bold, ", ".join(map(str, mount.weapons))), (TEXT, mount.note))
        yield from row([cell(NAMES, mount.place, TEXT, RIGHT), BandCell(page.width - NAMES, holds)], "_|+", padding=1.4)
    if spans:
        yield from row([cell(NAMES, "", TEXT), BandCell(page.width - NAMES, spans)], "_|+", padding=1.4)


def _boxes(unit: UnitSheet, total: str, page: PdfPage) -> Iterator[Band]:
    """What one unit has to itself: its mark, how it starts, and what is crossed off."""
    spans: Spans = ()
    for line in unit.lines:
        if line.numbers and not any(track.is_damage for track in line.tracks):
            spans += (TEXT, f"{line.label} ".replace(" ", TIE)), (BOXES, _clusters(line, line.wounds)), (TEXT, "   ")
        elif total:
            spans += ((TEXT, f"{counted_title(line)}   "),)
    if unit.note:
        spans = (TEXT, Verbatim(glossed(f"{unit.note}\n" if spans else unit.note))), *spans
    if not (unit.mark or spans):
        return
    notes = [cell(NOTES, "Notes", NUMBER)] if unit.points else []
    name = BandCell(NAMES - MARK_WIDTH, ((NAME, elided(unit.name, NAME, 3 * NAMES)), (NUMBER, total and f"\n{total}")))
    cells = [cell(MARK_WIDTH, "", TEXT), name, BandCell(page.width - NAMES - NOTES * len(notes), spans), *notes]
    first, *rest = row(cells, "^_|+", least=MARK_HEIGHT)
    yield from (first._replace(mark=unit.mark), *rest)
    for line in unit.lines:
        yield from extras(line, page)


def _clusters(line: ModelLine, boxes: int) -> str:
    """Some boxes for each model, after the number on its counter."""
    return "".join(f"{str(each).translate(RAISED)}{BOX * boxes} " for each in line.numbers if boxes)


def extras(line: ModelLine, page: PdfPage) -> Iterator[Band]:
    fields = (each if each.startswith(BOX) else f"{each} {'_' * 22}" for each in line.blanks)
    if text := "   ".join(each.replace(" ", TIE) for each in fields):
        yield from row([cell(NAMES, "", TEXT), cell(page.width - NAMES, text, TEXT)], "_|+", padding=2.5)
    for track in line.tracks:
        if track.boxes <= MOST_IN_A_CLUSTER and line.numbers:
            boxes = cell(page.width - NAMES, _clusters(line, track.boxes), BOXES)
            yield from row([cell(NAMES, track.name, TEXT), boxes], "_|+")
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
