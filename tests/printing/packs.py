"""Short ways to print a pack and to measure it."""

import ctypes
import io
from functools import lru_cache
from math import dist
from typing import NamedTuple

import pdfplumber
import pypdfium2 as pdfium
from pypdfium2 import raw

from gm_assistant.battle.setup import Paragraph
from gm_assistant.handouts.contents import handout
from gm_assistant.handouts.request import game_request
from gm_assistant.printing.options import PrintOptions
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import view_for
from tests.support import render

INCH, MM = 72, 72 / 25.4
TOLERANCE = 0.1 * MM
PAPERS = ("a4", "letter")


def pack_of(game, *units, name="Raid", text="", paper="a4", parts=None, **options):
    scenario = Scenario(name, game.id, (Side("a", name, "#3f8f3a", ()),), (Paragraph(name, text),))
    view = view_for("gm", scenario, {"a": units}, game.rules)
    # With the counters and templates that would be in the table kit.
    force = view.forces[0]._replace(cut_outs=tuple(unit.id for unit in units))
    return render(handout(view._replace(forces=(force,)), game, parts), paper, PrintOptions(**options))


def templates_of(game, paper, *wanted):
    order = game_request(game, frozenset({"templates"}))
    return render((order._replace(templates=wanted) if wanted else order).handout(), paper)


def pages(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


@lru_cache(1)
def page_texts(pdf):
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdfium.PdfDocument(pdf)]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def bookmarks(pdf):
    return [(each.level, each.get_title(), each.get_dest().get_index()) for each in pdfium.PdfDocument(pdf).get_toc()]


def misplaced_text(pdf):
    """Where ink of text is within 8 mm of an edge, or lies on that of other text."""
    found = []
    for number, page in enumerate(pdfium.PdfDocument(pdf), 1):
        width, height = page.get_size()
        boxes = sorted(
            (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])), key=lambda box: box[1]
        )
        for place, (left, foot, right, top) in enumerate(boxes):
            if min(left, foot, width - right, height - top) < 8 * MM:
                found.append((number, "off the page", left, foot))
            for other in boxes[place + 1 :]:
                if other[1] > top - 0.3:
                    break
                if min(right, other[2]) - max(left, other[0]) > 0.5:
                    found.append((number, "overlapping", left, foot))
    return found


class Ink(NamedTuple):
    """What lies within a page's margins, apart from its check ruler."""

    fill: float
    """How far down it reaches, as a share of the room."""
    foot: float
    words: list[tuple[float, float]]
    """The size of each run of text, and the height of its foot."""
    has_ruler: bool


@lru_cache(1)
def ink(pdf):
    """By page."""
    found, size = [], ctypes.c_float()
    for page, text in zip(pdfium.PdfDocument(pdf), page_texts(pdf), strict=True):
        has_ruler, top = "check this ruler" in text, page.get_height() - 16 * MM
        floor, feet, words = (27 if has_ruler else 15) * MM, [top], []
        for each in page.get_objects(max_depth=1):
            if floor < (foot := each.get_bounds()[1]) < top:
                feet.append(foot)
                if raw.FPDFTextObj_GetFontSize(each, size):
                    words.append((round(size.value, 2), foot))
        found.append(Ink((top - min(feet)) / (top - 16 * MM), min(feet), words, has_ruler))
    return found


def layout_faults(handout, pdf):
    """Pages that are nearly empty or end on a heading, and units that are not whole on any page."""
    pages, texts, faults = ink(pdf), page_texts(pdf), []
    for number, page in enumerate(pages, 1):
        if page.fill < 0.3 and len(pages) > 1:
            faults.append(f"Page {number} is {page.fill:.0%} full")
        # Counters have letters as large as a heading's, and wound boxes are 10 points.
        if not page.has_ruler and any(size > 10 and foot < page.foot + 14 for size, foot in page.words):
            faults.append(f"Page {number} ends on a heading")
        if page.has_ruler and max(page.words, key=lambda word: -word[1])[1] <= page.foot:
            faults.append(f"Page {number} ends on words, with nothing to cut out beneath")
        if "continued" in texts[number - 1].split() and not page.has_ruler and pages[number - 2].fill < 0.9:
            faults.append(f"Page {number} goes on with what the last had room for")
    sheets = ["".join(text.split()) for text in texts if "Pts each" in text]
    for unit in (unit for force in handout.forces for unit in force.units):
        wanted = [unit.name, *(each for line in unit.lines for each in (line.title, *line.stowed.values()))]
        if not any(all("".join(each.split()) in sheet for each in wanted) for sheet in sheets):
            faults.append(f"{unit.name} is split")
    return faults


class Path(NamedTuple):
    """As it lies on the page. A curve's control points are left out."""

    points: list[tuple[float, float]]
    is_curved: bool
    is_filled: bool

    @property
    def size(self):
        return tuple(max(values) - min(values) for values in zip(*self.points, strict=True))

    @property
    def centre(self):
        return tuple((max(values) + min(values)) / 2 for values in zip(*self.points, strict=True))

    @property
    def length(self):
        return dist(self.points[0], self.points[-1])


def paths(pdf):
    """By page."""
    return [
        [path for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1) for path in _subpaths(each)]
        for page in pdfium.PdfDocument(pdf)
    ]


def _subpaths(shape):
    runs, curved, matrix, controls = [], set(), shape.get_matrix(), 0
    x, y, fill, stroke = ctypes.c_float(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(shape, fill, stroke)
    for place in range(raw.FPDFPath_CountSegments(shape)):
        segment = raw.FPDFPath_GetPathSegment(shape, place)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        runs += [[]] if kind == raw.FPDF_SEGMENT_MOVETO else []
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            curved.add(len(runs))
            controls = (controls + 1) % 3
        runs[-1] += [] if controls else [matrix.on_point(x.value, y.value)]
    return [Path(points, number in curved, bool(fill.value)) for number, points in enumerate(runs, 1)]


def outlines(pdf, width, height=None, is_curved=False):
    """Those of this size, in points."""
    return [
        path
        for page in paths(pdf)
        for path in page
        if path.is_curved == is_curved and not path.is_filled and dist(path.size, (width, height or width)) < TOLERANCE
    ]
