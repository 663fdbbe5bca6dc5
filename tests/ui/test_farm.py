"""The Battle at the Farm, from the start page to the printed packs, in the real window."""

import pytest
from PySide6.QtCore import Qt

from tests.support import pdf_text
from ui.panels.combat.firing_table import Score

pytestmark = pytest.mark.painted


def standing(gm, unit):
    return gm.row(unit).accessibleDescription()


def enter_wounds(gm, unit, wounds):
    for _ in range(wounds):
        gm.click(f"Wounds on {unit}: more")


def all_that_shows(gm):
    rows = [row.accessibleDescription() for row in gm.panel("forces").rows.values()]
    return rows, [sorted(gm.reads(panel).split()) for panel in ("forces", "combat", "tracker", "log")]


def test_the_farm_from_start_to_finish(gm, tmp_path):
    gm.click("Play the Farm")
    assert "Turn 1 · Orks" in gm.reads()
    assert "Orks 21 of 21 models 207 points" in gm.reads("forces")
    assert "Marines 16 of 16 models" in gm.reads("forces")

    # Turn 1. The Orks fire on a sentry behind a wall; the Marines' answer breaks a squad.
    gm.space()
    gm.pick("Ork squad 2")
    gm.pick("Sentry 1")
    gm.click("Short to 12″, Hard cover")
    assert [gm.shows(name) for name in ("Short to 12″, Hard cover", "To wound", "Save")] == ["5+", "3+", "5+"]
    assert gm.shows("Losses in Sentry 1: 0.55 on average") == "0: 45%, 1: 55%"  # 1 - (23/27)^5
    enter_wounds(gm, "Sentry 1", 1)
    gm.click("Apply")
    assert standing(gm, "Sentry 1") == "0 of 1. Wiped out"

    gm.space(6)
    assert (gm.window.top_bar.heading.text(), gm.panel("tracker").phase.text()) == ("Turn 1 · Marines", "Shooting")
    gm.pick("Marine squad 2")
    enter_wounds(gm, "Ork squad 2", 1)
    gm.click("Apply")
    assert "DUE NOW: NOTHING" in gm.reads("tracker")
    assert "Hidden" not in standing(gm, "Marine squad 2")
    gm.casualty("Ork squad 2")
    assert "Rout test: Ork squad 2 Lost 2 of 5 to fire in one turn. 7 or less on 2D6" in gm.reads("tracker")
    gm.click("Failed")
    assert standing(gm, "Ork squad 2") == "3 of 5. Routing · Lost 2 this turn"

    # The dice were misread. Undo brings the test back.
    gm.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert "Rout test due" in standing(gm, "Ork squad 2")
    gm.click("Passed")

    # Turn 2. Hruk charges, and loses the round.
    gm.space(7)
    gm.pick("Hruk's squad")
    gm.pick("Marine squad 3")
    gm.click("Charged in")
    assert "1. Marine squad 3 · I 4 · 4 blows · Bolt pistol" in gm.reads("combat")
    scores = [each for each in gm.panel("combat").findChildren(Score) if each.isVisible()]
    assert [each.accessibleDescription() for each in scores if "to hit" in each.accessibleName()] == ["4+ on D6"] * 3
    enter_wounds(gm, "Hruk's squad", 2)
    enter_wounds(gm, "Marine squad 3", 1)
    gm.click("Apply")
    assert "Rout test: Hruk's squad Lost the round, 1 to 2 in wounds." in gm.reads("tracker")
    gm.click("Failed")
    assert "Test not to pursue: Marine squad 3" in gm.reads("tracker")
    gm.click("Passed")

    # Turn 3. The app rolls a volley, and the routers may rally.
    gm.space(11)
    gm.pick("Ork squad 4")
    gm.pick("Cantor")
    gm.click("Roll", gm.panel("combat"))
    rolled = int(gm.find("Wounds on Cantor").text())
    gm.click("Apply")
    assert "Turn 3 · Orks · Shooting" in gm.reads("log")
    assert "Bolt gun: to hit" in gm.reads("log")
    [cantor] = [unit for unit in gm.workspace.session.state.units.values() if unit.name == "Cantor"]
    assert cantor.wounds_on(cantor.unit.models[0]) == rolled
    gm.click("End turn")
    assert "Rally test: Hruk's squad" in gm.reads("tracker")

    before = all_that_shows(gm)
    gm.restart()
    assert all_that_shows(gm) == before
    gm.click("Undo")
    assert gm.panel("tracker").phase.text() == "Shooting"
    gm.click("Redo")
    gm.click("Passed")
    gm.space(7)
    assert "Turn 4 · Orks" in gm.reads()

    gm.command("print")
    gm.click("Save all packs…")
    gm.answer_file_dialog(tmp_path)
    gm.wait_until(lambda: "Saved" in gm.message)
    packs = {path.stem.partition(" - ")[2]: pdf_text(path.read_bytes()) for path in tmp_path.glob("*.pdf")}
    assert sorted(packs) == ["Game master", "Marines", "Orks", "Table kit"]
    assert ["1½″ radius" in text for _, text in sorted(packs.items())] == [False, True, False, False]
    assert [("Thrugg" in text, "Cantor" in text) for _, text in sorted(packs.items())] == [
        (True, True),
        (False, True),
        (True, False),
        (False, False),
    ]
    assert "Orks: 21 counters" in packs["Table kit"]
    assert "Marines: 16 counters" in packs["Marines"]
