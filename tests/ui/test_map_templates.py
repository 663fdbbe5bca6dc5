import pytest

from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.events import Mapped
from gm_assistant.rules.status import HIDDEN
from tests.battles import battle, go_to, set_status
from tests.maps import piece, place
from tests.support import model, unit
from tests.ui.map_hands import drag, tap
from ui.state import templates

pytestmark = pytest.mark.painted


def skirmish(gm, system, trooper, *gear):
    game = gm.workspace.app.registry.game(system)
    ours = [unit(model(game, trooper, *gear), name="Thrower")]
    theirs = [unit(model(game, trooper, count=5), name=name) for name in ("Squad", "Lurkers")]
    session = battle(gm.workspace.app, ours, theirs, system=system)
    gm.workspace.resume(session.id)
    for name, x, y in (("Thrower", 20, 20), ("Squad", 27, 20), ("Lurkers", 27, 26)):
        place(session, name, x, y)
    gm.settle()
    gm.click("Map beside the calculator")
    return session


def test_a_template_deviates_onto_a_hidden_unit_and_leaves_its_gas_there(gm):
    session = skirmish(gm, "rogue-trader", "Human", "Toxin gas grenade")
    go_to(session, 1, "A", "shooting")
    set_status(session, "Lurkers", HIDDEN)
    gm.settle()
    tap(gm, "Thrower")
    tap(gm, "Squad")
    gm.menu("Lay a template", "Toxin gas grenade, 1½″ radius")
    assert gm.find_all("Squad: about 3 of 5")

    gm.click("Deviation: real dice")
    for answer in ("Yes", "6", "3"):
        gm.click(answer, gm.panel("combat"))
    assert templates.shot_of(gm.workspace).markers[0].at == (27, 23)
    assert gm.find("Under marker").text() == "1"
    drag(gm, (27, 23), (27, 26))
    gm.click("Lurkers (hidden): about 3 of 5")
    assert (gm.find("Target").currentText(), gm.find("Under marker").text()) == ("Lurkers", "3")
    gm.click("Apply")
    [cloud] = clouds_in(session.state)
    assert (round(cloud.at[0]), round(cloud.at[1])) == (27, 26)

    gm.click("Put away")
    assert templates.shot_of(gm.workspace) is None


def test_a_mine_is_given_its_sort_and_its_owner(gm):
    session = skirmish(gm, "beamstrike", "Regular LA")
    session.record("mines", Mapped(piece("mines", 40, 30, 8, 4, audience=())))
    gm.settle()
    tap(gm, (40, 30))
    gm.choose("Sort of mine", "Small booby trap")
    gm.choose("Whose", "B")
    [trap] = session.state.battle.battlefield.marks
    assert (trap.label, trap.width, trap.side, trap.audience) == ("Small booby trap", 3, "B", ("B",))
    assert session.game.rules[trap.entry].name == "Small booby trap"
