"""Every generator of a game, by subject."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea

from gm_assistant.rules.entry import Entry
from ui.widgets.basics import STRETCH, column, frame, label, refill, toggle
from ui.widgets.flow import Flow


class SubjectList(QScrollArea):
    """A button for each generator, under its subject. The short subjects come first, so that more are in view."""

    def __init__(self, on_choice: Callable[[str], object]) -> None:
        super().__init__()
        self._on_choice = on_choice
        self._listed: list[tuple[str, str, str]] = []
        self._buttons: dict[str, QPushButton] = {}
        self._subjects = column(spacing=2)
        self.setAccessibleName("Subjects")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(frame(column(self._subjects, STRETCH)))

    def show_sources(self, sources: Iterable[Entry], chosen: str) -> None:
        if (listed := [(each.group, each.name, each.ref) for each in sources]) != self._listed:
            self._listed = listed
            self._build()
        for ref, each in self._buttons.items():
            each.setChecked(ref == chosen)

    def _build(self) -> None:
        subjects, self._buttons = defaultdict[str, list[QPushButton]](list), {}
        for subject, name, ref in sorted(self._listed):
            self._buttons[ref] = toggle(name, False, partial(self._choose, ref), "listed")
            subjects[subject].append(self._buttons[ref])
        ordered = sorted(subjects.items(), key=lambda each: (len(each[1]), each[0]))
        refill(
            self._subjects,
            *(column(label(name.upper(), "section"), Flow(each, 2), spacing=0) for name, each in ordered),
        )

    def _choose(self, ref: str, _on: bool) -> None:
        self._buttons[ref].setChecked(True)
        self._on_choice(ref)
