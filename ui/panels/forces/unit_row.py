"""One unit: its name, its state in words, a pip for each model, and a button for a casualty."""

from functools import cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.actions import Restore
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Role
from gm_assistant.rules.status import Mark
from ui.panels.forces.unit_menu import unit_menu
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, button, column, menu_button, row
from ui.widgets.events import ENTER, reported
from ui.widgets.marks import paint_mark, width_of
from ui.widgets.theme import Colours, font
from ui.widgets.unit_drag import drag_unit

HEIGHT, PIP, SMALL_PIP, PIPS_IN_A_LINE = 36, 24, 19, 6
BUTTONS = 80
SLAIN = "×"
MARGIN, GAP, LINE = 10, 6, 16
MACHINES = (Role.VEHICLE, Role.FLYER, Role.WALKER, Role.POST)


class Look(NamedTuple):
    """All that the row paints, so that it repaints only when this changes."""

    unit: UnitState
    colour: str
    role: str
    marks: tuple[Mark, ...]
    theme: Colours


class Pip(NamedTuple):
    """How one model is drawn: round, or square for a machine or a mount."""

    symbol: str
    is_square: bool


class UnitRow(QWidget):
    """One unit's row in the Forces panel."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self.look = workspace, look
        self.setFixedHeight(HEIGHT)
        self.setMinimumWidth(320)
        # So that when a row above it grows, Qt moves its picture rather than paint it again.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.casualty = button("−1", self._wound, name="Casualty")
        self.casualty.setFixedWidth(48)
        more = menu_button("Statuses and named victims", lambda: unit_menu(workspace, self._session(), self.look.unit))
        more.setFixedWidth(BUTTONS - 50)
        buttons = column(row(STRETCH, self.casualty, more, spacing=2), STRETCH, spacing=0)
        buttons.setContentsMargins(0, 3, 0, 0)
        self.setLayout(buttons)
        self._placed: list[tuple[QRectF, Mark]] = []
        self._pictured: UnitState | None = None
        self._describe()

    def show_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self._describe()
            self.update()

    def pips(self) -> list[tuple[QRectF, Model]]:
        models = self.look.unit.unit.models
        if not 0 < (lines := ceil(len(models) / PIPS_IN_A_LINE)) <= 2:
            return []
        across, width, height = ceil(len(models) / lines), PIP if lines == 1 else SMALL_PIP, (HEIGHT - 8) / lines
        left = self._strength_box().left() - width * across
        return [
            (QRectF(left + width * (place % across), 4 + height * (place // across), width, height), model)
            for place, model in enumerate(models)
        ]

    @reported()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        model = next((model for box, model in self.pips() if box.contains(event.position())), None)
        if model is None or event.button() != Qt.MouseButton.LeftButton:
            matchup_of(self._workspace).pick(self.look.unit)
        elif self.look.unit.is_slain(model):
            self._session().do(Restore(model.id))
        else:
            self._wound(model.id)

    @reported()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragged well out of its row, the unit goes to the map."""
        is_away = not self.rect().adjusted(0, -HEIGHT, 0, HEIGHT).contains(event.position().toPoint())
        if is_away and event.buttons() == Qt.MouseButton.LeftButton and self.look.unit.is_in_play:
            self._workspace.go("map")
            drag_unit(self.window(), self.look.unit.id)

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            matchup_of(self._workspace).pick(self.look.unit)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, _, role, _, theme = self.look
        pips, room = self.pips(), self._room()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.panel))
            if role or self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.accent)) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.tint if role else theme.panel))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 1, -0.5, -1), 6, 6)
            ink = theme.text if unit.standing else theme.muted
            # A unit's name may differ from the next only in its number.
            name = QFontMetrics(font(13, True)).elidedText(unit.name, Qt.TextElideMode.ElideMiddle, int(room))
            width = _write(painter, QRectF(10, 2, room, 17), name, ink, font(13, True))
            beside = QRectF(17 + width, 2, room - width - 7, 17)
            fits = QFontMetrics(font(10, True)).horizontalAdvance(role.upper()) < beside.width()
            _write(painter, beside, (role if fits else role[:1]).upper(), theme.accent, font(10, True))
            for box, mark in self._placed:
                paint_mark(painter, box, mark, theme, self.devicePixelRatioF())
            strength = f"{len(unit.standing)}/{unit.unit.size}"
            _write(painter, self._strength_box(), strength, ink, font(14, True), is_centred=True)
            for (box, _), pip in zip(pips, self.symbols, strict=False):
                radius = min(9.5, box.height() / 2 - 1)
                picture = _picture(pip, self.look.colour, theme, radius, self.devicePixelRatioF())
                painter.drawPixmap((box.center() - QPointF(radius + 1, radius + 1)).toPoint(), picture)

    def _room(self) -> float:
        """For the name and the first line of words."""
        return (pips[0][0] if (pips := self.pips()) else self._strength_box()).left() - 16

    def _wrap(self) -> None:
        """The row grows, so that no fact is cut off."""
        self._placed, left, line = [], float(MARGIN), 0
        for mark in self.look.marks:
            width = min(width_of(mark), self.width() - 2 * MARGIN)
            if left + width > MARGIN + (self.width() - 2 * MARGIN if line else self._room()):
                left, line = MARGIN, line + 1
            self._placed.append((QRectF(left, 19 + LINE * line, width, LINE - 1), mark))
            left += width + GAP
        self.setFixedHeight(HEIGHT + LINE * line)

    def _strength_box(self) -> QRectF:
        width = 42 if self.look.unit.unit.size < 10 else 64
        return QRectF(self.width() - BUTTONS - width - 2, 0, width, HEIGHT)

    def _describe(self) -> None:
        unit = self.look.unit
        self.setAccessibleName(unit.name)
        words = " · ".join(mark.words for mark in self.look.marks)
        self.setAccessibleDescription(f"{len(unit.standing)} of {unit.unit.size}. {words}")
        self._wrap()
        self.casualty.setEnabled(bool(unit.standing))
        if unit is not self._pictured:
            self._pictured, self.symbols = unit, symbols(unit, self._session().game)

    def _session(self) -> BattleSession:
        session = self._workspace.session
        assert session, "rows are shown only while a battle is open"
        return session

    def _wound(self, model_id: str = "") -> None:
        matchup_of(self._workspace).wound(self.look.unit, model_id)


