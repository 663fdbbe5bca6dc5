"""A calculation's questions and target numbers, drawn from its description."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QWidget

from gm_assistant.combat.form import Control, Input
from gm_assistant.combat.target_number import TIE, TargetNumber
from gm_assistant.plugin.calculation import Calculation, Grid, Readout, Span, Strip
from gm_assistant.rules.situation import Cover
from ui.widgets.basics import STRETCH, Stretched, button, column, label, rename, row, set_look, toggle
from ui.widgets.card import Card
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.recycler import Showing
from ui.widgets.theme import font

Setter = Callable[[str, float], object]
Picker = Callable[[TargetNumber], object]
CellPicker = Callable[[Span | None, Cover], object]
"""The span is None if it is the same as before, so that a range that was typed is kept."""
MOST_TILES_ACROSS = 4
LONGEST_BIG_FIGURE = 5
LONGEST_WORD_BESIDE = 8
HIGHEST_SCORE = 13
COMPACT_CELL_HEIGHT, SMALL_FIGURE = 30, 17
MOST_LARGE_ROWS = 7
"""Of a grid and the table of firers under it, together."""
ONE_LINE_SHARES = (7, 6, 5)
"""The first score has the most reasons."""


def inputs_of(inputs: tuple[Input, ...], on_set: Setter) -> Showing:
    return Showing(InputRow, (tuple(each.control for each in inputs), on_set), (inputs,))


def grid_of(calculation: Calculation, on_pick: CellPicker, on_overrule: Picker) -> Showing:
    grid, rows_of_firers = calculation.grid, len(calculation.firers)
    assert grid
    is_in_a_strip = rows_of_firers < 2 and any(grid.chosen in strip.numbers for strip in calculation.strips)
    if rows_of_firers + len(grid.spans) > MOST_LARGE_ROWS:
        grid = replace(grid, is_compact=True)
    return Showing(
        GridView, (len(grid.spans), len(grid.covers), grid.is_compact, on_pick, on_overrule), (grid, is_in_a_strip)
    )


def strip_of(strip: Strip, is_crowded: bool, on_overrule: Picker) -> Showing:
    stacked = tuple(_needs_stacking(number, len(strip.numbers)) for number in strip.numbers)
    is_one_line = is_crowded and bool(strip.heading) and len(stacked) < MOST_TILES_ACROSS
    return Showing(StripView, (stacked, is_one_line, on_overrule), (strip,))


def _needs_stacking(number: TargetNumber | Readout, tiles: int) -> bool:
    """Whether its name must go above the figure, for want of room beside it."""
    if tiles == MOST_TILES_ACROSS:
        return len(str(number)) > 2 or any(len(word) > LONGEST_WORD_BESIDE for word in number.name.split())
    return tiles > 1 and len(str(number)) > (3 if tiles > 2 else LONGEST_WORD_BESIDE)


class InputRow(QWidget):
    """One row of questions."""

    def __init__(self, controls: tuple[Control, ...], on_set: Setter) -> None:
        super().__init__()
        self._inputs: tuple[Input, ...] = ()

        def control(place: int, kind: Control) -> QWidget:
            def changed(value: float) -> None:
                on_set(self._inputs[place].key, value)

            if kind is Control.TOGGLE:
                return toggle("", False, changed)
            return Stepper("", changed, on_measure=changed) if kind is Control.COUNT else Choice("", changed)

        self._controls = [control(*each) for each in enumerate(controls)]
        has_choice = Control.CHOICE in controls
        self.setLayout(row(*self._controls, *([] if has_choice else [STRETCH]), spacing=6 if has_choice else 4))

    def present(self, inputs: tuple[Input, ...]) -> None:
        self._inputs = inputs
        for asked, control in zip(inputs, self._controls, strict=True):
            if isinstance(control, Stepper):
                control.inches = None if asked.inches is None else float(asked.inches)
                control.present(asked.label, asked.value, asked.low, asked.high)
            elif isinstance(control, Choice):
                control.setAccessibleName(asked.label)
                control.offer(((option, place) for place, option in enumerate(asked.options)), asked.value)
            elif isinstance(control, QPushButton):
                rename(control, asked.label)
                control.setChecked(bool(asked.value))


class GridView(QWidget):
    """A click picks a cell, and a click on the picked one overrules it."""

    def __init__(self, spans: int, covers: int, is_compact: bool, on_pick: CellPicker, on_overrule: Picker) -> None:
        super().__init__()

        def clicked(span: int, cover: Cover) -> None:
            if (span, cover) == (self._grid.span, self._grid.cover):
                on_overrule(self._grid.chosen)
            else:
                on_pick(None if span == self._grid.span else self._grid.spans[span], cover)

        # Many ranges fit better across than down.
        self._spans_go_across = is_compact and spans > 1
        self._caption, layout = label(look="section"), QGridLayout()
        self._reasons = label(look="small", wrap=True)
        # It goes underneath, so that a longer one does not move the cells.
        self.setLayout(column(self._caption, layout, self._reasons, spacing=0))
        layout.setSpacing(2 if is_compact else 4)
        layout.setContentsMargins(0, 0, 0, 0)
        rows, columns = (covers, spans) if self._spans_go_across else (spans, covers)
        self._columns = [label(look="section", centred=True) for _ in range(columns)]
        self._rows = [label(look="strong") for _ in range(rows)]
        self._cells: dict[tuple[int, Cover], SmallCell | LargeCell] = {}
        for place, heading in enumerate(self._columns, 1):
            layout.addWidget(heading, 0, place)
            layout.setColumnStretch(place, 1)
        for place, heading in enumerate(self._rows, 1):
            layout.addWidget(heading, place, 0)
        for down, across in product(range(rows), range(columns)):
            span, cover = (across, Cover(down)) if self._spans_go_across else (down, Cover(across))
            cell = self._cells[span, cover] = (SmallCell if is_compact else LargeCell)(partial(clicked, span, cover))
            layout.addWidget(cell, down + 1, across + 1)

    def present(self, grid: Grid, is_in_a_strip: bool) -> None:
        self._grid = grid
        between = " " if self._spans_go_across and len(grid.spans) < MOST_TILES_ACROSS else "\n"
        spans = [f"{span.band}{between}{span.limit}".strip() for span in grid.spans]
        dice = " or ".join(dict.fromkeys(each.die for cells in grid.cells for each in cells if each.die))
        subject = ": ".join(filter(None, [grid.weapon, grid.chosen.name])).upper()
        self._caption.show_text(f"{subject} {dice}" if grid.is_compact or grid.weapon else "")
        is_unexplained = grid.is_compact and not is_in_a_strip
        self._reasons.show_text(f"{grid.chosen}: {', '.join(grid.chosen.reasons)}" if is_unexplained else "")
        rows, columns = (grid.covers, spans) if self._spans_go_across else (spans, grid.covers)
        for heading, text in zip(self._columns, columns, strict=True):
            heading.setText((text if grid.is_compact or grid.weapon else f"{grid.chosen.name} · {text}").upper())
        for heading, text in zip(self._rows, rows, strict=True):
            heading.setText(text)
        for (span, cover), cell in self._cells.items():
            target = grid.cells[span][cover]
            cell.setAccessibleName(f"{' '.join(spans[span].split())}, {grid.covers[cover]}")
            cell.setAccessibleDescription(str(target))
            set_look(cell, "chosen" if (span, cover) == (grid.span, grid.cover) else "card")
            cell.present(target)


class SmallCell(Card):
    """A score alone, in a grid of many. A label in each would have the whole panel laid out again for every change."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__("", None, on_click)
        self._figure = ""
        self.setFixedHeight(COMPACT_CELL_HEIGHT)

    def present(self, target: TargetNumber) -> None:
        if str(target) != self._figure:
            self._figure = str(target)
            self.setMinimumWidth(_width_of(self._figure))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font(SMALL_FIGURE, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._figure)


