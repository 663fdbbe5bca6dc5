"""The calculator follows the battle."""

from gm_assistant.battle.events import ModelStatusSet
from gm_assistant.engine.actions import Answer
from gm_assistant.rules.status import Status
from tests.battles import battle, go_to, words
from tests.support import model, unit, unit_named


def shown(gm):
    rows = gm.panel("forces").rows.values()
    return {row.look.role: row.accessibleName() for row in rows if row.look.role}


def test_a_turn_with_a_bike_a_psyker_and_a_melee_of_three(gm):
    game = gm.workspace.app.registry.game("rogue-trader")
    ours = [
        unit(model(game, "Marine", "Bolt gun", "Sword", count=5), name="Tactical"),
        unit(model(game, "Marine", "Sword", count=3), name="Scouts"),
        unit(model(game, "Bike"), model(game, "Marine", "Bolt pistol", post="Rider"), name="Bike"),
        unit(model(game, "Marine", "Bolt pistol", "Hammerhand", name="Voss", psi_level=10), name="Marine"),
    ]
    theirs = [unit(model(game, "Human", "Sword", count=8), name=name) for name in ("Guards", "Mob")]
    session = battle(gm.workspace.app, ours, theirs)
    gm.workspace.resume(session.id)
    gm.settle()
    combat = gm.panel("combat")

    assert (gm.shows("Move"), gm.shows("Charge or run"), gm.find_all("Apply")) == ("4″", "8″", [])
    with gm.within_budget(2):
        gm.pick("Mob")
        gm.click("Charge Mob")
    gm.click("Skip to the next unit")
    gm.type("Speed ″", "12")
    gm.click("Moved at 12″")
    assert (words(session, "Bike"), shown(gm)["Moving"]) == (["Moved", "Speed 12″"], "Voss")
    assert [pip.is_square for pip in gm.row("Bike").strength.pips] == [True, False]

    gm.space()
    assert shown(gm) == {"Firer": "Bike", "Target": "Guards"}
    gm.click("Apply")
    assert shown(gm) == {"Firer": "Voss", "Target": "Guards"}
    gm.click("Undo")
    assert shown(gm)["Firer"] == "Bike"

    gm.space()
    assert shown(gm) == {"Attacker": "Tactical", "Defender": "Mob"}
    gm.menu("Add or take out a unit", "Add Scouts")
    with gm.within_budget(8):
        for attacker in ("Tactical", "Scouts"):
            assert gm.find(f"Fight with {attacker}").isChecked()
            gm.click("Wounds on Mob: more")
            gm.click("Apply")
        gm.click("Passed", gm.panel("tracker"))
        gm.click("Follows up")
        gm.click("Follows up")
    assert (session.agenda.due, shown(gm), gm.find_all("Apply")) == ([], {}, [])
    gm.pick("Mob")
    assert "6 × Human" in gm.shows("Profiles", gm.panel("forces"))

    gm.space(2)
    assert (shown(gm)["Psyker"], gm.find("Psionics", combat).isChecked()) == ("Voss", True)

    go_to(session, 2, "A", "Hand-to-hand")
    gm.settle()
    gm.pick("Voss")
    assert ("Voss is not in a melee." in gm.reads("combat"), gm.find_all("Apply")) == (True, [])
    gm.pick("Guards")
    assert gm.find("Apply").isEnabled()


def test_no_panel_takes_the_space_key_as_it_opens(playing):
    for panel in ("score", "roster", "catch-up"):
        before = playing.workspace.session.state.moment
        playing.command(f"show-{panel}")
        playing.space()
        assert playing.workspace.session.state.moment > before, panel


def test_a_reminder_opens_on_its_own_model_and_is_let_go_once_answered(playing):
    game = playing.workspace.game
    bikes = unit(model(game, "Bike", count=2), model(game, "Marine", count=2, post="Rider"), name="Bikes")
    session = battle(playing.workspace.app, [bikes], [unit(model(game, "Human"), name="Foe")])
    bikes = unit_named(session, "Bikes")
    first, second = (each.id for each in bikes.standing[:2])
    session.record("skid", ModelStatusSet(bikes.id, (first, second), Status("out-of-control")))
    go_to(session, 2, "A", "Movement")
    playing.workspace.resume(session.id)
    [reminder] = [each for each in session.agenda.due if each.model == second]

    playing.workspace.open_reminder(reminder)
    playing.settle()
    assert playing.find("Machine").currentText() == "Bike 2"

    session.do(Answer(reminder, reminder.waiver))
    playing.settle()
    assert playing.find("Movement", playing.panel("combat")).isChecked()
