"""From starting the process to a painted window that answers, and the memory that play takes."""

import compileall
import os
import random
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from gm_assistant.app.app import App
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from tests.battles import possible_actions
from tests.support import FARM

ROUNDS, ROSTERS, BATTLES, EVENTS_EACH, ACTIONS = 21, 1000, 200, 25, 5000
ROOT = Path(__file__).parents[2]

# Each prints a line once its window has been painted and its event loop is idle, and the clock stops at that line.
EMPTY_WINDOW = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
QTimer.singleShot(0, lambda: (app.processEvents(), print("ready", flush=True), os._exit(0)))
app.exec()
"""
LIBRARIES = "import asyncio, msgspec, sqlite_utils, qasync" + EMPTY_WINDOW
WHEN_READY = """
import gc

def when_idle():
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication
    [window] = [each for each in QApplication.topLevelWidgets() if hasattr(each, "commands")]
    QTimer.singleShot(0, lambda: (QApplication.processEvents(), then(window), window.close()))

# The last thing that the app does before it waits for the GM.
freeze = gc.freeze
gc.freeze = lambda: (freeze(), when_idle())
from ui.startup.launch import main
main()
"""
READY = """
def then(window):
    print("ready", flush=True)
"""
PLAYED = f"""
def then(window):
    from tests.benchmarks.memory import play
    play(window, {ACTIONS})
"""


def run(folder):
    # An install compiles the bytecode, and so does the first run from a checkout.
    for package in ("gm_assistant", "ui"):
        compileall.compile_dir(ROOT / package, quiet=1)
    fill(folder / "full")
    farm = ["--play", "The Battle at the Farm"]
    launches = {
        "baseline: an empty PySide6 window": (EMPTY_WINDOW, folder),
        "baseline: the same, with our libraries": (LIBRARIES, folder),
        "a new Farm battle": (READY + WHEN_READY, folder / "farm", *farm),
        "the start page": (READY + WHEN_READY, folder / "empty"),
        f"the Farm, {ROSTERS:,} rosters, {BATTLES} battles": (READY + WHEN_READY, folder / "full", *farm),
    }
    # In turns, so that a slow spell of the machine falls on all alike. The first round compiles the rules.
    rounds = [[launch(*each) for each in launches.values()] for _ in range(ROUNDS + 1)][1:]
    print(f"From starting the process to a painted window, the median of {ROUNDS}")
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(launches, medians, strict=True):
        print(f"  {name:<44} {median:6.0f} ms   {median / medians[0]:.2f} × the empty window")
    print("\nResident memory")
    baseline = EMPTY_WINDOW.replace('print("ready", flush=True)', 'report("baseline: an empty PySide6 window")')
    print(output("from tests.benchmarks.resident import report" + baseline, folder), end="")
    print(output(PLAYED + WHEN_READY, folder / "farm", *farm), end="")


def started(code, home, *arguments):
    environment = os.environ | {"GM_ASSISTANT_HOME": str(home)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.Popen(
        command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )


def launch(*what):
    start = time.perf_counter()
    with started(*what) as process:
        assert process.stdout.readline() == "ready\n"
        return (time.perf_counter() - start) * 1000


def output(*what):
    with started(*what) as process:
        return process.stdout.read()


def fill(home):
    chance = random.Random(1)
    with closing(App(GAMES, home)) as app:
        roster = app.transactions.need(Roster, f"{FARM}/marines")
        app.transactions.save(
            "", {f"roster {n}": Roster(f"Roster {n}", roster.system, roster.units) for n in range(ROSTERS)}
        )
        for _ in range(BATTLES):
            session = app.battles.get(app.battles.start(FARM))
            while session.state.happened < EVENTS_EACH:
                actions = possible_actions(app, session, chance.choice)
                actions.get(chance.choice(["next", "wound", "answer"]), actions["next"])()
