import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from tests.ui.fit import reminders
from tests.ui.fit.faults import faults_in
from tests.ui.fit.walk import panels_of
from ui.shell.layouts import PANELS, PLAY, PREP
from ui.widgets.basics import button, column, label, scrolling
from ui.widgets.containers import Viewport
from ui.widgets.theme import apply_theme


@pytest.mark.parametrize(("screen", "window"), [("1366 768 1", "1366x688"), ("1920 1080 1.5", "1280x640")])
def test_nothing_overlaps_or_is_cut_off(home, screen, window):
    walk = [sys.executable, "-X", "utf8", "-m", "tests.ui.fit.walk", *screen.split()]

    done = subprocess.run(walk, cwd=reminders.ROOT, capture_output=True, encoding="utf-8", check=False)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith(f" views at {window}\n")


def test_the_walk_reaches_every_panel_and_kind_of_reminder():
    assert {each for layout in (PLAY, *PREP.values()) for each in panels_of(layout)} == PANELS.keys()
    assert reminders.stored()[0] == reminders.places_that_remind(), "Run `python -m tests.ui.fit.reminders`."


@pytest.mark.parametrize(
    ("name", "box", "fault"),
    [
        ("roll", (250, 0, 100, 30), "QPushButton “Roll them all” is outside its parent"),
        ("roll", (0, 20, 120, 30), "QPushButton “Roll them all” overlaps Label “Seven or less”"),
        ("roll", (0, 0, 60, 30), "QPushButton “Roll them all” has its text cut off"),
        ("score", (0, 40, 50, 20), "Label “Seven or less” has its text cut off"),
        ("score", (0, 40, 120, 5), "Label “Seven or less” has its text cut off"),
        ("reason", (0, 70, 90, 40), "Label “It has lost two of its five to fire in one turn” has its text cut off"),
        ("list", (0, 120, 60, 60), "QScrollArea “Passed over” is too wide for its room"),
        ("panel", (150, 120, 140, 10), "Viewport “Apply” is too tall for its panel"),
        ("window", (0, 0, 300, 2000), "QWidget “Roll them all” is larger than the screen"),
    ],
)
def test_a_planted_fault_is_found(qtbot, name, box, fault):
    apply_theme("Light")
    qtbot.addWidget(window := QWidget())
    parts = {
        "roll": (button("Roll them all"), (0, 0, 120, 30)),
        "score": (label("Seven or less"), (0, 40, 120, 20)),
        "reason": (label("It has lost two of its five to fire in one turn", wrap=True), (0, 70, 200, 40)),
        "list": (scrolling(column(button("Passed over"))), (0, 120, 140, 60)),
        "panel": (Viewport(column(button("Apply"))), (150, 120, 140, 60)),
    }
    for widget, place in parts.values():
        widget.setParent(window)
        widget.setGeometry(*place)
    window.resize(300, 200)
    window.show()
    assert list(faults_in(window)) == []

    (window if name == "window" else parts[name][0]).setGeometry(*box)

    qtbot.wait(1)
    assert list(faults_in(window)) == [fault]
