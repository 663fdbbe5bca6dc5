"""Widgets that are filled afresh rather than built again, since a styled widget is slow to build."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QBoxLayout, QWidget

from ui.widgets.flow import Flow


class Showing(NamedTuple):
    make: Callable[..., Any]
    """Builds a widget of a shape. The widget has a `present` method."""
    shape: tuple[Hashable, ...]
    content: tuple[object, ...]


class Recycler(QWidget):
    def __init__(self, layout: QBoxLayout | Flow) -> None:
        super().__init__()
        self._layout = layout
        self._made: dict[Hashable, Any] = {}
        self._shown: dict[Hashable, tuple[object, ...]] = {}
        self.setLayout(layout)
        self.hide()

    def present(self, parts: Iterable[Showing]) -> None:
        earlier, self._shown, seen, last = self._shown, {}, Counter[Hashable](), -1
        for make, shape, content in parts:
            seen[make, shape] += 1
            key = make, shape, seen[make, shape]
            if key not in self._made:
                self._made[key] = make(*shape)
            widget = self._made[key]
            if earlier.get(key) != content:
                widget.present(*content)
            if self._layout.indexOf(widget) <= last:
                self._layout.removeWidget(widget)
                self._layout.addWidget(widget)
            if key not in earlier:
                widget.show()
            self._shown[key], last = content, self._layout.indexOf(widget)
        for gone in earlier.keys() - self._shown.keys():
            self._made[gone].hide()
        self.setVisible(bool(self._shown))
