"""Inputs that report only what the GM does, never what a redraw sets."""

from collections.abc import Callable, Iterable
from math import ceil, floor
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from gm_assistant.distances import centimetres, inches_of
from gm_assistant.errors import StorageError, UserError
from gm_assistant.measures import is_metric, shown, unit
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, read_figure
from ui.widgets.basics import Menu, button, label, menu_button, row, set_look
from ui.widgets.events import ENTER, is_undo_key, reported

T = TypeVar("T")
WIDEST_LIST = 700
LENGTH = FigureSpec("", "The distance", FigureFormat.INCHES)


class Field(QLineEdit):
    """A line of text that saves when it is left. Until the GM types or clicks in its text, Space is still Next."""

    def __init__(
        self, name: str, hint: str = "", on_edit: Callable[[str], object] | None = None, width: int = 0
    ) -> None:
        super().__init__()
        if width:
            self.setFixedWidth(width)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self._on_edit, self._saved = on_edit, ""
        self.editingFinished.connect(self.finish)

    def show_text(self, text: str) -> None:
        """Leaves alone what the GM is still typing."""
        self._saved = text
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if is_space and event.type() == QEvent.Type.ShortcutOverride and self.selectedText() == self.text():
            event.ignore()
            return False
        if is_undo_key(event) and not (self.isModified() and (self.text() or self._on_edit)):
            # With nothing being typed, it is the last change that the GM means.
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self._on_edit:
                self.setText(self._saved)
            self.clearFocus()
        else:
            super().keyPressEvent(event)
            if self._on_edit and event.key() in ENTER:
                self.clearFocus()

    @property
    def saves(self) -> bool:
        """Unlike a search box."""
        return self._on_edit is not None

    @property
    def is_unsaved(self) -> bool:
        return bool(self._on_edit) and self.isModified()

    def finish(self) -> None:
        if self._on_edit and self.isModified():
            self.setModified(False)
            try:
                self._on_edit(self.text())
            except StorageError:
                # It stays as typed, to be saved once there is room.
                self.setModified(True)
                raise


def finish_typing() -> None:
    """Leaves the field that is being typed in, in whichever window, so that it saves."""
    if isinstance(field := QApplication.focusWidget(), Field) and field.is_unsaved:
        field.clearFocus()


def holds_saved_text(widget: QWidget) -> bool:
    return isinstance(widget, TextBox) or (isinstance(widget, Field) and widget.saves and bool(widget.text()))


def whole_number(text: str, what: str) -> int:
    if not (text.strip().isdecimal() and len(text.strip()) <= 9):
        raise UserError(f"{what} must be a whole number, not “{text}”.")
    return int(text)


def decimal(text: str, what: str, low: float, high: float) -> float:
    if not isinstance(value := read_figure(text), int | float) or not low <= value <= high:
        raise UserError(f"{what} must be a number from {low:g} to {high:g}, not “{text}”.")
    return value


def distance(text: str, what: str, low: float, high: float) -> float:
    """It is typed in the GM's unit. The limits and the answer are in inches."""
    typed = decimal(text, what, float(unit().figure(low)), float(unit().figure(high)))
    return min(max(round(typed / unit().to_the_inch, 3), low), high)


def named(text: str) -> str:
    if not text.strip():
        raise UserError("A name cannot be blank.")
    return text.strip()


