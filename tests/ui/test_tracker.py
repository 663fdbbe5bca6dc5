from itertools import combinations

from PySide6.QtWidgets import QPushButton

from gm_assistant.battle.setup import Timer
from gm_assistant.scenarios.editing import passages
from tests.battles import battle, now
from tests.support import model, pdf_text, unit
from ui.widgets.menu_page import ticked

MENU = "Statuses and named victims"


def test_back_jump_and_optional_phases(playing):
    playing.key("B")
    assert playing.message == "This is the first phase of the battle."

    playing.click("Rallying")
    playing.menu("Optional phases and rules", "Switch off “Psionics”")
    playing.key("B")

    assert (now(playing.workspace.session), playing.find_all("Psionics")) == ("Turn 1 · Orks · Reserves", [])


def test_letter_keys_answer_the_first_thing_due_but_type_in_a_field(playing):
    for _ in range(2):
        playing.casualty("Ork squad 2")
    playing.find("A note").setFocus()
    playing.key("F")
    assert playing.find("A note").text() == "f"

    playing.key("Escape")
    playing.key("F")

    assert playing.row("Ork squad 2").accessibleDescription() == "3 of 5. Routing · Lost 2 this turn"


def test_a_unit_is_ticked_off_the_list_of_those_who_may_act(playing):
    playing.follow("Outlook", "Ork squad 3")

    assert playing.row("Ork squad 3").accessibleDescription() == "5 of 5. Moved"
    assert "Ork squad 3" not in playing.reads("tracker")


def test_a_melee_opens_in_the_calculator_with_the_charge_counted(playing):
    playing.menu(MENU, "Charges > Sentry 2", playing.row("Ork squad 3"))
    playing.key("N")

    playing.click("Open", playing.panel("tracker"))
    assert [each.isChecked() for each in playing.find_all("Charged in")] == [True, False]

    playing.click("Apply")
    assert "DUE NOW: NOTHING" in playing.reads("tracker")


def test_a_row_grows_to_show_all_that_is_true_of_it(playing):
    for item in ("Moved", "Psychology > Subject to frenzy", "Other statuses > One model burning", "Split off > Marine"):
        playing.menu(MENU, item, playing.row("Marine squad 1"))

    row = playing.row("Marine squad 1 (detached)")
    assert row.accessibleDescription() == "1 of 1. Burning · Hidden · Subject to frenzy · Split from Marine squad 1"
    assert (row.height() > 36, playing.row("Cantor").height()) == (True, 36)


def test_gauges_show_for_the_unit_that_is_picked(gm, game):
    flyer = unit(model(game, "Vincent Black Shadow", air_speed=40), name="Bike")
    gm.workspace.resume(battle(gm.workspace.app, [flyer], [unit(model(game, "Human"))]).id)
    gm.settle()
    gm.pick("Bike")

    gm.type("Speed", "12")
    gm.click("Height: more")

    assert gm.row("Bike").accessibleDescription() == "1 of 1. Speed 12″ · Height +10"


def test_catching_up(playing):
    playing.tab("Catch up")
    playing.type("Turn", "4")
    playing.choose("Side and phase", "Marines · Shooting")
    playing.type("Left in Ork squad 2", "1", enter=False)

    playing.click("Catch up", playing.panel("catch-up"))

    assert now(playing.workspace.session) == "Turn 4 · Marines · Shooting"
    assert (playing.row("Ork squad 2").accessibleDescription(), playing.workspace.session.agenda.due) == (
        "1 of 5. Squad leader",
        [],
    )


def test_a_timer_of_the_gms_own_and_a_cloud(playing):
    playing.tab("Timers")
    playing.type("Turns", "never")
    playing.type("Timer", "<b>Dusk</b>", enter=False)
    playing.click("Start this timer")
    assert "never" in playing.message

    playing.type("Turns", "2")
    playing.choose("Whose turn", "Marines")
    playing.click("Players know")
    playing.click("Start this timer")
    playing.menu("Put on the table", "Weather > Fog")

    assert "<b>Dusk</b> Open. Runs to Turn 2 · Marines · Movement." in playing.reads("timers")
    assert "Turn 2 · Orks · Movement Fog Turn 2 · Marines · Movement <b>Dusk</b>" in playing.reads("tracker")
    playing.click("Stop <b>Dusk</b>")
    playing.click("Remove Fog")
    assert "COMING UP" not in playing.reads("tracker")


def test_the_score_is_overruled_and_the_report_saved(playing, tmp_path):
    playing.tab("Score")
    playing.click("The jewels are recovered: more")
    playing.type("Battle name", "Friday night")

    playing.menu("Report", "As PDF…")
    playing.answer_file_dialog(tmp_path / "friday")
    playing.wait_until(lambda: "Saved" in playing.message)

    text = pdf_text((tmp_path / "friday.pdf").read_bytes())
    assert text.count("Friday night") >= 2
    assert "(Orks 19½, Marines 20)" in text


def test_two_battles_are_kept_apart(playing, game):
    playing.space()
    playing.workspace.resume(battle(playing.workspace.app, *[[unit(model(game, "Human"))]] * 3).id)
    playing.settle()
    playing.space(2)

    playing.tab("Score")
    playing.menu("Open another battle", "The Battle at the Farm")

    assert now(playing.workspace.session) == "Turn 1 · Orks · Shooting"


