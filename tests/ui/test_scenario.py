from PySide6.QtTest import QTest

from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, pdf_text


def test_a_new_scenario_is_written_printed_and_played(gm, tmp_path):
    gm.click("New scenario")
    gm.type("Scenario name", "Ambush")
    gm.click("Go to Forces")
    gm.type("Name of Side 1", "Pirates")
    gm.click("Play this scenario")
    assert gm.message == "There are no models in Pirates yet. Add a unit to its roster first."
    gm.add("eldar pirate")
    gm.menu("More for Side 2", "Field instead > Thrugg's patrol")

    gm.click("Go to Scenario")
    gm.click("Add a paragraph")
    gm.click("Pirates", gm.panel("brief"))
    QTest.keyClicks(gm.find("Text"), "The gold is in the well.")
    gm.click("Undo")
    assert gm.find("Text").toPlainText() == ""
    gm.click("Redo")
    gm.click("Add an objective")
    gm.type("Victory points", "2½")

    gm.click("Go to Print")
    for recipient, is_told in (("Pirates", True), ("Side 2", False)):
        gm.click(f"For: {recipient}")
        gm.click("Save this pack…")
        gm.answer_file_dialog(path := tmp_path / f"{recipient}.pdf")
        gm.wait_until(lambda path=path: path.name in gm.message)
        assert ("The gold is in the well." in pdf_text(path.read_bytes())) == is_told
    assert gm.workspace.scenario.objectives[0].points == 2.5

    gm.click("Play this scenario")
    assert "Turn 1 · Pirates" in gm.reads()


def test_the_preview_shows_the_chosen_recipients_pack(gm):
    gm.click("Print its packs")
    document = gm.panel("print").document
    gm.click("For: Marines")

    gm.wait_until(lambda: "Marines · Rogue Trader" in document.getAllText(0).text())

    assert "Thrugg" not in "".join(document.getAllText(page).text() for page in range(document.pageCount()))


def test_a_pack_that_cannot_be_written_gets_a_plain_message(gm, tmp_path):
    (tmp_path / "The Battle at the Farm - Game master.pdf").mkdir()
    gm.click("Print its packs")
    gm.click("Save all packs…")
    gm.answer_file_dialog(tmp_path)

    gm.wait_until(lambda: gm.message)

    assert gm.message.startswith(f"Cannot replace {tmp_path}")


def test_deleting_a_roster_says_which_scenario_needs_another(gm):
    gm.workspace.open_roster(f"{FARM}/orks")
    gm.settle()
    gm.menu("More for this roster", "Delete")
    assert "The Battle at the Farm will need another roster" in gm.message
    assert len(gm.workspace.app.scenarios.rosters(gm.workspace.app.transactions.need(Scenario, FARM).sides[0])) == 1

    gm.click("Delete anyway")
    gm.workspace.prepare(FARM, "sides")
    gm.settle()
    assert "Its roster was deleted" in gm.reads("sides")
    gm.click("Go to Print")
    assert "The roster of Orks has been deleted" in gm.reads("print")
