"""Gathers from the library all that a scenario's packs are made from."""

from gm_assistant.app.app import App
from gm_assistant.handouts.packs import Packs
from gm_assistant.scenarios.scenario import Scenario


def packs_of(app: App, scenario: Scenario) -> Packs:
    rosters = {side.id: tuple(app.scenarios.rosters(side).values()) for side in scenario.sides}
    picture = app.library.photo(photo.id) if (photo := scenario.battlefield.photo) else b""
    return Packs(scenario, app.scenarios.forces(scenario), rosters, app.scenarios.game(scenario), picture)
