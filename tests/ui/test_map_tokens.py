import pytest
from PySide6.QtCore import Qt

from gm_assistant.battle.events import Mapped
from gm_assistant.rules.situation import Cover
from tests.maps import piece, place
from tests.support import OUTPOST, PATROL, unit_named
from tests.ui.map_hands import drag, drop, take_from_tray, tap, token, where
from ui.state.matchup import matchup_of

pytestmark = pytest.mark.painted

Key = Qt.Key


def situation(gm):
    found = gm.panel("combat")._map.situation
    return found.inches and float(found.inches), found.cover, found.in_sight


def test_the_set_up_is_laid_out_by_drag_by_click_and_by_key_and_the_battle_begins_with_it(gm):
    gm.workspace.prepare(OUTPOST, "map")
    gm.settle()
    drag(gm, "Scouts", (20, 30))
    gm.click("Lift")
    assert where(gm, "Scouts") is None
    gm.click("Deploy Imperials")
    assert where(gm, "Scouts")[1] > 36
    gm.click("Undo")
    take_from_tray(gm, "Scouts")
    tap(gm, (10, 20))
    gm.press(Key.Key_Right, times=3)
    gm.press(Key.Key_Return)
    assert where(gm, "Scouts") == (13, 20)
    gm.click("Undo")
    assert where(gm, "Scouts") == (10, 20)
    tap(gm, "Snowspeeder")
    facing = token(gm, "Snowspeeder").spot.facing
    gm.click("Turn it right")

    gm.workspace.play(OUTPOST)
    gm.key("M")
    assert (where(gm, "Scouts"), token(gm, "Snowspeeder").spot.facing) == ((10, 20), facing + 15)


def test_a_move_is_measured_and_the_calculator_goes_by_the_map_until_the_tape_says_otherwise(playing):
    gm, session = playing, playing.workspace.session
    gm.click("Map beside the calculator")
    said = drag(gm, "Hruk's squad", (61, 26))
    assert "too far. Over this ground: move 4″, charge 8″" in said
    assert "too far" in gm.message
    assert where(gm, "Hruk's squad") == (61, 26)
    gm.click("Undo")
    assert where(gm, "Hruk's squad") == (71, 26)
    drop(gm, unit_named(session, "Hruk's squad").id, (68, 26))
    assert where(gm, "Hruk's squad") == (68, 26)

    place(session, "Hruk's squad", 56, 21)
    gm.space()
    with gm.within_budget(2):
        tap(gm, "Hruk's squad")
        tap(gm, "Marine squad 1")
    assert situation(gm) == (16, Cover.HARD, True)
    assert "in Main building. Placed: Hruk's squad in turn 1, Marine squad 1 at set-up." in gm.reads("combat")
    gm.click("Cover from the map")
    place(session, "Hruk's squad", 55, 21)
    assert situation(gm) == (15, Cover.NONE, True)
    tap(gm, "Marine squad 2")
    assert situation(gm)[1] == Cover.HARD

    gm.click("What can this unit see?")
    gm.wait_until(lambda: "cannot see into the shade" in gm.reads("map"))
    assert "It has a line to Hruk's squad" in gm.reads("map")


def test_a_stale_position_is_only_offered_and_being_out_of_sight_does_not_block(gm):
    gm.workspace.play(PATROL)
    gm.space()
    gm.pick("Line squad")
    gm.pick("Militia squad")
    assert not gm.find_all("Range from the map")

    gm.key("M")
    assert "Not used: Line squad may have moved." in gm.reads("combat")
    assert situation(gm) == (None, None, True)
    gm.click("Still there", gm.panel("combat"))
    assert situation(gm)[0] > 24
    assert [token(gm, each).is_stale for each in ("Line squad", "Veteran squad")] == [False, True]
    gm.click("Imperials: all still there")
    assert not token(gm, "Veteran squad").is_stale

    session = gm.workspace.session
    place(session, "Line squad", 28, 20)
    session.record("a barn", Mapped(piece("building", 28, 15, 8, 2, label="Barn")))
    gm.settle()
    assert matchup_of(gm.workspace).target.name == "Militia squad"
    assert "Barn is in the way." in gm.reads("combat")
    assert "if it is in sight after all" in gm.reads("combat")
    assert gm.panel("combat")._calculation.grid.chosen.chance > 0
