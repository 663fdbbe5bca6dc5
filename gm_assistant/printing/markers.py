"""Status markers, each with its icon."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.handouts.counters import Marker
from gm_assistant.loading import folder_of
from gm_assistant.printing.cutting import Piece, in_rows, under_heading
from gm_assistant.printing.lettering import Pen, fitted, wrapped, write
from gm_assistant.printing.page import PdfPage

WIDTH, HEIGHT, PEN, LEADING = 22 * mm, 15 * mm, Pen(7.5).bold, 8
ICON_SQUARE, ICON_LINE = 24, 2.4


def markers(wanted: Sequence[Marker], page: PdfPage) -> Iterator[Flowable]:
    pieces = [Piece(WIDTH, HEIGHT, partial(_draw, marker)) for marker in wanted for _ in range(marker.copies)]
    return under_heading("Status markers", "", in_rows(pieces, page.width), page)


def _draw(marker: Marker, canvas: Canvas) -> None:
    canvas.rect(0, 0, WIDTH, HEIGHT)
    space = WIDTH - 2 * mm
    first, *rest = (line.parts[0][2] if line.parts else "" for line in wrapped(((PEN, marker.name),), space * 1.2))
    lines = [first, " ".join(rest)] if rest else [first]
    foot = 1.5 * mm + LEADING * len(lines)
    write(canvas, [fitted(WIDTH / 2, foot - LEADING * at, PEN, each, space) for at, each in enumerate(lines, 1)])
    size = HEIGHT - foot - 1 * mm
    # An icon's own y runs downward.
    canvas.transform(size / ICON_SQUARE, 0, 0, -size / ICON_SQUARE, (WIDTH - size) / 2, foot + size)
    canvas.setLineWidth(ICON_LINE)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    path = canvas.beginPath()
    steps: dict[str, Callable[..., object]] = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for command, numbers in _strokes(marker.icon):
        steps[command](*numbers)
    canvas.drawPath(path)


@cache
def _strokes(icon: str) -> list[tuple[str, list[float]]]:
    drawing = (folder_of("resources") / "icons" / "status" / f"{icon}.svg").read_text(encoding="utf-8")
    [path] = re.findall(' d="([^"]*)"', drawing)
    return [(command, list(map(float, numbers.split()))) for command, numbers in re.findall("([MLCZ])([^MLCZ]*)", path)]