@cache
def _width_of(figure: str) -> int:
    return QFontMetrics(font(SMALL_FIGURE, bold=True)).horizontalAdvance(figure) + 4


class LargeCell(Card):
    """A score with its die and its reasons."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        figure, die, words = _figure(), label(look="small"), label(look="small", wrap=True, centred=True)
        super().__init__("", column(row(STRETCH, figure, die, STRETCH, spacing=4), words, STRETCH, spacing=0), on_click)
        self._figure, self._die, self._words = figure, die, words

    def present(self, target: TargetNumber) -> None:
        _show_figure(self._figure, target, is_cramped=True)
        self._die.show_text(target.die)
        self._words.setText(", ".join(target.reasons))


class StripView(QWidget):
    """One attack's numbers, under its heading."""

    def __init__(self, stacked: tuple[bool, ...], is_one_line: bool, on_overrule: Picker) -> None:
        super().__init__()
        across = len(stacked) if len(stacked) <= MOST_TILES_ACROSS else MOST_TILES_ACROSS - 1
        self._heading = label(look="strong", wrap=is_one_line)
        self._tiles = [Tile(across, is_stacked, is_one_line, on_overrule) for is_stacked in stacked]
        lines = [row(*self._tiles[start : start + across], spacing=4) for start in range(0, len(stacked), across or 1)]
        for line in lines:
            for place in range(line.count()):
                line.setStretch(place, 1)
        if is_one_line:
            self._heading.setFixedWidth(88)
            for place, share in enumerate(ONE_LINE_SHARES[:across]):
                lines[0].setStretch(place, share)
        self.setLayout((row if is_one_line else column)(self._heading, *lines, spacing=2))

    def present(self, strip: Strip) -> None:
        self._heading.setText(strip.heading)
        self._heading.setVisible(bool(strip.heading))
        for tile, number in zip(self._tiles, strip.numbers, strict=True):
            tile.present(number)


