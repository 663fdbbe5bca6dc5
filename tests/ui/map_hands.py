"""Works the map as a GM would. Points are in inches."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT
from ui.widgets.unit_drag import carrying


def token(gm, name):
    return next((each for each in gm.find("Battlefield").tokens if each.name == name and each.last_seen is None), None)


def where(gm, name):
    """To the nearest half, since a pixel is not exact."""
    return (found := token(gm, name)) and tuple(round(2 * each) / 2 for each in found.spot.point)


def pixel(gm, place):
    """A place is a point, or the name of a unit."""
    return gm.find("Battlefield").on_screen(token(gm, place).spot.point if isinstance(place, str) else place).toPoint()


def tap(gm, place):
    gm.click("Battlefield", at=pixel(gm, place))


def drag(gm, start, end):
    """Gives what the panel said just before the release."""
    canvas, start, end = gm.find("Battlefield"), pixel(gm, start), pixel(gm, end)
    QTest.mousePress(canvas, LEFT, pos=start)
    QTest.mouseMove(canvas, end)
    said = gm.reads("map")
    QTest.mouseRelease(canvas, LEFT, pos=end)
    gm.settle()
    return said


def drop(gm, unit_id, point):
    """As at the end of a drag from a list."""
    data = carrying(unit_id)
    for sort in (QDragEnterEvent, QDropEvent):
        event = sort(QPointF(pixel(gm, point)), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(gm.find("Battlefield"), event)
    gm.settle()


def take_from_tray(gm, name):
    tray = gm.find("Units beside the map")
    [item] = tray.findItems(f"{name}:", Qt.MatchFlag.MatchStartsWith)
    tray.scrollToItem(item)
    gm.click(tray.viewport(), at=tray.visualItemRect(item).center())
