"""A writer is killed at random points, and each time the library is opened again."""

import os
import random
import signal
import subprocess
import sys
import time
import traceback
from contextlib import closing
from pathlib import Path

import pytest

from gm_assistant.app.app import App
from gm_assistant.battle.events import Noted
from gm_assistant.battle.setup import Battle
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.house import HouseRules
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.backups import Backups
from gm_assistant.store.library import Library, LibraryChange
from tests.store.files import NAME, run_sql

KILLS = 200


def act(app, number):
    """Each action writes to every table that holds work."""
    roster = Roster(f"{number:05}", "game")
    notes = [Noted(f"{number} {part}") for part in range(3)]
    documents = {f"roster {number}": roster, f"roster {number - 1}": None}
    app.transactions.commit(f"action {number}", LibraryChange(documents, {"battle": notes}))


def write(home, number, telling):
    """Says that it has begun, and then each action that a GM would have seen done. Some start afresh or back up."""
    os.write(telling, b"%d\n" % number)
    app = App([], home)
    for step in range(number + 1, number + 4):
        act(app, step)
        os.write(telling, b"%d\n" % step)
        if step % 11 == 0:
            app.close()
            app = App([], home)
        if step % 23 == 0:
            app.backups.make(Occasion.AUTOMATIC)
    while True:
        act(app, step + 1)
        app.transactions.undo()


def actions_in(path):
    with closing(Library(path)) as library:
        notes = [event.text for event in library.events("battle")]
        done = len(notes) // 3
        assert notes == [f"{number} {part}" for number in range(1, done + 1) for part in range(3)]
        assert [each.name for each in library.listing() if each.kind == "roster"] == [f"{done:05}"]
        assert sorted(each.name for each in library.bin_listing()) == [f"{number:05}" for number in range(1, done)]
        assert library.next_step(redo=False).label == f"action {done}"
    return done


def kill_writers(home):
    """One process has imported everything, so a writer costs only a fork."""
    with closing(App([], home)) as app:
        app.transactions.save("start", {"battle": Battle("Battle", "game", (), HouseRules("game"), ())})
        act(app, done := 1)
    chance, pace = random.Random(1), 0.005
    for _ in range(KILLS):
        hearing, telling = os.pipe()
        if not (writer := os.fork()):
            try:
                write(home, done, telling)
            finally:
                traceback.print_exc()
                os._exit(1)
        os.close(telling)
        with os.fdopen(hearing, "rb") as told:
            first = told.readline()
            time.sleep(chance.random() * pace)
            os.kill(writer, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(writer, 0)[1]) == -signal.SIGKILL
            shown = int([first, *told][-1])
        # On a machine of any speed, about a third are killed before their first action is done.
        pace *= 1.1 if shown == done else 0.95
        done = actions_in(home / NAME)
        assert done in (shown, shown + 1)
    print(done)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork")
def test_200_kills_lose_no_action_and_leave_none_half_done(tmp_path):
    command = [sys.executable, "-m", "tests.store.test_kills", tmp_path]

    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > KILLS / 4
    assert run_sql(tmp_path, "pragma integrity_check") == [("ok",)]
    assert all(actions_in(each.path) % 23 == 0 for each in Backups(tmp_path / NAME).listing())


if __name__ == "__main__":
    kill_writers(Path(sys.argv[1]))