class Tile(Card):
    """One number with its reasons. A click overrules it."""

    def __init__(self, across: int, is_stacked: bool, is_small: bool, on_overrule: Picker) -> None:
        name, reasons, figure = label(look="section", wrap=True), label(look="small", wrap=True), _figure()
        if is_stacked:
            layout: QLayout = column(name, figure, reasons, STRETCH, spacing=0, margin=4)
            figure.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        elif across > 3:
            layout = column(row(figure, name, STRETCH), reasons, STRETCH, spacing=0, margin=4)
        else:
            layout = beside = row(figure, column(STRETCH, name, reasons, STRETCH, spacing=0), spacing=8, margin=4)
            beside.setStretch(1, 1)
        super().__init__("", layout, lambda: self._target and on_overrule(self._target))
        self._name, self._reasons, self._figure, self._is_cramped = name, reasons, figure, across > 2
        self._is_small = is_small
        self._target: TargetNumber | None = None

    def present(self, number: TargetNumber | Readout) -> None:
        self._target = number if isinstance(number, TargetNumber) and number.key else None
        self.setAccessibleName(number.name)
        self.setAccessibleDescription(str(number))
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._target else Qt.CursorShape.ArrowCursor)
        self._name.setText(f"{number.name.upper()} {number.die.replace(' ', TIE)}".strip())
        self._reasons.setText(", ".join(filter(None, number.reasons)))
        _show_figure(self._figure, number, self._is_cramped, self._is_small)


class Overruling(QWidget):
    """Where the GM sets a score in place of the book's."""

    def __init__(self, on_set: Setter, on_forget: Callable[[str], object]) -> None:
        super().__init__()
        self._key = ""
        self._stepper = Stepper("", lambda score: on_set(self._key, score))
        self._reasons = label(look="small", wrap=True)
        by_the_book = button("By the book", lambda: on_forget(self._key), "quiet")
        self.setLayout(row(self._stepper, by_the_book, Stretched(self._reasons)))

    def present(self, target: TargetNumber, score: int) -> None:
        self._key = target.key
        self._reasons.setText(", ".join(filter(None, target.reasons)))
        self._stepper.present(f"Overrule {target.name.lower()}", score, 0, HIGHEST_SCORE)


class Notes(QWidget):
    """What the procedure has to say besides its numbers."""

    def __init__(self, is_alone: bool) -> None:
        super().__init__()
        self._words = label("", "empty" if is_alone else "small", wrap=True, centred=is_alone)
        self.setLayout(row(self._words))

    def present(self, text: str) -> None:
        self._words.setText(text)


def _figure() -> QLabel:
    figure = label("", "figure", centred=True)
    figure.setMinimumWidth(0)
    figure.setFixedHeight(40)
    return figure


def _show_figure(figure: QLabel, number: TargetNumber | Readout, is_cramped: bool, is_small: bool = False) -> None:
    is_long = len(str(number)) > LONGEST_BIG_FIGURE * (1 if is_cramped else 2)
    set_look(figure, "long-figure" if is_long or is_small else "figure")
    figure.setText(str(number))
