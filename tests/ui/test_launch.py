"""The real entry points, each in a process of its own."""

import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import run
from tests.support import LAPTOP
from ui.startup import system_libraries

pytestmark = pytest.mark.usefixtures("home")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems have a display and Qt's libraries.")

PRESS_SPACE_AND_CLOSE = """
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from ui.shell import window
from ui.startup import launch

def show(self):
    def play():
        QTest.qWaitForWindowActive(self)
        QTest.keyClick(self, Qt.Key.Key_Space)
        self.close()
    self.setVisible(True)
    QTimer.singleShot(0, play)

window.MainWindow.show = window.MainWindow.showMaximized = show
launch.main()
"""
FROM_AN_ICON = """
import sys
from PySide6.QtWidgets import QApplication, QMessageBox
from ui.shell import window
from ui.startup import launch

sys.stderr = None
QApplication.platformName = lambda: "windows"
QMessageBox.exec = lambda box: print(ascii(box.text()))
window.MainWindow.show = window.MainWindow.showMaximized = lambda _: 1 / 0
launch.main()
"""


def launch(*arguments, **environment):
    kept = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [sys.executable, *arguments],
        env=kept | environment | {"PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


@on_linux
@pytest.mark.parametrize("command", [["-m", "ui"], [Path(__file__).parents[2] / "run.py"]], ids=["app", "run.py"])
def test_with_no_display_it_points_to_gma(command):
    result = launch(*command)

    assert (result.returncode, "gma --help" in result.stderr) == (1, True)


@on_linux
def test_when_qt_cannot_start_it_does_not_dump_core():
    result = launch("-m", "ui", QT_QPA_PLATFORM="no-such-platform")

    assert (result.returncode, "gma --help" in result.stderr) == (1, True)


@pytest.mark.parametrize("leave", ["self.close()", "QApplication.quit()"], ids=["closed", "quit by the system"])
def test_play_opens_a_battle_and_the_app_ends_cleanly(app, leave):
    result = launch(
        "-c",
        PRESS_SPACE_AND_CLOSE.replace("self.close()", leave),
        "--play",
        "The Battle at the Farm",
        QT_QPA_PLATFORM="offscreen",
    )

    assert (result.returncode, app.battles.latest().state.moment.phase) == (0, "shooting")
    assert "Traceback" not in result.stderr


def test_a_usual_start_loads_no_heavy_library(app):
    listing = "import atexit, sys\natexit.register(lambda: print(*sys.modules))" + PRESS_SPACE_AND_CLOSE

    loaded = set(launch("-c", listing, "--play", "The Battle at the Farm", QT_QPA_PLATFORM=LAPTOP).stdout.split())

    assert "ui.panels.combat.panel" in loaded
    assert not loaded & {"shapely", "numpy", "aiohttp", "reportlab", "PIL", "openpyxl", "sqlite_utils", "pathvalidate"}


def test_an_unknown_scenario_is_named():
    result = launch("-m", "ui", "--play", "Waterloo", QT_QPA_PLATFORM="offscreen")

    assert (result.returncode, "no scenario called “Waterloo”" in result.stderr) == (2, True)


@pytest.mark.parametrize(("scenario", "words"), [("Waterloo", "no scenario called"), ("", "ZeroDivisionError")])
def test_with_no_terminal_a_failed_start_is_shown_in_a_box(scenario, words):
    result = launch("-c", FROM_AN_ICON, "--play", scenario, QT_QPA_PLATFORM="offscreen")

    assert result.returncode != 0
    assert words in result.stdout.splitlines()[-1]
    assert result.stdout.splitlines()[-1].startswith("'")


@pytest.mark.parametrize(
    ("macos", "libc", "words"),
    [
        ("13.7.1", ("", ""), "GM Assistant needs macOS 14.0 or later, and this is 13.7.1."),
        ("14.0", ("", ""), ""),
        ("26.1", ("", ""), ""),
        ("10.16", ("", ""), ""),
        ("", ("glibc", "2.9"), "GM Assistant needs glibc 2.34 or later, as in Debian 12 or Ubuntu 22.04. This is 2.9."),
        ("", ("glibc", "2.34"), ""),
    ],
)
def test_a_system_too_old_for_qt_is_named(monkeypatch, macos, libc, words):
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)

    assert system_libraries.why_unsupported() == words


@pytest.mark.parametrize("minor", [10, 16])
def test_a_python_too_old_or_too_new_is_named(minor):
    result = launch("-c", f"import sys; sys.version_info = (3, {minor}, 0); import run")

    assert result.stderr == f"GM Assistant needs Python 3.11 to 3.15, and this is 3.{minor}.\n"


def test_an_environment_whose_python_has_moved_is_made_again(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    monkeypatch.setattr(run, "PYTHON", python := folder / run.PYTHON.relative_to(run.ENVIRONMENT))
    monkeypatch.setattr(run, "ENVIRONMENT", folder)
    installs = []

    def without_an_index(*command):
        if "pip" in command:
            installs.append(command)
            return True
        made = subprocess.call([*command, "--without-pip"]) == 0
        Path(sysconfig.get_path("purelib", "venv", {"base": folder}), "pip.py").touch()
        return made

    monkeypatch.setattr(run, "succeeds", without_an_index)
    run.prepare_environment()
    run.prepare_environment()
    assert len(installs) == 1

    if python.is_symlink():
        python.unlink()
        python.symlink_to(tmp_path / "gone")
    else:
        (folder / "pyvenv.cfg").write_text(f"home = {tmp_path / 'gone'}", encoding="utf-8")
    run.prepare_environment()

    assert (len(installs), subprocess.call([python, "-c", "pass"])) == (2, 0)


def test_a_windows_environment_finds_a_checkout_whose_path_is_not_ascii(tmp_path, monkeypatch):
    root = tmp_path / "Jörg"
    (packages := root / ".venv/Lib/site-packages").mkdir(parents=True)
    (link := packages / "_editable_impl_gm_assistant.pth").write_text(str(root), encoding="utf-8")
    for name in ("pyproject.toml", "constraints.txt"):
        (root / name).touch()
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "ENVIRONMENT", root / ".venv")
    monkeypatch.setattr(run, "succeeds", lambda *_command: True)

    run.prepare_environment()

    assert (packages / link.read_text(encoding="ascii")).samefile(root)


@on_linux
def test_a_missing_library_is_named_in_a_line_to_paste(monkeypatch):
    monkeypatch.setitem(system_libraries.ALWAYS, "libabsent.so.1", "libabsent1")

    advice = system_libraries.install_advice(system_libraries.missing_packages(for_a_window=False))

    assert advice.splitlines()[-1].strip() == "sudo apt-get install libabsent1"
