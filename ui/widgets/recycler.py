"""Widgets that are reused rather than built again, since a styled widget is slow to build."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QPushButton, QWidget

from ui.widgets.basics import column, frame, rename, set_look
from ui.widgets.containers import laid_out_once
from ui.widgets.flow import Flow
from ui.widgets.theme import set_icon

StackPart = tuple[Hashable, Callable[[], QLayout]]
"""All that a part shows, and how to build it."""


class Showing(NamedTuple):
    """One widget that a recycler is to show: how to build it, and what to fill it with."""

    make: Callable[..., Any]
    """Builds a widget of a shape. The widget has a `present` method."""
    shape: tuple[Hashable, ...]
    content: tuple[object, ...]


class Recycler(QWidget):
    """Shows a list of widgets, reusing those that it has built before."""

    def __init__(self, layout: QBoxLayout | Flow) -> None:
        super().__init__()
        self._layout = layout
        self._presented: list[Showing] = []
        self._made: dict[Hashable, Any] = {}
        self._shown: dict[Hashable, tuple[object, ...]] = {}
        self.setLayout(layout)
        self.hide()

    def present(self, parts: Iterable[Showing]) -> None:
        if (parts := list(parts)) != self._presented:
            self._presented = parts
            with laid_out_once(self._layout):
                self._arrange(parts)
        self.setVisible(bool(self._shown))

    def prepare(self, parts: Iterable[Showing]) -> None:
        """Builds whatever they would need, and shows none of it."""
        for key, (make, shape, _) in _keyed(parts):
            if key not in self._made:
                widget = self._made[key] = make(*shape)
                widget.hide()
                self._layout.addWidget(widget)
                widget.ensurePolished()

    def _arrange(self, parts: Iterable[Showing]) -> None:
        earlier, self._shown, last = self._shown, {}, -1
        for key, (make, shape, content) in _keyed(parts):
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


def _keyed(parts: Iterable[Showing]) -> Iterator[tuple[Hashable, Showing]]:
    """Each by its sort of widget, and how many of that sort come before it."""
    seen: dict[Hashable, int] = {}
    for part in parts:
        sort = part.make, part.shape
        seen[sort] = seen.get(sort, 0) + 1
        yield (sort, seen[sort]), part


class Stack(QWidget):
    """A column of parts that rebuilds only those whose description has changed."""

    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._column = column(spacing=spacing)
        self._parts: dict[Hashable, QWidget] = {}
        self.setLayout(self._column)

    def show_parts(self, parts: Iterable[StackPart]) -> None:
        old, self._parts = self._parts, {}
        for place, (description, build) in enumerate(dict(parts).items()):
            part = self._parts[description] = old.pop(description) if description in old else frame(build())
            if self._column.indexOf(part) != place:
                self._column.removeWidget(part)
                self._column.insertWidget(place, part)
        for part in old.values():
            self._column.removeWidget(part)
            part.hide()
            part.deleteLater()


class Chip(QPushButton):
    """A button that a recycler can fill."""

    def __init__(self, on_click: Callable[[str], object], look: str = "chip", icon: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setMinimumWidth(1)
        set_look(self, look)
        if icon:
            set_icon(self, icon)
        self.clicked.connect(lambda: on_click(self.accessibleName()))

    def present(self, name: str, is_on: bool | None = None, text: str = "") -> None:
        """Whether it is on is for its owner to say, never for the click."""
        rename(self, text or name)
        self.setAccessibleName(name)
        self.setCheckable(is_on is not None)
        self.setChecked(bool(is_on))

    def nextCheckState(self) -> None:
        pass
