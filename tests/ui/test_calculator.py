import pytest

from tests.support import unit_named


def test_real_dice_are_asked_for_a_handful_at_a_time(aiming):
    aiming.pick("Ork squad 2")
    aiming.click("Real dice")
    assert "Bolt gun, to hit: roll 5 × D6 How many are 3+?" in aiming.reads("combat")

    aiming.type("Faces", "7")
    assert aiming.message == "A D6 cannot show 7."
    aiming.type("Faces", "1 2 3 4 6")
    for tap in ("3", "Back a step", "2", "1"):
        aiming.click(tap, aiming.panel("combat"))
    assert aiming.find("Wounds on Marine squad 1").text() == "1"
    assert "3 hits, 2 wounds, 1 save, 1 dead" in aiming.reads("combat")
    assert aiming.shows("Rolled dice") == "Bolt gun: to hit 1 2 3 4 6; to wound 2 of 3; save 1 of 2"

    aiming.click("Apply")
    assert "Bolt gun: to hit 1 2 3 4 6" in aiming.reads("log")
    aiming.click("Undo")
    assert "Bolt gun" not in aiming.reads("log")
    assert len(unit_named(aiming.workspace.session, "Marine squad 1").standing) == 4


def test_a_number_is_overruled_with_a_click_and_shows_the_original(aiming):
    aiming.pick("Ork squad 2")
    aiming.click("Save")
    aiming.click("Overrule save: less")
    assert (aiming.shows("Save"), "overruled: was 5+" in aiming.reads("combat")) == ("4+", True)

    aiming.click("By the book")
    aiming.click("Short to 12″, Open")
    aiming.type("Overrule to hit", "6")
    assert (aiming.shows("Save"), aiming.shows("Short to 12″, Open")) == ("5+", "6")


def test_a_deviation_is_drawn_and_kept_while_the_victims_are_counted(aiming):
    aiming.click("Swap the two units")
    aiming.choose("Other procedures", "Blast")
    aiming.type("Range ″", "7")
    aiming.click("Deviation: real dice")
    for tap in ("Yes", "3", "6"):
        aiming.click(tap, aiming.panel("combat"))
    aiming.type("Under marker", "2")

    [(_, landed, radius)] = aiming.find("Clock face").markers
    assert (round(landed.x(), 6), round(landed.y(), 6), radius) == (3.5, 0, 1.5)
    aiming.click("Apply")
    assert "Deviates 3½″ at 3 o'clock." in aiming.reads("log")


def test_a_result_from_the_players_dice_is_picked_and_applied(playing):
    playing.choose("Other procedures", "Morale and psychology")
    playing.pick("Ork squad 3")
    playing.choose("Test", "Hatred test")
    assert playing.shows("Cl test") == "7 or less"

    playing.click("Hatred test failed")
    playing.click("Apply")

    assert playing.row("Ork squad 3").accessibleDescription() == "5 of 5. Hating"


def test_it_works_with_no_battle_on_any_profile_or_typed_figures(gm):
    gm.click("Calculator")
    attacker, target = gm.find("stand-in A"), gm.find("stand-in B")
    gm.type("Change the profile", "gretchin", attacker)
    gm.type("BS", "1", attacker)
    gm.type("T", "6", target)
    gm.type("Save", "2", target)
    gm.restart()

    assert [gm.shows(name, gm.panel("combat")) for name in ("Short to 12″, Open", "To wound", "Save")] == [
        "5+",
        "6",
        "3+",
    ]
    assert gm.find_all("Apply") == []


def test_a_stand_in_can_attack_a_unit_of_the_battle(playing):
    playing.choose("Attacker", "Any profile: Ork B")
    playing.choose("Target", "Sentry 2")
    playing.type("Wounds on Sentry 2", "1")
    playing.click("Apply")

    assert playing.row("Sentry 2").accessibleDescription() == "0 of 1. Wiped out"


@pytest.fixture
def brawling(gm):
    gm.click("Calculator")
    for stand_in in ("stand-in A", "stand-in B"):
        gm.type("Models", "150", gm.find(stand_in))
    gm.click("Hand-to-hand")
    return gm


def test_slow_odds_leave_the_window_free_and_can_be_cancelled(brawling):
    assert "Working out the odds…" in brawling.reads("combat")
    assert brawling.find_all("To hit")

    while cancels := brawling.find_all("Cancel"):
        cancels[0].click()

    assert "Working out" not in brawling.reads("combat")


def test_an_estimate_is_labelled_with_its_error(brawling):
    for stand_in in ("stand-in A", "stand-in B"):
        brawling.type("Models", "13", brawling.find(stand_in))

    brawling.wait_until(lambda: "Fought out" in brawling.reads("combat"))

    assert "Fought out, Marine A wins: about" in brawling.reads("combat")
    assert "Estimated from 2,500 trials: each chance is within 2 points" in brawling.reads("combat")


def test_weapons_and_units_are_compared(aiming):
    aiming.pick("Ork squad 2")
    aiming.tab("Compare")
    aiming.type("Add a weapon", "lasgun")
    aiming.wait_until(lambda: "Lasgun" in aiming.reads("compare"))
    assert "Bolt gun 0.30 3+ / 3+ / 5+" in aiming.reads("compare")

    aiming.choose("Compare", "Every unit: shooting")
    aiming.wait_until(lambda: "Click one" in aiming.reads("compare"))
    aiming.follow("Comparison", "1.67")
    assert aiming.find("Losses in Hruk's squad: 1.67 on average")


def test_a_weapon_added_for_comparison_stays_in_its_own_game(gm):
    gm.click("Calculator")
    gm.tab("Compare")
    gm.type("Add a weapon", "Plasma gun")
    gm.wait_until(lambda: "Plasma gun" in gm.reads("compare"))

    gm.command("game-beamstrike")
    gm.wait_until(lambda: "to 4″" in gm.reads("compare"))

    assert "Plasma gun" not in gm.reads("compare")
