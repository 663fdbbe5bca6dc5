from PySide6.QtCore import QByteArray, Qt


def test_the_brief_is_read_searched_and_covered_in_play(playing):
    playing.tab("Briefing")
    whole = playing.reads("briefing")
    assert all(words in whole for words in ("Secret: for Orks", "Secret: GM only", "Special rules", "Objectives"))

    playing.tab("Forces")
    playing.command("palette")
    playing.type("Command", "heap jewel")
    assert "jewels" in playing.reads("briefing")
    assert len(playing.reads("briefing")) < len(whole) / 2

    playing.command("find-rule")
    playing.type("Search the rules", "radio")
    playing.click("Found in the brief")
    assert playing.find("Search the brief").text() == "radio"

    playing.press(Qt.Key.Key_F12)
    assert playing.find_all("The brief") == []


def test_a_layout_saved_before_there_was_a_briefing_gains_its_tab(playing):
    area = playing.window.area
    older = area.saveState(1).replace("briefing".encode("utf-16-be"), "departed".encode("utf-16-be"))

    area.restore(QByteArray(older).toBase64().toStdString())
    playing.settle()

    assert area.docks["briefing"] in area.tabifiedDockWidgets(area.docks["forces"])
    assert area.docks["forces"].is_in_view
