"""The units beside the map: those that wait to be placed, and then the key to those that are on it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_assistant.battle.known_tokens import Token
from ui.widgets.events import ENTER, reported
from ui.widgets.map_view import paint_token
from ui.widgets.theme import colours, font
from ui.widgets.unit_drag import drag_unit

NARROWEST, HEIGHT, RADIUS = 160, 34, 10


class Listed(NamedTuple):
    """One unit in the tray."""

    token: Token
    note: str


class Tray(QListWidget):
    """Click a unit, or drag it to the map."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Units beside the map")
        self.listed: Sequence[Listed] = ()
        self.chosen_id = ""
        self._on_pick = on_pick
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setDragEnabled(True)
        self.setItemDelegate(_Painter(self))
        self.setMinimumHeight(HEIGHT + 4)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: on_pick(self.listed[index.row()].token.id))

    def show_units(self, listed: Sequence[Listed], chosen_id: str) -> None:
        if (listed, chosen_id) == (self.listed, self.chosen_id):
            return
        self.listed, self.chosen_id = listed, chosen_id
        if len(listed) != self.count():
            self.clear()
            self.addItems([""] * len(listed))
        for place, each in enumerate(listed):
            self.item(place).setText(f"{each.token.name}: {each.note}")
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(NARROWEST, HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth() - 2
        self.setGridSize(QSize(room // max(room // NARROWEST, 1), HEIGHT))
        super().resizeEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag_unit(self, self.listed[self.currentRow()].token.id)

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentRow() >= 0:
            self._on_pick(self.listed[self.currentRow()].token.id)
        else:
            super().keyPressEvent(event)


class _Painter(QStyledItemDelegate):
    def __init__(self, tray: Tray) -> None:
        super().__init__(tray)
        self._tray = tray

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._tray.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        (token, note), box, theme = self._tray.listed[index.row()], QRectF(option.rect), colours()
        has_focus, is_chosen = QStyle.StateFlag.State_HasFocus in option.state, token.id == self._tray.chosen_id
        if has_focus or is_chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.accent)))
            painter.setBrush(QColor(theme.tint if is_chosen else theme.field))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 6, 6)
        bare = Token("", "", token.colour, token.squad)
        paint_token(painter, bare, QPointF(box.left() + RADIUS + 7, box.center().y()), RADIUS)
        box.adjust(2 * RADIUS + 14, 2, -2, -2)
        name = token.name, font(12, True), theme.text, Qt.AlignmentFlag.AlignTop, Qt.TextElideMode.ElideMiddle
        under = note, font(11), theme.muted, Qt.AlignmentFlag.AlignBottom, Qt.TextElideMode.ElideRight
        for text, face, ink, edge, elision in (name, under):
            painter.setFont(face)
            painter.setPen(QColor(ink))
            painter.drawText(box, edge, painter.fontMetrics().elidedText(text, elision, int(box.width())))
