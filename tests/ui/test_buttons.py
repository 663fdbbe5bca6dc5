import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from ui.widgets.basics import OnceButton, button


@pytest.mark.parametrize(("sort", "expected"), [(QPushButton, 2), (OnceButton, 1)])
def test_how_often_a_double_click_presses(qtbot, sort, expected):
    presses = []
    made = button("Apply", lambda: presses.append(1), sort=sort)
    qtbot.addWidget(made)
    made.show()

    QTest.mouseDClick(made.windowHandle(), Qt.MouseButton.LeftButton, pos=made.rect().center())

    assert len(presses) == expected
