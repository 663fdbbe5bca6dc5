"""Dragging a unit from a list to the map."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QWidget

UNIT = "application/x-gm-assistant-unit"


def carrying(unit_id: str) -> QMimeData:
    data = QMimeData()
    data.setData(UNIT, unit_id.encode())
    return data


def unit_in(data: QMimeData) -> str:
    """Its id, or empty where something else is being dragged."""
    return data.data(UNIT).toStdString()


def drag_unit(source: QWidget, unit_id: str) -> None:
    """It returns when the drag is over. The source must outlive that."""
    drag = QDrag(source)
    drag.setMimeData(carrying(unit_id))
    drag.exec(Qt.DropAction.CopyAction)
