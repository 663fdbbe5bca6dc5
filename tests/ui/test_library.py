"""The Library panel, and what the window does to keep the GM's work."""

from contextlib import closing

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QLabel, QPushButton

from gm_assistant.app.app import App, backups_in
from gm_assistant.engine.actions import Note
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.store.backup_folder import Occasion
from tests.printing.packs import pack_of
from tests.store.files import NAME, every_file, fill_the_disk, needs_modes, read_only, run_sql, scribble
from tests.support import FARM, SYSTEM, model, pdf_text, unit
from ui.panels.roster.tree import POINTS
from ui.services import auto_backup
from ui.startup import main
from ui.startup.recovery_dialog import RecoveryDialog
from ui.state.place import WindowMode

SEARCH = "Search the library"


def rows(gm, name="List of your work"):
    shown = gm.find(name).model()
    return [shown.index(place, 0).data() for place in range(shown.rowCount())]


@pytest.fixture
def watching(gm, monkeypatch):
    monkeypatch.setattr(auto_backup, "WATCH_MS", 1)
    monkeypatch.setattr(auto_backup, "FIRST_BACKUP_MS", 1)
    monkeypatch.setattr(auto_backup, "BACKUP_MS", 20)
    kept = auto_backup.AutoBackup(gm.window, gm.workspace)
    yield gm
    kept.stop()


def test_anything_is_found_among_hundreds_and_opened(gm):
    app = gm.workspace.app
    app.battles.start(FARM)
    app.house_rules.add("beamstrike", app.registry.game("beamstrike").rules.entries("weapon")[0])
    app.transactions.save("many", {str(number): Roster(f"<b>Mob {number}", SYSTEM) for number in range(220)})
    gm.command("library")
    shown = gm.find("List of your work")
    gm.wait_until(lambda: shown.scrollToBottom() or len(rows(gm)) == len(app.transactions.listing()))
    assert str(gm.home) in gm.reads("library")

    gm.type(SEARCH, "zzz")
    assert "Nothing matches" in gm.reads("library")
    gm.type(SEARCH, "mob 217")
    assert gm.find("Roster name").text() == "<b>Mob 217"

    gm.command("library")
    gm.type(SEARCH, "house beam")
    assert (gm.workspace.game.id, bool(gm.find_all("Search the rules"))) == ("beamstrike", True)

    gm.command("library")
    gm.type(SEARCH, "farm", enter=False)
    shown.present(shown.things, next(each for each in shown.things if each.kind == "battle"))
    gm.click("Open")
    assert gm.workspace.mode is WindowMode.PLAY


def test_the_bin_and_the_backups(building):
    gm = building
    gm.command("library")
    gm.click("Backups")
    gm.click("Back up now")
    gm.wait_until(lambda: "Backed up" in gm.message)
    gm.click("Your work")
    gm.click("Delete", gm.panel("library"))
    gm.click("Bin")
    assert rows(gm, "List of the bin") == ["New roster"]

    gm.click("Restore")
    assert (gm.message, "The bin is empty" in gm.reads("library")) == ("Restored New roster.", True)

    gm.command("undo")
    gm.click("Empty the bin")
    assert rows(gm, "List of the bin") == ["New roster"]
    gm.click("Throw away")
    assert "The bin is empty" in gm.reads("library")

    gm.click("Backups")
    gm.click("Restore this backup")
    gm.click("Go back")
    gm.wait_until(lambda: len(rows(gm, "List of backups")) == 2)
    assert gm.find("List of backups").chosen.occasion is Occasion.ON_REQUEST
    gm.click("Your work")
    assert rows(gm)[0] == "New roster"


def test_a_backup_shows_what_it_holds_and_a_damaged_one_is_not_the_first_choice(gm):
    app = gm.workspace.app
    app.rosters.add(Roster("<b>Mine", SYSTEM))
    good = app.backups.make(Occasion.AUTOMATIC)
    run_sql(gm.home, "update documents set body = '{' where name = '<b>Mine'")
    app.backups.make(Occasion.AUTOMATIC)
    gm.command("library")
    gm.click("Backups")
    gm.wait_until(lambda: "It holds 7 rosters and 3 scenarios." in gm.reads("library"))
    shown = gm.find("List of backups")
    assert (shown.chosen, rows(gm, "What the backup holds")[0]) == (good, "<b>Mine")

    shown.setCurrentIndex(shown.model().index(0, 0))
    gm.click("Restore this backup")

    assert all("Damage keeps the roster “<b>Mine”" in text for text in (gm.reads("library"), gm.message))


def test_damage_is_reported_when_a_backup_finds_it(watching):
    run_sql(watching.home, "update documents set body = '{' where id = 'star-wars/outpost/rebels'")
    watching.click("New roster")

    watching.wait_until(lambda: "backed up, but is not sound" in watching.message)


