import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ui.services import manual

CONTROL = Qt.KeyboardModifier.ControlModifier


def ask(gm, text):
    gm.press(Qt.Key.Key_K, CONTROL)
    gm.type("Command", text)


def test_it_reaches_a_command_a_rule_a_unit_and_a_generator(playing):
    gm = playing

    ask(gm, "next phase")
    assert gm.panel("tracker").phase.text() == "Shooting"
    ask(gm, "sentry 2")
    assert gm.row("Sentry 2").look.role == "Target"
    gm.space()
    assert gm.panel("tracker").phase.text() == "Hand-to-hand"
    ask(gm, "bolter")
    assert "Bolt gun" in gm.reads("rules")
    ask(gm, "ork squad")
    assert gm.panel("generators").batch.results[0].order.source.name == "Ork squad"


def test_it_offers_every_command_that_is_enabled_and_escape_changes_nothing(playing):
    gm = playing
    gm.press(Qt.Key.Key_F9)
    matches = gm.find("Matches")
    offered = [matches.topLevelItem(place).text(0) for place in range(matches.topLevelItemCount())]
    assert {each.text() for each in gm.window.commands.values() if each.isEnabled()} <= set(offered)

    gm.type("Command", "zzzz")
    assert "Nothing matches" in gm.reads()
    gm.press(Qt.Key.Key_Escape)

    assert gm.find_all("Command") == []
    assert gm.workspace.app.transactions.next_label() == "start the battle"


def test_from_the_start_page_it_opens_work_and_the_manual(gm):
    ask(gm, "cantor's survivors")
    assert gm.find("Roster name").text() == "Cantor's survivors"
    ask(gm, "sentry 3")
    assert gm.find("Units").currentItem().text(0) == "Sentry 3"

    gm.press(Qt.Key.Key_F1)
    assert gm.reads("manual").startswith("Getting started")
    gm.type("Find in the manual", "drop files on the window")
    assert gm.find("Manual").textCursor().selectedText() == "drop files on the window"
    gm.click("Back", gm.panel("manual"))
    gm.press(Qt.Key.Key_F1, Qt.KeyboardModifier.ShiftModifier)
    assert "Ctrl+K" in gm.reads("manual")


def test_a_turn_and_a_roster_are_worked_from_the_keyboard_alone(playing):
    gm = playing
    gm.press(Qt.Key.Key_F6)
    assert QApplication.focusWidget() is gm.row("Thrugg")
    gm.press(Qt.Key.Key_Tab)
    gm.press(Qt.Key.Key_Return)
    assert "1 wound" in gm.shows("Thrugg", gm.panel("forces"))
    gm.press(Qt.Key.Key_F6)
    assert gm.panel("combat").isAncestorOf(QApplication.focusWidget())

    gm.workspace.open_roster("rogue-trader/farm/orks")
    gm.settle()
    gm.select("Thrugg")
    gm.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert [unit.name for unit in gm.workspace.roster.units[:2]] == ["Hruk's squad", "Thrugg"]
    gm.press(Qt.Key.Key_Down)
    gm.press(Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    assert "Thrugg Bullneck" in [model.title for model in gm.workspace.roster.units[0].models]


def test_every_key_is_in_the_list_of_shortcuts(gm):
    listed = {
        key
        for keys in re.findall(r"^\| (.*?) \|", manual.source(manual.KEYS_PAGE), re.MULTILINE)
        for key in keys.split(", ")
    }

    assert [
        key.toString()
        for each in gm.window.commands.values()
        for key in each.shortcuts()
        if not key.isEmpty() and key.toString() not in listed
    ] == []
