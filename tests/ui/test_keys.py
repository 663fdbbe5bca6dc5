"""Keys do the same on every system, and a held one acts once."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QListWidget, QPlainTextEdit

from ui.state.place import WindowMode


def hold(gm, key):
    gm.press(key)
    for _ in range(3):
        repeat = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, "", True)
        QApplication.sendEvent(QApplication.focusWidget(), repeat)
        gm.settle()


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter], ids=lambda key: key.name)
def test_a_held_key_moves_on_by_one_phase(playing, key):
    playing.find("Next phase").setFocus()

    hold(playing, key)

    assert playing.workspace.session.state.moment.phase == "shooting"


def test_a_held_enter_slays_one_model(playing):
    unit = next(each for each in playing.workspace.session.state.units.values() if len(each.unit.models) > 4)
    playing.find("Casualty", playing.row(unit.name)).setFocus()

    hold(playing, Qt.Key.Key_Return)

    after = playing.workspace.session.state.units[unit.id]
    assert sum(map(after.is_slain, unit.unit.models)) == 1


def test_a_held_enter_still_adds_lines_to_a_text(gm):
    text = QPlainTextEdit(gm.window)
    text.show()
    text.setFocus()

    hold(gm, Qt.Key.Key_Return)

    assert text.toPlainText() == "\n" * 4


class MacList(QListWidget):
    def keyPressEvent(self, event):  # noqa: N802
        event.ignore()


@pytest.mark.parametrize("kind", [MacList, QListWidget])
def test_enter_opens_a_row_of_any_list_once(gm, kind):
    rows, opened = kind(gm.window), []
    rows.addItems(["Orks", "Marines"])
    rows.setCurrentRow(1)
    rows.itemActivated.connect(lambda item: opened.append(item.text()))
    rows.show()
    rows.setFocus()

    gm.press(Qt.Key.Key_Return)

    assert opened == ["Marines"]


def test_enter_opens_the_chosen_row_of_the_library(gm):
    gm.command("library")
    gm.type("Search the library", "Battle at the Farm", enter=False)
    gm.find("List of your work").setFocus()

    gm.press(Qt.Key.Key_Return)

    assert (gm.workspace.mode, gm.workspace.scenario.name) == (WindowMode.PREP, "The Battle at the Farm")
