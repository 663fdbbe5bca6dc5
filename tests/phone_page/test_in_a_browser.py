"""The page in Chromium, at the size of a phone. These are in one file so that they share one browser."""

import json

import pytest
from playwright.sync_api import expect

from gm_assistant.battle.audience import EVERYONE, GM
from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind, Spot
from gm_assistant.battle.setup import Objective, Paragraph
from gm_assistant.engine.actions import NextPhase
from gm_assistant.forces.roster import Roster
from gm_assistant.phones.switchboard import Switchboard
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Posting, Scenario, Side
from tests.battles import due, go_to, lose, now, set_status
from tests.phone_page.driver import CHROMIUM, Phone, Table, chromium
from tests.support import OUTPOST, PATROL, SYSTEM, model, unit, unit_named

MARKUP = '<img src="/x" onerror="document.title=1"><b>&amp;' + "W" * 40


@pytest.fixture(scope="module")
def phones(pytestconfig):
    """Opening one costs as much as a test does, so they are shared. The first has a `wire`."""
    if not CHROMIUM:
        stop = pytest.fail if pytestconfig.getoption("--need-browser") else pytest.skip
        stop("The phones' page is tested in Chromium, and there is none on the PATH.")
    with chromium() as browser:
        yield Phone(browser, wired=True), Phone(browser, color_scheme="dark"), Phone(browser), Phone(browser)


@pytest.fixture
def serve(phones, app, home):
    """Whatever a test does, no page may raise an error, break its policy or turn to another server."""
    tables, seated = [], []

    def serve(session, *seats):
        tables.append(table := Table(home, Switchboard(app, session.id)))
        seated.extend(map(table.seat, phones, seats))
        return table, *seated

    yield serve
    [table] = tables
    table.served.stop()
    assert [error for phone in seated for error in phone.errors] == []


def test_a_players_requests_reach_the_remote_and_their_fates_come_back(serve, session):
    table, orks, gm = serve(session, "orks", GM)
    squad = unit_named(session, "Ork squad 2")
    start = session.state.placings[squad.id].spot

    orks.go("Map").touch_map(start.x, start.y)
    orks.sees("Ork squad 2", ".map-screen .card .muted")
    orks.tap("Zoom in")
    orks.tap("Move")
    orks.touch_map(start.x - 2.5, start.y)
    orks.tap("A little west")
    orks.sees("Ork squad 2: 3″ (it may go 4″)")
    orks.tap("Send to the GM")
    gm.tap("Accept", "Ork squad 2 moves 3″")
    orks.sees("Accepted: Ork squad 2 moves", ".notices")
    assert table.state.placings[squad.id].spot.point == pytest.approx((start.x - 3, start.y), abs=0.2)

    go_to(table.session, 1, "marines", "Shooting")
    orks.sees("Turn 1 · Unseen side Shooting", "header")
    orks.go("Units").tap("Losses: Ork squad 2")
    orks.tap("More: Wounds")
    assert orks.layout_faults() == []
    orks.tap("Send to the GM")
    gm.sees("Ork squad 2 takes 2 wounds")
    assert len(table.state.units[squad.id].standing) == 5
    gm.tap("Accept")
    orks.sees("Ork squad 2 3 of 5")
    orks.sees("Due: Rout test", "[aria-live]")

    orks.go("Now").sees("7 or less on 2D6")
    orks.tap("Passed")
    orks.sees("Waiting for the GM")
    gm.tap("Accept", "Rout test: Ork squad 2: Passed")
    orks.sees("Nothing is due")
    assert due(table.session) == []
    expect(gm.screen).to_be_focused()

    orks.go("Secrets").screen.get_by_label("A secret note or order").fill("We dig a tunnel.")
    orks.tap("Send to the GM")
    gm.tap("Refuse", "We dig a tunnel.")
    gm.screen.get_by_role("textbox").fill("It is solid rock.")
    gm.tap("Refuse it")
    orks.sees("Refused Turn 1 · Unseen side · Shooting We dig a tunnel. It is solid rock.")
    expect(orks.screen.get_by_role("textbox")).to_have_value("")


