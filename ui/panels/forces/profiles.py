"""The stat lines and gear of one unit. It is painted, since a rich-text table is too slow to follow every click."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPixmap, QResizeEvent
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
from ui.widgets.theme import Colours, blank_picture, colours, font

LINE, NARROWEST, PADDING, FINE = 17, 24, 8, 11
SCROLL_BAR, MOST_PICTURES = 16, 24
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class ProfileLine(NamedTuple):
    """The name, figures and gear of models that are alike."""

    name: str
    headings: tuple[str, ...]
    figures: tuple[str, ...]
    gear: str


class Text(NamedTuple):
    """A piece of text, and where to paint it."""

    box: QRect
    words: str
    flags: int
    is_fine: bool = False


class Table(NamedTuple):
    """Stat lines, laid out for one width."""

    texts: list[Text]
    bands: list[QRect]
    height: int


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
        self._table.picture(_lines(state, game, is_metric()))


class StatTable(QWidget):
    """Shows stat lines under their headings."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: tuple[ProfileLine, ...] = ()
        self.setAccessibleName("Profiles")

    def show_lines(self, lines: tuple[ProfileLine, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleDescription(
                " ".join(f"{name}: {' '.join(figures)}. {gear}." for name, _, figures, gear in lines)
            )
            self._make_room()
            self.update()

    def picture(self, lines: tuple[ProfileLine, ...]) -> QPixmap:
        return _picture(lines, self.width(), colours(), self.devicePixelRatioF())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if change := abs(event.size().width() - event.oldSize().width()):
            if change > SCROLL_BAR:
                self.setMinimumHeight(0)
            self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self.picture(self._lines))

    def _make_room(self) -> None:
        """It never shrinks, so that the list above does not gain and lose its scroll bar."""
        self.setMinimumHeight(max(_laid_out(self._lines, self.width()).height, self.minimumHeight()))


@lru_cache(maxsize=MOST_PICTURES)
def _picture(lines: tuple[ProfileLine, ...], width: int, theme: Colours, sharpness: float) -> QPixmap:
    table = _laid_out(lines, width)
    picture = blank_picture(width, table.height, sharpness)
    picture.fill(QColor(theme.panel))
    with QPainter(picture) as painter:
        for band in table.bands:
            painter.fillRect(band, QColor(theme.raised))
        for text in table.texts:
            painter.setFont(font(FINE if text.is_fine else FINE + 1))
            painter.setPen(QColor(theme.muted if text.is_fine else theme.text))
            painter.drawText(text.box, text.flags, text.words)
    return picture


@lru_cache(maxsize=MOST_PICTURES)
def _laid_out(lines: tuple[ProfileLine, ...], width: int) -> Table:
    texts, bands, top = list[Text](), list[QRect](), 0
    metrics, fine = QFontMetrics(font(FINE + 1)), QFontMetrics(font(FINE))
    stats = [dict(zip(each.headings, each.figures, strict=True)) for each in lines]
    for headings, alike in groupby(lines, key=lambda each: each.headings):
        longest = (max([key, *(each.get(key, "") for each in stats)], key=len) for key in headings)
        widths = [max(NARROWEST, metrics.horizontalAdvance(text) + PADDING) for text in longest]
        left = width - sum(widths)
        texts += _cells(headings, widths, left, top, is_fine=True)
        top += LINE
        for name, _, figures, gear in alike:
            short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, left - 3)
            about = gear if short == name else f"{name}: {gear}"
            below = fine.boundingRect(QRect(3, top + LINE, width - 6, 0), WRAPPED, about)
            bands.append(QRect(0, top, width, LINE))
            texts += [
                Text(QRect(3, top, left - 3, LINE), short, Qt.AlignmentFlag.AlignVCenter),
                *_cells(figures, widths, left, top, is_fine=False),
                Text(QRect(3, top + LINE, width - 6, below.height()), about, WRAPPED, is_fine=True),
            ]
            top += LINE + below.height() + 2
    return Table(texts, bands, top)


def _cells(texts: tuple[str, ...], widths: list[int], left: int, top: int, is_fine: bool) -> Iterator[Text]:
    for text, width in zip(texts, widths, strict=True):
        yield Text(QRect(left, top, width, LINE), text, Qt.AlignmentFlag.AlignCenter, is_fine)
        left += width


@by_identity(128)
def _price(unit: Unit, game: Game) -> str:
    return f"{price_of([unit], game)} points"


@by_identity(128)
def _lines(state: UnitState, game: Game, _is_metric: bool) -> tuple[ProfileLine, ...]:
    """It counts the living. A unit that has none left is shown as it was."""
    models = grouped(game.as_it_stands(state, model) for model in state.standing or state.unit.models)
    return tuple(_line(model, game) for model in models)


def _line(model: Model, game: Game) -> ProfileLine:
    name = multiple(model.count, model.title)
    stats = {stat.spec.label: shown(stat.text) for stat in game.stats(model)}
    gear = ", ".join(str(item) for item in model.gear if item.entry.kind != STATUS.name)
    return ProfileLine(name, tuple(stats), tuple(stats.values()), gear or "No gear")
