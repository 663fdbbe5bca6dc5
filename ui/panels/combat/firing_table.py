"""A row for each weapon of a volley or a crowded melee: who attacks, how often, and the scores that they need."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStyle, QStyleOptionComboBox, QWidget

from gm_assistant.combat.form import Input
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.measures import shown
from gm_assistant.plugin.calculation import FiringRow, Readout, Strip
from ui.panels.combat.numbers import Picker, Setter
from ui.widgets.basics import STRETCH, Stretched, column, label, row
from ui.widgets.card import Card
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.recycler import Showing
from ui.widgets.theme import blank_picture, colours, font

ROW_HEIGHT, LONE_ROW_HEIGHT = 48, 36
NARROWEST_SCORES_WIDTH = 170
COUNT_WIDTH = 88
FEWEST_COLUMNS, MOST_COLUMNS = 4, 5
MOST_LARGE_STRIPS = 2
FIGURE_SIZES, WORD_SIZES = (22, 18, 15, 12, 10), (10, 9, 8)
CENTRED = Qt.AlignmentFlag.AlignCenter


def table_of(rows: tuple[FiringRow, ...], on_set: Setter, on_overrule: Picker) -> list[Showing]:
    """A lone row has no scores in it, since there is room to show them larger."""
    if len(rows) == 1:
        return [Showing(LoneRow, (len(rows[0].counts), on_set), (rows[0],))]
    columns = min(max([FEWEST_COLUMNS, *(len(each.numbers) for each in rows)]), MOST_COLUMNS)
    return [
        Showing(TableRow, (len(each.counts), len(each.numbers), columns, on_set, on_overrule), (each,)) for each in rows
    ]


def is_a_table(strips: tuple[Strip, ...]) -> bool:
    """Whether there are too many attacks to give each score its reasons, and still show them all."""
    return len(strips) > MOST_LARGE_STRIPS and all(
        each.heading and len(each.numbers) <= MOST_COLUMNS for each in strips
    )


def table_of_strips(strips: tuple[Strip, ...], on_overrule: Picker) -> list[Showing]:
    columns = max(len(each.numbers) for each in strips)
    return [Showing(StripRow, (len(each.numbers), columns, on_overrule), (each,)) for each in strips]


class StripRow(QWidget):
    """One attack of several, where there is nothing to choose."""

    def __init__(self, scores: int, columns: int, on_overrule: Picker) -> None:
        super().__init__()
        self._heading, self._scores = label(look="strong", wrap=True), [Score(on_overrule) for _ in range(scores)]
        self._heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        cells = (Stretched(each, 2) for each in (*self._scores, *(QWidget() for _ in range(columns - scores))))
        self.setLayout(row(Stretched(self._heading, 5), *cells, spacing=2))

    def present(self, strip: Strip) -> None:
        self._heading.setText(strip.heading)
        for score, number in zip(self._scores, strip.numbers, strict=True):
            score.present(number, strip.heading)


class WeaponChoice(Choice[int]):
    """It lists the weapons, and shows who is firing."""

    def __init__(self, on_set: Setter, height: int) -> None:
        super().__init__("", lambda place: on_set(self._row.weapon.key, place))
        self.setMinimumHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def present(self, firers: FiringRow) -> None:
        self._row = firers
        self.setAccessibleName(firers.weapon.label)
        self.offer(((option, place) for place, option in enumerate(firers.weapon.options)), firers.weapon.value)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, row = QStyleOptionComboBox(), self._row
        self.initStyleOption(option)
        ink = colours().muted if row.excuse else colours().text
        words = _firers(
            shown(row.title), shown(row.detail), ink, self.width() - 28, self.height(), self.devicePixelRatioF()
        )
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            painter.drawPixmap(8, 0, words)


@lru_cache(maxsize=64)
def _firers(title: str, detail: str, ink: str, width: int, height: int, sharpness: float) -> QPixmap:
    bold = QFontMetrics(font(13, bold=True))
    if bold.horizontalAdvance(title) > width:
        # What is left of the title goes on the second line.
        words = title.split(" ")
        fitting = (n for n in range(len(words), 0, -1) if bold.horizontalAdvance(" ".join(words[:n])) <= width)
        cut = words.index("with") if "with" in words[1:] else next(fitting, 1)
        title, detail = " ".join(words[:cut]), ", ".join(filter(None, [" ".join(words[cut:]), detail]))
    small, wrapping = QFontMetrics(font(11)), Qt.TextFlag.TextWordWrap
    needed = small.boundingRect(QRect(0, 0, width, height), wrapping, detail).height() if detail else 0
    below = min(needed, height - bold.height())
    top, picture = (height - bold.height() - below) // 2, blank_picture(width, height, sharpness)
    with QPainter(picture) as painter:
        painter.setFont(font(13, bold=True))
        painter.setPen(QColor(ink))
        painter.drawText(0, top + bold.ascent(), bold.elidedText(title, Qt.TextElideMode.ElideRight, width))
        painter.setFont(font(11))
        painter.drawText(QRect(0, top + bold.height(), width, below), wrapping, detail)
    return picture


class LoneRow(QWidget):
    """The firers of a unit that all fire alike."""

    def __init__(self, counts: int, on_set: Setter) -> None:
        super().__init__()
        self._choice = WeaponChoice(on_set, LONE_ROW_HEIGHT)
        self._counts = [Count(on_set, is_stacked=False) for _ in range(counts)]
        self.setLayout(row(Stretched(self._choice), *self._counts))

    def present(self, firers: FiringRow) -> None:
        self._choice.present(firers._replace(detail=firers.excuse or firers.detail))
        for count, asked in zip(self._counts, firers.counts, strict=True):
            count.present(asked, asked.label)


class TableRow(QWidget):
    """One row of several."""

    def __init__(self, counts: int, scores: int, columns: int, on_set: Setter, on_overrule: Picker) -> None:
        super().__init__()
        self._choice, self._excuse = WeaponChoice(on_set, ROW_HEIGHT), label(look="muted", wrap=True)
        self._counts = [Count(on_set, is_stacked=True) for _ in range(counts)]
        self._scores = [Score(on_overrule) for _ in range(scores)]
        self._excuse.setContentsMargins(6, 0, 0, 0)
        counting, scoring = QWidget(), QWidget()
        counting.setLayout(column(*self._counts, spacing=0))
        counting.setFixedWidth(COUNT_WIDTH)
        cells = QGridLayout(scoring)
        cells.setContentsMargins(0, 0, 0, 0)
        cells.setSpacing(2)
        # Only a row with one score, or none, has an excuse.
        beside = min(scores, 1)
        cells.addWidget(self._excuse, 0, beside, 1, columns - beside)
        for place, score in enumerate(self._scores):
            cells.addWidget(score, *divmod(place, columns))
        for place in range(columns):
            cells.setColumnStretch(place, 1)
        scoring.setMinimumWidth(NARROWEST_SCORES_WIDTH)
        for each in (self._choice, scoring):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setLayout(row(Stretched(self._choice, 5), counting, Stretched(scoring, 9), spacing=4))

    def present(self, firers: FiringRow) -> None:
        self._choice.present(firers)
        self._excuse.show_text(firers.excuse)
        for count, asked in zip(self._counts, firers.counts, strict=True):
            count.present(asked, f"{firers.title}: {asked.label.lower()}")
        for score, number in zip(self._scores, firers.numbers, strict=True):
            score.present(number, firers.title)


class Count(QWidget):
    """A number of shots, or of models under a marker."""

    def __init__(self, on_set: Setter, is_stacked: bool) -> None:
        super().__init__()
        self._on_set = on_set
        self._caption = label(look="small" if is_stacked else "muted", centred=True)
        self._stepper = Stepper("", self._changed, caption="")
        self.setLayout(
            column(STRETCH, self._caption, self._stepper, STRETCH, spacing=0)
            if is_stacked
            else row(self._caption, self._stepper)
        )

    def present(self, asked: Input, name: str) -> None:
        self._asked = asked
        self._caption.setText(asked.label)
        self._stepper.step = asked.step
        self._stepper.present(name, asked.value, asked.low, asked.high)

    def _changed(self, value: int) -> None:
        self._on_set(self._asked.key, value)


class Score(Card):
    """One number, between its name and its die. A click gives its reasons, and overrules it."""

    def __init__(self, on_overrule: Picker) -> None:
        super().__init__("", None, lambda: self._target and on_overrule(self._target))
        self._target: TargetNumber | None = None
        self.setFixedHeight(ROW_HEIGHT)

    def present(self, number: TargetNumber | Readout, title: str) -> None:
        self._number = number
        self._target = number if isinstance(number, TargetNumber) and number.key else None
        self.setAccessibleName(f"{title}: {number.name.lower()}")
        self.setAccessibleDescription(f"{number} {number.die}".strip())
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._target else Qt.CursorShape.ArrowCursor)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        number, theme = self._number, colours()
        ink = theme.accent if isinstance(number, TargetNumber) and number.is_overruled else theme.text
        words, width = (number.name, shown(str(number)), number.die), self.width() - 4
        with QPainter(self) as painter:
            painter.drawPixmap(2, 1, _score(*words, ink, theme.muted, width, self.devicePixelRatioF()))


@lru_cache(maxsize=128)
def _score(name: str, figure: str, die: str, ink: str, muted: str, width: int, sharpness: float) -> QPixmap:
    box = QRect(0, 0, width, ROW_HEIGHT - 2)
    picture = blank_picture(width, box.height(), sharpness)
    with QPainter(picture) as painter:

        def write(text: str, sizes: tuple[int, ...], is_bold: bool, colour: str, where: Qt.AlignmentFlag) -> None:
            fits = (each for each in sizes if QFontMetrics(font(each, is_bold)).horizontalAdvance(text) <= width)
            painter.setFont(font(next(fits, sizes[-1]), is_bold))
            painter.setPen(QColor(colour))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width + 1)
            painter.drawText(box, where | Qt.AlignmentFlag.AlignHCenter, text)

        write(name, WORD_SIZES, True, muted, Qt.AlignmentFlag.AlignTop)
        write(figure, FIGURE_SIZES, True, ink, CENTRED)
        write(die, WORD_SIZES, False, muted, Qt.AlignmentFlag.AlignBottom)
    return picture
