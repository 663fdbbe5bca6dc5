"""A document's name, ready to be typed over, with menus to open another and to act on this one."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import MenuItem, menu_button, row, set_look
from ui.widgets.inputs import Field, named

Menu = Callable[[], Iterable[MenuItem]]


class TitleBar(QWidget):
    def __init__(self, noun: str, on_rename: Callable[[str], object], others: Menu, actions: Menu) -> None:
        super().__init__()
        self.name = Field(f"{noun} name", on_edit=lambda text: on_rename(named(text)))
        set_look(self.name, "strong")
        self.others = menu_button(f"Open another {noun.lower()}", others, icon="chevron-down")
        self.more = menu_button(f"More for this {noun.lower()}", actions)
        self.setLayout(row(self.name, self.others, self.more, spacing=2))
