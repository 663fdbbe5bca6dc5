"""From a GM's action to the repainted window, in the sample battles and in a very large battle."""

import gc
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
from ui.panels.combat.firing_table import WeaponChoice
from ui.services.garbage import collect_if_due
from ui.widgets.dice_tray import DiceTray

ACTIONS, ACTIONS_IN_A_BATTLE, EVENTS, REOPENINGS = 300, 75, 5000, 5
SAMPLES = {"The Farm": FARM, "Beamstrike's Patrol": PATROL, "The Star Wars Outpost": OUTPOST}
OPEN_AND_PAINT = """
import os
from PySide6.QtCore import QTimer
from ui.shell import window
from ui.startup import launch

def show(self):
    self.setVisible(True)
    QTimer.singleShot(0, lambda: (self.repaint(), os._exit(0)))

window.MainWindow.show = window.MainWindow.showMaximized = show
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
    # As the app does once it has started. It then collects by the clock, so nearly always between actions.
    gc.freeze()
    gc.disable()
    for pauses in (True, False):
        for title, scenario in SAMPLES.items():
            play(gm, title, pauses, partial(gm.workspace.play, scenario))
        gm.workspace.resume(large)
        state = gm.workspace.session.state
        play(gm, f"{sum(each.unit.size for each in state.units.values())} models, {state.happened} events", pauses)
    gc.enable()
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


def play(gm, title, pauses, restart=None):
    """With `pauses`, each click waits until the window has rehearsed. Without, it comes before that has begun.

    Odds that are not ready at once follow the first paint, so the wait for them is given too.
    """
    chance, times, volleys = random.Random(1), defaultdict(list), 0
    with_odds, paints, collections, rehearsals, steps = [], [], [], [], []
    for count in range(ACTIONS):
        if restart and count % ACTIONS_IN_A_BATTLE == 0:
            restart()
        gm.settle()
        collections.append(milliseconds(collect_if_due))
        if count % 5 == 0:
            paints.append(milliseconds(gm.window.grab))
        if pauses:
            steps += (rehearsed := list(rehearse(gm)))
            rehearsals.append(sum(rehearsed))
        name, action = chosen(gm, chance)
        start = time.perf_counter()
        action()
        gm.settle()
        times[name].append((time.perf_counter() - start) * 1000)
        gm.window.area.rehearsal.stop()
        while is_working_out_odds(gm):
            time.sleep(0.001)
            gm.settle()
        with_odds.append((time.perf_counter() - start) * 1000)
        volleys += shows_a_volley(gm)
    assert not gm.unexpected, gm.unexpected
    print(f"\n{title}, {'with' if pauses else 'without'} pauses, and a volley after {volleys} of {ACTIONS} actions")
    report("baseline: painting the whole window", paints)
    for name, each in sorted(times.items()):
        report(f"{name} ({len(each)})", each)
    report("all", [each for group in times.values() for each in group])
    report("all, until the odds are shown", with_odds)
    report("collecting garbage, in between", collections)
    if pauses:
        report("rehearsing, in each pause", rehearsals)
        report("one step of that", steps)


def rehearse(gm):
    """Gives the time of each step, which is the longest that a click could be kept waiting by it."""
    rehearsal = gm.window.area.rehearsal
    rehearsal.start()
    while rehearsal.is_running:
        yield milliseconds(rehearsal.take_step)
    gm.settle()


def chosen(gm, chance):
    """The mix of a busy turn. Play lingers where there is shooting to do, and what is rolled is applied."""
    combat, rows = gm.panel("combat"), gm.panel("forces").rows.values()
    row = chance.choice([each for each in rows if each.look.unit.standing])
    roll, apply = (gm.find_all(name, combat) for name in ("Roll", "Apply"))
    can_apply = apply and apply[0].isEnabled()
    if can_apply and any(map(gm.in_view, combat.findChildren(DiceTray))):
        return "apply", apply[0].click

    def key(key, modifier=Qt.KeyboardModifier.NoModifier):
        return lambda: QTest.keyClick(gm.window, key, modifier)

    answers = [
        each for each in ("answer-r", "answer-p", "answer-d", "answer-w") if gm.window.commands[each].isEnabled()
    ]
    can_undo = gm.workspace.app.transactions.next_label() not in ("start the battle", "set up")
    actions = [
        ("next phase", 2 if shows_a_volley(gm) else 10, key(Qt.Key.Key_Space)),
        ("pick a unit", 6, lambda: QTest.mouseClick(row, LEFT, pos=QPoint(30, 18))),
        ("casualty", 2, row.casualty.click),
    ]
    if can_undo:
        actions.append(("undo", 1, key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)))
    if answers:
        actions.append(("answer", 8, gm.window.commands[answers[0]].trigger))
    if apply and roll and roll[0].isEnabled():
        actions.append(("roll", 8, roll[0].click))
    [(name, _, action)] = chance.choices(actions, [weight for _, weight, _ in actions])
    return name, action


def shows_a_volley(gm):
    return any(map(gm.in_view, gm.panel("combat").findChildren(WeaponChoice)))


def is_working_out_odds(gm):
    return bool(gm.find_all("Cancel", gm.panel("combat")))
