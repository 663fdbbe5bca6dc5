from pathlib import Path

from PySide6.QtWidgets import QApplication

from ui.state.steps import Step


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


def test_each_step_keeps_the_panels_that_are_docked_into_it_until_it_is_reset(building):
    building.command("lock")
    building.command("show-generators")
    building.command("lock")
    building.click("Go to Print")
    building.restart()
    building.click("Go to Forces")

    building.command("show-generators")
    assert building.workspace.step is Step.FORCES

    building.command("reset-layout")
    building.command("show-generators")
    assert building.workspace.step is Step.GENERATORS


def test_the_prep_layout_of_the_last_release_is_among_the_saved_layouts(building):
    state = (Path(__file__).parent / "prep_layout_0.1.0.txt").read_text(encoding="ascii").strip()
    building.workspace.remember("layout prep", state)
    area = building.window.area

    building.command("palette")
    building.type("Command", "prep in one window")

    assert sorted(name for name, dock in area.docks.items() if building.in_view(dock)) == [
        "print",
        "roster",
        "scenario",
    ]
    area.forget_layout("Prep in one window")
    assert area.named_layouts() == {}