def _write(painter: QPainter, box: QRectF, text: str, colour: str, face: QFont, is_centred: bool = False) -> int:
    """Gives the width written."""
    painter.setFont(face)
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter if is_centred else Qt.AlignmentFlag.AlignVCenter, shown)
    return painter.fontMetrics().horizontalAdvance(shown)


@cache
def _picture(pip: Pip, colour: str, theme: Colours, radius: float, sharpness: float) -> QPixmap:
    """Drawn once, since smooth circles are slow and there are hundreds."""
    side, is_slain = 2 * radius + 2, pip.symbol == SLAIN
    picture = QPixmap(ceil(side * sharpness), ceil(side * sharpness))
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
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


def symbols(unit: UnitState, game: Game) -> tuple[Pip, ...]:
    """Wounds left where there can be several, a star for a leader, and a diamond for other gear than the rest."""

    def symbol(model: Model) -> str:
        if unit.is_slain(model):
            return SLAIN
        if (wounds := game.wounds(model)) > 1:
            return str(wounds - unit.wounds_on(model))
        is_special = not is_square(model) and unit.unit.special_gear(model)
        return "★" if model.leader else "◆" if is_special else ""

    def is_square(model: Model) -> bool:
        return model.post == "Mount" or game.role(model) in MACHINES

    return tuple(Pip(symbol(model), is_square(model)) for model in unit.unit.models[: 2 * PIPS_IN_A_LINE])