def test_the_remote_runs_a_turn_and_everyone_follows(serve, session):
    set_status(session, "Marine squad 1", "Hidden", False)
    _, spectator, gm, orks, marines = serve(session, EVERYONE, GM, "orks", "marines")
    expect(spectator.page.get_by_role("navigation").get_by_role("link")).to_have_text(["Now", "Units", "Map", "Brief"])

    gm.remote("Next").tap()
    spectator.sees("Turn 1, Orks, Shooting.", "[aria-live]")
    gm.go("Combat").choose("Unit", "Ork squad 2")
    gm.choose("Target", "Marine squad 1")
    # BS 3 needs 4+, and hard cover takes 2 off. Strength 4 against Toughness 3, and powered armour at -1.
    gm.tap("Long, to 24″, Hard cover: 6")
    gm.sees("To hit 6 To wound 3+ Save 5+")
    gm.screen.locator(".strip > summary").first.tap()
    gm.screen.locator(".strip .more > summary").first.tap()
    gm.tap("Less: Overrule to hit")
    gm.sees("To hit 5+ To wound 3+")
    gm.tap("By the book")
    gm.sees("To hit 6 To wound 3+")
    gm.tap("Enter the result")
    gm.tap("More: Wounds on Marine squad 1")
    gm.tap("Apply")
    spectator.sees("Marines lost 1 × Marine")
    marines.go("Units").sees("Marine squad 1 3 of 4")
    orks.go("Units").sees("3 × Marine")
    gm.remote("Undo").tap()
    spectator.sees("Nothing has happened yet")

    gm.tap("Roll and apply")
    expect(gm.screen.locator(".die").first).to_be_visible()
    rolled = gm.screen.get_by_role("img").first.get_attribute("aria-label")
    expect(spectator.screen.get_by_role("img").first).to_have_attribute("aria-label", rolled)
    gm.tap("Close")

    gm.go("Units").tap("−1: Ork squad 3")
    gm.sees("Ork squad 3 4 of 5")
    gm.tap("−1: Ork squad 3")
    gm.go("Now").tap("Failed", "Rout test: Ork squad 3")
    spectator.sees("Orks, 3 × Ork: now rout")
    marines.sees("3 × Ork Rout")
    assert "Cantor" not in "".join(orks.frames + spectator.frames)
    assert "Ork squad" not in "".join(marines.frames + spectator.frames)


def test_a_tap_acts_once_and_only_on_what_was_seen(serve, session):
    table, gm = serve(session, GM)

    # The second comes after the first has been answered, as it does on a quick network.
    gm.remote("Next").evaluate(
        """async (button) => {
          button.click();
          while (document.querySelector("h1").textContent !== "Shooting") await new Promise(requestAnimationFrame);
          button.click();
        }"""
    )
    expect(gm.remote("Next")).to_be_enabled()
    assert now(table.session) == "Turn 1 · Orks · Shooting"

    gm.wire.is_deaf = True
    table.session.do(NextPhase())
    gm.remote("Next").tap()
    gm.wire.cut_after("moved on")
    gm.sees("Play has moved on", ".notices")
    assert now(table.session) == "Turn 1 · Orks · Hand-to-hand"

    gm.go("Units")
    gm.wire.is_deaf = True
    gm.tap("−1: Ork squad 2")
    gm.wire.cut_after('"done"')
    gm.sees("1 Ork slain", ".notices")
    assert len(unit_named(table.session, "Ork squad 2").standing) == 4
    taps = [each for each in map(json.loads, gm.wire.sent[-5:]) if each["type"] == "casualties"]
    assert taps == [taps[0], taps[0]]


def test_it_catches_up_after_sleep_and_a_restart_and_keeps_its_place(serve, session):
    table, orks = serve(session, "orks")
    orks.go("Units").screen.get_by_text("Hruk's squad").tap()
    orks.screen.evaluate("screen => screen.scrollTop = 200")
    box = orks.go("Secrets").screen.get_by_role("textbox")
    box.fill("Charge at dawn")
    box.press("ArrowLeft")

    orks.wire.is_deaf = True
    lose(session, "Ork squad 2")
    session.do(NextPhase())
    orks.sleep(minutes=10)
    orks.sees("Shooting", "h1")

    table.served.stop()
    orks.sees("Out of date", "body")
    expect(orks.button("Send to the GM")).to_be_disabled()
    session.do(NextPhase())
    table.serve_again()
    orks.sees("Hand-to-hand", "h1")
    expect(orks.page.get_by_text("Out of date")).to_have_count(0)

    orks.page.keyboard.type("!")
    expect(box).to_have_value("Charge at daw!n")
    orks.go("Units").sees("Ork squad 2 4 of 5")
    assert orks.screen.evaluate("screen => screen.scrollTop") == 200

    table.switchboard.revoke("orks")
    orks.sees("This link no longer works", "body")
    assert "Hruk" not in orks.page.content()


