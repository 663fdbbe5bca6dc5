"""A roster's units and models, which can be dragged into another order."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QDropEvent, QFont, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from gm_assistant.forces import editing
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted
from ui.state.workspace import Workspace
from ui.widgets.events import reported
from ui.widgets.table_list import set_up_tree
from ui.widgets.theme import colours

ID = Qt.ItemDataRole.UserRole
STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
Drop = QAbstractItemView.DropIndicatorPosition


class RosterTree(QTreeWidget):
    """The units of a roster, each with its rows of models."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(columnCount=3)
        self._workspace = workspace
        self.items_by_id: dict[str, QTreeWidgetItem] = {}
        self._drawn: object = None
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(14)
        self.setMinimumHeight(90)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        set_up_tree(self, "Units", (200, 0, 74))
        self.currentItemChanged.connect(lambda item: workspace.go(selected=item.data(0, ID) if item else ""))

    def show_roster(self, roster: Roster, game: Game, selected: Unit | Model | None) -> None:
        with QSignalBlocker(self):
            if (drawn := (roster.units, game, colours())) != self._drawn:
                self._drawn, position = drawn, self.verticalScrollBar().value()
                self.clear()
                self.items_by_id = {}
                self.addTopLevelItems([self._unit(unit, game) for unit in roster.units])
                self.expandAll()
                self.doItemsLayout()
                self.verticalScrollBar().setValue(position)
            if selected:
                self.setCurrentItem(self.items_by_id[selected.id])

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
        """With Shift, the arrows move the row rather than the selection."""
        moved, step = self.currentItem(), STEPS.get(Qt.Key(event.key()))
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
        onto = onto or self.topLevelItem(self.topLevelItemCount() - 1)
        if onto is None:
            return
        unit = onto.parent() or onto
        if moved.parent() is None:
            is_upward = drop == Drop.OnItem and self.indexOfTopLevelItem(unit) < self.indexOfTopLevelItem(moved)
            position = self.indexOfTopLevelItem(unit) + (is_after and not is_upward)
            self._workspace.edit_roster("move a unit", lambda roster: editing.unit_moved(roster, moved_id, position))
        else:
            unit_id, place = unit.data(0, ID), unit.indexOfChild(onto) + is_after if onto.parent() else None
            self._workspace.edit_roster(
                "move a model", lambda roster: editing.model_moved(roster, moved_id, unit_id, place)
            )

    def _unit(self, unit: Unit, game: Game) -> QTreeWidgetItem:
        item = self._item(unit.id, unit.name, counted(unit.size, "model"), str(price_of([unit], game)))
        bold = QFont(self.font())
        bold.setBold(True)
        item.setFont(0, bold)
        item.setFont(2, bold)
        for model in unit.models:
            name = f"{model.count} × {model.title}{' ★' if model.leader else ''}"
            gear = ", ".join(filter(None, [model.post, *map(str, model.gear)]))
            child = self._item(model.id, name, gear, str(price_of([Unit("", "", (model,))], game)))
            child.setFlags(child.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
            item.addChild(child)
        return item

    def _item(self, item_id: str, *texts: str) -> QTreeWidgetItem:
        item = self.items_by_id[item_id] = QTreeWidgetItem(list(texts))
        item.setData(0, ID, item_id)
        item.setForeground(1, QColor(colours().muted))
        item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item
