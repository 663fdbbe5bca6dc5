"""A mixed squad's fire, in the window."""

import pytest

from tests.battles import battle, go_to
from tests.games.test_volleys import marines, orks
from tests.support import model, unit, unit_named

pytestmark = pytest.mark.painted

ROWS = ("7 Marines with bolt guns", "Flamer", "Missile launcher", "Las-cannon", "Voss")


def test_five_weapons_show_their_scores_and_fire_within_five_actions_or_at_two_targets(gm):
    game = gm.workspace.app.registry.game("rogue-trader")
    squad = unit(*marines(game), model(game, "Marine", "las-cannon"), name="Squad")
    session = battle(gm.workspace.app, [squad], [unit(orks(game), name=name) for name in ("Near", "Far")])
    go_to(session, 1, "A", "Shooting")
    gm.workspace.resume(session.id)
    gm.settle()

    with gm.within_budget(5):
        gm.pick("Squad")
        gm.pick("Far")
        gm.click("Short to 12″, Soft cover")
        scores = [gm.find(f"{title}: to wound") for title in ROWS]
        assert all(each.visibleRegion().boundingRect() == each.rect() for each in scores)
        assert [each.accessibleDescription() for each in scores] == [f"{n}+ on D6" for n in (4, 4, 5, 2, 2)]
        gm.click("Roll", gm.panel("combat"))
        fallen = int(gm.find("Wounds on Far").text())
        gm.click("Apply")

    assert len(unit_named(gm.workspace.session, "Far").standing) == 10 - fallen
    assert "Fired" in gm.row("Squad").accessibleDescription()

    gm.click("Undo")
    gm.click("Flamer: to wound")
    gm.click("Overrule to wound: less")
    assert gm.shows("Flamer: to wound") == "3+ on D6"
    gm.choose("Flamer: weapon", "Hold fire")
    gm.type("7 Marines with bolt guns: shots", "4")
    gm.click("Apply")
    gm.pick("Near")

    assert "Partly fired" in gm.row("Squad").accessibleDescription()
    assert (gm.find("3 Marines with bolt guns: shots").text(), gm.shows("Flamer: deviates")) == ("3", "4+ on D6")
    gm.click("Real dice")
    assert "Flamer, deviates" in gm.reads("combat")


def test_rolled_dice_take_the_panel_and_real_ones_must_be_finished(aiming):
    panel = aiming.panel("combat")
    aiming.click("Roll", panel)
    assert aiming.find("Rolled dice", panel).height() > panel.height() / 2

    aiming.click("Show the scores")
    assert (aiming.shows("Hruk: to wound"), aiming.find_all("Rolled dice")) == ("3+ on D6", [])

    aiming.click("Real dice")
    assert not aiming.find("Apply").isEnabled()
    aiming.click("Stop rolling")
    assert aiming.find("Apply").isEnabled()


def test_a_weapon_out_of_range_holds_up_nobody_and_a_critical_hit_costs_a_tap_only_when_rolled(gm):
    game = gm.workspace.app.registry.game("beamstrike")

    def squad(name):
        return unit(
            model(game, "Regular LA", "Laser rifle", count=3), model(game, "Regular LA", "Flamethrower"), name=name
        )

    session = battle(gm.workspace.app, [squad("First"), squad("Second")], [squad("Enemy")], system="beamstrike")
    go_to(session, 1, "A", "Fire")
    gm.workspace.resume(session.id)
    gm.settle()

    gm.click("to 20″, Open")
    gm.click("Real dice")
    assert "How many are 6–11?" in gm.reads("combat")
    gm.click("Some are 12 (critical)")
    gm.click("1")
    assert "How many of the other 2 are 6–11?" in gm.reads("combat")
    gm.click("Back a step")
    gm.click("Back a step")
    gm.click("0")
    gm.click("Apply")

    assert gm.find("Attacker").currentText() == "Second"
    assert "Partly fired" in gm.row("First").accessibleDescription()
    gm.click("Undo")
    assert gm.find("Attacker").currentText() == "First"
