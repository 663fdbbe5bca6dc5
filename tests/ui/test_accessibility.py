import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from gm_assistant.scenarios.scenario import SIDE_COLOURS
from tests.support import FARM
from ui.panels.heat_map import COLD, HOT, INK
from ui.shell import preferences
from ui.shell.layouts import NARROW_PLAY, NARROW_PREP, PANELS
from ui.widgets.theme import DARK, LIGHT

CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView, QPlainTextEdit, QTextBrowser)
GROUNDS = ("window", "panel", "raised", "field", "tint", "warning_tint", "danger_tint")


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        channels = (
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
            for each in QColor(colour).getRgbF()[:3]
        )
        return sum(share * each for share, each in zip((0.2126, 0.7152, 0.0722), channels, strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_ink_has_a_contrast_of_four_and_a_half_on_every_ground(theme):
    inks = ("text", "muted", "accent", "warning", "danger")
    pairs = [(getattr(theme, ink), getattr(theme, ground)) for ink in inks for ground in GROUNDS]
    pairs += [(theme.on_accent, theme.accent), (INK, COLD), (INK, HOT), *(("white", each) for each in SIDE_COLOURS)]

    assert contrast("#777777", "white") == pytest.approx(4.48, abs=0.01)
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.painted
def test_every_control_in_every_panel_has_a_name_and_takes_the_keyboard(playing):
    playing.workspace.app.campaigns.take_stock(playing.workspace.session.id)
    controls = []
    for begin in (lambda: None, lambda: playing.workspace.prepare(FARM)):
        begin()
        for panel_id in PANELS:
            playing.command(f"show-{panel_id}")
            controls += [
                each
                for each in playing.panel(panel_id).findChildren(QWidget)
                if isinstance(each, CONTROLS) and each.isVisible()
            ]
            nameless = [each for each in controls if not isinstance(each, QHeaderView) and not each.accessibleName()]
            unreachable = [
                each
                for each in controls
                if not isinstance(each, QHeaderView) and not each.focusPolicy() & Qt.FocusPolicy.TabFocus
            ]
            assert (panel_id, nameless, unreachable) == (panel_id, [], [])
            controls = []


@pytest.mark.painted
def test_with_nothing_open_every_panel_shows_something_to_do(gm):
    app = gm.workspace.app
    app.transactions.save("clear", dict.fromkeys(each.id for each in app.transactions.listing()))

    for panel_id in PANELS:
        gm.command(f"show-{panel_id}")
        panel = gm.panel(panel_id)
        has_controls = any(
            each.isVisible() and each.isEnabled()
            for each in panel.findChildren(QAbstractButton) + panel.findChildren(QComboBox)
        )
        assert has_controls or re.search("Choose|Click|Give|Start", gm.reads(panel_id)), panel_id


# 1920x1080 at 200%, less a task bar and a title; and 1366x768 with the largest text.
@pytest.mark.parametrize("size", [(960, 470), (910, 470)])
def test_on_a_small_screen_every_tab_fits_across_and_scrolls_down(playing, size):
    window = playing.window
    window.resize(*size)
    playing.settle()

    steps = {f"step-{step}": each for step, each in NARROW_PREP.items()}
    for command, layout in ({"play": NARROW_PLAY} | steps).items():
        playing.command(command)
        for column in layout:
            for panel_id in (each for _, tabs in column.stacks for each in tabs):
                playing.command(f"show-{panel_id}")
                areas = [each for each in playing.panel(panel_id).findChildren(QScrollArea) if each.isVisible()]
                assert (panel_id, max(each.horizontalScrollBar().maximum() for each in areas)) == (panel_id, 0)
        assert window.size().toTuple() == size
        assert all(
            bar.tabRect(bar.count() - 1).right() < bar.width()
            for bar in window.findChildren(QTabBar)
            if playing.in_view(bar)
        )
        buttons = [each for each in window.top_bar.findChildren(QAbstractButton) if each.isVisible()]
        assert all(each.visibleRegion().boundingRect() == each.rect() for each in buttons)


def test_the_systems_own_font_for_lists_gives_way_to_ours(gm):
    gm.command("theme-light")
    QApplication.setFont(QFont("Segoe UI"), "QAbstractItemView")

    gm.command("theme-dark")

    assert QApplication.font("QAbstractItemView").family() == "Inter"


def test_distances_can_be_shown_in_centimetres(aiming):
    assert "Short to 12″" in aiming.reads("combat")

    aiming.command("distances-centimetres")

    assert "Short to 30.5 cm" in aiming.reads("combat")
    assert "″" not in aiming.reads("combat")
    aiming.command("distances-inches")
    assert "Short to 12″" in aiming.reads("combat")


def test_a_new_text_size_restarts_the_window_at_that_scale(gm, monkeypatch):
    monkeypatch.setenv("QT_SCALE_FACTOR", "")

    gm.command("text-size-125%")

    assert (gm.window.is_to_restart, gm.window.isVisible()) == (True, False)
    preferences.scale_qt(gm.workspace.app.library)
    assert preferences.os.environ["QT_SCALE_FACTOR"] == "1.25"
