from PySide6.QtCore import Qt

from tests.support import unit_named


def phase(gm):
    return gm.workspace.session.state.phase.name


def test_a_pip_names_the_victim_and_a_second_click_brings_him_back(playing):
    row = playing.row("Hruk's squad")
    hruk = row.pips()[0][0].center().toPoint()

    playing.click(row, at=hruk)
    assert "Hruk slain" in playing.reads("log")

    playing.click(row, at=hruk)
    assert row.accessibleDescription().startswith("5 of 5")


def test_the_menu_sets_statuses(playing):
    playing.menu("Statuses and named victims", "No longer hidden", playing.row("Cantor"))

    assert unit_named(playing.workspace.session, "Cantor").statuses == {}


def test_modifiers_do_not_outlive_their_target(aiming):
    aiming.click("Large")
    assert aiming.shows("Short to 12″, Open") == "2+"

    aiming.pick("Cantor")
    assert (aiming.shows("Short to 12″, Open"), aiming.find("Large").isChecked()) == ("3+", False)


def test_a_number_of_shots_can_be_typed_and_a_bad_one_is_refused(aiming):
    aiming.pick("Ork squad 2")
    aiming.type("Shots", "1")
    assert aiming.shows("Losses in Marine squad 1: 0.30 on average") == "0: 70%, 1: 30%"  # 2/3 cubed

    aiming.type("Shots", "lots")
    assert (aiming.message, aiming.find("Shots").text()) == (
        "Shots must be a whole number from 0 to 300, not “lots”.",
        "1",
    )


def test_space_advances_from_an_empty_search_box_but_types_in_a_full_one(playing):
    playing.command("find-rule")
    playing.space()
    assert phase(playing) == "Shooting"

    playing.type("Search the rules", "bolt", enter=False)
    playing.space()
    assert (phase(playing), playing.find("Search the rules").text()) == ("Shooting", "bolt ")

    playing.press(Qt.Key.Key_Return)
    playing.space()
    assert phase(playing) == "Hand-to-hand"


def test_space_does_nothing_in_prep(playing):
    playing.click("Prep")
    playing.space()

    assert phase(playing) == "Movement"


def test_a_broken_dice_expression_gets_a_message_and_stays_to_be_mended(playing):
    playing.tab("Dice")
    playing.type("Dice expression", "2D+1")
    assert "a D needs its number of sides" in playing.message
    assert playing.find("Dice expression").text() == "2D+1"

    playing.click("Secret")
    playing.type("Dice expression", "3d1+1")
    assert playing.panel("dice").total.text() == "4"
    playing.tab("Log")
    assert "In secret: 3D1+1 = 4 (1 1 1)" in playing.reads("log")


def test_a_note_stays_text(playing):
    playing.type("A note", "<b>Jewels</b> & <img src=x>", enter=False)
    playing.click("Note")

    assert "<b>Jewels</b> & <img src=x>" in playing.reads("log")


def test_a_mutation_given_in_play_changes_the_numbers(aiming):
    aiming.pick("Sentry 1")
    aiming.tab("Roster")
    aiming.add("metal body")
    aiming.tab("Combat")

    assert aiming.shows("Hruk: to wound") == "4+ on D6"


def test_a_battle_offers_to_take_up_new_house_rules(aiming):
    aiming.workspace.app.house_rules.set_figure("rogue-trader", "weapon:boltgun", "hit_short", "2")
    aiming.settle()
    assert aiming.shows("Short to 12″, Open") == "3+"

    aiming.click("Use them")
    assert aiming.shows("Short to 12″, Open") == "2+"


def test_undoing_the_start_of_the_battle_goes_back_to_the_start_page(playing):
    playing.click("Undo")
    assert playing.find("Play the Farm")

    playing.click("Redo")
    assert "Turn 1 · Orks" in playing.reads()


def test_a_list_opens_as_wide_as_its_longest_option(aiming):
    choice = aiming.find("Other procedures")
    choice.offer([("Send a vehicle out of control, or something longer still", "")], None)
    choice.showPopup()

    assert choice.view().viewport().width() >= choice.view().sizeHintForColumn(0) > choice.width()
    choice.hidePopup()
