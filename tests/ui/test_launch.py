"""The real entry point, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ui.startup import system_libraries

pytestmark = [pytest.mark.usefixtures("home"), pytest.mark.skipif(sys.platform != "linux", reason="Linux displays")]

PRESS_SPACE_AND_CLOSE = """
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from ui.shell import window
from ui.startup import launch

def show(self):
    def play():
        QTest.qWaitForWindowActive(self)
        QTest.keyClick(self, Qt.Key.Key_Space)
        self.close()
    self.setVisible(True)
    QTimer.singleShot(0, play)

window.MainWindow.show = show
launch.main()
"""


def launch(*arguments, **environment):
    kept = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [sys.executable, *arguments], env=kept | environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize("command", [["-m", "ui"], [Path(__file__).parents[2] / "run.py"]], ids=["app", "run.py"])
def test_with_no_display_it_points_to_gma(command):
    result = launch(*command)

    assert (result.returncode, "gma --help" in result.stderr) == (1, True)


def test_when_qt_cannot_start_it_does_not_dump_core():
    result = launch("-m", "ui", QT_QPA_PLATFORM="no-such-platform")

    assert (result.returncode, "gma --help" in result.stderr) == (1, True)


def test_play_opens_a_battle_and_the_app_ends_cleanly(app):
    result = launch("-c", PRESS_SPACE_AND_CLOSE, "--play", "The Battle at the Farm", QT_QPA_PLATFORM="offscreen")

    assert (result.returncode, app.battles.latest().state.moment.phase) == (0, "Shooting")
    assert "Traceback" not in result.stderr


def test_an_unknown_scenario_is_named():
    result = launch("-m", "ui", "--play", "Waterloo", QT_QPA_PLATFORM="offscreen")

    assert (result.returncode, "no scenario called “Waterloo”" in result.stderr) == (2, True)


def test_a_missing_library_is_named_in_a_line_to_paste(monkeypatch):
    monkeypatch.setitem(system_libraries.ALWAYS, "libabsent.so.1", "libabsent1")

    advice = system_libraries.install_advice(system_libraries.missing_packages(for_a_window=False))

    assert advice.splitlines()[-1].strip() == "sudo apt-get install libabsent1"
