"""From a GM's action to the repainted window, in the sample battles and in a very large battle."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.app.app import App
from gm_assistant.battle.events import Restored
from gm_assistant.games import GAMES
from tests.battles import battle, possible_actions
from tests.benchmarks.timing import milliseconds, report
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, model, unit
from tests.ui.driver import LEFT, GameMaster, running_loop

ACTIONS, EVENTS, REOPENINGS = 400, 5000, 5
OPEN_AND_PAINT = """
import os
from PySide6.QtCore import QTimer
from ui.shell import window
from ui.startup import launch

def show(self):
    self.setVisible(True)
    QTimer.singleShot(0, lambda: (self.repaint(), os._exit(0)))

window.MainWindow.show = show
launch.main()
"""


def run(folder):
    with running_loop(QApplication.instance() or QApplication([])):
        with closing(App(GAMES, folder / "home")) as app:
            large = large_battle(app).id
        with closing(GameMaster(folder / "home")) as gm:
            in_the_window(gm, large)
    print("\nFrom starting the process to the first paint")
    report("baseline: the start page", launches(folder / "empty"))
    report("that battle", launches(folder / "home"))


def in_the_window(gm, large):
    print("An action, from click or key to commit and repaint")
    report("baseline: one SQLite commit", commits(gm.home / "baseline.sqlite3"))
    gm.workspace.play(FARM)
    gm.settle()
    report("baseline: repainting the window", [milliseconds(gm.window.repaint) for _ in range(60)])
    play(gm, "The Farm", lambda: gm.workspace.play(FARM))
    play(gm, "Beamstrike's Patrol", lambda: gm.workspace.play(PATROL))
    play(gm, "The Star Wars Outpost", lambda: gm.workspace.play(OUTPOST))
    gm.workspace.resume(large)
    session = gm.workspace.session
    play(gm, f"{sum(each.unit.size for each in session.state.units.values())} models, {session.state.happened} events")
    print("\nFrom opening the library to the first paint of that battle")
    report("reopening", [milliseconds(gm.restart) for _ in range(REOPENINGS)])


def commits(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("pragma journal_mode = wal; create table log (body)")
        return [milliseconds(db.execute, "insert into log values ('event')") for _ in range(60)]


def launches(home):
    def launch():
        subprocess.run(
            [sys.executable, "-c", OPEN_AND_PAINT],
            env=os.environ | {"GM_ASSISTANT_HOME": str(home)},
            check=True,
            capture_output=True,
        )

    launch()
    return [milliseconds(launch) for _ in range(REOPENINGS)]


def large_battle(app):
    """Forty squads of ten, played at random. The fallen are brought back, so that it stays large."""
    game, chance = app.registry.game(SYSTEM), random.Random(1)

    def army(race, *gear):
        return [
            unit(
                model(game, race, *gear, "plasma gun", leader=True),
                model(game, race, *gear, count=9),
                name=f"{race}s {n}",
            )
            for n in range(1, 21)
        ]

    session = battle(app, army("Ork", "bolter", "flak armour"), army("Marine", "bolter", "powered armour"))
    while session.state.happened < EVENTS:
        actions = possible_actions(app, session, chance.choice)
        wanted = ["answer"] * 12 + ["order"] * 3 + ["wound"] * 3 + ["restore"] * 12 + ["roll"] * 3 + ["next"] * 2
        # The GM's own way would strike the loss from the log, and look through all that came after it.
        squad = chance.choice(list(session.state.units.values()))
        actions["restore"] = partial(session.record, "return", Restored(squad.id, chance.choice(squad.unit.models).id))
        actions.get(chance.choice(wanted), actions["roll"])()
    return session


def play(gm, title, restart=None):
    """The mix of a busy turn: phases, picking units, casualties, tests and a few slips."""
    chance, times = random.Random(1), defaultdict(list)

    def row():
        return chance.choice([each for each in gm.panel("forces").rows.values() if each.look.unit.standing])

    def key(key, modifier=Qt.KeyboardModifier.NoModifier):
        return lambda: QTest.keyClick(gm.window, key, modifier)

    for count in range(ACTIONS):
        if restart and count % 80 == 0:
            restart()
        gm.settle()
        target = row()
        answers = [each for each in ("answer-p", "answer-d", "answer-w") if gm.window.commands[each].isEnabled()]
        actions = {
            "next phase": key(Qt.Key.Key_Space),
            "end turn": key(Qt.Key.Key_E),
            "pick a unit": lambda target=target: QTest.mouseClick(target, LEFT, pos=QPoint(30, 18)),
            "casualty": target.casualty.click,
            "undo": key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier),
        } | ({"answer": gm.window.commands[answers[0]].trigger} if answers else {})
        weights = {"next phase": 4, "end turn": 1, "pick a unit": 5, "casualty": 4, "answer": 6}
        weights["undo"] = int(gm.workspace.app.transactions.next_label() not in ("start the battle", "set up"))
        [name] = chance.choices(list(actions), [weights[each] for each in actions])
        start = time.perf_counter()
        actions[name]()
        gm.settle()
        times[name].append((time.perf_counter() - start) * 1000)
    assert not gm.unexpected, gm.unexpected
    print(f"\n{title}")
    for name, each in sorted(times.items()):
        report(f"{name} ({len(each)})", each)
    report("all", [each for group in times.values() for each in group])
