"""The forecast's charts. Every bar has its name and its figure beside it, so none depends on colour."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.scenarios.token_shapes import lighter
from ui.widgets.theme import DARK, colours, font

LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignCenter
GAP, SMALL, LINE = 8, 11, 16
NAME_SHARE = 0.3
MOST_COLUMNS, ROOM_FOR_A_FIGURE = 25, 22


class Bar(NamedTuple):
    """One row of a chart. Its lengths are from 0 to 1."""

    name: str
    length: float
    figure: str
    note: str = ""
    colour: str = ""
    interval: tuple[float, float] | None = None
    aside: str = ""
    """Small words after its name."""


class BarChart(QWidget):
    """Named bars, one under another, with a dashed line to judge them by."""

    def __init__(self, name: str, is_large: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._pitch, self._name_size, self._figure_size = (34, 15, 22) if is_large else (20, 12, 12)
        self._is_large, self._mark = is_large, 0.0
        self._bars: Sequence[Bar] = ()

    def present(self, bars: Sequence[Bar], mark: float) -> None:
        self._bars, self._mark = bars, mark
        self.setFixedHeight(self._pitch * len(bars))
        words = (", ".join(filter(None, (bar.name, bar.aside, bar.figure, bar.note))) for bar in bars)
        self.setAccessibleDescription(". ".join(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, pitch = colours(), self._pitch
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(self._name_size, self._is_large))
            widest = max(
                (painter.fontMetrics().horizontalAdvance(f"{b.name}  {b.aside}") for b in self._bars), default=0
            )
            names = min(widest + GAP, self.width() * NAME_SHARE)
            figures, notes = 3 * self._figure_size + GAP, 84 if self._is_large else 128
            track = QRectF(names + GAP, 0, self.width() - names - figures - notes - 2 * GAP, pitch * 0.56)
            for place, bar in enumerate(self._bars):
                top = place * pitch
                track.moveTop(top + (pitch - track.height()) / 2)
                self._paint_bar(painter, bar, track)
                end = _write(painter, QRectF(0, top, names, pitch), bar.name, self._name_size, self._is_large)
                _write(painter, QRectF(end + 6, top, names - end - 6, pitch), bar.aside, SMALL, ink=theme.muted)
                _write(painter, QRectF(track.right(), top, figures, pitch), bar.figure, self._figure_size, True, RIGHT)
                _write(painter, QRectF(self.width() - notes, top, notes, pitch), bar.note, SMALL, ink=theme.muted)
            painter.setPen(QPen(QColor(theme.muted), 1, Qt.PenStyle.DashLine))
            x = track.left() + self._mark * track.width()
            painter.drawLine(QLineF(x, 0, x, self.height()))

    def _paint_bar(self, painter: QPainter, bar: Bar, track: QRectF) -> None:
        painter.fillRect(track, QColor(colours().raised))
        painter.fillRect(
            QRectF(track.left(), track.top(), bar.length * track.width(), track.height()), _ink(bar.colour)
        )
        if bar.interval:
            low, high = (track.left() + each * track.width() for each in bar.interval)
            y = track.center().y()
            lines = [QLineF(low, y, high, y), QLineF(low, y - 5, low, y + 5), QLineF(high, y - 5, high, y + 5)]
            # The halo keeps it in sight on the bar and off it.
            for colour, weight in ((colours().panel, 4.5), (colours().text, 2)):
                painter.setPen(QPen(QColor(colour), weight))
                painter.drawLines(lines)


class SpreadChart(QWidget):
    """How many games came to each number, such as each number of models lost."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(3 * LINE + 48)
        self.setMinimumWidth(90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def present(self, title: str, note: str, games: dict[int, int], span: range, colour: str) -> None:
        self._title, self._note, self._colour = title, note, colour
        span = range(min(span.start, *games), max(span.stop, max(games) + 1))
        self._starts = span[:: ceil(len(span) / MOST_COLUMNS)]
        self._columns = Counter[int]()
        for value, count in games.items():
            self._columns[(value - span.start) // self._starts.step] += count
        self.setAccessibleName(title)
        self.setAccessibleDescription(
            f"{note}. " + ", ".join(f"{value} in {count} games" for value, count in games.items())
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, floor = colours(), self.width() / len(self._starts), self.height() - LINE
        scale = (floor - 2 * LINE - 4) / max(self._columns.values())
        with QPainter(self) as painter:
            _write(painter, QRectF(0, 0, self.width(), LINE), self._title, 12, True)
            _write(painter, QRectF(0, LINE, self.width(), LINE), self._note, SMALL, ink=theme.muted)
            for place, start in enumerate(self._starts):
                if games := self._columns[place]:
                    height = max(games * scale, 1)
                    painter.fillRect(
                        QRectF(place * width + 1, floor - height, max(width - 2, 1), height), _ink(self._colour)
                    )
                if place % ceil(ROOM_FOR_A_FIGURE / width) == 0:
                    box = QRectF((place + 0.5) * width - 20, floor, 40, LINE)
                    _write(painter, box, str(start), SMALL, align=CENTRE, ink=theme.muted)
            painter.setPen(QColor(theme.line))
            painter.drawLine(0, floor, self.width(), floor)


def _ink(colour: str) -> QColor:
    """A side's colour is made for paper, so on a dark panel it is lightened."""
    if not colour:
        return QColor(colours().faint)
    return QColor(lighter(QColor(colour).name(), 0.25) if colours() is DARK else colour)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    is_bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
    ink: str = "",
) -> int:
    """Gives the width that it took."""
    painter.setFont(font(size, is_bold))
    painter.setPen(QColor(ink or colours().text))
    words = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, words)
    return painter.fontMetrics().horizontalAdvance(words)
