"""Draws one die. Its shape says how many sides it has, and it is solid unless it failed."""

from functools import lru_cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from ui.widgets.theme import Colours, blank_picture, font

CORNERS, MIDDLE = [(-1, 1), (1, -1), (-1, -1), (1, 1)], [(0, 0)]
PIPS = {
    "1": MIDDLE,
    "2": CORNERS[:2],
    "3": CORNERS[:2] + MIDDLE,
    "4": CORNERS,
    "5": CORNERS + MIDDLE,
    "6": [*CORNERS, (-1, 0), (1, 0)],
}
TICK = ((-0.5, 0.05), (-0.12, 0.42), (0.52, -0.36))


def _regular(corners: int) -> list[tuple[float, float]]:
    angles = (radians(360 * corner / corners) for corner in range(corners))
    return [(sin(angle), -cos(angle)) for angle in angles]


SHAPES: dict[int, tuple[list[tuple[float, float]], float]] = {
    4: ([(0, -0.98), (1, 0.9), (-1, 0.9)], 0.28),
    8: (_regular(4), 0),
    10: ([(0, -1), (1, 0.25), (0, 1), (-1, 0.25)], 0.08),
    12: ([(x * 1.04, y * 1.04 + 0.08) for x, y in _regular(5)], 0.06),
    20: (_regular(6), 0),
}
"""By sides: the outline, and how far below the middle the number goes. Any other die but a D6 is round."""


@lru_cache(maxsize=512)
def die_face(sides: int, face: str, success: bool | None, size: int, theme: Colours, ratio: float) -> QPixmap:
    """A face that is not known is empty. Such a die shows only a tick or a cross."""
    picture = blank_picture(size, size, ratio)
    solid = {True: theme.accent, None: theme.text}.get(success)
    ink, half = QColor(theme.panel if solid else theme.muted), size / 2 - 1.5
    outline, drop = _outline(sides, half)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(size / 2, size / 2)
        painter.setPen(_pen(QColor(solid or theme.faint), max(size / 28, 1.2)))
        painter.setBrush(QColor(solid or theme.panel))
        painter.drawPath(outline)
        painter.translate(0, drop * half)
        if sides == 6 and face in PIPS:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            for across, down in PIPS[face]:
                painter.drawEllipse(QPointF(across, down) * half * 0.5, half * 0.19, half * 0.19)
        elif face or success is None:
            painter.setPen(ink)
            painter.setFont(font(round(size * (0.46 if len(face) < 3 else 0.34)), bold=True))
            painter.drawText(QRectF(-half, -half, 2 * half, 2 * half), Qt.AlignmentFlag.AlignCenter, face)
        else:
            draw_mark(painter, QPointF(), half * 0.8, success, ink)
    return picture


def draw_mark(painter: QPainter, centre: QPointF, radius: float, success: bool, colour: QColor) -> None:
    """A tick or a cross."""
    painter.setPen(_pen(colour, radius * 0.28))
    if success:
        painter.drawPolyline([centre + QPointF(*point) * radius for point in TICK])
    else:
        for arm in (QPointF(0.4, 0.4) * radius, QPointF(0.4, -0.4) * radius):
            painter.drawLine(centre - arm, centre + arm)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _outline(sides: int, half: float) -> tuple[QPainterPath, float]:
    path, box = QPainterPath(), QRectF(-half, -half, 2 * half, 2 * half)
    corners, drop = SHAPES.get(sides, ([], 0))
    if corners:
        path.addPolygon(QPolygonF([QPointF(*corner) * half for corner in corners]))
        path.closeSubpath()
    elif sides == 6:
        path.addRoundedRect(box, half * 0.36, half * 0.36)
    else:
        path.addEllipse(box)
    return path, drop