def test_an_idle_window_shows_anothers_change_backs_it_up_and_asks_before_undoing_it(watching, app):
    gm = watching
    gm.click("Play the Farm")
    app.battles.latest().do(Note("From next door"))

    gm.wait_until(lambda: "From next door" in gm.reads("log") and app.backups.listing())

    gm.command("undo")
    assert ("in another window" in gm.message, "From next door" in gm.reads("log")) == (True, True)
    gm.click("Undo it anyway")
    assert "From next door" not in gm.reads("log")


def test_a_backup_that_fails_is_reported(watching):
    watching.workspace.app.backups.folder.touch()
    watching.click("New roster")

    watching.wait_until(lambda: "Cannot make a backup" in watching.message)


def test_on_a_full_disk_what_was_typed_stays_and_is_saved_once_there_is_room(gm):
    gm.click("New scenario")
    gm.tab("Brief")
    brief, story = gm.find("Text"), "A long story. " * 2000

    with fill_the_disk(gm.workspace.app):
        brief.insertPlainText(story)
        gm.settle()
        assert ("the disk is full" in gm.message, brief.toPlainText()) == (True, story)

    brief.insertPlainText("The end.")
    assert gm.workspace.scenario.paragraphs[0].text == story + "The end."


@needs_modes
def test_a_read_only_library_opens_and_says_so(gm):
    gm.close()
    with read_only(gm.home) as gm.home:
        gm.open()
        auto_backup.AutoBackup(gm.window, gm.workspace)
        assert "You can read and print, but not save" in gm.message

        gm.command("library")
        assert "The Battle at the Farm" in rows(gm)
        gm.command("new-roster")
        assert "read-only. Nothing was changed" in gm.message


def test_a_half_typed_name_outlasts_every_way_of_leaving_it(building):
    gm, app = building, building.workspace.app
    mine = gm.workspace.place.force.document
    for way in ("new-roster", "new-scenario", "library", "start", "print", "quit"):
        gm.workspace.open_roster(mine)
        gm.settle()
        gm.type("Roster name", f"Before {way}", enter=False)

        gm.command(way)

        assert app.transactions.need(Roster, mine).name == f"Before {way}"


def test_a_damaged_battle_that_was_open_does_not_lock_the_gm_out(playing, home):
    run_sql(home, "update documents set body = '{' where kind = 'battle'")

    with closing(App(GAMES, home)) as app:
        assert main.opened_workspace(app).mode is WindowMode.START


@pytest.mark.parametrize(("answer", "is_there"), [("Restore this backup", True), ("Start an empty library", False)])
def test_a_damaged_library_is_set_aside_only_when_the_gm_says_so(qtbot, app, home, answer, is_there):
    mine = app.rosters.add(Roster("Mine", SYSTEM))
    app.backups.make(Occasion.AUTOMATIC)
    scribble(app.backups.make(Occasion.AUTOMATIC).path)
    app.close()
    scribble(home / NAME)
    before = every_file(home)
    with pytest.raises(UserError) as refusal:
        App(GAMES, home)
    qtbot.addWidget(rescue := RecoveryDialog(refusal.value, backups_in(home)))
    rescue.show()
    assert every_file(home) == before
    # That is 1920x1080 at 200%.
    assert QRect(0, 0, 960, 540).contains(rescue.rect())

    [press] = [each for each in rescue.findChildren(QPushButton) if each.text() == answer]
    press.click()

    [kept] = home.glob("set-aside-*")
    assert (rescue.result(), kept.read_bytes()) == (RecoveryDialog.DialogCode.Accepted, before[NAME])
    with closing(App(GAMES, home)) as reopened:
        assert bool(reopened.transactions.get(Roster, mine)) == is_there


@pytest.mark.parametrize(("answer", "is_there"), [("Restore this backup", True), ("Start an empty library", False)])
def test_a_missing_library_is_offered_its_backups(qtbot, app, home, answer, is_there):
    mine = app.rosters.add(Roster("Mine", SYSTEM))
    app.backups.make(Occasion.AUTOMATIC)
    app.close()
    (home / NAME).unlink()
    with pytest.raises(UserError, match="is missing") as refusal:
        App(GAMES, home)
    qtbot.addWidget(rescue := RecoveryDialog(refusal.value, backups_in(home)))
    assert "It holds 7 rosters and 3 scenarios." in [each.text() for each in rescue.findChildren(QLabel)]

    [press] = [each for each in rescue.findChildren(QPushButton) if each.text() == answer]
    press.click()

    with closing(App(GAMES, home)) as reopened:
        assert bool(reopened.transactions.get(Roster, mine)) == is_there


def test_half_points_are_the_same_on_screen_on_disk_and_in_the_pdf(gm):
    game = gm.workspace.app.registry.game("beamstrike")
    blades = unit(model(game, "Regular FI", "Vibro sword", count=3))
    with closing(App(GAMES, gm.home)) as saver:
        roster_id = saver.rosters.add(Roster("Blades", game.id, (blades,)))

    gm.workspace.open_roster(roster_id)
    gm.settle()

    # Three figures at 7, and three swords at 1½.
    assert gm.find("Units").topLevelItem(0).data(0, POINTS) == "25½"
    assert "25½" in pdf_text(pack_of(gm.workspace.game, *gm.workspace.roster.units))
