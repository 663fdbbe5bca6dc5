"""Exact odds beside icepool's, and the time that the calculator takes over a usual volley."""

import statistics
import timeit
from importlib.metadata import version

from PySide6.QtWidgets import QApplication, QPushButton

from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Scene
from tests.benchmarks.timing import milliseconds, report
from tests.benchmarks.tracker import shows_a_volley
from tests.combat.volleys import CASES, chances_of
from tests.games.test_volleys import marines, orks
from tests.support import FARM, OUTPOST, PATROL, fielded
from tests.ui.driver import GameMaster, running_loop
from ui.panels.combat.numbers import InputRow
from ui.state.matchup import matchup_of

REPEATS = 60


def best(work):
    number, _ = timeit.Timer(work).autorange()
    return min(timeit.repeat(work, number=number, repeat=3)) / number * 1000


def run(folder):
    print(f"Exact odds of a volley, beside icepool {version('icepool')}")
    ratios = []
    for case in CASES:
        assert case.ours().chances() == chances_of(case.icepools())
        ours, theirs = best(case.ours), best(case.icepools)
        ratios.append(theirs / ours)
        size = f"{case.shots} at {case.models}"
        times = f"icepool {theirs:8.3f} ms   ours {ours:6.3f} ms"
        print(f"  {case.name:<20}{size:<12}{times}   {ratios[-1]:6.1f} times faster")
    print(f"  geometric mean: {statistics.geometric_mean(ratios):.1f} times faster")

    qt_app = QApplication.instance() or QApplication([])
    with running_loop(qt_app):
        gm = GameMaster(folder)
        for sample in (FARM, PATROL, OUTPOST):
            gm.workspace.play(sample)
            gm.settle()
            while not shows_a_volley(gm):
                gm.command("next-phase")
            in_the_window(gm, qt_app)
        mixed_volley(gm.workspace.app.registry.game("rogue-trader"))
        gm.close()


def mixed_volley(game):
    scene, shooting = Scene(fielded(*marines(game)), fielded(orks(game))), game.attacks()[0]

    def recompute():
        shooting.calculate(scene, Form()).resolver.odds()

    print("\nBolt guns, a flamer, a missile launcher and a plasma pistol fire at ten Orks")
    report("target numbers and odds", [milliseconds(recompute) for _ in range(REPEATS)])


def in_the_window(gm, qt_app):
    matchup, panel = matchup_of(gm.workspace), gm.panel("combat")
    if not (more := gm.find("More", panel)).isChecked():
        gm.click(more)
    buttons = (each for row in panel.findChildren(InputRow) for each in row.findChildren(QPushButton))
    modifier = next(each for each in buttons if each.isCheckable() and gm.in_view(each)).accessibleName()

    def recompute():
        matchup.procedure.calculate(matchup.scene, Form()).resolver.odds()

    def click(button):
        button.click()
        qt_app.processEvents()

    def toggled():
        gm.settle()
        return milliseconds(click, gm.find(modifier))

    print(f"\n{matchup.game.name}: {matchup.attacker.name} fires at {matchup.target.name}")
    report("baseline: repainting the panel", [milliseconds(panel.grab) for _ in range(REPEATS)])
    report("target numbers and odds", [milliseconds(recompute) for _ in range(REPEATS)])
    report(f"“{modifier}”, from click to repaint", [toggled() for _ in range(REPEATS)])