def test_the_cover_hides_a_floating_panel_and_nothing_can_be_undone_beneath_it(playing):
    log = playing.window.area.docks["log"]
    log.setFloating(True)

    playing.command("hide")
    assert (log.isVisible(), playing.window.commands["undo"].isEnabled()) == (False, False)

    playing.click("Uncover")
    assert (log.isVisible(), playing.row("Cantor").isVisible()) == (True, True)


def test_a_scenario_gets_a_timer_and_its_options_in_prep(gm):
    gm.click("New scenario")
    gm.click("Add a timer")
    gm.type("Timer", "Bomb")
    gm.type("Turns", "D3+1")
    gm.choose("Which phase", "Rallying")
    gm.menu("Rules of play", "✓ Reserves")
    gm.menu("Rules of play", ticked("Order of play: Skirmish, by Initiative", False))

    scenario = gm.workspace.scenario
    assert scenario.timers == (Timer("Bomb", scenario.sides[0].id, "rallying", "D3+1", from_the_start=True),)
    assert (scenario.switches, scenario.turn) == ({"reserves": False}, "skirmish-by-initiative")


def test_undoing_the_end_of_a_turn_turns_the_matchup_back(aiming):
    aiming.pick("Ork squad 3")
    aiming.pick("Sentry 1")
    aiming.key("E")

    aiming.click("Undo")

    assert [aiming.row(name).look.role for name in ("Ork squad 3", "Sentry 1")] == ["Firer", "Target"]


def test_wounds_that_were_entered_outlast_a_change_of_cover(aiming):
    aiming.click("Wounds on Marine squad 1: more")

    aiming.click("Short to 12″, Soft cover")

    assert aiming.find("Wounds on Marine squad 1").text() == "1"


def test_one_of_many_things_due_is_brought_to_the_top(playing):
    playing.menu("Optional phases and rules", "Switch on “Orks hate every enemy”")

    playing.follow("Other reminders", "Ork squad 4")
    playing.key("F")

    assert playing.row("Ork squad 4").accessibleDescription() == "5 of 5. Hating"


def test_timers_follow_what_they_start_when_it_is_renamed(gm):
    gm.click("Print its packs")
    gm.workspace.go("brief", passage=len(passages(gm.workspace.scenario)) - 1)
    gm.settle()

    gm.type("Timer", "Radio call")
    assert gm.message == "There is a timer called “Radio call” already."

    gm.type("Timer", "Waaagh")
    assert [timer.starts for timer in gm.workspace.scenario.timers] == ["", "", "Waaagh", ""]


def test_like_reminders_are_answered_together_and_one_passed_over_is_answered_late(playing):
    playing.menu("Optional phases and rules", "Switch on “Orks hate every enemy”")
    playing.menu("Answer them all", "Passed")
    assert "DUE NOW: NOTHING" in playing.reads("tracker")

    playing.menu(MENU, "Charges > Sentry 2", playing.row("Ork squad 3"))
    playing.click("Rallying")
    playing.follow("Other reminders", "Melee: Ork squad 3 and Sentry 2")
    playing.click("They have parted")

    assert "PASSED OVER" not in playing.reads("tracker")

    playing.click("Shooting", playing.window.top_bar)
    playing.menu(MENU, "Charges > Sentry 3", playing.row("Ork squad 4"))
    playing.click("Rallying")
    assert "PASSED OVER" in playing.reads("tracker")
    playing.casualty("Sentry 3")
    assert "PASSED OVER" not in playing.reads("tracker")


def test_an_entry_is_corrected_from_the_log_and_play_goes_back_and_forward(playing):
    for _ in range(2):
        playing.casualty("Ork squad 2")
    playing.key("F")

    playing.mend("2 Orks slain", "Fewer or more > 1 casualty")
    assert "Rout test failed" in playing.reads(playing.find("What followed"))
    playing.click("Take back too")
    assert playing.row("Ork squad 2").accessibleDescription() == "4 of 5. Lost 1 this turn"

    playing.casualty("Sentry 1")
    playing.mend("Sentry 1: slain", "Go back to just before this")
    assert playing.row("Sentry 1").accessibleDescription().startswith("1 of 1")
    playing.follow("Log", "Redo all")
    assert playing.row("Sentry 1").accessibleDescription().startswith("0 of 1")


def test_no_answer_is_cut_off_or_overlaps_however_many_and_long_they_are(playing):
    playing.menu("Optional phases and rules", "Switch on “Orks hate every enemy”")
    card = playing.reminder("Hatred test: Thrugg")
    long = "A very long answer that goes on for far more than the card is wide, and then some more"
    patients = [f"Trooper in squad {number}" for number in range(6)]
    for texts in ([long, "No"], patients, [long + each for each in "abcde"]):
        card.present("key", ("Title", "Why", "", ""), {text: text for text in texts}, [], {})
        playing.settle()

        buttons = [each for each in card.findChildren(QPushButton) if each.isVisible()]
        assert all(each.width() >= each.sizeHint().width() for each in buttons)
        assert all(each.visibleRegion().boundingRect() == each.rect() for each in buttons)
        assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(buttons, 2))
    assert [each.accessibleName() for each in buttons] == ["Choose the answer"]
