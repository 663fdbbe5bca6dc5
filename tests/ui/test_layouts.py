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


def test_panels_that_the_layout_lacks_do_not_pile_up(building):
    def open_panels():
        return {name for name, dock in building.window.area.docks.items() if not dock.isHidden()}

    usual = open_panels()
    for name in ("manual", "dice", "log"):
        building.command(f"show-{name}")
        assert open_panels() == usual | {name}
    building.restart()
    assert open_panels() == usual


def test_the_panel_in_use_stays_in_front_when_the_window_narrows(playing):
    playing.command("find-rule")

    playing.window.resize(1000, 600)
    playing.settle()

    assert playing.window.area.is_narrow
    assert playing.find("Search the rules")


def test_no_dock_takes_a_look_from_its_id(playing):
    playing.command("lock")

    assert [name for name, dock in playing.window.area.docks.items() if dock.font().bold()] == []
