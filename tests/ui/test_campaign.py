import pytest
from PySide6.QtTest import QTest

from tests.support import FARM, pdf_text

pytestmark = pytest.mark.painted

SIDES = {"Pirates": "Eldar", "Miners": "Squat", "Raiders": "Ork"}


def test_a_three_sided_scenario_is_built_printed_played_scored_and_carried_forward(gm, tmp_path):
    gm.click("New scenario")
    gm.type("Scenario name", "Claim jumpers")
    gm.menu("More for this scenario", "Add a side")
    gm.click("Go to Forces")
    for place, (side, creature) in enumerate(SIDES.items(), 1):
        gm.type(f"Name of Side {place}", side)
        gm.find(side, gm.panel("sides")).clicked.emit()
        gm.add(creature)
        gm.add(f"{creature} champion")
    gm.tab("Set-up")
    gm.click("Raiders", gm.panel("set-up"))
    QTest.keyClicks(gm.find("Deployment"), "Come up from the *gully*.")
    gm.offer("Postings", "At the start", "Turn 2")
    gm.type("Value here", "7")
    gm.tab("Map")
    gm.menu("Add to the map", "Mines")
    gm.type("Label", "Blasting caps")
    gm.click("Miners", gm.panel("map"))
    gm.click("Go to Scenario")
    gm.click("Add a paragraph")
    gm.click("Pirates", gm.panel("brief"))
    QTest.keyClicks(gm.find("Text"), "Mind the **blasting caps**.")
    gm.wait_until(lambda: "Pirates can read “Blasting caps” in a paragraph" in gm.reads("brief"))
    gm.type("Text", "The seam is **worthless**.", enter=False)
    gm.wait_until(lambda: "Pirates can read" not in gm.reads("brief"))
    gm.click("Add an objective")
    gm.choose("Scored by", "Miners")
    gm.choose("Counted", "For each enemy slain")
    gm.choose("Enemy", "Enemy: Pirates")
    gm.type("Victory points", "2")
    gm.tab("Balance")
    gm.wait_until(lambda: "Click one to open it" in gm.reads("balance"))
    assert "Raiders against Miners" in gm.reads("balance")

    gm.click("Go to Print")
    gm.click("Save all packs…")
    gm.answer_file_dialog(tmp_path)
    gm.wait_until(lambda: "Raiders.pdf" in gm.message)
    packs = {side: pdf_text((tmp_path / f"Claim jumpers - {side}.pdf").read_bytes()) for side in SIDES}
    for side, secret in zip(SIDES, ("The seam is worthless.", "Blasting caps", "Come up from the gully."), strict=True):
        assert [reader for reader in SIDES if secret in packs[reader]] == [side]

    gm.click("Play this scenario")
    assert gm.workspace.session.state.roster(gm.workspace.scenario.sides[0].id).units[0].models[0].edits == {"M": 7}
    assert "Off table" in gm.shows("Ork", gm.panel("forces"))
    gm.casualty("Eldar")
    while "Reinforcements: Ork" not in [each.title for each in gm.workspace.session.agenda.due]:
        gm.key("E")
    assert "Turn 2 · Raiders" in gm.reads()
    while not gm.find_all("Reinforcements: Ork"):
        gm.key("W")
    gm.click("Done", gm.find("Reinforcements: Ork"))
    gm.tab("Score")
    gm.click("Aftermath")
    assert "Miners won (Pirates 0, Miners 2, Raiders 0)" in gm.reads("campaign")
    fate = next(word for word in ("Knocked out", "Injured", "Dead") if word in gm.reads("campaign"))
    gm.offer("Casualties", fate, "Knocked out")
    gm.choose("Next battle", "Next: a blank scenario")
    gm.click("Carry forward")
    assert "Day 2" in gm.reads("campaign")
    assert "Eldar Unhurt Prisoner of Miners" in gm.reads("campaign")

    gm.restart()
    gm.click("Play this scenario")
    state = gm.workspace.session.state
    assert [state.roster(side).size for side in state.battle.sides] == [1, 2, 2]
    assert "Missing: Eldar." in gm.workspace.scenario.paragraphs[1].text


def test_next_week_is_prepared_within_budget_and_again_if_its_scenario_is_deleted(gm):
    gm.workspace.play(FARM)
    gm.settle()
    with gm.within_budget(12):
        gm.tab("Score")
        gm.click("Aftermath")
        gm.click("Carry forward")
    assert gm.workspace.scenario.paragraphs[3].heading.startswith("The plot")
    gm.click(f"Prepare {gm.workspace.scenario.name[:24]}")
    gm.menu("More for this scenario", "Delete")
    gm.tab("Campaign")

    gm.click("Pair them")

    assert "Day 1: The Battle at the Farm" in gm.workspace.scenario.paragraphs[1].text
    gm.tab("Campaign")
    gm.menu("More for this campaign", "A battle of all the forces > A copy of The Battle at the Farm")
    gm.tab("Map")
    gm.choose("Items", "Jewels")
    gm.click("Copy", gm.panel("map"))
    assert [mark.audience for mark in gm.workspace.scenario.battlefield.marks if mark.label == "Jewels"] == [
        ("orks",)
    ] * 2


def test_a_club_enters_a_game_on_paper_buys_replacements_and_pins_up_the_standings(gm, tmp_path):
    gm.click("New campaign")
    for roster, player in (("Thrugg's patrol", "Sam"), ("Cantor's survivors", "<b>Jo")):
        gm.menu("Add a force", roster)
        gm.type("Player", player)
    gm.type("Points for each game", "10")
    with gm.within_budget(12):
        gm.click("Enter a game played on paper")
        gm.choose("Winner", "Cantor's survivors won")
        gm.type("Victory points of force 2", "7")
        gm.click("All of Thrugg lost")
        gm.click("Save them as lost")
    assert "<b>Jo 1 1 0 0 7 2 Thrugg's patrol Sam 1 0 0 1 0" in gm.reads("campaign")

    gm.follow("Standings", "Correct")
    gm.choose("Winner", "A draw")
    gm.click("Save the result")
    gm.click("Save as PDF…")
    gm.answer_file_dialog(tmp_path / "board.pdf")
    gm.wait_until(lambda: "board.pdf" in gm.message)
    assert "A draw (Thrugg's patrol 0, Cantor's survivors 7)." in pdf_text((tmp_path / "board.pdf").read_bytes())

    gm.follow("Standings", "Thrugg's patrol")
    gm.click("Edit its roster")
    assert "10 pts left for replacements" in gm.reads("roster")
    gm.click("Bring Thrugg back to strength")
    assert (gm.workspace.roster.size, "over its budget" in gm.reads("roster")) == (21, True)


def test_surprise_me_rolls_a_scenario_that_plays(gm):
    gm.click("New scenario")

    gm.menu("Start another scenario", "Surprise me > 250 points a side")

    gm.wait_until(lambda: gm.message.startswith("Rolled"))
    gm.click("Go to Map")
    assert "Attackers set up here" in gm.shows("Battlefield")
    gm.click("Play this scenario")
    assert f"Turn 1 · {gm.workspace.scenario.sides[0].name}" in gm.reads()
