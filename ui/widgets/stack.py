"""A column of parts that rebuilds only those whose description has changed."""

from collections.abc import Callable, Hashable, Iterable

from PySide6.QtWidgets import QLayout, QWidget

from ui.widgets.basics import column, frame


class Stack(QWidget):
    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._column = column(spacing=spacing)
        self._parts: dict[Hashable, QWidget] = {}
        self.setLayout(self._column)

    def show_parts(self, parts: Iterable[tuple[Hashable, Callable[[], QLayout]]]) -> None:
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
