"""The chance of each number of casualties as bars, with the chance of at least that many beneath."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.combat.odds import Histogram
from gm_assistant.wording import percent
from ui.widgets.theme import colours, font

LINE, TALLEST_BAR, WIDEST_BAR, NARROWEST_LABEL, MOST_BARS, GUTTER = 13, 14, 56, 30, 40, 46


class Bar(NamedTuple):
    """One number of casualties."""

    chance: float
    exactly: str
    lost: str
    at_least: str


class OddsChart(QWidget):
    """A low strip, which leaves the room to the scores and the dice."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(4 * LINE + TALLEST_BAR + 2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def present(self, chart: Histogram, colour: str) -> None:
        odds, self._colour = chart.distribution, QColor(colour)
        self._title = f"{chart.subject}: {float(odds.mean()):.2f} on average"
        # A big unit has too many outcomes to draw, so the least likely are left off.
        likeliest = sorted(sorted(odds.weights, key=odds.weights.__getitem__)[-MOST_BARS:])
        chances = odds.chances()
        self._bars = [
            Bar(float(chances[lost]), percent(chances[lost]), str(lost), percent(odds.at_least(lost)))
            for lost in likeliest
        ]
        self.setAccessibleName(self._title)
        self.setAccessibleDescription(", ".join(f"{bar.lost}: {bar.exactly}" for bar in self._bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, muted, centre = QColor(colours().text), QColor(colours().muted), Qt.AlignmentFlag.AlignCenter
        width, floor = min(WIDEST_BAR, (self.width() - GUTTER) / len(self._bars)), self.height() - 2 * LINE
        scale = TALLEST_BAR / max(bar.chance for bar in self._bars)
        labelled_every = -(-NARROWEST_LABEL // max(int(width), 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(11))
            painter.setPen(muted)
            painter.drawText(
                0, 11, painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideMiddle, self.width())
            )
            painter.drawText(QRectF(0, floor - LINE - 1, GUTTER, LINE), Qt.AlignmentFlag.AlignVCenter, "Exactly")
            painter.drawText(QRectF(0, floor + LINE, GUTTER, LINE), Qt.AlignmentFlag.AlignVCenter, "At least")
            for place, bar in enumerate(self._bars):
                left, height = GUTTER + place * width, max(bar.chance * scale, 1)
                painter.fillRect(QRectF(left + width * 0.1, floor - height, width * 0.8, height), self._colour)
                labels = (
                    (floor - height - LINE, bar.exactly, text),
                    (floor, bar.lost, text),
                    (floor + LINE, bar.at_least, muted),
                )
                for top, words, colour in labels if place % labelled_every == 0 else ():
                    painter.setPen(colour)
                    painter.drawText(QRectF(left - 20, top, width + 40, LINE), centre, words)
