"""The chance of each number of casualties, as bars."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.dice.distribution import Distribution
from gm_assistant.wording import percent
from ui.theme import colours
from ui.widgets.basics import set_tip

LINE, WIDEST_BAR, NARROWEST_LABEL, MOST_BARS = 15, 64, 30, 40


class OddsChart(QWidget):
    def __init__(self, unit: str, odds: Distribution, colour: str) -> None:
        super().__init__()
        self.odds, self._colour = odds, QColor(colour)
        self._title = f"{unit} loses {float(odds.mean()):.2f} on average"
        chances = odds.chances()
        # A big unit has too many outcomes to draw, so the least likely are left off.
        likeliest = sorted(chances, key=chances.__getitem__)[-MOST_BARS:]
        self._bars = [(lost, chances[lost]) for lost in sorted(likeliest)]
        self.setAccessibleName(self._title)
        self.setAccessibleDescription(", ".join(f"{lost}: {percent(chance)}" for lost, chance in self._bars))
        set_tip(self, ", ".join(f"{lost} or more: {percent(odds.at_least(lost))}" for lost, _ in self._bars[1:11]))
        self.setMinimumHeight(70)
        self.setMaximumHeight(170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, centre = colours(), Qt.AlignmentFlag.AlignCenter
        width, floor = min(WIDEST_BAR, self.width() / len(self._bars)), self.height() - LINE
        scale = (floor - 2 * LINE - 2) / max(float(chance) for _, chance in self._bars)
        font = QFont(self.font())
        font.setPixelSize(11)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.setPen(QColor(theme.muted))
            painter.drawText(
                0, 11, painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideLeft, self.width())
            )
            for place, (lost, chance) in enumerate(self._bars):
                left, height = place * width, max(float(chance) * scale, 1)
                painter.fillRect(QRectF(left + width * 0.1, floor - height, width * 0.8, height), self._colour)
                if place % -(-NARROWEST_LABEL // max(int(width), 1)) == 0:
                    painter.setPen(QColor(theme.muted))
                    painter.drawText(
                        QRectF(left - 20, floor - height - LINE, width + 40, LINE), centre, percent(chance)
                    )
                    painter.setPen(QColor(theme.text))
                    painter.drawText(QRectF(left - 20, floor, width + 40, LINE), centre, str(lost))
