"""Eras and factions in the Roster and Generators panels."""

import pytest

from gm_assistant.forces.roster import Roster
from tests.ui.test_roster import outline, total


@pytest.fixture
def imperial(building):
    roster = Roster("Strike force", "beamstrike")
    building.workspace.open_roster(building.workspace.app.rosters.add(roster))
    building.settle()
    building.choose("Faction", "Imperium")
    return building


def test_a_standard_squad_takes_one_click_and_other_factions_are_in_reach(imperial):
    with imperial.within_budget(1):
        imperial.take("Imperial combat squad")
    assert (outline(imperial), total(imperial)) == ([("Imperial combat squad", 6)], "149 pts")

    imperial.menu("Go to a group", "Unusual here: Crimson Rebels")
    imperial.take("Rebel swordsmen")
    assert "Disciple swordsman is for Crimson Rebels" in imperial.reads("roster")

    imperial.add("black guard platoon", "mercenary rifle squad")
    assert total(imperial) == f"{149 + 220 + 718 + 95} pts"
    assert "Attached mercenary" in map(str, imperial.workspace.roster.units[-1].models[0].gear)


def test_a_generated_force_becomes_a_roster_of_its_faction(imperial):
    imperial.tab("Generators")
    imperial.type("Find", "faction force")
    imperial.choose("Faction", "Police", within=imperial.panel("generators"))
    imperial.wait_until(lambda: (batch := imperial.panel("generators").batch) and batch.title == "Police")
    imperial.menu("Send elsewhere", "Make a new roster")

    roster = imperial.workspace.roster
    assert (roster.era, roster.faction, roster.limit) == ("Imperial Era", "Police", 500)


def test_a_game_without_factions_does_not_ask(building):
    assert not building.find_all("Faction")
