"""A calculation's questions and target numbers, drawn from its description."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from gm_assistant.combat.calculation import Control, Grid, Input, Strip
from gm_assistant.combat.target import TargetNumber
from ui.widgets.basics import STRETCH, column, frame, label, row, toggle
from ui.widgets.card import Card
from ui.widgets.inputs import Choice, Stepper

Setter = Callable[[str, int], object]


def input_rows(inputs: Iterable[Input], on_set: Setter) -> list[QLayout]:
    rows: list[QLayout] = []
    for _, group in groupby(inputs, key=lambda each: each.row):
        controls = [_control(each, partial(on_set, each.key)) for each in group]
        has_choice = any(isinstance(control, Choice) for control in controls)
        rows.append(row(*controls, *([] if has_choice else [STRETCH]), spacing=10 if has_choice else 4))
    return rows


def _control(asked: Input, on_set: Callable[[int], object]) -> QWidget:
    if asked.control is Control.TOGGLE:
        return toggle(asked.label, bool(asked.value), on_set)
    if asked.control is Control.COUNT:
        return Stepper(asked.label, on_set).show_value(asked.value, asked.low, asked.high)
    choice = Choice(asked.label, on_set)
    choice.offer(((option, place) for place, option in enumerate(asked.options)), asked.value)
    return choice


def grid_of(grid: Grid, on_set: Setter) -> QLayout:
    layout = QGridLayout()
    layout.setSpacing(4)
    for place, heading in enumerate(grid.columns, 1):
        layout.addWidget(label(f"{grid.cells[0].name} · {heading}".upper(), "section", centred=True), 0, place)
        layout.setColumnStretch(place, 1)
    for place, heading in enumerate(grid.rows, 1):
        layout.addWidget(label(heading, "strong"), place, 0)
    for place, target in enumerate(grid.cells):
        down, across = divmod(place, len(grid.columns))
        words = label(", ".join(target.reasons), "small", wrap=True, centred=True)
        name = f"{grid.rows[down].split()[0]}, {grid.columns[across]}"
        cell = Card(name, column(_figure(target), words, STRETCH, spacing=0, margin=2), chosen=place == grid.chosen)
        cell.setAccessibleDescription(str(target))
        cell.clicked.connect(partial(on_set, grid.key, place))
        layout.addWidget(cell, down + 1, across + 1)
    return layout


def strip_of(strip: Strip) -> QLayout:
    tiles = row(*(_tile(target, is_narrow=len(strip.targets) > 3) for target in strip.targets), spacing=4)
    for place in range(tiles.count()):
        tiles.setStretch(place, 1)
    heading = strip.heading.strip(" ·")
    return column(*([label(heading, "strong")] if heading else []), tiles, spacing=2)


def _tile(target: TargetNumber, is_narrow: bool) -> QWidget:
    name, reasons = (
        label(target.name.upper(), "section", wrap=is_narrow),
        label(", ".join(target.reasons), "small", wrap=True),
    )
    if is_narrow:
        layout: QLayout = column(row(_figure(target), name, STRETCH), reasons, STRETCH, spacing=0, margin=4)
    else:
        layout = beside = row(_figure(target), column(STRETCH, name, reasons, STRETCH, spacing=0), spacing=8, margin=4)
        beside.setStretch(1, 1)
    tile = frame(layout, "card")
    tile.setAccessibleName(target.name)
    tile.setAccessibleDescription(str(target))
    return tile


def _figure(target: TargetNumber) -> QLabel:
    figure = label(str(target), "figure")
    figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
    figure.setMinimumWidth(0)
    figure.setFixedHeight(40)
    return figure
