"""Warnings, each with its one answer, in as little height as will do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.widgets.basics import column, notice, refill, scrolling


class Caution(NamedTuple):
    """A warning, and the button that answers it."""

    text: str
    answer: str
    action: Callable[[], object]


class Warnings(QWidget):
    """A scrolling list of warnings, hidden when there are none."""

    def __init__(self, tallest: int) -> None:
        super().__init__()
        self._tallest, self._notices = tallest, column(spacing=3)
        self._shown: list[Caution] = []
        self._box = column(scrolling(self._notices))
        self.setLayout(self._box)
        self.hide()

    def show_warnings(self, warnings: Sequence[Caution]) -> None:
        was, self._shown = self._shown, list(warnings)
        if [each.text for each in was] != [each.text for each in warnings]:
            notices = [notice(each.text, each.answer, partial(self._answer, at)) for at, each in enumerate(warnings)]
            refill(self._notices, *notices)
            for each in notices:
                each.show()
            self.setVisible(bool(warnings))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(min(max(self._notices.heightForWidth(self.width()), 0), self._tallest))
        # Qt drops a change of size that is made while a widget is first being shown.
        self._box.update()

    def _answer(self, place: int) -> None:
        self._shown[place].action()
