import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.forces.roster import Roster
from tests.support import FARM


def quit_and_return(gm):
    gm.command("quit")
    gm.restart()


def kill(gm):
    """The new window has only what was already on the disk."""
    survivor = gm.home.with_name("survivor")
    shutil.copytree(gm.home, survivor)
    gm.close()
    gm.home = survivor
    gm.open()


def change_text_size(gm):
    gm.command("text-size-150%")
    gm.restart()


def change_distances(gm):
    gm.command("distances-centimetres")


def visit_another_game(gm):
    place = gm.workspace.place
    gm.workspace.choose_game("beamstrike")
    gm.settle()
    assert not gm.find_all("Table rows")
    gm.workspace.go(**{field: getattr(place, field) for field in place.__struct_fields__})
    gm.settle()


def begin_a_table(gm):
    gm.tab("Generators")
    gm.menu("Tables", "New table")
    gm.type("Table name", "Loot", enter=False)
    gm.find("Table rows").insertPlainText("Gold teeth\nA squig")


@pytest.mark.parametrize("leave", [quit_and_return, kill, change_text_size, change_distances, visit_another_game])
def test_a_table_that_was_begun_is_there_on_coming_back(building, leave):
    begin_a_table(building)

    leave(building)
    building.tab("Generators")
    building.click("Save table")

    assert len(building.workspace.game.rules["table:Loot"].rows) == 2
    building.menu("Tables", "New table")
    assert building.find("Table rows").toPlainText() == ""


def test_a_table_waits_while_something_is_rolled_and_only_cancel_drops_it(building):
    begin_a_table(building)

    building.workspace.show("generators", "generator:plot")
    assert "Seed" in building.reads("generators")
    building.menu("Tables", "New table")
    assert building.find("Table name").text() == "Loot"

    building.click("Cancel", building.panel("generators"))
    building.menu("Tables", "New table")
    assert building.find("Table name").text() == ""


@pytest.mark.parametrize(("panel", "field"), [("log", "A note"), ("timers", "Timer")])
def test_a_note_or_a_timer_waits_in_its_own_battle_until_it_is_entered(playing, panel, field):
    def shown():
        playing.workspace.go(panel)
        playing.settle()
        return playing.find(field)

    first = playing.workspace.place.battle
    QTest.keyClicks(shown(), "Rain")
    playing.workspace.play(FARM)
    assert shown().text() == ""
    playing.workspace.resume(first)

    kill(playing)
    assert shown().text() == "Rain"

    QTest.keyClick(shown(), Qt.Key.Key_Return)
    playing.restart()
    assert shown().text() == ""


def test_a_list_typed_for_import_survives_a_kill(building):
    building.window.importer()
    building.find("Text to import").insertPlainText("10 Orks")

    kill(building)
    building.window.importer()

    assert building.find("Text to import").toPlainText() == "10 Orks"


@pytest.mark.parametrize(
    "leave",
    [
        quit_and_return,
        change_text_size,
        change_distances,
        lambda gm: gm.tab("Generators"),
        lambda gm: gm.workspace.new_roster(),
        lambda gm: gm.workspace.choose_game("beamstrike"),
    ],
    ids=["quit", "text size", "distances", "panel", "document", "game"],
)
def test_a_name_that_was_not_entered_goes_to_its_own_roster(building, leave):
    roster = building.workspace.place.force.document
    building.type("Roster name", "Da Boyz", enter=False)

    leave(building)
    building.restart()

    transactions = building.workspace.app.transactions
    assert [each.id for each in transactions.listing(Roster) if each.name == "Da Boyz"] == [roster]


def test_a_name_in_a_floating_panel_is_saved_on_quitting(building):
    building.window.area.set_locked(False)
    field, dock = building.find("Roster name"), building.window.area.docks["roster"]
    dock.setFloating(True)
    building.settle()
    dock.activateWindow()
    building.wait_until(lambda: QApplication.activeWindow() is dock)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "Da Boyz")

    assert QApplication.focusWidget() is field
    building.command("quit")

    assert building.workspace.roster.name == "Da Boyz"
