import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtTest import QTest

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, model, pdf_text, unit
from ui.state.steps import Step


def copy_a_sample_roster(gm, system):
    app = gm.workspace.app
    sample = next(key for key in app.scenarios.samples if key.startswith(system))
    roster = app.transactions.need(Roster, app.transactions.need(Scenario, sample).roster_ids[0])
    mine = app.rosters.add(Roster("My lot", system, roster.units[:2], era=roster.era, faction=roster.faction))
    gm.workspace.open_roster(mine)
    gm.settle()
    return mine


def in_view(gm):
    return sorted(name for name, dock in gm.window.area.docks.items() if gm.in_view(dock))


@pytest.mark.parametrize("system", ["rogue-trader", "beamstrike", "star-wars"])
def test_a_roster_gets_an_enemy_a_scenario_and_saved_packs_in_eight_actions(gm, tmp_path, system):
    mine, space = copy_a_sample_roster(gm, system), gm.workspace

    with gm.within_budget(8):
        gm.click("Roll an opponent")
        gm.wait_until(lambda: len(space.lineup) == 2)
        gm.click("With a rolled plot")
        gm.wait_until(lambda: space.scenario)
        gm.click("Go to Print")
        gm.click("Save all packs…")
        gm.answer_file_dialog(tmp_path)
        gm.actions += 1
    gm.wait_until(lambda: "My lot.pdf" in gm.message)

    forces = space.app.scenarios.forces(space.scenario)
    sides = sorted(space.scenario.sides, key=lambda side: side.rosters != (mine,))
    own, enemy = (price_of(forces[side.id], space.game).total for side in sides)
    assert sides[0].rosters == (mine,)
    assert 0.75 * own <= enemy < own + 1
    assert "Your orders" in pdf_text((tmp_path / f"{space.scenario.name} - My lot.pdf").read_bytes())


def test_rolling_again_replaces_the_opponent_only_while_it_is_untouched(gm):
    mine, space = copy_a_sample_roster(gm, "rogue-trader"), gm.workspace
    gm.click("Roll an opponent")
    gm.wait_until(lambda: len(space.lineup) == 2)
    first = space.roster

    gm.click("Roll another instead")
    gm.wait_until(lambda: space.roster != first)
    assert len(space.lineup) == 2
    gm.type("Roster name", "Keep these")
    assert gm.find("Roll another side")

    for _ in range(3):
        gm.click("Undo")
    assert (space.place.force.document, list(space.lineup)) == (mine, [mine])


def test_a_new_roster_stands_alone_and_a_new_scenario_takes_it(gm):
    gm.click("Open the Farm")
    gm.command("new-roster")
    assert (in_view(gm), gm.workspace.scenario) == (["roster", "sides"], None)
    assert "Farm" not in gm.reads()
    assert gm.panel("roster").width() >= 1050

    mine = copy_a_sample_roster(gm, "rogue-trader")
    gm.command("new-scenario")
    assert gm.workspace.scenario.sides[0].rosters == (mine,)

    gm.click("Go to Forces")
    gm.click("Roll a force for Side 2")
    gm.wait_until(lambda: gm.workspace.place.force.document != mine)
    assert gm.workspace.roster.size
    assert gm.workspace.scenario.sides[1].name == gm.workspace.roster.name


def test_next_walks_the_path_into_play(gm):
    gm.workspace.prepare(FARM, "roster")
    gm.settle()

    for panels in (["brief", "scenario"], ["map"], ["check", "forecast"], ["print"]):
        gm.click("Next step")
        assert in_view(gm) == panels
    gm.click("Next step")

    assert gm.workspace.session_in_play


def test_the_check_counts_what_is_missing_and_leads_to_each_fix(gm):
    gm.click("New scenario")
    gm.click("Go to Check")
    gm.wait_until(lambda: gm.shows("Play this scenario") == gm.shows("Go to Print") == "10 things to look at")

    gm.wait_until(lambda: "10 things" in gm.reads("check") and "no objective for" in gm.reads("check"))
    gm.click("Add one: There is no objective for Side 2.")
    QTest.keyClicks(gm.window.focusWidget(), "Hold the ford")
    assert "Side 2: Hold the ford (1)" in gm.reads("brief")
    gm.click("Go to Check")
    gm.click("Name it: A side is still called “Side 1”.")
    QTest.keyClicks(gm.window.focusWidget(), "Reds")
    gm.press(Qt.Key.Key_Return)
    gm.click("Go to Check")
    gm.click("Waive: “The situation” is empty.")

    gm.wait_until(
        lambda: "7 things to look at" in gm.reads("check") and "There are no models in Reds." in gm.reads("check")
    )


def test_print_turns_to_what_is_being_worked_on(gm):
    copy_a_sample_roster(gm, "beamstrike")
    gm.command("print")
    assert gm.panel("print").recipient.chosen == "/roster"

    gm.workspace.play(FARM)
    gm.command("print")

    assert gm.workspace.session_in_play
    gm.wait_until(lambda: "The Battle at the Farm" in gm.panel("print").document.getAllText(0).text())


def test_the_start_page_starts_a_campaign_and_lists_only_the_gms_own_work(gm):
    gm.click("New campaign")
    assert (gm.workspace.step, gm.find("Campaign name").text()) == (Step.CAMPAIGN, "New campaign")
    gm.workspace.app.scenarios.add_side(FARM)

    gm.click("Start page")

    assert all(map(gm.find, ("More for New campaign", "More for The Battle at the Farm")))
    assert not gm.find_all("More for Thrugg's patrol")


def test_each_games_main_generators_are_one_click_from_the_start_page(gm):
    registry = gm.workspace.app.registry
    for system, game in registry.games.items():
        rules = registry.game(system).rules
        assert [name for name in game.shortcuts if not rules.get(f"generator:{name}")] == []

    gm.click("Mutation")

    assert in_view(gm) == ["generators"]
    assert gm.panel("generators").batch.results[0].order.source.name == "Mutation"


def test_the_check_offers_the_builders_fixes(gm):
    space = gm.workspace
    bike = Roster("Riders", space.system, (unit(model(space.game, "Bike"), name="Outrider"),))
    space.open_roster(space.app.rosters.add(bike))
    space.new_scenario()
    gm.click("Go to Check")
    gm.wait_until(lambda: "needs a driver" in gm.reads("check"))

    gm.click("Add a driver", gm.panel("check"))

    gm.wait_until(lambda: "needs a driver" not in gm.reads("check"))
    assert (space.step, space.roster.size) == (Step.CHECK, 2)


def test_print_takes_what_is_shown_beside_the_path(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)

    def printed(name):
        gm.command("print")
        gm.answer_file_dialog(tmp_path / name)
        gm.wait_until(lambda: name in gm.message)
        return pdf_text((tmp_path / name).read_bytes())

    gm.click("Vehicle")
    assert gm.panel("generators").batch.results[0].units[0].name in printed("rolled.pdf")

    gm.command("new-campaign")
    assert "Standings" in printed("standings.pdf")
    gm.click("Undo")
    assert gm.workspace.app.transactions.next_label() == ""
