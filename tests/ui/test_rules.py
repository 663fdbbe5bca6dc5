import shutil
from importlib.resources import files

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.support import FARM

SEARCH = "Search the rules"


@pytest.fixture
def reading(at_the_window):
    gm = at_the_window(lambda workspace: workspace.prepare(FARM, "roster"))
    gm.command("find-rule")
    return gm


def test_search_shows_the_best_match_as_it_is_typed(reading):
    reading.type(SEARCH, "blazoo", enter=False)

    assert "Las-cannon Weapon · Heavy · slow" in reading.reads("rules")
    assert "20″ 60″ – – 9 2D6 −6" in reading.reads("rules")
    assert "In the book: Equipment: Heavy Weapons." in reading.reads("rules")


def test_the_arrows_and_links_move_between_entries(reading):
    reading.type(SEARCH, "bolt", enter=False)
    reading.press(Qt.Key.Key_Down)
    assert reading.reads("rules").startswith("Bolt pistol")

    reading.type(SEARCH, "rout test")
    reading.follow("Entry", "Rallying")
    assert reading.reads("rules").startswith("Rallying")
    reading.click("Back")
    assert reading.reads("rules").startswith("Rout test")


def test_every_entry_can_be_browsed_and_edited(reading):
    panel, rules = reading.panel("rules"), reading.workspace.game.rules
    reading.click("Edit")
    for kind in rules.kinds.values():
        reading.choose("Browse", kind.title)
        titles = []
        for place in range(panel.results.count()):
            panel.results.setCurrentRow(place)
            titles.append(panel.page.toPlainText().partition("\n")[0])

        assert sorted(titles) == sorted(entry.name for entry in rules.entries(kind.name))


def test_a_house_rule_shows_beside_the_book_reaches_rosters_on_request_and_reverts(reading):
    reading.type(SEARCH, "bolt gun")
    reading.click("Edit")
    reading.follow("Entry", " 2 ")
    reading.type("New value", "3")
    reading.restart()
    reading.choose("Browse", "House rules")
    assert "3‡ book 2" in reading.reads("rules")

    reading.tab("Roster")
    assert "207 pts" in reading.reads("roster")
    assert "The rules for Bolt gun have changed." in reading.reads("roster")
    reading.click("Update")
    assert "227‡ pts" in reading.reads("roster")

    reading.tab("Rules")
    reading.click("Back to the book")
    assert "None yet" in reading.reads("rules")


def test_a_ruling_is_picked_with_a_click(reading):
    reading.type(SEARCH, "chainsword")
    reading.follow("Entry", "Chainsword strength")
    reading.follow("Entry", "○ Strength 5")

    assert "● Strength 5 (in use)" in reading.reads("rules")
    assert reading.workspace.game.rules["weapon:Chainsword"].figures["strength"] == 5


def test_a_weapon_of_ones_own_is_made_and_carried(reading):
    reading.type(SEARCH, "chainsword")
    reading.menu("Add an entry of your own", "Copy of Chainsword")
    reading.type("Entry name", "<u>Choppa</u>")
    reading.follow("Entry", "1½")
    reading.type("New value", "2¾")
    assert "<u>Choppa</u> Weapon" in reading.reads("rules")

    reading.tab("Roster")
    reading.add("choppa")
    assert "209¾‡ pts" in reading.reads("roster")


def test_an_entrys_own_roll_has_a_button_and_goes_in_the_log(playing):
    playing.command("find-rule")
    playing.type(SEARCH, "flamer")
    playing.follow("Entry", "⚄")

    assert playing.message.startswith("Flamer")
    assert playing.message in playing.reads("log")


def test_a_blank_creature_can_be_given_figures(reading):
    reading.menu("Add an entry of your own", "New creature")
    reading.follow("Entry", "–")
    reading.type("New value", "6")

    assert reading.workspace.game.rules["creature:New creature"].figures == {"M": 6}


def type_through(gm, *texts):
    """Into whichever field has the focus."""
    for text in texts:
        gm.type(QApplication.focusWidget().accessibleName(), text)


def test_a_whole_profile_is_typed_straight_through_and_joins_a_roster_with_its_gear(gm):
    gm.click("Beamstrike")
    gm.click("New roster")
    gm.tab("Dice")  # In place of the print preview, which is slow.
    gm.command("find-rule")
    gm.menu("Add an entry of your own", "New troop")

    type_through(gm, "Marshal", "general")
    assert gm.message == "Training: “general” is not one of Civilian, Regular, Veteran, Elite or Hero."
    type_through(gm, "vet", "la", "", "laser rifle")
    for name in ("sword", "sword", "targeter"):
        gm.type("Add standard gear", name)
    gm.click("Remove Targeter")
    gm.type("Entry group", "Lawmen")

    marshal = gm.workspace.game.rules["troop:Marshal"]
    assert marshal.figures == {"training": "Veteran", "armour": "LA"}
    assert (marshal.group, marshal.gear) == ("Lawmen", ("Laser rifle", "2 × Sword"))
    gm.click("Edit")
    assert "Standard gear: Laser rifle, 2 × Sword" in gm.reads("rules")
    gm.tab("Roster")
    gm.add("marshal")
    assert [str(item) for model in gm.workspace.roster.models() for item in model.gear] == list(marshal.gear)


def test_standard_gear_follows_a_weapon_that_is_renamed_or_deleted(reading):
    def gear():
        return reading.workspace.game.rules["creature:New creature"].gear

    reading.menu("Add an entry of your own", "New weapon")
    reading.menu("Add an entry of your own", "New creature")
    for name in ("new weapon", "new weapon", "lasgun"):
        reading.type("Add standard gear", name)
    reading.click("Back")

    reading.type("Entry name", "Zapper (mk 2)")
    assert gear() == ("2 × Zapper (mk 2)", "Lasgun")
    reading.click("Delete")
    assert gear() == ("Lasgun",)
    reading.command("undo")
    assert gear() == ("2 × Zapper (mk 2)", "Lasgun")


def test_a_broken_pack_is_reported_and_the_rest_is_there(gm, tmp_path):
    pack = shutil.copytree(str(files("rulesdata") / "rogue_trader"), tmp_path / "packs" / "rogue_trader")
    weapons = (pack / "weapons.toml").read_text(encoding="utf-8")
    (pack / "weapons.toml").write_text(weapons.replace('name = "Bolt gun"', 'name = "Bolt gun"\nweight = 3'), "utf-8")
    gm.games = [gm.games[0]._replace(folder=pack), *gm.games[1:]]
    gm.home = tmp_path / "new home"
    gm.restart()

    gm.click("Play the Farm")
    assert "no gear called “Bolt gun”" in gm.message
    gm.command("find-rule")
    gm.type(SEARCH, "lasgun")
    assert "weapons.toml: Bolt gun: Object contains unknown field `weight`" in gm.reads("rules")
    assert "Lasgun Weapon" in gm.reads("rules")