def test_secrets_stay_with_their_seat_and_markup_stays_text(serve, app, game):
    red, lurker = unit(model(game, "Ork", "bolt gun"), name=MARKUP), unit(model(game, "Marine"), name="SECRET lurker")
    blue = unit(model(game, "Marine", "bolt gun", name="SECRET hero"), model(game, "Marine"), name="SECRET squad")
    postings = {blue.id: Posting(spot=Spot(30, 10)), lurker.id: Posting(statuses=("hidden",), spot=Spot(50, 30))}
    sides = (
        Side("red", MARKUP, SIDE_COLOURS[0], ("red",), postings={red.id: Posting(spot=Spot(10, 10))}),
        Side("blue", "Blue", SIDE_COLOURS[1], ("blue",), postings=postings),
    )
    paragraphs = (
        Paragraph(MARKUP, f"{MARKUP} **Bold**\n\n| a | b |\n|---|---|\n| {MARKUP} | 2 |", (EVERYONE,)),
        Paragraph("Orders", "SECRET orders", ("blue",)),
        Paragraph("Rumour", "The well is dry.", ()),
    )
    marks = (
        MapItem("wood", MapItemKind.WOOD, 30, 30, 8, 8, label=MARKUP[:20]),
        MapItem("mines", MapItemKind.MINES, 60, 10, 4, 4, label="SECRET mines", audience=("blue",)),
    )
    aims = (Objective("blue", "SECRET aim", 1, ("blue",)),)
    scenario = Scenario(MARKUP, SYSTEM, sides, paragraphs, aims, battlefield=Battlefield(marks=marks))
    rosters = {"red": Roster("Red", SYSTEM, (red,)), "blue": Roster("Blue", SYSTEM, (blue, lurker))}
    app.transactions.save("set up", {**rosters, "scenario": scenario})
    _, gm, player = serve(app.battles.get(app.battles.start("scenario")), GM, "red")

    for side, text in (("Blue", "SECRET whisper"), (MARKUP, MARKUP)):
        gm.go("Secrets").tap(side)
        gm.screen.get_by_role("textbox").fill(text)
        gm.tap(f"Whisper to {side}")
        gm.sees(text, ".whisper >> nth=0")
    player.sees(f"The GM whispers: {MARKUP}", ".notices")
    gm.go("Brief").tap("Reveal…", "Rumour")
    gm.tap(f"Reveal to {MARKUP}")
    player.sees("Brief 1 waiting", "nav")
    player.go("Brief").sees("Rumour Revealed to you The well is dry.")
    player.sees(f"{MARKUP} Bold")
    player.go("Units").tap("Target: 2 × Marine")
    player.sees("To hit 3+")

    for phone in (player, gm):
        assert phone.faults_of_every_screen() == []
        assert phone.page.locator("img").count() == 0
        assert MARKUP in phone.page.title()
    for secret in ("lurker", "hero", "squad", "orders", "mines", "aim", "whisper"):
        assert f"SECRET {secret}" in gm.page.content()
    assert len(player.frames) > 3
    assert "SECRET" not in player.page.content() + "".join(player.frames)


def test_beamstrike_folds_its_many_ranges_and_has_its_rules_at_hand(serve, app):
    _, player = serve(app.battles.get(app.battles.start(PATROL)), "imperials")
    player.go("Combat").choose("Unit", "Veteran squad")
    player.sees("Gyrobolt rifle All ranges")
    expect(player.screen.get_by_role("rowheader")).to_have_count(1)
    player.tap("All ranges")
    player.sees("to 30″")

    assert player.faults_of_every_screen() == []
    player.screen.get_by_role("searchbox").fill("laser rifle")
    player.tap("Laser rifle Weapon")
    player.sees("Laser rifle", "dialog h2")
    assert player.layout_faults() == []
    player.tap("Close")
    player.go("Combat").choose("Roll for", "Hand-to-hand")
    player.sees("ask the GM")


def test_a_star_wars_fear_test_opens_the_calculator_which_settles_it(serve, app):
    session = app.battles.get(app.battles.start(OUTPOST))
    go_to(session, 1, "", "Shooting")
    lose(session, "Scouts", 3)
    table, gm = serve(session, GM)
    assert "Fear Test: Scouts" in due(session)
    assert gm.faults_of_every_screen() == []

    gm.go("Now").tap("Work it out", "Fear Test: Scouts")
    gm.tap("Roll and apply")
    gm.sees("Rolled", "dialog h2")
    assert "Fear Test: Scouts" not in due(table.session)


def test_fingers_drag_and_pinch_the_map_and_it_marks_where_an_enemy_was_last_seen(serve, session):
    set_status(session, "Sentry 1", "Hidden", False)
    set_status(session, "Sentry 1", "Hidden")
    _, orks = serve(session, "orks")
    orks.go("Map")
    expect(orks.screen.get_by_role("img", name="last seen")).to_have_count(1)
    whole = orks.map_in_view()

    orks.stroke([(160, 220), (200, 220)], [(140, 220), (220, 220)])
    left, top, width, depth = orks.map_in_view()
    assert width == pytest.approx(whole[2] / 2)
    orks.stroke([(200, 220)], [(110, 220)])
    assert orks.map_in_view() == pytest.approx([left + width * 90 / 360, top, width, depth])
    orks.button("Whole table").press("Enter")
    assert orks.map_in_view() == whole
