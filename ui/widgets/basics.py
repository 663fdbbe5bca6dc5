"""Small builders. Text given to them is always shown as it is, never as markup or a mnemonic."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from gm_assistant.measures import shown
from ui.widgets.containers import Ground
from ui.widgets.theme import set_icon

STRETCH = None
Box = TypeVar("Box", bound=QBoxLayout)
MenuItem = tuple[str, "Callable[[], object] | Sequence[MenuItem] | None"]
"""A title, and what it does or the menu that it opens. With neither it is disabled."""
Menu = Callable[[], Iterable[MenuItem]]
SEPARATOR: MenuItem = ("", None)


class Stretched(NamedTuple):
    """A part of a row or a column that takes a share of the spare room."""

    part: QWidget | QLayout
    share: int = 1


Part = QWidget | QLayout | Stretched | None


def literal(text: str) -> str:
    return shown(text).replace("&", "&&")


def set_look(widget: QWidget, look: str) -> None:
    if widget.objectName() != look:
        widget.setObjectName(look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(f"<qt>{escape(shown(text))}</qt>" if text else "")


class Label(QLabel):
    """A label that shows distances in the GM's chosen unit."""

    def setText(self, text: str) -> None:
        super().setText(shown(text))

    def show_text(self, text: str) -> None:
        """With no text, it takes no room."""
        self.setText(text)
        self.setVisible(bool(text))


def label(text: str = "", look: str = "", wrap: bool = False, centred: bool = False) -> Label:
    made = Label()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if centred:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    # Without this, one long name would widen its whole panel.
    made.setMinimumWidth(1)
    set_look(made, look)
    return made


def swatch(colour: str) -> QLabel:
    made = label()
    made.setFixedSize(12, 12)
    made.setStyleSheet(f"background: {QColor(colour).name()}; border-radius: 3px;")
    return made


class OnceButton(QPushButton):
    """A double click presses it once. For one whose first click brings the next thing under the mouse."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


def button(
    text: str,
    action: Callable[[], object] | None = None,
    look: str = "",
    icon: str = "",
    name: str = "",
    sort: type[QPushButton] = QPushButton,
) -> QPushButton:
    """`name` is for a button whose text does not say what it does."""
    made = sort(literal(text))
    made.setAccessibleName(name or text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    # Enter presses it, since in play Space is taken.
    made.setAutoDefault(True)
    set_look(made, look)
    set_tip(made, name)
    if icon:
        set_icon(made, icon)
    if action:
        made.clicked.connect(lambda: action())
    return made


def rename(made: QPushButton, text: str) -> None:
    made.setText(literal(text))
    made.setAccessibleName(text)


def toggle(text: str, on: bool, action: Callable[[bool], object], look: str = "chip") -> QPushButton:
    made = button(text, look=look)
    made.setCheckable(True)
    made.setChecked(on)
    made.clicked.connect(lambda: action(made.isChecked()))
    return made


def menu_button(name: str, items: Menu, text: str = "", icon: str = "more") -> QPushButton:
    made = button(text, look="" if text else "quiet", icon=icon, name=name)
    menu = QMenu(made)
    menu.aboutToShow.connect(lambda: fill_menu(menu, items()))
    made.setMenu(menu)
    return made


def fill_menu(menu: QMenu, items: Iterable[MenuItem]) -> None:
    menu.clear()
    for inner in menu.findChildren(QMenu):
        inner.deleteLater()
    for title, action in items:
        if isinstance(action, Sequence):
            fill_menu(menu.addMenu(literal(title)), action)
        else:
            item = menu.addAction(literal(title))
            item.setSeparator(not title)
            item.setEnabled(action is not None)
            item.triggered.connect(lambda _checked=False, action=action: action())


def fill(box: Box, *parts: Part) -> Box:
    for part in parts:
        content, share = part if isinstance(part, Stretched) else (part, 0)
        if content is None:
            box.addStretch()
        elif isinstance(content, QLayout):
            box.addLayout(content, share)
        else:
            box.addWidget(content, share)
    return box


def _spaced(box: Box, spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    return box


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return fill(_spaced(QHBoxLayout(), spacing, margin), *parts)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return fill(_spaced(QVBoxLayout(), spacing, margin), *parts)


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setLayout(layout)
    set_look(made, look)
    return made


def notice(text: str, answer: str, action: Callable[[], object]) -> QFrame:
    layout = row(Stretched(label(text, wrap=True)), button(answer, action, "quiet", sort=OnceButton))
    layout.setContentsMargins(8, 1, 2, 1)
    return frame(layout, "warning")


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(Ground(layout))
    return area


def splitter(top: QWidget, bottom: QWidget, shares: tuple[int, int]) -> QSplitter:
    made = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
    made.addWidget(top)
    made.addWidget(bottom)
    made.setSizes(shares)
    return made


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            # Later, since it may be the very button that is being clicked.
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def refill(box: QBoxLayout, *parts: Part) -> None:
    clear(box)
    fill(box, *parts)


class Elided(Label):
    """A label that ends in an ellipsis when it is short of room."""

    def __init__(self, text: str = "", look: str = "", narrowest: int = 40) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setMinimumWidth(narrowest)
        set_look(self, look)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        words = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, words)
