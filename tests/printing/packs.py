"""Short ways to print a pack and to measure it."""

import ctypes
import io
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
    return render(
        handout(view_for("gm", scenario, {"a": units}, game.rules), game, parts), paper, PrintOptions(**options)
    )


def templates_of(game, paper, *wanted):
    order = game_request(game, frozenset({"templates"}))
    return render((order._replace(templates=wanted) if wanted else order).handout(), paper)


def pages(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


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
