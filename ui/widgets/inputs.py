"""Inputs that report only what the GM does, never what a redraw sets."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QStyledItemDelegate, QWidget

from gm_assistant.errors import UserError
from ui.widgets.basics import button, label, row

T = TypeVar("T")


class Field(QLineEdit):
    """While it is empty it lets Space through, so that a search box cannot swallow the Next key."""

    def __init__(self, name: str, hint: str = "", on_edit: Callable[[str], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self._on_edit = on_edit
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        """Leaves alone what the GM is still typing."""
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        is_shortcut = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if isinstance(event, QKeyEvent) and is_shortcut and event.key() == Qt.Key.Key_Space and not self.text():
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self._on_edit and self.isModified():
            self.setModified(False)
            self._on_edit(self.text())


def whole_number(text: str, what: str) -> int:
    if not (text.strip().isdecimal() and len(text.strip()) <= 9):
        raise UserError(f"{what} must be a whole number, not “{text}”.")
    return int(text)


def named(text: str) -> str:
    if not text.strip():
        raise UserError("A name cannot be blank.")
    return text.strip()


class Choice(QComboBox, Generic[T]):
    def __init__(self, name: str, on_choice: Callable[[T], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(18)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._options: list[tuple[str, T]] = []
        self.activated.connect(lambda index: on_choice(self._options[index][1]))

    @property
    def chosen(self) -> T | None:
        return self._options[self.currentIndex()][1] if self.currentIndex() >= 0 else None

    def offer(self, options: Iterable[tuple[str, T]], chosen: T | None, or_first: bool = False) -> None:
        if (offered := list(options)) != self._options:
            self._options = offered
            self.clear()
            self.addItems([text for text, _ in offered])
        values = [value for _, value in offered]
        self.setCurrentIndex(values.index(chosen) if chosen in values else or_first - 1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it changes nothing."""
        event.ignore()


class Stepper(QWidget):
    def __init__(self, name: str, on_change: Callable[[int], object], caption: str | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.value = 0
        self.less = button("−", lambda: on_change(self.value - 1), "step", name=f"{name}: less")
        self.more = button("+", lambda: on_change(self.value + 1), "step", name=f"{name}: more")
        self._shown = label(look="strong", centred=True)
        self._shown.setMinimumWidth(22)
        self.setLayout(
            row(label(name if caption is None else caption, "muted"), self.less, self._shown, self.more, spacing=3)
        )
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_value(self, value: int, low: int, high: int) -> "Stepper":
        self.value = value
        self._shown.setText(str(value))
        self.less.setEnabled(value > low)
        self.more.setEnabled(value < high)
        return self
