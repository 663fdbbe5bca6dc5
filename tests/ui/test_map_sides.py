import pytest
from PySide6.QtCore import Qt

from gm_assistant.battle.events import StatusSet
from gm_assistant.engine.actions import EndTurn
from gm_assistant.rules.status import HIDDEN
from tests.photos import BLUE, CORNERS, GREEN, RED, YELLOW, nearest, snapshot
from tests.printing.packs import text_of
from tests.support import unit_named
from tests.ui.map_hands import drag, pixel, tap, token

pytestmark = pytest.mark.painted

SECRET = "Secret: the map for"


def test_the_players_screen_has_only_what_its_readers_know_and_never_stays_on_a_side(playing, tmp_path):
    gm, session = playing, playing.workspace.session
    orks, marines = session.state.battle.side_names.values()
    gm.key("M")
    gm.command("players")
    screen = gm.window.players_screen
    for on in (False, True):
        session.record("hiding", StatusSet(unit_named(session, "Sentry 1").id, HIDDEN, on))
    changes = []
    for side, to in (("", (50, 10)), (orks, (20, 40)), (marines, (8, 8))):
        if side:
            gm.menu("Each side's map", f"Show a side its map > {side}")
        gm.settle()
        before = screen.grab().toImage()
        drag(gm, "Sentry 1", to)
        changes.append(screen.grab().toImage() != before)
    assert changes == [False, False, True]
    assert f"{SECRET} {marines} only" in gm.reads(screen)

    def hide_and_return():
        gm.command("hide")
        assert SECRET not in gm.reads(gm.window.cover)
        gm.command("hide")

    def reopen():
        screen.close()
        gm.command("players")

    for way_back in (hide_and_return, reopen, lambda: session.do(EndTurn())):
        gm.menu("Each side's map", f"Show a side its map > {marines}")
        way_back()
        assert SECRET not in gm.reads(screen)
        assert "Sentry" not in gm.find("Battlefield", screen).accessibleDescription()

    screen.close()
    gm.menu("Each side's map", f"As known to {orks}")
    assert "Marine, last seen in turn 1" in gm.reads("map")
    gm.click("Print this map")
    gm.answer_file_dialog(tmp_path / "map.pdf")
    gm.wait_until((tmp_path / "map.pdf").exists)
    assert "Secret: for Orks only" in text_of((tmp_path / "map.pdf").read_bytes())
    gm.click("Show them")
    assert f"{SECRET} {orks} only" in gm.reads(gm.window.cover)
    gm.command("hide")
    hide_and_return()


def test_a_photograph_is_laid_in_one_step_and_a_casualty_is_recorded_on_the_map(playing, tmp_path):
    gm, session = playing, playing.workspace.session
    gm.key("M")
    gm.menu("Add to the map", "A photograph of the table…")
    gm.answer_file_dialog(snapshot(tmp_path / "table.jpg"))
    gm.wait_until(lambda: gm.find_all("Corners of the table"))
    marker = gm.find("Corners of the table")
    for corner in CORNERS:
        gm.click(marker, at=marker.on_screen(corner).toPoint())
    gm.press(Qt.Key.Key_Return)
    gm.wait_until(lambda: session.state.battle.battlefield.photo)
    (tmp_path / "table.jpg").unlink()
    assert session.map_for("orks").picture == b""
    gm.click("Turn the photograph")
    shown = gm.find("Battlefield").grab().toImage()
    found = [shown.pixelColor(pixel(gm, each)).getRgb() for each in ((2, 2), (57, 2), (57, 46), (2, 46))]
    assert list(map(nearest, found)) == [YELLOW, RED, GREEN, BLUE]
    gm.click("Everyone")
    assert session.map_for("orks").picture
    for _ in range(3):
        gm.click("Undo")
    assert session.state.battle.battlefield.photo is None

    tap(gm, "Ork squad 2")
    gm.click("Casualty on the map")
    assert token(gm, "Ork squad 2").strength == "4/5"
    gm.menu("Statuses and named victims on the map", "Wound Squad leader")
    assert token(gm, "Ork squad 2").strength == "3/5"
