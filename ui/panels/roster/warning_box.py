"""A roster's warnings, each whole, with the buttons that answer it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from ui.widgets.basics import OnceButton, button, column, frame, label, refill, scrolling
from ui.widgets.flow import Flow


class Notice(NamedTuple):
    """A warning's words, and what each of its buttons does."""

    words: str
    answers: dict[str, Callable[[], object]]


def answer_button(title: str, action: Callable[[], object]) -> QPushButton:
    return button(title, action, "answer", sort=OnceButton)


class WarningBox(QWidget):
    """Is rebuilt only when its words change."""

    def __init__(self) -> None:
        super().__init__()
        self._notices: Sequence[Notice] = ()
        self._column = column(spacing=3)
        self.setLayout(self._column)

    def sizeHint(self) -> QSize:
        """Its owner asks for its height at the width that it has."""
        return QSize(0, 0)

    def show_notices(self, notices: Sequence[Notice]) -> None:
        was, self._notices = self._notices, notices
        if [(each.words, [*each.answers]) for each in was] != [(each.words, [*each.answers]) for each in notices]:
            cards = [self._card(place, each) for place, each in enumerate(notices)]
            refill(self._column, *cards)
            for card in cards:
                card.show()

    def _card(self, place: int, notice: Notice) -> QWidget:
        buttons = Flow(answer_button(title, partial(self._answer, place, title)) for title in notice.answers)
        return frame(column(label(f"⚠ {notice.words}", "caution", wrap=True), buttons, spacing=3, margin=5), "warning")

    def _answer(self, place: int, title: str) -> None:
        self._notices[place].answers[title]()


class WarningStrip(QWidget):
    """The whole roster's warnings, under its list. It grows upwards, so it moves nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self._box = WarningBox()
        self._column = column(scrolling(column(self._box)))
        self.setLayout(self._column)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        self._box.show_notices(notices)
        self.setVisible(bool(notices))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        wanted, parent = max(self._box.heightForWidth(self.width()), 0), self.parentWidget()
        self.setFixedHeight(min(wanted, parent.height() * 2 // 5) if parent else wanted)
        # Qt drops a change of size that is made while a widget is first being shown.
        self._column.update()
