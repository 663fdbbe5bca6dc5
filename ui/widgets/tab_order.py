"""Tab follows the layout. Left alone, Qt follows the order in which the controls were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def stops_in(top: QWidget) -> list[QWidget]:
    return sorted(filter(_is_stop, top.findChildren(QWidget)), key=lambda stop: _path(stop, top))


def put_in_order(top: QWidget) -> None:
    for first, second in pairwise(stops_in(top)):
        QWidget.setTabOrder(first, second)


def _is_stop(widget: QWidget) -> bool:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(takes_tab and widget.isEnabled() and widget.isVisible() and not widget.focusProxy())


def _path(widget: QWidget, top: QWidget) -> tuple[int, ...]:
    """Its place among its siblings, after that of each of its parents."""
    if widget is top or (parent := widget.parentWidget()) is None:
        return ()
    siblings = list(_laid_out(parent.layout()))
    return (*_path(parent, top), siblings.index(widget) if widget in siblings else len(siblings))


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if widget := item.widget():
            yield widget
        else:
            yield from _laid_out(item.layout())
