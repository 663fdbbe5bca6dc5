import pytest
from PySide6.QtWidgets import QWidget

from ui.widgets.on_screen import show_on_screen


@pytest.mark.parametrize("geometry", [(0, 0, 900, 3000), (5000, 4000, 600, 400), (-300, -200, 600, 400)])
def test_a_window_from_another_screen_opens_inside_this_one(qtbot, geometry):
    qtbot.addWidget(window := QWidget())
    window.setGeometry(*geometry)

    show_on_screen(window)

    qtbot.waitUntil(lambda: window.screen().availableGeometry().contains(window.frameGeometry()))
    assert window.width() == geometry[2]


def test_a_window_as_large_as_the_screen_is_maximised(qtbot):
    qtbot.addWidget(window := QWidget())
    window.resize(window.screen().availableSize())

    show_on_screen(window)

    assert window.isMaximized()
