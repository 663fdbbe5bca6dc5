"""Colours, type and icons, in light and dark."""

from functools import cache
from math import ceil
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImage, QPalette, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from gm_assistant.loading import folder_of

RESOURCES = folder_of("resources")
ICON_SIZE = 64
SCREEN_FONTS = ("Inter-Regular.otf", "Inter-Bold.otf", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf")


class Colours(NamedTuple):
    """The colours of one theme."""

    window: str
    panel: str
    raised: str
    field: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    tint: str
    warning: str
    warning_tint: str
    danger: str
    danger_tint: str


LIGHT = Colours(
    *("#e4e7ec", "#ffffff", "#f1f3f6", "#ffffff", "#cbd1da"),
    *("#1a1f27", "#545d6b", "#939ba8"),
    *("#1f5fbf", "#ffffff", "#e0ebfc"),
    *("#8f5700", "#fff4dc", "#b3261e", "#fdeceb"),
)
DARK = Colours(
    *("#111418", "#1c2026", "#282d35", "#15181d", "#3b424d"),
    *("#e9ecf1", "#a7b0bd", "#6c7583"),
    *("#7db1ff", "#0d1626", "#22344f"),
    *("#f0b952", "#352b16", "#ff8f87", "#3d1f1e"),
)
_in_use = LIGHT


def colours() -> Colours:
    return _in_use


def apply_theme(choice: str) -> None:
    global _in_use
    qt_app = QApplication.instance()
    assert isinstance(qt_app, QApplication)
    _set_up(qt_app)
    system_is_dark = qt_app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = _in_use = DARK if choice == "Dark" or (choice != "Light" and system_is_dark) else LIGHT
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    text = sheet.substitute(chosen._asdict(), icons=(RESOURCES / "icons").as_posix())
    if text != qt_app.styleSheet():
        qt_app.setPalette(_palette(chosen))
        qt_app.setStyleSheet(text)
        # On Windows and macOS, that gives lists and menus the system's own fonts back.
        qt_app.setFont(qt_app.font())
        for widget in qt_app.allWidgets():
            if isinstance(widget, QAbstractButton) and widget.property("icon_name"):
                set_icon(widget, widget.property("icon_name"))


def set_icon(button: QAbstractButton, name: str) -> None:
    """The icon follows later changes of theme."""
    button.setProperty("icon_name", name)
    shown = QIcon(icon(name, colours().on_accent if button.objectName() == "primary" else colours().text))
    shown.addPixmap(icon(name, colours().faint).pixmap(ICON_SIZE), QIcon.Mode.Disabled)
    button.setIcon(shown)


def blank_picture(width: float, height: float, sharpness: float) -> QPixmap:
    """A clear one, to paint once and show often. `sharpness` is the screen's pixels to each of ours."""
    picture = QPixmap(max(ceil(width * sharpness), 1), max(ceil(height * sharpness), 1))
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


@cache
def font(size: int, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(size)
    made.setBold(bold)
    return made


@cache
def icon(name: str, colour: str) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    sized = drawing.replace("<svg ", f'<svg width="{ICON_SIZE}" height="{ICON_SIZE}" ', 1)
    return QIcon(QPixmap.fromImage(QImage.fromData(QByteArray(sized.encode()), "svg")))  # type: ignore[arg-type]


@cache
def _set_up(qt_app: QApplication) -> None:
    for name in SCREEN_FONTS:
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / name))
    usual = QFont(["Inter", "DejaVu Sans"])
    usual.setPixelSize(13)
    # Scripts that need shaping still get it. For the rest it would only kern, and it slows the start and every repaint.
    usual.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    qt_app.setFont(usual)
    qt_app.setWindowIcon(icon("app", ""))


def _palette(chosen: Colours) -> QPalette:
    palette, role = QPalette(QColor(chosen.raised), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (chosen.field, (role.Base,)),
        (chosen.raised, (role.AlternateBase, role.Dark)),
        (chosen.tint, (role.Highlight,)),
        (chosen.accent, (role.Link, role.LinkVisited, role.Accent)),
        (chosen.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
