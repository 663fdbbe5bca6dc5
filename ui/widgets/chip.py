"""A button that a recycler can fill."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from ui.widgets.basics import rename, set_look
from ui.widgets.theme import set_icon


class Chip(QPushButton):
    def __init__(self, on_click: Callable[[str], object], look: str = "chip", icon: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setMinimumWidth(1)
        set_look(self, look)
        if icon:
            set_icon(self, icon)
        self.clicked.connect(lambda: on_click(self.accessibleName()))

    def present(self, name: str, is_on: bool | None = None, text: str = "") -> None:
        """Whether it is on is for its owner to say, never for the click."""
        rename(self, text or name)
        self.setAccessibleName(name)
        self.setCheckable(is_on is not None)
        self.setChecked(bool(is_on))

    def nextCheckState(self) -> None:
        pass
