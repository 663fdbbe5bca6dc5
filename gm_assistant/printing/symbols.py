"""A symbol for each role, drawn in a square that runs from -1 to 1, and the squads' marks."""

from math import cos, radians, sin
from typing import NamedTuple, TypeAlias

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from gm_assistant.battle.squad_marks import SquadMark
from gm_assistant.plugin.printables import Role
from gm_assistant.printing.lettering import Pen, placed, write

Points: TypeAlias = list[tuple[float, float]]


class Symbol(NamedTuple):
    """The polygons that stand for one role."""

    solids: list[Points]
    outlines: list[Points] = []


def ring(corners: int, *radii: float, x: float = 0, y: float = 0) -> Points:
    """From the top, clockwise. Two radii make a star."""
    angles = (radians(360 * place / corners) for place in range(corners))
    reaches = radii * corners
    return [(x + reach * sin(angle), y + reach * cos(angle)) for angle, reach in zip(angles, reaches, strict=False)]


def _rectangle(left: float, foot: float, right: float, top: float) -> Points:
    return [(left, foot), (right, foot), (right, top), (left, top)]


def _chevron(y: float) -> Points:
    return [(-0.9, y), (0, y + 0.6), (0.9, y), (0.9, y - 0.45), (0, y + 0.15), (-0.9, y - 0.45)]


SYMBOLS = {
    Role.TROOPER: Symbol([ring(16, 0.4, y=0.5), [(-0.8, -0.9), (-0.6, -0.15), (0, 0), (0.6, -0.15), (0.8, -0.9)]]),
    Role.LEADER: Symbol([_chevron(0.35), _chevron(-0.45)]),
    Role.HERO: Symbol([ring(10, 1.05, 0.42)]),
    Role.HEAVY: Symbol([ring(16, 0.22), *(ring(4, 0.3, x=x, y=y) for x, y in ring(4, 0.78))], [ring(20, 0.7)]),
    Role.PSYKER: Symbol([[(0.45, 1), (-0.65, -0.15), (-0.08, -0.15), (-0.45, -1), (0.65, 0.25), (0.08, 0.25)]]),
    Role.MEDIC: Symbol([_rectangle(-0.3, -0.9, 0.3, 0.9), _rectangle(-0.9, -0.3, 0.9, 0.3)]),
    Role.BEAST: Symbol([ring(12, 0.5, y=-0.42), *(ring(10, 0.27, x=x, y=0.7 - abs(x) / 2) for x in (-0.7, 0, 0.7))]),
    Role.ROBOT: Symbol(
        [_rectangle(-0.5, -0.2, -0.15, 0.15), _rectangle(0.15, -0.2, 0.5, 0.15), _rectangle(-0.08, 0.5, 0.08, 1)],
        [_rectangle(-0.8, -0.8, 0.8, 0.5)],
    ),
    Role.WALKER: Symbol(
        [_rectangle(-0.9, 0.05, 0.9, 0.9), _rectangle(-0.6, -0.9, -0.2, 0.05), _rectangle(0.2, -0.9, 0.6, 0.05)]
    ),
    Role.VEHICLE: Symbol(
        [
            _rectangle(-0.9, -0.9, -0.55, 0.6),
            _rectangle(0.55, -0.9, 0.9, 0.6),
            ring(12, 0.38, y=-0.25),
            _rectangle(-0.1, 0, 0.1, 1),
        ]
    ),
    Role.FLYER: Symbol([[(0, 1), (1, -0.7), (0.25, -0.45), (0, -0.95), (-0.25, -0.45), (-1, -0.7)]]),
    Role.POST: Symbol([_rectangle(-0.7, -0.95, -0.5, 0.95), [(-0.5, 0.95), (0.9, 0.45), (-0.5, -0.05)]]),
}


def polygon(canvas: Canvas, points: Points, is_closed: bool = True) -> PDFPathObject:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    if is_closed:
        path.close()
    return path


def draw_squad_mark(canvas: Canvas, mark: SquadMark, x: float, y: float, reach: float) -> None:
    canvas.saveState()
    canvas.setFillGray(mark.shade)
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.11 * reach)
    canvas.setLineJoin(1)
    canvas.drawPath(polygon(canvas, [(x + reach * right, y + reach * up) for right, up in mark.shape]), fill=1)
    canvas.restoreState()
    pen = Pen(reach * 2.6 / (1 + len(mark.letter)), grey=mark.letter_shade).bold
    write(canvas, [placed(x, y - 0.36 * pen.size, pen, mark.letter)])


def draw_symbol(canvas: Canvas, role: Role, x: float, y: float, reach: float) -> None:
    if not canvas.hasForm(role.name):
        canvas.beginForm(role.name, -2, -2, 2, 2)
        canvas.setLineWidth(0.16)
        for points in SYMBOLS[role].solids:
            canvas.drawPath(polygon(canvas, points), stroke=0, fill=1)
        for points in SYMBOLS[role].outlines:
            canvas.drawPath(polygon(canvas, points))
        canvas.endForm()
    canvas.saveState()
    canvas.setFillGray(0)
    canvas.transform(reach, 0, 0, reach, x, y)
    canvas.doForm(role.name)
    canvas.restoreState()
