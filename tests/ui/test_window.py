import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor

from gm_assistant.battle.turn import Schedule
from gm_assistant.errors import UserError
from ui.services.error_handler import ErrorHandler
from ui.widgets import theme
from ui.widgets.events import reported


@pytest.fixture
def playing(gm):
    """By way of the start page, since the panels are then laid out in a window that is already showing."""
    gm.click("Play the Farm")
    return gm


def in_view(gm):
    return {name: dock.geometry() for name, dock in gm.window.area.docks.items() if gm.in_view(dock)}


def test_the_first_start_offers_something_to_do_and_later_ones_recent_work(gm):
    assert all(gm.find(name) for name in ("Play the Farm", "New roster", "New scenario", "New campaign"))
    assert "Thrugg's patrol" not in gm.reads()

    gm.click("Play the Farm")
    gm.space()
    gm.click("Start page")
    assert "RECENT WORK The Battle at the Farm Battle" in gm.reads()

    gm.click("The Battle at the Farm")
    assert gm.panel("tracker").phase.text() == "Shooting"


def test_all_twelve_units_and_every_number_are_in_sight_in_play(aiming):
    aiming.window.resize(1340, 650)
    aiming.settle()
    numbers = ("Long to 24″, Hard cover", "4 Orks with bolt guns: save", "Hruk: save", "Apply")
    widgets = [*aiming.panel("forces").rows.values(), *map(aiming.find, numbers)]

    assert len(widgets) == 12 + 4
    assert [widget.visibleRegion().boundingRect() for widget in widgets] == [widget.rect() for widget in widgets]


def test_each_layout_is_remembered_and_can_be_reset(playing):
    shipped = in_view(playing)
    docks = playing.window.area.docks
    assert docks["log"].features() == docks["log"].DockWidgetFeature.NoDockWidgetFeatures

    playing.command("lock")
    docks["log"].close()
    docks["dice"].close()
    playing.window.area.resizeDocks([docks["forces"]], [400], Qt.Orientation.Horizontal)
    playing.settle()
    arranged = in_view(playing)
    assert arranged["forces"].width() < shipped["forces"].width()
    playing.click("Prep")
    playing.restart()
    assert sorted(in_view(playing)) == ["roster", "sides"]
    playing.click("Back to the battle")
    assert in_view(playing) == arranged

    playing.command("lock")
    playing.command("reset-layout")
    assert in_view(playing) == shipped


def test_reset_brings_back_a_panel_stranded_off_the_screen(playing):
    shipped, dock = in_view(playing), playing.window.area.docks["tracker"]
    playing.command("lock")
    dock.setFloating(True)
    dock.setGeometry(QRect(3000, 0, 300, 300))
    playing.command("lock")

    playing.command("reset-layout")

    assert (dock.isFloating(), in_view(playing)) == (False, shipped)


def test_any_panel_can_join_either_layout(playing):
    playing.command("show-print")
    playing.click("Prep")
    playing.command("show-tracker")

    assert "Movement" in playing.reads("tracker")


def test_the_theme_is_remembered(playing):
    playing.command("theme-dark")
    playing.restart()

    assert playing.window.grab().toImage().pixelColor(700, 10) == QColor(theme.DARK.window)


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_at_least_4_5(colours):
    inks = (colours.text, colours.muted, colours.accent, colours.danger)
    grounds = (colours.window, colours.panel, colours.raised, colours.tint, colours.warning_tint)
    pairs = [(colours.on_accent, colours.accent), *((ink, ground) for ink in inks for ground in grounds)]

    assert [pair for pair in pairs if max(map(luminance, pair)) / min(map(luminance, pair)) < 4.5] == []


def test_an_unexpected_error_is_logged_and_shown_and_play_goes_on(playing, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Schedule, "after", lambda *_: 1 / 0)
        playing.space()

    assert "Something went wrong (ZeroDivisionError" in playing.message
    assert "Traceback" in (playing.home / "gm-assistant.log").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in playing.unexpected.pop()
    playing.space()
    assert playing.panel("tracker").phase.text() == "Shooting"


def test_a_failure_to_show_an_error_is_not_itself_shown(playing, qtbot):
    playing.workspace.complained.connect(lambda _text: 1 / 0)

    with qtbot.captureExceptions() as failures, ErrorHandler(playing.workspace), reported():
        raise UserError("No.")

    assert (playing.message, [kind for kind, *_ in failures]) == ("No.", [ZeroDivisionError])
