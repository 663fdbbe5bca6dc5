"""Finds the controls that overlap or are cut off."""

from itertools import combinations

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QTabBar,
    QWidget,
)

from ui.shell.palette import Palette
from ui.widgets.basics import Elided
from ui.widgets.containers import Viewport
from ui.widgets.far_text import FarText
from ui.widgets.toast import Toast

FLOATING = (Toast, Palette)
"""These lie over the window on purpose."""
SELF_FITTING = (Elided, FarText)
"""These shorten or shrink their own text."""
WHOLE = (QAbstractItemView, QComboBox, QFileDialog, QLineEdit, QTabBar)
"""Qt lays out their insides."""


def faults_in(widget):
    """Each in words. Scrolling down is no fault within a panel, but scrolling across is."""
    yield from (f"{_name(widget)} {fault}" for fault in _own_faults(widget))
    if isinstance(widget, WHOLE):
        return
    if isinstance(widget, QAbstractScrollArea):
        for inside in _children(widget.viewport()):
            yield from faults_in(inside)
        return
    children = _children(widget)
    for child in children:
        if not widget.rect().contains(child.geometry()):
            yield f"{_name(child)} is outside its parent"
        yield from faults_in(child)
    for one, other in combinations((each for each in children if not isinstance(each, FLOATING)), 2):
        if one.geometry().intersects(other.geometry()):
            yield f"{_name(one)} overlaps {_name(other)}"


def is_in_sight(widget):
    """All of it, with no scrolling."""
    return widget.visibleRegion().boundingRect() == widget.rect()


def _children(widget):
    """Qt moves a dock that is behind another tab far off the window, and still calls it visible."""
    own = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = (each for each in own if each.isVisible() and not each.isWindow())
    return [each for each in shown if not (isinstance(widget, QMainWindow) and each.geometry().right() < 0)]


def _own_faults(widget):
    if widget.isWindow() and not _fits(widget.size(), widget.screen().availableSize()):
        yield "is larger than the screen"
    if isinstance(widget, QAbstractScrollArea) and widget.horizontalScrollBar().maximum():
        yield "is too wide for its room"
    if isinstance(widget, Viewport) and widget.verticalScrollBar().maximum():
        yield "is too tall for its panel"
    if isinstance(widget, QTabBar) and widget.tabRect(widget.count() - 1).right() >= widget.width():
        yield "has a tab cut off"
    if isinstance(widget, QPushButton) and not _button_fits(widget):
        yield "has its text cut off"
    if (
        isinstance(widget, QLabel)
        and widget.text()
        and not isinstance(widget, SELF_FITTING)
        and not _label_fits(widget)
    ):
        yield "has its text cut off"


def _fits(size, room):
    return size.width() <= room.width() and size.height() <= room.height()


def _button_fits(button):
    option = QStyleOptionButton()
    button.initStyleOption(option)
    room = button.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, button)
    text = button.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, button.text())
    icon = 0 if button.icon().isNull() else button.iconSize().width()
    return not button.text() or (text.width() + icon <= room.width() and text.height() <= button.height())


def _label_fits(label):
    if label.textFormat() is Qt.TextFormat.RichText:
        return label.heightForWidth(label.width()) <= label.height()
    room, metrics = label.contentsRect(), label.fontMetrics()
    wrapping = Qt.TextFlag.TextWordWrap if label.wordWrap() else 0
    needed = metrics.boundingRect(QRect(0, 0, room.width(), 0), wrapping, label.text())
    # A large figure is given only the height of its ink.
    spare = metrics.height() - metrics.tightBoundingRect(label.text()).height()
    is_one_line = needed.height() < 2 * metrics.height()
    return needed.width() <= room.width() + 1 and needed.height() - (spare if is_one_line else 0) <= room.height()


def _name(widget):
    words = widget.text() if isinstance(widget, QLabel | QPushButton) else ""
    named = (each.accessibleName() for each in (widget, *widget.findChildren(QWidget)))
    return f"{type(widget).__name__} “{(words or next(filter(None, named), ''))[:60]}”"
