"""A library of 1,000 rosters and 200 battles, beside a new one."""

from contextlib import closing

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_assistant.app.app import App
from gm_assistant.battle.events import Noted
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.store.backup_folder import Occasion
from tests.benchmarks.timing import milliseconds, report
from tests.support import FARM
from tests.ui.driver import GameMaster, running_loop

ROSTERS, BATTLES, EVENTS = 1000, 200, 300
TYPED = [text[:length] for text in ("mob 217", "battle", "rogue") for length in range(len(text) + 1)]


def run(folder):
    qt_app = QApplication.instance() or QApplication([])
    with closing(App(GAMES, folder / "large")) as app:
        orks = app.transactions.need(Roster, f"{FARM}/orks")
        for number in range(ROSTERS):
            app.transactions.save("new roster", {str(number): replace(orks, name=f"Mob {number}")})
        for _ in range(BATTLES):
            app.transactions.record("notes", app.battles.start(FARM), [Noted("Something happened. " * 5)] * EVENTS)
    for name, title in (("new", "Baseline: a new library"), ("large", f"{ROSTERS:,} rosters and {BATTLES} battles")):
        with running_loop(qt_app):
            measure(qt_app, folder / name, title)


def measure(qt_app, home, title):
    def reopen(is_sealed):
        if not is_sealed:
            (home / "library.seal").unlink(missing_ok=True)
        return milliseconds(lambda: App(GAMES, home).close())

    def keystroke(text):
        field.setText(text)
        field.textEdited.emit(text)
        qt_app.processEvents()

    reopen(True)
    print(f"{title}: {(home / 'library.sqlite3').stat().st_size / 1e6:.1f} MB")
    report("opening", [reopen(True) for _ in range(20)])
    report("opening a copy, checking each page", [reopen(False) for _ in range(5)])
    gm = GameMaster(home)
    report("a new window on the start page", [milliseconds(gm.restart) for _ in range(7)])
    gm.command("library")
    field = gm.find("Search the library")
    report("searching, from key to repaint", [milliseconds(keystroke, text) for text in TYPED])
    backups = gm.workspace.app.backups
    report("a backup, on another thread", [milliseconds(backups.make, Occasion.AUTOMATIC) for _ in range(3)])
    gm.close()
