import pytest
from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from tests.support import SYSTEM, model, unit, unit_named

pytestmark = pytest.mark.painted


def mobs(game, how_many, size):
    return tuple(unit(model(game, "Ork", count=size), name=f"Mob {number}") for number in range(1, how_many + 1))


def test_a_large_army_is_listed_a_page_at_a_time_and_turns_to_a_picked_unit(gm, game):
    app = gm.workspace.app
    scenario = app.scenarios.create(SYSTEM)
    side = app.transactions.need(Scenario, scenario).sides[0]
    for each, units in zip(
        app.transactions.need(Scenario, scenario).sides, (mobs(game, 85, 2), (unit(model(game, "Ork")),)), strict=True
    ):
        app.rosters.edit(Force(each.rosters[0]), "muster", lambda roster, units=units: replace(roster, units=units))
    gm.workspace.play(scenario)
    gm.settle()

    def listed():
        return [row.accessibleName() for row in gm.panel("forces").rows.values()]

    assert listed() == [*(f"Mob {number}" for number in range(1, 41)), "Unit"]

    gm.choose(f"Units of {side.name}", "Mob 81 to Mob 85")
    gm.casualty("Mob 83")
    assert len(unit_named(gm.workspace.session, "Mob 83").standing) == 1
    assert len(listed()) == 6

    gm.workspace.go(attacker=unit_named(gm.workspace.session, "Mob 50").id)
    assert listed()[0] == "Mob 41"

    gm.tab("Catch up")
    gm.click("Left in Mob 1: less")
    assert not gm.find_all("Left in Mob 41")
    gm.choose("Units to count", "Mob 41 to Mob 80")
    gm.click("Left in Mob 41: less")
    gm.click("Catch up", gm.panel("catch-up"))
    assert [len(unit_named(gm.workspace.session, f"Mob {number}").standing) for number in (1, 2, 41)] == [1, 2, 1]


def test_a_roster_cannot_grow_past_what_can_be_imported(app, game):
    force = Force(app.rosters.add(Roster("Horde", SYSTEM, mobs(game, 40, 500))))

    with pytest.raises(UserError, match="more than 20,000 models"):
        app.rosters.edit(force, "add", lambda roster: replace(roster, units=(*roster.units, *mobs(game, 1, 1))))
