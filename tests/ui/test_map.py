import re

import pytest
from PySide6.QtCore import Qt

from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import Going, Opacity, Terrain
from tests.ui.map_hands import drag
from ui.panels.map.scenery_tool import STALK

pytestmark = pytest.mark.painted


@pytest.fixture
def mapping(gm):
    gm.click("New scenario")
    gm.tab("Map")
    return gm


def test_a_mark_is_placed_sized_turned_and_labelled_and_each_step_undoes(mapping):
    gm = mapping

    def wood():
        [mark] = gm.workspace.scenario.battlefield.marks
        return mark.x, mark.y, mark.width, mark.depth, mark.angle, mark.label

    gm.menu("Add to the map", "Wood")
    drag(gm, (36, 24), (20, 15))
    drag(gm, (24, 18), (26, 19))
    drag(gm, (20, 11 - STALK / gm.find("Battlefield").scale), (40, 15))
    gm.press(Qt.Key.Key_Left)
    gm.type("Label", "<b>Copse</b>")
    assert wood() == (19, 15, 12, 8, 90, "<b>Copse</b>")
    gm.type("Width", "wide")
    assert gm.message == "Width must be a number from 0.5 to 1200, not “wide”."

    for _ in range(4):
        gm.click("Undo")
    assert wood() == (20, 15, 8, 6, 0, "")
    gm.click("Ruler")
    drag(gm, (20, 15), (50, 31))
    assert float(re.search("reads (.+)″", gm.reads("map"))[1]) == pytest.approx(34, abs=0.2)
    assert wood() == (20, 15, 8, 6, 0, "")

    gm.type("Table width", "144")
    assert wood()[:4] == (40, 15, 8, 6)
    gm.menu("Scenery", "Roll new scenery")
    gm.menu("Scenery", "Mirror the north half")
    marks = gm.workspace.scenario.battlefield.marks
    assert sorted((each.x, each.y) for each in marks) == sorted((144 - each.x, 48 - each.y) for each in marks) != []


def test_in_play_a_hidden_mark_is_moved_and_revealed(playing):
    gm = playing
    gm.tab("Map")
    gm.choose("Items", "Jewels")
    drag(gm, (39, 24.5), (60, 30))
    gm.key("H")
    assert "Jewels" not in gm.shows("Battlefield", gm.window.cover)
    gm.key("H")

    gm.click("Reveal")

    gm.key("H")
    [jewels] = [each for each in gm.find("Battlefield", gm.window.cover).battlefield.marks if each.label == "Jewels"]
    assert (jewels.x, jewels.y) == (60, 30)


def test_terrain_is_edited_in_the_words_of_the_game_and_in_centimetres(mapping):
    gm = mapping
    gm.command("distances-centimetres")
    gm.menu("Add to the map", "Wood")

    def wood():
        return gm.workspace.scenario.battlefield.marks[0]

    assert [gm.find(each).currentText() for each in ("Cover", "Opacity", "Going")] == [
        "Soft cover",
        "Dense",
        "Difficult",
    ]
    assert (gm.find("Table width").text(), gm.find("Height").text()) == ("182.9", "7.6")
    gm.choose("Cover", "Hard cover")
    gm.type("Height", "12.7")
    gm.type("Width", "25.4")
    assert (wood().width, wood().terrain) == (10, Terrain(5, Cover.HARD, Opacity.DENSE, Going.DIFFICULT))
    gm.click("Back to the game's usual terrain")
    assert wood().terrain is None
    gm.command("distances-inches")


def test_zooming_keeps_the_ground_under_the_pointer_and_a_drag_on_open_ground_pans(mapping):
    canvas = mapping.find("Battlefield")
    fitted, pointer = canvas.scale, canvas.on_screen((30, 20))

    canvas.zoom_by(3, pointer)
    assert (canvas.scale, *canvas.on_table(pointer)) == pytest.approx((3 * fitted, 30, 20), abs=0.05)
    drag(mapping, (34, 22), (30, 20))
    assert canvas.on_table(pointer) == pytest.approx((34, 22), abs=0.1)
    mapping.click("Fit the table")
    assert canvas.on_screen((30, 20)) == pointer
