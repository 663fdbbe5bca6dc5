from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QTextDocumentFragment

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster

SEARCH = "Search the catalogue"


def total(gm):
    return gm.panel("roster").total.text()


def outline(gm):
    return [(unit.name, unit.size) for unit in gm.workspace.roster.units]


def test_a_squad_is_built_by_type_ahead_and_priced_as_it_grows(building):
    building.add("marine")
    for _ in range(3):
        building.click("Count: more")
    building.select("Marine")
    for gear in ("power arm", "bolter", "bolt pi", "knife"):
        building.add(gear)
    assert total(building) == "70 pts"

    building.click("Add a model to the unit")
    building.add("marine champ")
    for gear in ("powered armour", "bolt pistol", "chainsword", "knife"):
        building.add(gear)
    assert total(building) == "88 pts"

    building.click("Remove Chainsword")
    assert total(building) == "86½ pts"


def test_a_squad_takes_two_clicks_and_swapping_one_models_weapon_three(building):
    with building.within_budget(2):
        building.take("Marine")
        building.take("Marine squad")
    assert "10 models · 14½* suggested" in building.reads("roster")

    with building.within_budget(3):
        building.select("Marine squad", row=1)
        building.click("Swap Bolt gun")
        building.take("Plasma gun")
    assert [each.count for each in building.workspace.roster.models()] == [1, 6, 1, 1, 1]
    assert total(building) == "191* pts"  # 187½, less 2, and 5½.


def test_a_force_of_300_points_is_built_in_each_game_from_the_catalogue_alone(building):
    clicks = {
        "rogue-trader": ["Ork", "Ork squad", "Ork squad", "Ork champion", "Vehicles", "Bike"],
        "beamstrike": ["Imperium", "Imperial combat squad", "Imperial combat squad"],
        "star-wars": ["Imperial", "Stormtrooper", "Scout trooper"],
    }
    for system, rows in clicks.items():
        space = building.workspace
        space.open_roster(space.app.rosters.add(Roster(system, system, limit=300)))
        building.settle()
        listing, promised = building.find("Catalogue"), 0
        for title in rows:
            row = next(each for each in listing.rows if listing.title_of(each).rstrip("*†") == title)
            promised += listing.offer(row).cost.points if hasattr(row, "entry") else 0
            building.take(title)

        assert 270 <= price_of(space.roster.units, space.game).total == promised <= 300, system
        assert building.find_all("Waive") == []


def test_undo_reaches_the_roster_from_the_search_box(building):
    building.add("human", "lasgun")
    building.type(SEARCH, "mesh", enter=False)
    building.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    assert ([each.gear for each in building.workspace.roster.models()], building.find(SEARCH).text()) == ([()], "mesh")
    assert building.find(SEARCH).hasFocus()

    building.command("new-roster")
    assert building.find(SEARCH).text() == ""


def test_a_warning_is_on_its_row_with_its_fix_and_moves_nothing_beside_it(building):
    def places():
        return [building.find(name).mapTo(building.window, QPoint()) for name in ("Count: more", "Catalogue")]

    building.add("ork")
    before = places()
    building.add("missile launcher")
    [box] = building.find("Units").boxes.values()
    assert ("nothing to fire" in building.reads(box), places()) == (True, before)

    building.click("Add Frag grenade", box)
    assert building.find_all("Waive") == []


def test_a_psyker_is_rolled_where_it_is_edited(building):
    building.add("human")
    building.type("Count", "3")
    building.menu("Roll as a psyker", "Mastery 2")

    others, psyker = building.workspace.roster.models()
    assert (others.count, others.gear, psyker.figures["mastery"], bool(psyker.items("power"))) == (2, (), 2, True)
    assert building.find("Catalogue").rows[0].section.title == "Psychic powers · Level 1"


def test_a_new_name_becomes_a_model_that_is_priced_with_its_gear(building):
    building.type(SEARCH, "Void knight", enter=False)
    building.take("Create a model called “Void knight”")
    assert "Weapon skill, for hitting" in building.reads("roster")
    building.type("Start from one in the book", "human")
    building.type("T", "4")
    building.type("Add its standard gear", "bolt gun")
    assert "8 points, with its gear." in building.reads("roster")  # 5, 1 for the Toughness, and 2.

    building.click("Add to roster")
    assert (outline(building), total(building)) == ([("Void knight", 1)], "8 pts")


def test_an_unknown_name_gets_a_message_and_stays_to_be_mended(building):
    building.add("marnie squad")

    assert "Did you mean “Marine squad”" in building.message
    assert (building.find(SEARCH).text(), outline(building)) == ("marnie squad", [])


def test_a_characteristic_is_edited_and_its_warning_waived(building):
    building.add("human")
    building.add("mesh")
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
    building.add("human")

    assert "The roster is 1 over its limit of 4 points." in building.reads("roster")


def test_a_vehicle_takes_crew_and_is_priced_by_its_formula(building):
    building.add("bike")
    building.type("T", "5")
    building.select("Bike", row=1)
    building.choose("Post", "Crew")
    building.click("Count: more")

    assert total(building) == "58 pts"  # 8 + 8 + 10 + 2 + 15 + 5, and two humans.
    assert "2 models aboard, with room for 1" in building.reads("roster")
    building.select("Bike")
    assert building.shows("Seats") == "2 of 1, 1 over"


def test_units_are_split_merged_and_dragged(building):
    building.add("ork squad")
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
    building.add("human")
    building.type("Count", "5")
    building.tab("Generators")
    building.click("Psyker")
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
    building.add("marine")
    building.select("Marine")
    building.click("Notes")
    for box in ("Unit notes", "Roster notes"):
        for word in ("Hold ", "fast"):
            building.find(box).insertPlainText(word)
            building.settle()
    assert (building.workspace.roster.units[0].notes, building.workspace.roster.notes) == ("Hold fast", "Hold fast")

    building.command("undo")

    assert (building.workspace.roster.units[0].notes, building.workspace.roster.notes) == ("Hold fast", "")