class Choice(QComboBox, Generic[T]):
    """A drop-down list of titles, each with a value."""

    def __init__(self, name: str, on_choice: Callable[[T], object], width: int = 0) -> None:
        super().__init__()
        if width:
            self.setFixedWidth(width)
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
        offered, earlier = list(options), self._options
        self._options = offered
        if len(offered) != len(earlier):
            self.clear()
            self.addItems([shown(text) for text, _ in offered])
        elif offered != earlier:
            for place, (text, _) in enumerate(offered):
                self.setItemText(place, shown(text))
        values = [value for _, value in offered]
        otherwise = 0 if or_first else -1
        self.setCurrentIndex(values.index(chosen) if chosen in values else otherwise)

    def reoffer(self, options: Iterable[tuple[str, T]]) -> None:
        """Keeps the GM's choice if it is still among them, and otherwise takes the first."""
        self.offer(options, self.chosen, or_first=True)

    def showPopup(self) -> None:
        """The list is as wide as its longest option, however narrow the box."""
        view = self.view()
        longest = view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width() + 2 * view.frameWidth()
        view.setMinimumWidth(min(longest, WIDEST_LIST))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it changes nothing."""
        event.ignore()


class Stepper(QWidget):
    """A whole number to nudge, or to type over. One whose caption ends in ″ is inches, shown in the GM's unit."""

    def __init__(
        self,
        name: str,
        on_change: Callable[[int], object],
        caption: str | None = None,
        step: int = 1,
        on_measure: Callable[[float], object] | None = None,
    ) -> None:
        super().__init__()
        self._name, self._on_change, self.step = name, on_change, step
        self._is_captioned, self._is_distance = caption != "", (caption or name).endswith("″")
        self._on_measure = on_measure
        self.inches: float | None = None
        """The exact value of a distance that need not be whole. Its centimetres go to `on_measure`, as inches."""
        self._value, self._allowed = 0, range(0)
        self._less = button("−", lambda: self._nudge(-1), "step", name=f"{name}: less")
        self._more = button("+", lambda: self._nudge(1), "step", name=f"{name}: more")
        self._field = Field(name, on_edit=self._typed, width=30)
        self._field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        set_look(self._field, "count")
        words = self._caption = label(name if caption is None else caption, "muted")
        self.setLayout(row(words, self._less, self._field, self._more, spacing=2))
        words.setContentsMargins(3, 0, 3, 0)
        words.setVisible(self._is_captioned)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def present(self, name: str, value: int, low: int, high: int) -> None:
        if name != self._name:
            self._name, self._is_distance = name, name.endswith("″")
            self._caption.setText(name if self._is_captioned else "")
            self._field.setAccessibleName(name)
            for each, way in ((self._less, "less"), (self._more, "more")):
                each.setAccessibleName(f"{name}: {way}")
                each.setToolTip("")
        self.show_value(value, low, high)

    def show_value(self, value: int, low: int, high: int) -> "Stepper":
        self._value, self._allowed = value, range(low, high + 1)
        self._field.setFixedWidth(44 if self._is_metric else 30)
        self._field.show_text(self._shown)
        self._less.setEnabled(value > low)
        self._more.setEnabled((self.inches if self._is_metric and self.inches else value) < high)
        return self

    def finish_typing(self) -> None:
        self._field.finish()

    @property
    def _is_metric(self) -> bool:
        return self._is_distance and is_metric()

    @property
    def _shown(self) -> str:
        return self._figure(self.inches if self._is_metric and self.inches is not None else self._value)

    def _nudge(self, way: int) -> None:
        if self._is_metric and self.inches is not None and self._on_measure:
            length = centimetres(self.inches)
            self._on_measure(inches_of(floor(length) + 1 if way > 0 else max(ceil(length) - 1, 0)))
        else:
            self._on_change(self._value + way * self.step)

    def _figure(self, value: float) -> str:
        return f"{centimetres(value):g}" if self._is_metric else str(value)

    def _typed(self, text: str) -> None:
        self._field.setText(self._shown)
        self._field.clearFocus()
        value = read_figure(LENGTH.in_inches(text) if self._is_metric else text)
        if self._is_metric and isinstance(value, float):
            if self.inches is not None and self._on_measure and self._allowed[0] <= value <= self._allowed[-1]:
                self._on_measure(value)
                return
            value = round(value)
        if not isinstance(value, int) or value not in self._allowed:
            low, high = self._figure(self._allowed[0]), self._figure(self._allowed[-1])
            sort = "a number" if self._is_metric else "a whole number"
            raise UserError(f"{self._name} must be {sort} from {low} to {high}, not “{text}”.")
        self._on_change(value)


class LeadingField(Field):
    """Enter saves it and leads on to the next thing to type. What is refused stays, to be typed over."""

    def __init__(self, name: str, hint: str, on_edit: Callable[[str], object], on_enter: Callable[[], object]) -> None:
        super().__init__(name, hint, on_edit)
        self._on_enter = on_enter

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
            return
        try:
            self.finish()
        except UserError:
            self.setModified(True)
            self.selectAll()
            raise
        self.clearFocus()
        self._on_enter()


class TextBox(QPlainTextEdit):
    """Several lines of text, saved as they are typed."""

    def __init__(self, name: str, hint: str, on_edit: Callable[[str], object], height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(shown(hint))
        self.setTabChangesFocus(True)
        if height:
            self.setFixedHeight(height)
        self._saved = ""
        self.textChanged.connect(lambda: on_edit(self.toPlainText()))

    def show_text(self, text: str) -> None:
        """What could not be saved stays, for as long as the GM is in the box and the saved text is the same."""
        is_unsaved, self._saved = text == self._saved and self.hasFocus(), text
        if text != self.toPlainText() and not is_unsaved:
            with QSignalBlocker(self):
                self.setPlainText(text)


class TitleBar(QWidget):
    """A document's name to type over, with menus to open another and to act on this one."""

    def __init__(self, noun: str, on_rename: Callable[[str], object], others: Menu, actions: Menu) -> None:
        super().__init__()
        self.name = Field(f"{noun} name", on_edit=lambda text: on_rename(named(text)))
        set_look(self.name, "strong")
        self.others = menu_button(f"Open another {noun.lower()}", others, icon="chevron-down")
        self.more = menu_button(f"More for this {noun.lower()}", actions)
        self.setLayout(row(self.name, self.others, self.more, spacing=2))
