from PySide6.QtWidgets import QApplication


def test_a_layout_is_saved_by_name_and_outlasts_a_reset_and_a_restart(playing):
    gm = playing
    gm.tab("Score")
    gm.command("save-layout")
    gm.type("Command", "Scoring & more")
    gm.command("reset-layout")
    gm.restart()
    assert not gm.in_view(gm.window.area.docks["score"])

    gm.command("palette")
    gm.type("Command", "scoring & more")

    assert gm.in_view(gm.window.area.docks["score"])
    gm.command("palette")
    gm.type("Command", "forget scoring")
    assert gm.window.area.named_layouts() == {}


def test_a_panel_that_was_left_on_another_monitor_comes_back(playing):
    gm = playing
    gm.command("lock")
    dock = gm.window.area.docks["log"]
    dock.setFloating(True)
    dock.move(3000, 200)
    gm.restart()
    dock = gm.window.area.docks["log"]
    assert dock.isFloating()
    assert QApplication.screenAt(dock.frameGeometry().center())

    dock.move(3000, 200)
    QApplication.instance().screenRemoved.emit(QApplication.primaryScreen())
    gm.settle()

    assert QApplication.screenAt(dock.frameGeometry().center())
