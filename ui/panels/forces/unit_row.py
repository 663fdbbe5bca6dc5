"""One unit: its name, its state in words, a pip for each model, and a button for a casualty."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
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
from gm_assistant.rules.status import Mark
from ui.panels.forces.pips import HEIGHT, Strength, strength_of, strip_of
from ui.panels.forces.unit_menu import unit_menu
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets import marks
from ui.widgets.basics import STRETCH, button, column, menu_button, row
from ui.widgets.events import ENTER, reported
from ui.widgets.theme import Colours, blank_picture, font
from ui.widgets.unit_drag import drag_unit

BUTTONS = 80
MARGIN, GAP, HEADING, LINE = 10, 6, 17, 16


class Look(NamedTuple):
    """All that the row paints, so that it repaints only when this changes."""

    unit: UnitState
    colour: str
    role: str
    marks: tuple[Mark, ...]
    theme: Colours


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
        self._placed: list[tuple[int, int, int, Mark]] = []
        """Each mark, after its left, top and width."""
        self._describe()

    def show_look(self, look: Look) -> None:
        if look != self.look:
            was, self.look = self.look, look
            if (look.unit, look.marks) != (was.unit, was.marks):
                self._describe()
            # The buttons take longer to paint than all the rest.
            self.update(0, 0, self.width() - BUTTONS, self.height())

    def prepare(self, unit: UnitState, role: str, game: Game) -> None:
        """Paints the pictures that it would then need."""
        self._pictures(self.look._replace(unit=unit, role=role), strength_of(unit, game))

    def pips(self) -> list[tuple[QRectF, Model]]:
        boxes = (box.translated(self._strip_left(), 0) for box in self.strength.boxes)
        return list(zip(boxes, self.look.unit.unit.models, strict=False))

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
        role, theme, sharpness = self.look.role, self.look.theme, self.devicePixelRatioF()
        heading, strip = self._pictures(self.look, self.strength)
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.panel))
            if role or self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.accent)) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.tint if role else theme.panel))
                painter.drawRoundedRect(QRectF(0.5, 1, self.width() - BUTTONS - 3, self.height() - 2), 6, 6)
            painter.drawPixmap(MARGIN, 2, heading)
            painter.drawPixmap(self._strip_left(), 0, strip)
            for left, top, width, mark in self._placed:
                painter.drawPixmap(left, top, marks.picture_of(mark, width, theme, sharpness))

    def _pictures(self, look: Look, strength: Strength) -> tuple[QPixmap, QPixmap]:
        unit, colour, role, _, theme = look
        sharpness = self.devicePixelRatioF()
        heading = _heading(unit.name, role, bool(unit.standing), self._room(), theme, sharpness)
        return heading, strip_of(strength, colour, theme, sharpness)

    def _strip_left(self) -> int:
        return self.width() - BUTTONS - 2 - self.strength.width

    def _room(self) -> int:
        """For the name and the first line of words."""
        return self._strip_left() - 16

    def _wrap(self) -> None:
        """The row grows, so that no fact is cut off."""
        self._placed, left, line, widest = [], MARGIN, 0, self.width() - BUTTONS - 2 * MARGIN
        for mark in self.look.marks:
            width = min(marks.width_of(mark), widest)
            if left + width > MARGIN + (widest if line else self._room()):
                left, line = MARGIN, line + 1
            self._placed.append((left, 19 + LINE * line, width, mark))
            left += width + GAP
        self.setFixedHeight(HEIGHT + LINE * line)

    def _describe(self) -> None:
        unit = self.look.unit
        self.strength = strength_of(unit, self._session().game)
        self.setAccessibleName(unit.name)
        words = " · ".join(mark.words for mark in self.look.marks)
        self.setAccessibleDescription(f"{len(unit.standing)} of {unit.unit.size}. {words}")
        self._wrap()
        self.casualty.setEnabled(bool(unit.standing))

    def _session(self) -> BattleSession:
        session = self._workspace.session
        assert session, "rows are shown only while a battle is open"
        return session

    def _wound(self, model_id: str = "") -> None:
        matchup_of(self._workspace).wound(self.look.unit, model_id)


@lru_cache(maxsize=256)
def _heading(name: str, role: str, is_standing: bool, room: int, theme: Colours, sharpness: float) -> QPixmap:
    """The name, and as much of its role as fits."""
    large, small = QFontMetrics(font(13, True)), QFontMetrics(font(10, True))
    # A unit's name may differ from the next only in its number.
    name = large.elidedText(name, Qt.TextElideMode.ElideMiddle, room)
    left, role = large.horizontalAdvance(name) + 7, role.upper()
    role = role if left + small.horizontalAdvance(role) < room else role[:1]
    picture = blank_picture(min(left + small.horizontalAdvance(role) + 1, room), HEADING, sharpness)
    with QPainter(picture) as painter:
        painter.setFont(font(13, True))
        painter.setPen(QColor(theme.text if is_standing else theme.muted))
        painter.drawText(QRectF(0, 0, room, HEADING), Qt.AlignmentFlag.AlignVCenter, name)
        painter.setFont(font(10, True))
        painter.setPen(QColor(theme.accent))
        painter.drawText(QRectF(left, 0, room, HEADING), Qt.AlignmentFlag.AlignVCenter, role)
    return picture
