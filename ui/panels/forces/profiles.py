"""The stat lines and gear of one unit. It is painted, since a rich-text table is too slow to follow every click."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.measures import is_metric, shown
from gm_assistant.plugin.game import Game
from gm_assistant.remembering import by_identity
from gm_assistant.rules.status import STATUS
from gm_assistant.wording import multiple
from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.theme import colours, font

LINE, NARROWEST, PADDING, FINE = 17, 24, 8, 11
SCROLL_BAR = 16
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class ProfileLine(NamedTuple):
    """The name, figures and gear of models that are alike."""

    name: str
    stats: dict[str, str]
    gear: str


class Text(NamedTuple):
    """A piece of text, and where to paint it."""

    box: QRect
    words: str
    flags: int
    is_fine: bool = False


class Profiles(QWidget):
    """A unit's name and price, above its stat lines."""

    def __init__(self, on_edit: Callable[[], object]) -> None:
        super().__init__()
        self._name, self._points, self._table = label(look="strong"), label(look="muted"), StatTable()
        self.setLayout(
            column(row(self._name, self._points, button("Edit", on_edit, "quiet"), STRETCH), self._table, spacing=0)
        )

    def show_unit(self, state: UnitState, game: Game) -> None:
        self._name.setText(state.name)
        self._points.setText(_price(state.unit, game))
        self._table.show_lines(_lines(state, game, is_metric()))

    def prepare(self, state: UnitState, game: Game) -> None:
        _price(state.unit, game)
        _lines(state, game, is_metric())


class StatTable(QWidget):
    """Paints stat lines under their headings."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[ProfileLine] = []
        self._texts: list[Text] = []
        self._bands: list[QRect] = []
        self.setAccessibleName("Profiles")

    def show_lines(self, lines: list[ProfileLine]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleDescription(
                " ".join(f"{name}: {' '.join(stats.values())}. {gear}." for name, stats, gear in lines)
            )
            self._lay_out()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if change := abs(event.size().width() - event.oldSize().width()):
            if change > SCROLL_BAR:
                self.setMinimumHeight(0)
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            for band in self._bands:
                painter.fillRect(band, QColor(theme.raised))
            for is_fine, colour in ((False, theme.text), (True, theme.muted)):
                painter.setFont(font(FINE if is_fine else FINE + 1))
                painter.setPen(QColor(colour))
                for text in self._texts:
                    if text.is_fine == is_fine:
                        painter.drawText(text.box, text.flags, text.words)

    def _lay_out(self) -> None:
        self._texts, self._bands, top, headings = [], [], 0, None
        metrics, fine, width = QFontMetrics(font(FINE + 1)), QFontMetrics(font(FINE)), self.width()
        for name, stats, gear in self._lines:
            if list(stats) != headings:
                headings = list(stats)
                longest = (max([key, *(each.stats.get(key, "") for each in self._lines)], key=len) for key in stats)
                widths = [max(NARROWEST, metrics.horizontalAdvance(text) + PADDING) for text in longest]
                self._texts += self._cells(headings, widths, top, is_fine=True)
                top += LINE
            room = width - sum(widths) - 3
            short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
            about = gear if short == name else f"{name}: {gear}"
            below = fine.boundingRect(QRect(3, top + LINE, width - 6, 0), WRAPPED, about)
            self._bands.append(QRect(0, top, width, LINE))
            self._texts += [
                Text(QRect(3, top, room, LINE), short, Qt.AlignmentFlag.AlignVCenter),
                *self._cells(list(stats.values()), widths, top, is_fine=False),
                Text(QRect(3, top + LINE, width - 6, below.height()), about, WRAPPED, is_fine=True),
            ]
            top += LINE + below.height() + 2
        # It never shrinks, so that the list above does not gain and lose its scroll bar.
        self.setMinimumHeight(max(top, self.minimumHeight()))

    def _cells(self, texts: list[str], widths: list[int], top: int, is_fine: bool) -> Iterator[Text]:
        left = self.width() - sum(widths)
        for text, width in zip(texts, widths, strict=True):
            yield Text(QRect(left, top, width, LINE), text, Qt.AlignmentFlag.AlignCenter, is_fine)
            left += width


@by_identity(128)
def _price(unit: Unit, game: Game) -> str:
    return f"{price_of([unit], game)} points"


@by_identity(128)
def _lines(state: UnitState, game: Game, _is_metric: bool) -> list[ProfileLine]:
    """It counts the living. A unit that has none left is shown as it was."""
    models = grouped(game.as_it_stands(state, model) for model in state.standing or state.unit.models)
    return [_line(model, game) for model in models]


def _line(model: Model, game: Game) -> ProfileLine:
    name = multiple(model.count, model.title)
    stats = {stat.spec.label: shown(stat.text) for stat in game.stats(model)}
    return ProfileLine(
        name, stats, ", ".join(str(item) for item in model.gear if item.entry.kind != STATUS.name) or "No gear"
    )
