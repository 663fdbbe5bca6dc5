"""A calculation's questions and target numbers, drawn from its description."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from gm_assistant.combat.form import Control, Input
from gm_assistant.combat.target import TargetNumber
from gm_assistant.game.calculation import Grid, Readout, Strip
from ui.widgets.basics import STRETCH, column, frame, label, row, toggle
from ui.widgets.card import Card
from ui.widgets.inputs import Choice, Stepper

Setter = Callable[[str, int], object]
Picker = Callable[[TargetNumber], object]
MOST_TILES_ACROSS = 4
LONGEST_BIG_FIGURE = 5


def input_row(inputs: Iterable[Input], on_set: Setter) -> QLayout:
    controls = [_control(each, partial(on_set, each.key)) for each in inputs]
    has_choice = any(isinstance(control, Choice) for control in controls)
    return row(*controls, *([] if has_choice else [STRETCH]), spacing=6 if has_choice else 4)


def _control(asked: Input, on_set: Callable[[int], object]) -> QWidget:
    if asked.control is Control.TOGGLE:
        return toggle(asked.label, bool(asked.value), on_set)
    if asked.control is Control.COUNT:
        return Stepper(asked.label, on_set).show_value(asked.value, asked.low, asked.high)
    choice = Choice(asked.label, on_set)
    choice.offer(((option, place) for place, option in enumerate(asked.options)), asked.value)
    return choice


def grid_of(grid: Grid, on_set: Setter, on_overrule: Picker) -> QLayout:
    """A click picks a cell, and a click on the picked one overrules it."""
    layout = QGridLayout()
    layout.setSpacing(4)
    layout.setContentsMargins(0, 0, 0, 0)
    for place, heading in enumerate(grid.columns, 1):
        layout.addWidget(label(f"{grid.cells[0].name} · {heading}".upper(), "section", centred=True), 0, place)
        layout.setColumnStretch(place, 1)
    for place, heading in enumerate(grid.rows, 1):
        layout.addWidget(label(heading, "strong"), place, 0)
    for place, target in enumerate(grid.cells):
        down, across = divmod(place, len(grid.columns))
        words = label(", ".join(target.reasons), "small", wrap=True, centred=True)
        name = f"{grid.rows[down].split()[0]}, {grid.columns[across]}"
        action = partial(on_overrule, target) if place == grid.chosen else partial(on_set, grid.key, place)
        cell = Card(name, column(_figure(target), words, STRETCH, spacing=0, margin=2), action, place == grid.chosen)
        cell.setAccessibleDescription(str(target))
        layout.addWidget(cell, down + 1, across + 1)
    return layout


def strip_of(strip: Strip, on_overrule: Picker) -> QLayout:
    numbers, lines = strip.numbers, []
    across = len(numbers) if len(numbers) <= MOST_TILES_ACROSS else MOST_TILES_ACROSS - 1
    for start in range(0, len(numbers), across or 1):
        tiles = row(*(_tile(each, across, on_overrule) for each in numbers[start : start + across]), spacing=4)
        for place in range(tiles.count()):
            tiles.setStretch(place, 1)
        lines.append(tiles)
    return column(*([label(strip.heading, "strong")] if strip.heading else []), *lines, spacing=2)


def _tile(number: TargetNumber | Readout, across: int, on_overrule: Picker) -> QWidget:
    name = label(number.name.upper(), "section", wrap=True)
    reasons = label(", ".join(filter(None, number.reasons)), "small", wrap=True)
    figure = _figure(number, is_cramped=across > 2)
    if across > 2 and len(str(number)) > 3:
        layout: QLayout = column(name, figure, reasons, STRETCH, spacing=0, margin=4)
        figure.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    elif across > 3:
        layout = column(row(figure, name, STRETCH), reasons, STRETCH, spacing=0, margin=4)
    else:
        layout = beside = row(figure, column(STRETCH, name, reasons, STRETCH, spacing=0), spacing=8, margin=4)
        beside.setStretch(1, 1)
    if isinstance(number, TargetNumber) and number.key:
        tile: QWidget = Card(number.name, layout, partial(on_overrule, number))
    else:
        tile = frame(layout, "card")
        tile.setAccessibleName(number.name)
    tile.setAccessibleDescription(str(number))
    return tile


def _figure(number: TargetNumber | Readout, is_cramped: bool = True) -> QLabel:
    is_long = len(str(number)) > LONGEST_BIG_FIGURE * (1 if is_cramped else 2)
    figure = label(str(number), "long-figure" if is_long else "figure", centred=True)
    figure.setMinimumWidth(0)
    figure.setFixedHeight(40)
    return figure
