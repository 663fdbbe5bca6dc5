"""A drag on a crowded map, from the pointer's move to the repainted window."""

import random
import time
from contextlib import closing
from math import cos, sin

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.battle.events import Mapped
from gm_assistant.engine.moves import MoveToken
from gm_assistant.rules.terrain import PLAIN_TERRAIN
from gm_assistant.scenarios.scenery import SIZES
from tests.battles import battle
from tests.benchmarks.timing import report
from tests.maps import piece
from tests.support import SYSTEM, model, unit
from tests.ui.driver import LEFT, GameMaster, running_loop
from tests.ui.map_hands import pixel

TOKENS, PIECES, FRAMES = 60, 100, 200


def run(folder):
    with running_loop(QApplication.instance() or QApplication([])), closing(GameMaster(folder / "home")) as gm:
        gm.workspace.resume(crowded_battle(gm.workspace.app).id)
        gm.key("M")
        canvas = gm.find("Battlefield")
        print(f"The map with {len(canvas.tokens)} tokens and {len(canvas.battlefield.marks)} pieces, in CPU time")
        report("baseline: repainting it unchanged", [cpu(canvas.repaint) for _ in range(FRAMES)])
        moves, drops = dragging(gm, canvas.tokens[0].name, 10)
        report("dragging a token", moves)
        report("putting it down", drops)
        report(
            "picking a token", [cpu(QTest.mouseClick, canvas, LEFT, pos=pixel(gm, each.name)) for each in canvas.tokens]
        )
        report("zooming", [cpu(canvas.zoom_by, 1.02) for _ in range(40)])
        report("drawing the scenery afresh", [cpu(switch_grid, canvas) for _ in range(10)])


def cpu(work, *arguments, **more):
    """Of the window's own thread, until it has been painted."""
    start = time.thread_time()
    work(*arguments, **more)
    QApplication.processEvents()
    QApplication.processEvents()
    return (time.thread_time() - start) * 1000


def switch_grid(canvas):
    canvas.has_grid = not canvas.has_grid
    canvas.update()


def dragging(gm, name, drags):
    canvas, moves, drops = gm.find("Battlefield"), [], []
    for _ in range(drags):
        QTest.mousePress(canvas, LEFT, pos=pixel(gm, name))
        for step in range(FRAMES // drags):
            at = pixel(gm, (36 + 20 * cos(step / 3), 24 + 15 * sin(step / 3)))
            moves.append(cpu(QTest.mouseMove, canvas, at))
        drops.append(cpu(QTest.mouseRelease, canvas, LEFT, pos=at))
        gm.click("Undo")
    return moves, drops


def crowded_battle(app):
    chance, game = random.Random(1), app.registry.game(SYSTEM)

    def point():
        return round(chance.uniform(2, 70), 1), round(chance.uniform(2, 46), 1)

    def army(profile):
        return [unit(model(game, profile, "bolter", count=5), name=f"{profile}s {n}") for n in range(TOKENS // 2)]

    session = battle(app, army("Ork"), army("Marine"))
    sorts = [sort for sort in PLAIN_TERRAIN if sort not in ("river", "road")]
    pieces = (
        piece(sort, *point(), *SIZES[sort], angle=chance.randrange(180)) for sort in chance.choices(sorts, k=PIECES)
    )
    session.record("scenery", *map(Mapped, pieces))
    session.do_all("set-up", [MoveToken(each, point()) for each in session.state.units])
    return session
