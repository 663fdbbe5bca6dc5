"""From the GM's key to twelve updated phones, beside a bare echo. The phones are another process, on loopback."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from itertools import cycle, islice

from aiohttp import web
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.engine.actions import Wound
from gm_assistant.phones.links import seats_of
from tests.benchmarks.timing import milliseconds, report
from tests.phones.seats import LOOPBACK
from tests.support import FARM, OUTPOST, PATROL
from tests.ui.driver import GameMaster, running_loop

PHONES, ROUNDS = 12, 30
HANDSETS = """
import asyncio, json, sys, time
import aiohttp

async def main():
    async with aiohttp.ClientSession() as client:
        sockets = [await client.ws_connect(link) for link in sys.argv[1:]]
        while True:
            for socket in sockets:
                json.loads(await socket.receive_str())
            print(time.perf_counter(), flush=True)

asyncio.run(main())
"""


def run(folder):
    print(f"From the GM's action to {PHONES} updated phones")
    with running_loop(QApplication.instance() or QApplication([])), closing(GameMaster(folder / "home")) as gm:
        report("baseline: a bare echo", finished(echoes()))
        for scenario in (FARM, PATROL, OUTPOST):
            in_the_window(gm, scenario)


def finished(work):
    loop, task = QEventLoop(), asyncio.ensure_future(work)
    task.add_done_callback(lambda _task: loop.quit())
    loop.exec()
    return task.result()


@contextmanager
def handsets(links):
    """Gives a way to wait for the time at which the last of them has its next message."""

    async def updated():
        return float(await asyncio.to_thread(process.stdout.readline))

    with subprocess.Popen([sys.executable, "-c", HANDSETS, *links], stdout=subprocess.PIPE) as process:
        try:
            yield updated
        finally:
            process.kill()


async def echoes():
    sockets, times = [], []

    async def live(request):
        sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(request)
        await socket.send_str("{}")
        await socket.receive()
        return socket

    app = web.Application()
    app.router.add_get("/", live)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, LOOPBACK, 0).start()
    with handsets([f"http://{LOOPBACK}:{runner.addresses[0][1]}/"] * PHONES) as updated:
        await updated()
        for _ in range(ROUNDS):
            start = time.perf_counter()
            for socket in sockets:
                await socket.send_str("{}")
            times.append((await updated() - start) * 1000)
    await runner.cleanup()
    return times


def in_the_window(gm, scenario):
    gm.workspace.play(scenario)
    session, phones, times = gm.workspace.session, gm.window.phones, defaultdict(list)
    state = session.state
    squad = max((each for each in state.units.values() if not state.is_unseen(each)), key=lambda each: each.unit.size)
    undo = gm.workspace.app.transactions.undo
    actions = {
        "next phase": lambda: QTest.keyClick(gm.window, Qt.Key.Key_Space),
        "casualty": lambda: session.do(Wound(squad.id)),
        "undo": undo,
    }

    def painted(action):
        action()
        # Only what has been posted, since the views are built from a timer.
        QApplication.sendPostedEvents()

    gm.settle()
    for _ in range(ROUNDS):
        times["the window, phones off"] += [milliseconds(painted, each) for each in actions.values()]
        gm.settle()
    for _ in range(ROUNDS):
        undo()
    phones.start(LOOPBACK)
    finished(phones.settled())
    seats = islice(cycle(seats_of(state.battle)), PHONES)
    with handsets([f"{phones.server.link(seat)}/live" for seat in seats]) as updated:
        finished(updated())
        for name, action in list(actions.items()) * ROUNDS:
            start = time.perf_counter()
            times["the window, phones on"].append(milliseconds(painted, action))
            times[f"phones: {name}"].append((finished(updated()) - start) * 1000)
        phones.stop()
    finished(phones.settled())
    print(state.battle.name)
    for name, each in times.items():
        report(name, each)
