from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication

from gm_assistant.forces.roster import Roster

ADD = "Add a typical squad, a creature or a machine"


def total(gm):
    return gm.panel("roster").total.text()


def outline(gm):
    return [(unit.name, unit.size) for unit in gm.workspace.roster.units]


def test_a_squad_is_built_by_type_ahead_and_priced_as_it_grows(building):
    building.type(ADD, "marine")
    for _ in range(3):
        building.click("Count: more")
    building.select("Marine")
    for gear in ("power arm", "bolter", "bolt pi", "knife"):
        building.type("Add gear", gear)
    assert total(building) == "70 pts"

    building.type("Add a model to the unit", "marine champ")
    for gear in ("powered armour", "bolt pistol", "chainsword", "knife"):
        building.type("Add gear", gear)
    assert total(building) == "88 pts"

    building.click("Remove Chainsword")
    assert total(building) == "86½ pts"


def test_a_typical_squad_takes_two_clicks(building):
    building.click(ADD)
    popup = QApplication.activePopupWidget()
    building.click(popup.viewport(), at=popup.visualRect(popup.model().index(0, 0)).center())

    assert outline(building) == [("Marine squad", 10)]
    assert "10 models · 14½* suggested" in building.reads("roster")


def test_an_unknown_name_gets_a_message_and_stays_to_be_mended(building):
    building.type(ADD, "marnie squad")

    assert "Did you mean “Marine squad”" in building.message
    assert (building.find(ADD).text(), outline(building)) == ("marnie squad", [])


def test_a_characteristic_is_edited_and_its_warning_waived(building):
    building.type(ADD, "human")
    building.type("Add gear", "mesh")
    building.type("S", "5")
    assert total(building) == "8 pts"
    assert "M: Mesh armour −½. S: edited +2." in building.reads("roster")
    assert "S 5 is above the Human maximum of 4" in building.reads("roster")

    building.click("Waive")
    building.restart()
    assert (total(building), building.find_all("Waive")) == ("8 pts", [])

    building.type("S", "strong")
    assert "Cannot read “strong”" in building.message
    building.type("S", "")
    assert (building.find("S").text(), total(building)) == ("3", "6 pts")


def test_the_limit_is_advice(building):
    building.type("Points limit", "4")
    building.type(ADD, "human")

    assert "The roster is 1 over its limit of 4 points." in building.reads("roster")


def test_a_vehicle_takes_crew_and_is_priced_by_its_formula(building):
    building.type(ADD, "bike")
    building.type("T", "5")
    building.type("Add a model to the unit", "human")
    building.choose("Post", "Crew")
    building.click("Count: more")

    assert total(building) == "58 pts"  # 8 + 8 + 10 + 2 + 15 + 5, and two humans.
    assert "2 models aboard, with room for 1" in building.reads("roster")


def test_units_are_split_merged_and_dragged(building):
    building.type(ADD, "ork squad")
    building.menu("More for the selection", "Split in half")
    assert outline(building) == [("Ork squad", 5), ("Ork squad 2", 5)]

    building.select("Ork squad 2")
    tree = building.find("Units")
    first = QPointF(tree.visualItemRect(tree.topLevelItem(0)).center())
    tree.dropEvent(
        QDropEvent(
            first, Qt.DropAction.MoveAction, QMimeData(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
    )
    assert outline(building) == [("Ork squad 2", 5), ("Ork squad", 5)]

    building.menu("More for the selection", "Merge into Ork squad")
    assert outline(building) == [("Ork squad", 10)]


def test_rosters_are_renamed_duplicated_and_deleted_with_undo(building):
    def names():
        return sorted(each.name for each in building.workspace.app.transactions.listing(Roster) if "Łódź" in each.name)

    building.type("Roster name", "<i>Łódź</i> & co")
    building.menu("More for this roster", "Duplicate")
    assert names() == ["<i>Łódź</i> & co", "<i>Łódź</i> & co 2"]

    building.menu("More for this roster", "Delete")
    assert (names(), building.message) == (
        ["<i>Łódź</i> & co"],
        "Deleted <i>Łódź</i> & co 2. It is in the bin, under File › Library.",
    )

    building.click("Undo")
    assert building.find("Roster name").text() == "<i>Łódź</i> & co 2"


def test_a_name_half_typed_is_kept_when_the_window_closes(building):
    building.type("Roster name", "Half typ", enter=False)
    building.restart()

    assert building.find("Roster name").text() == "Half typ"


def test_a_seeded_psyker_goes_to_one_model_of_a_row_in_one_click(building):
    building.type(ADD, "human")
    building.type("Count", "5")
    building.tab("Generators")
    building.choose("Generator", "Psykers › Psyker")
    building.choose("Psychic mastery", "Mastery 1")
    building.type("Seed", "1")
    # Seed 1 gives 1, 6 and 5 for a psi-level of 12, and then a 2 for the number of powers.
    assert "Mastery 1, Psi-level 12" in building.reads("generators")

    building.click("Send the result")

    assert [(model.count, len(model.gear)) for model in building.workspace.roster.models()] == [(4, 0), (1, 2)]
    building.tab("Roster")
    assert total(building) == "57 pts"


def test_the_breakdown_in_view_adds_up_to_the_price(building):
    building.workspace.open_roster("rogue-trader/farm/orks")
    building.settle()
    building.select("Thrugg", row=0)

    # 38 + ½ + 1½ + 4½ + 1½ + ½
    lines = "Ork minor hero 38|Flak armour ½|Bolt pistol 1½|Plasma pistol 4½|Chainsword 1½|Communicator ½|each 46½"
    shown = " ".join(QTextDocumentFragment.fromHtml(building.find("Price").text()).toPlainText().split())
    assert [line for line in lines.split("|") if line not in shown] == []


def test_notes_are_typed_for_a_unit_and_its_roster_and_each_is_one_undo_step(building):
    building.type(ADD, "marine")
    building.select("Marine")
    building.click("Notes")
    for box in ("Unit notes", "Roster notes"):
        for word in ("Hold ", "fast"):
            building.find(box).insertPlainText(word)
            building.settle()
    assert (building.workspace.roster.units[0].notes, building.workspace.roster.notes) == ("Hold fast", "Hold fast")

    building.command("undo")

    assert (building.workspace.roster.units[0].notes, building.workspace.roster.notes) == ("Hold fast", "")
