import json

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_assistant.scenarios.campaign import Campaign
from tests.exchange.samples import LIST, ROS, TABLE
from tests.support import FARM, SYSTEM, handout_for, pdf_text, render

CTRL = Qt.KeyboardModifier.ControlModifier


def previewed(gm):
    gm.settle()
    gm.wait_until(lambda: "Reading…" not in gm.reads("import"))
    gm.settle()
    return gm.reads("import")


def drop(gm, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = QPointF(600, 300), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(*how), QDropEvent(*how)):
        QApplication.sendEvent(gm.window, event)
    return previewed(gm)


def test_a_pasted_list_is_mended_in_the_preview_and_only_then_stored(gm):
    before = gm.workspace.app.transactions.listing()
    QApplication.clipboard().setText(
        LIST.replace("bolt gun", "boltr").replace("champion", "<big>chief").replace("4 x", "4.5 x")
    )
    gm.press(Qt.Key.Key_V, CTRL)
    assert "Row 2: The count “4.5” is not a whole number" in previewed(gm)

    gm.click("Edit the text")
    editor = gm.find("Text to import")
    editor.setPlainText(editor.toPlainText().replace("4.5", "4"))
    gm.click("Preview the text")
    assert "Row 3: there is no profile called “Marine <big>chief”" in previewed(gm)
    assert not gm.find("Import this").isEnabled()
    gm.click("Bolt gun", gm.find("boltr"))
    previewed(gm)
    gm.type("Find the profile", "marine champion")
    assert "5 models · 88 points" in previewed(gm)
    assert gm.workspace.app.transactions.listing() == before

    gm.type("Name in the library", "Fists")
    gm.click("Import this")
    assert (gm.workspace.roster.name, "88 pts" in gm.reads("roster")) == ("Fists", True)

    gm.menu("More for this roster", "Export > Copy as text")
    assert "## Première (88 pts)\n- 4 x Marine: Powered armour, Bolt gun" in QApplication.clipboard().text()
    gm.command("paste")
    assert "You already have the roster “Fists”" in previewed(gm)
    assert gm.find("What to do about the roster “Fists”").currentText() == "Keep both"
    gm.choose("What to do about the roster “Fists”", "Replace mine")
    gm.click("Import this")
    assert len(gm.workspace.app.transactions.listing()) == len(before) + 1


def test_a_dropped_battlescribe_roster_is_printed_and_played_in_every_panel(gm, tmp_path):
    (ros := tmp_path / "guard.ros").write_text(ROS.replace("113.5", "120"))
    (loot := tmp_path / "loot.md").write_text(TABLE, encoding="utf-8")
    assert "Table · D6 1–2 Teeth" in drop(gm, loot, ros)
    gm.click("Import this")
    assert "The file says 120 points, but its contents come to 113½" in previewed(gm)
    gm.click("Import this")
    space, app = gm.workspace, gm.workspace.app
    assert (app.registry.game(SYSTEM).rules["table:Loot"].dice, "113½ pts" in gm.reads("roster")) == ("D6", True)

    rosters, scenario = (space.place.force.document,), app.scenarios.create(space.game.id)
    app.scenarios.edit(
        scenario, "", lambda old: replace(old, sides=tuple(replace(s, rosters=rosters) for s in old.sides))
    )
    pack = pdf_text(render(handout_for(app, scenario, "gm"), "a4"))
    assert '3 × Tin soldier 6" 4+ 3 1 5+ 1½' in pack
    assert "Tin rifle. Range 24 · S 3" in pack

    space.play(scenario)
    gm.space()
    gm.type("Wounds", "2")
    gm.click("Apply")
    assert [len(unit.standing) for unit in space.session.state.units.values()] == [4, 1, 2, 1]
    for panel in sorted(gm.window.area.docks.keys() - {"manual"}):
        gm.window.area.reveal(panel)
        gm.settle()
    gm.command("end-turn")
    assert gm.window.top_bar.heading.text() == "Turn 1 · Side 2"


def test_the_file_menu_exports_and_the_start_page_imports(gm, tmp_path):
    gm.workspace.app.transactions.save("", {"war": Campaign("War & peace", SYSTEM, FARM)})
    (menu := gm.window.menus.menu("&File/Export/A campaign")).aboutToShow.emit()
    [action] = menu.actions()
    action.trigger()
    gm.answer_file_dialog(path := tmp_path / "war.json")
    gm.wait_until(lambda: "Saved war.json" in gm.message)
    assert list(json.loads(path.read_bytes()))[3:6] == ["campaigns", "scenarios", "rosters"]

    gm.click("Import")
    gm.click("Choose a file…")
    gm.answer_file_dialog(path)
    assert "War & peace Campaign · day 1" in previewed(gm)
    gm.click("Import this")
    assert gm.workspace.scenario.name == "The Battle at the Farm 2"

    gm.command("export-xlsx")
    gm.answer_file_dialog(path := tmp_path / "orks.xlsx")
    gm.wait_until(path.exists)
    assert "21 models · 207 points" in drop(gm, path)


def test_an_export_says_where_the_file_that_it_replaced_is_kept(gm, home, tmp_path):
    (path := tmp_path / "army.csv").write_text("My own notes")
    gm.workspace.open_roster(f"{FARM}/orks")

    gm.command("export-csv")
    # Qt's own question about overwriting would block the test.
    gm.window.findChild(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    gm.answer_file_dialog(path)
    gm.wait_until(lambda: "Saved army.csv" in gm.message)

    [copy] = home.glob("replaced/*/army.csv")
    assert copy.read_text() == "My own notes"
    assert f"kept in {copy.parent}" in gm.message


def test_the_preview_asks_whether_text_is_a_list_or_a_table(gm):
    QApplication.clipboard().setText("1 Ork\n2 Marines\n3 Gretchin")
    gm.press(Qt.Key.Key_V, CTRL)
    assert "could be an army list or a random table" in previewed(gm)
    assert not gm.find("Import this").isEnabled()

    gm.click("Read as random tables")

    assert "Table · D3" in previewed(gm)


def test_the_gm_names_an_encoding_that_was_guessed_wrongly(gm, tmp_path):
    (file := tmp_path / "army.txt").write_bytes(LIST.replace("Première", "Отряд").encode("cp1251"))
    assert "name its encoding" in drop(gm, file)

    gm.choose("Encoding", "Encoding: Windows Cyrillic")

    assert "Отряд" in previewed(gm)
