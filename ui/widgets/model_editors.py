"""Edits a model's figures and its gear."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from gm_assistant.forces.roster import Item, Model
from gm_assistant.measures import shown
from gm_assistant.plugin.game import Stat
from gm_assistant.rules.entry import Figure, Origin
from gm_assistant.rules.kinds import FigureSpec
from ui.widgets.basics import button, clear, label, set_look, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Field

MARKS = "".join(origin.mark for origin in Origin)
NARROWEST, LETTER = 27, 7
"""The least width of a figure, and about that of a character, in pixels."""


class StatEditor(QWidget):
    """A model's own figures to type over, and beneath them what they come to in play."""

    def __init__(self, on_edit: Callable[[str, Figure | None], object]) -> None:
        super().__init__()
        self._on_edit = on_edit
        self._cells: dict[FigureSpec, tuple[QLabel, Field, QLabel]] = {}
        self._widths: list[int] = []
        self._own: dict[str, Figure] = {}
        self._across = 0
        # Or a long list of gear beneath would squeeze the headings away.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(2)
        self._grid.setVerticalSpacing(0)

    def show_stats(self, model: Model, stats: list[Stat]) -> None:
        self._own = model.figures
        if [stat.spec for stat in stats] != list(self._cells):
            clear(self._grid)
            self._cells, self._across = {stat.spec: self._column(stat.spec) for stat in stats}, 0
        for stat in stats:
            heading, field, in_play = self._cells[stat.spec]
            plain = stat.text if stat.is_derived else stat.text.rstrip(MARKS)
            heading.setText(stat.spec.label.replace(" ", "\n") + stat.text.removeprefix(plain))
            own = model.figures.get(stat.spec.key)
            field.setReadOnly(stat.is_derived)
            set_look(field, "count" if stat.is_derived else "cell")
            if stat.is_derived or own is None:
                field.show_text(shown(stat.text) if stat.is_derived else "")
            else:
                is_dice = stat.spec.is_distance and isinstance(own, str)
                field.show_text(str(own) if is_dice else shown(stat.spec.show(own)))
            field.setPlaceholderText(shown(stat.text) or "–")
            in_play.setText("" if own is None or shown(plain) in (field.text(), "–") else stat.text)
        self._widths = [
            max(NARROWEST, LETTER * max(map(len, [shown(stat.text), *stat.spec.label.split()])) + 4) for stat in stats
        ]
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _arrange(self) -> None:
        """In as few bands as fit the width."""
        count, across = len(self._widths), 0
        for bands in range(1, count + 1):
            across = ceil(count / bands)
            if sum(max(self._widths[place::across]) + 2 for place in range(across)) <= self.width():
                break
        if across != self._across:
            self._across = across
            for place, cell in enumerate(self._cells.values()):
                for line, widget in enumerate(cell):
                    self._grid.removeWidget(widget)
                    self._grid.addWidget(widget, 3 * (place // across) + line, place % across)
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, max(self._widths[place::across]) if place < across else 0)

    def _column(self, spec: FigureSpec) -> tuple[QLabel, Field, QLabel]:
        field = Field(spec.label, "–", partial(self._typed, spec))
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.setMinimumWidth(20)
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_look(field, "cell")
        heading, in_play = label(look="small", centred=True), label(look="changed", centred=True)
        heading.setMinimumWidth(0)
        in_play.setMinimumWidth(0)
        return heading, field, in_play

    def _typed(self, spec: FigureSpec, text: str) -> None:
        self._on_edit(spec.key, spec.read(spec.in_inches(text, self._own.get(spec.key))))


class GearChips(Flow):
    """A model's gear, as chips that a click removes."""

    def __init__(self, on_remove: Callable[[Item], object]) -> None:
        super().__init__()
        self._on_remove = on_remove
        self._shown: Sequence[Item] = ()

    def show_items(self, items: Sequence[Item]) -> None:
        if items != self._shown:
            self._shown = items
            self.show_only(
                button(f"{item}  ×", partial(self._on_remove, item), "chip", name=f"Remove {item.entry.name}")
                for item in items
            )


class TagChips(Flow):
    """The tags that an entry may have, as chips that a click turns on or off."""

    def __init__(self, on_change: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__()
        self._on_change = on_change

    def show_tags(self, offered: Iterable[str], chosen: Sequence[str]) -> None:
        def flip(tag: str, _on: bool) -> None:
            self._on_change(tuple(sorted({*chosen} ^ {tag})))

        self.show_only(toggle(tag.replace("-", " "), tag in chosen, partial(flip, tag)) for tag in offered)
