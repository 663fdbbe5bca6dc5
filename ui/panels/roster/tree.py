"""A roster's units and models, each with its warnings. They can be dragged into another order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from gm_assistant.forces import editing
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted
from ui.panels.roster.warning_box import Notice, WarningBox
from ui.state.workspace import Workspace
from ui.widgets.events import reported
from ui.widgets.table_list import Index, keep_room_for_bar
from ui.widgets.theme import colours, font

ID, DETAIL, POINTS = (Qt.ItemDataRole.UserRole + each for each in range(3))
STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
PAD, INDENT, UNIT_LINE, MODEL_LINE = 8, 10, 30, 22
Drop = QAbstractItemView.DropIndicatorPosition


class RosterTree(QTreeWidget):
    """The units of a roster, each with its rows of models."""

    picked = Signal()
    """The GM, rather than a redraw, has selected a row."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.items_by_id: dict[str, QTreeWidgetItem] = {}
        self.boxes: dict[str, WarningBox] = {}
        self._drawn: object = None
        self.setAccessibleName("Units")
        self.setHeaderHidden(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(0)
        self.setMinimumSize(200, 50)
        self.setItemDelegate(_Painter(self))
        keep_room_for_bar(self)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.currentItemChanged.connect(lambda item: workspace.go(selected=item.data(0, ID) if item else ""))
        self.itemClicked.connect(self.picked)

    def show_roster(
        self, roster: Roster, game: Game, selected: Unit | Model | None, notices: Mapping[str, Sequence[Notice]]
    ) -> None:
        was, position = self.currentItem(), self.verticalScrollBar().value()
        is_new_selection = not (was and selected and was.data(0, ID) == selected.id)
        had_warning = selected and selected.id in self.boxes
        with QSignalBlocker(self):
            if (drawn := (roster.units, game)) != self._drawn:
                self._drawn = drawn
                self.clear()
                self.items_by_id, self.boxes = {}, {}
                self.addTopLevelItems([self._unit(unit, game) for unit in roster.units])
                self.expandAll()
            self._warn(notices)
            self.doItemsLayout()
            if selected:
                self.setCurrentItem(self.items_by_id[selected.id])
            self.verticalScrollBar().setValue(position)
            if selected and (is_new_selection or (selected.id in self.boxes and not had_warning)):
                self.scrollToItem(self.items_by_id[selected.id])

    def _warn(self, notices: Mapping[str, Sequence[Notice]]) -> None:
        for gone in self.boxes.keys() - notices.keys():
            self.boxes.pop(gone).hide()
            self.removeItemWidget(self.items_by_id[gone], 0)
        for about in notices.keys() & self.items_by_id.keys():
            if about not in self.boxes:
                self.boxes[about] = WarningBox()
                self.setItemWidget(self.items_by_id[about], 0, self.boxes[about])
            self.boxes[about].show_notices(notices[about])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Gear and warnings wrap, so the rows' heights follow the width. The selection stays in view as it shrinks."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()
        if event.size().height() < event.oldSize().height() and (current := self.currentItem()):
            self.scrollToItem(current)

    @reported()
    def dropEvent(self, event: QDropEvent) -> None:
        # The roster is changed and redrawn, so Qt must not move the rows as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        if moved := self.currentItem():
            self._move(moved, self.itemAt(event.position().toPoint()), self.dropIndicatorPosition())

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With Shift, the arrows move the row rather than the selection. Delete removes it."""
        moved, step = self.currentItem(), STEPS.get(Qt.Key(event.key()))
        if moved and event.key() == Qt.Key.Key_Delete:
            ids = {moved.data(0, ID)}
            return self._workspace.edit_roster(f"delete {moved.text(0)}", lambda was: editing.deleted(was, ids))
        if not (moved and step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            return super().keyPressEvent(event)
        unit = moved.parent() or moved
        beside = self.topLevelItem(self.indexOfTopLevelItem(unit) + step)
        if onto := beside if moved is unit else unit.child(unit.indexOfChild(moved) + step):
            self._move(moved, onto, Drop.AboveItem if step < 0 else Drop.BelowItem)
        elif beside:
            self._move(moved, beside, Drop.OnItem)
        return None

    def _move(self, moved: QTreeWidgetItem, onto: QTreeWidgetItem | None, drop: Drop) -> None:
        moved_id, is_after = moved.data(0, ID), drop != Drop.AboveItem
        # With nothing selected the first unit is shown, and that may be about to change.
        self._workspace.go(selected=moved_id)
        onto = onto or self.topLevelItem(self.topLevelItemCount() - 1)
        if onto is None:
            return
        unit = onto.parent() or onto
        if moved.parent() is None:
            is_upward = drop == Drop.OnItem and self.indexOfTopLevelItem(unit) < self.indexOfTopLevelItem(moved)
            position = self.indexOfTopLevelItem(unit)
            if is_after and not is_upward:
                position += 1
            self._workspace.edit_roster("move a unit", lambda roster: editing.unit_moved(roster, moved_id, position))
        else:
            unit_id, place = unit.data(0, ID), None
            if onto.parent():
                place = unit.indexOfChild(onto) + 1 if is_after else unit.indexOfChild(onto)
            self._workspace.edit_roster(
                "move a model", lambda roster: editing.model_moved(roster, moved_id, unit_id, place)
            )

    def _unit(self, unit: Unit, game: Game) -> QTreeWidgetItem:
        item = self._item(unit.id, unit.name, counted(unit.size, "model"), str(price_of([unit], game)))
        for model in unit.models:
            name = f"{model.count} × {model.title}{' ★' if model.leader else ''}"
            gear = " · ".join(filter(None, [model.post, ", ".join(map(str, model.gear))]))
            child = self._item(model.id, name, gear, str(price_of([Unit("", "", (model,))], game)))
            child.setFlags(child.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
            item.addChild(child)
        return item

    def _item(self, item_id: str, name: str, detail: str, points: str) -> QTreeWidgetItem:
        item = self.items_by_id[item_id] = QTreeWidgetItem([name])
        item.setData(0, ID, item_id)
        item.setData(0, DETAIL, detail)
        item.setData(0, POINTS, points)
        item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, f"{detail}. {points} points")
        return item


class _Painter(QStyledItemDelegate):
    """A row has its name and points, then a model's gear, and then its warnings."""

    def __init__(self, tree: RosterTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def _width(self) -> int:
        return self._tree.viewport().width() - 2 * PAD - INDENT

    def _text_height(self, index: Index) -> int:
        if not index.parent().isValid():
            return UNIT_LINE
        if not (gear := index.data(DETAIL)):
            return MODEL_LINE + 3
        box = QFontMetrics(font(11)).boundingRect(QRect(0, 0, self._width(), 0), Qt.TextFlag.TextWordWrap, gear)
        return MODEL_LINE + box.height() + 4

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        box = self._tree.boxes.get(index.data(ID))
        return QSize(0, self._text_height(index) + (box.heightForWidth(self._width()) + 6 if box else 0))

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        top = option.rect.top() + self._text_height(index) + 2
        editor.setGeometry(PAD + INDENT, top, self._width(), option.rect.bottom() - top - 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, theme, is_unit = option.rect, colours(), not index.parent().isValid()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.tint))
            painter.fillRect(box.left(), box.top(), 3, box.height(), QColor(theme.accent))
        elif is_unit:
            painter.fillRect(box, QColor(theme.raised))
        line = box.adjusted(PAD if is_unit else PAD + INDENT, 0, -PAD, 0)
        line.setHeight(UNIT_LINE if is_unit else MODEL_LINE)
        middle, points = Qt.AlignmentFlag.AlignVCenter, index.data(POINTS)
        painter.setFont(font(13, bold=is_unit))
        painter.setPen(QColor(theme.text))
        metrics = painter.fontMetrics()
        room = line.width() - metrics.horizontalAdvance(points) - PAD
        painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, points)
        painter.drawText(line, middle, metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room))
        taken, detail = metrics.horizontalAdvance(index.data()) + PAD, index.data(DETAIL)
        painter.setFont(font(11))
        painter.setPen(QColor(theme.muted))
        if not is_unit:
            below = QRect(line.left(), line.bottom(), self._width(), box.height())
            painter.drawText(below, Qt.TextFlag.TextWordWrap, detail)
        elif taken + painter.fontMetrics().horizontalAdvance(detail) <= room:
            painter.drawText(line.adjusted(taken, 1, 0, 0), middle, detail)
