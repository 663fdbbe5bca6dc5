"""A status as it is painted: its icon and its words, as loud as it is important."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap

from gm_assistant.rules.status import Importance, Mark
from ui.widgets.theme import Colours, blank_picture, font, icon

WORDS_SIZE, ICON, GAP, PADDING, HEIGHT = 11, 12, 3, 4, 15


@lru_cache(maxsize=512)
def width_of(mark: Mark) -> int:
    words = QFontMetrics(_font(mark)).horizontalAdvance(mark.words) + 1
    return words + (ICON + GAP if mark.icon else 0) + 2 * _padding(mark)


@lru_cache(maxsize=256)
def picture_of(mark: Mark, width: int, theme: Colours, sharpness: float) -> QPixmap:
    """An urgent one is a solid badge and a notable one is bold, so that neither relies on its colour."""
    ink = {Importance.URGENT: theme.panel, Importance.NOTABLE: theme.text}.get(mark.importance, theme.muted)
    picture, box = blank_picture(width, HEIGHT, sharpness), QRectF(0, 0, width, HEIGHT)
    with QPainter(picture) as painter:
        if mark.importance is Importance.URGENT:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.danger))
            painter.drawRoundedRect(box, 4, 4)
        box = box.adjusted(_padding(mark), 0, -_padding(mark), 0)
        if mark.icon:
            symbol = icon(f"status/{mark.icon}", ink).pixmap(QSize(ICON, ICON), sharpness)
            painter.drawPixmap(round(box.left()), round(box.center().y() - ICON / 2), symbol)
            box.setLeft(box.left() + ICON + GAP)
        painter.setFont(_font(mark))
        painter.setPen(QColor(ink))
        words = painter.fontMetrics().elidedText(mark.words, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, words)
    return picture


def _font(mark: Mark) -> QFont:
    return font(WORDS_SIZE, mark.importance is not Importance.MINOR)


def _padding(mark: Mark) -> int:
    return PADDING if mark.importance is Importance.URGENT else 0
