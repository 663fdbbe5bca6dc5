"""A unit's models as a strip of pips, beside its strength."""

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Role
from gm_assistant.remembering import by_identity
from ui.widgets.theme import Colours, blank_picture, font

HEIGHT, PIP, SMALL_PIP, PIPS_IN_A_LINE = 36, 24, 19, 6
SLAIN = "×"
MACHINES = (Role.VEHICLE, Role.FLYER, Role.WALKER, Role.POST)


class Pip(NamedTuple):
    """How one model is drawn: round, or square for a machine or a mount."""

    symbol: str
    is_square: bool


class Strength(NamedTuple):
    """All that the strip shows. A unit with more models than fit on two lines has no pips."""

    standing: int
    size: int
    pips: tuple[Pip, ...]

    @property
    def boxes(self) -> tuple[QRectF, ...]:
        return _boxes(len(self.pips))

    @property
    def width(self) -> int:
        return _width_of(len(self.pips)) + (42 if self.size < 10 else 64)


@by_identity(256)
def strength_of(unit: UnitState, game: Game) -> Strength:
    """A pip has its wounds left where there can be several, a star for a leader, and a diamond for other gear."""

    def symbol(model: Model) -> str:
        if unit.is_slain(model):
            return SLAIN
        if (wounds := game.wounds(model)) > 1:
            return str(wounds - unit.wounds_on(model))
        is_special = not is_square(model) and unit.unit.special_gear(model)
        return "★" if model.leader else "◆" if is_special else ""

    def is_square(model: Model) -> bool:
        return model.post == "Mount" or game.role(model) in MACHINES

    models = unit.unit.models if len(unit.unit.models) <= 2 * PIPS_IN_A_LINE else ()
    return Strength(len(unit.standing), unit.unit.size, tuple(Pip(symbol(each), is_square(each)) for each in models))


@lru_cache(maxsize=128)
def strip_of(strength: Strength, colour: str, theme: Colours, sharpness: float) -> QPixmap:
    picture, left = blank_picture(strength.width, HEIGHT, sharpness), _width_of(len(strength.pips))
    with QPainter(picture) as painter:
        for box, pip in zip(strength.boxes, strength.pips, strict=True):
            radius = min(9.5, box.height() / 2 - 1)
            corner = box.center() - QPointF(radius + 1, radius + 1)
            painter.drawPixmap(corner.toPoint(), _pip(pip, colour, theme, radius, sharpness))
        painter.setFont(font(14, True))
        painter.setPen(QColor(theme.text if strength.standing else theme.muted))
        box = QRectF(left, 0, strength.width - left, HEIGHT)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{strength.standing}/{strength.size}")
    return picture


@cache
def _boxes(count: int) -> tuple[QRectF, ...]:
    if not (lines := ceil(count / PIPS_IN_A_LINE)):
        return ()
    across, width, height = ceil(count / lines), PIP if lines == 1 else SMALL_PIP, (HEIGHT - 8) / lines
    return tuple(QRectF(width * (n % across), 4 + height * (n // across), width, height) for n in range(count))


@cache
def _width_of(count: int) -> int:
    return round(max((box.right() for box in _boxes(count)), default=0))


@cache
def _pip(pip: Pip, colour: str, theme: Colours, radius: float, sharpness: float) -> QPixmap:
    """Drawn once, since smooth circles are slow and there are hundreds."""
    side, is_slain = 2 * radius + 2, pip.symbol == SLAIN
    picture = blank_picture(side, side, sharpness)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.faint if is_slain else colour), 1.2))
        painter.setBrush(Qt.GlobalColor.transparent if is_slain else QColor(colour))
        corner = 2 if pip.is_square else radius
        painter.drawRoundedRect(QRectF(1, 1, 2 * radius, 2 * radius), corner, corner)
        painter.setPen(QColor(theme.muted if is_slain else "#ffffff"))
        painter.setFont(font(14, False) if is_slain else font(round(radius) + 2, True))
        painter.drawText(QRectF(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, pip.symbol)
    return picture
