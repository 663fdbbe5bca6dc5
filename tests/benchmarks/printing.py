"""Packs, long runs of record sheets beside a plain reportlab Table, and the preview as a brief is typed."""

import io
import sys
import time
from contextlib import closing
from itertools import groupby, pairwise

import pypdfium2 as pdfium
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from reportlab.lib.pagesizes import A4
from reportlab.platypus import SimpleDocTemplate, Table

from gm_assistant.app.app import App
from gm_assistant.app.output import save_packs
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.packs import KIT
from gm_assistant.handouts.request import roster_request
from gm_assistant.printing import lettering, style
from tests.benchmarks.timing import report
from tests.support import FARM, SYSTEM, handout_for, model, render, unit
from tests.ui.driver import GameMaster, running_loop
from ui.startup.main import SWITCH_INTERVAL

UNITS_A_PAGE, TYPED, KEY_INTERVAL = 6, "quick brown foxes jump over lazy dogs", 0.12


def run(folder):
    with closing(App(GAMES, folder / "home")) as app:
        print("The Farm's three packs, from the library to files")
        for name in ("first, loading the fonts", "again"):
            show(name, timed(lambda: farm(app, folder), repeats=1))
        record_sheets(app.registry.game(SYSTEM))
    with running_loop(QApplication.instance() or QApplication([])), closing(GameMaster(folder / "home")) as gm:
        typing(gm, folder)


def timed(work, repeats=3):
    """The best wall and CPU times, each from an empty cache of wrapped text."""
    runs = []
    for _ in range(repeats):
        lettering._wrapped.cache_clear()
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    return tuple(map(min, zip(*runs, strict=True)))


def show(name, times, remark=""):
    print(f"  {name:<40}{times[0]:6.2f} s   CPU {times[1]:5.2f} s   {remark}")


def farm(app, folder):
    save_packs(
        [handout_for(app, FARM, each) for each in ("gm", "orks", "marines", KIT)], "a4", folder, Outbox(app.home)
    )


def army(game, pages):
    """Every unit and leader has a name of its own, and the weapons vary."""
    guns = [each.name for each in game.rules.entries("weapon") if each.group == "Basic"]
    units = (
        unit(
            model(game, "Marine champion", "Bolt pistol", "Chainsword", "Powered armour", name=f"Sergeant {n}"),
            model(game, "Marine", guns[n % len(guns)], "Powered armour", count=4 + n % 5),
            name=f"Squad {n}",
        )
        for n in range(pages * UNITS_A_PAGE)
    )
    return roster_request(Roster("Chapter", game.id, tuple(units)), game, frozenset({Part.SHEETS}))


def plain_tables(handout):
    """The same cells as bare strings: nothing is wrapped, so long ones run off the page."""
    tables = []
    for sheet in handout.forces[0].units:
        rows = [[sheet.name, sheet.points], ["Model", *sheet.lines[0].stats, "Pts each"]]
        for line in sheet.lines:
            rows += [
                [line.title, *line.stats.values(), line.points],
                ["☐ " * line.models, *line.gear.values(), "Notes"],
            ]
        rows += [row for table in sheet.gear for row in ([table.title, *table.columns], *table.rows)]
        for columns, alike in groupby(rows, len):
            tables.append(Table(list(alike), [450 / columns] * columns, style=style.TABLE))
    SimpleDocTemplate(io.BytesIO(), pagesize=A4).build(tables)


def record_sheets(game):
    print("\nRecord sheets")
    for wanted in (50, 125, 250, 500):
        order = army(game, wanted)
        handout = order.handout()
        pages = len(pdfium.PdfDocument(render(handout, "a4")))
        whole = timed(lambda order=order: render(order.handout(), "a4"))
        show(f"{pages} pages, from the roster", whole, f"{1000 * whole[1] / pages:.1f} ms a page")
        if wanted == 50:
            baseline = timed(lambda handout=handout: plain_tables(handout))
            show(
                "baseline: plain Tables of their cells", baseline, f"ours takes {whole[1] / baseline[1]:.2f} times this"
            )


def typing(gm, folder):
    # As the app does when it starts.
    sys.setswitchinterval(SWITCH_INTERVAL)
    gm.click("Print its packs")
    gm.tab("Brief")
    gm.dock_beside("print", "brief")
    document, text = gm.panel("print").document, gm.find("Text")
    gm.wait_until(lambda: document.pageCount() > 4)
    struck, lags, typed = [], [], f"@{TYPED.replace(' ', '_')}"

    def shown():
        page = "".join(document.getAllText(0).text().split()) if document.pageCount() else ""
        while len(lags) < len(struck) and typed[: len(lags) + 1] in page:
            lags.append(1000 * (time.perf_counter() - struck[len(lags)]))

    document.pageCountChanged.connect(shown)
    cpu = time.process_time()
    for key in typed:
        struck.append(time.perf_counter())
        QTest.keyClicks(text, key)
        while time.perf_counter() < struck[-1] + KEY_INTERVAL:
            time.sleep(0.001)
            QApplication.processEvents()
    gm.wait_until(lambda: len(lags) == len(struck))
    document.pageCountChanged.disconnect(shown)
    print(f"\nTyping a brief, a key every {1000 * KEY_INTERVAL:.0f} ms")
    report("from a key to its page", lags)
    print(f"  {'CPU for each key, on all threads':<34} {1000 * (time.process_time() - cpu) / len(typed):.0f} ms")
    stalls(gm, folder)


def stalls(gm, folder):
    """How late a 10 ms timer is."""
    ticks, timer = [], QTimer()
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    gm.command("step-print")
    gm.click("Save all packs…")
    gm.answer_file_dialog(folder)
    timer.start(10)
    gm.wait_until(lambda: "Saved" in gm.message)
    timer.stop()
    report("between ticks while saving packs", [1000 * (b - a) for a, b in pairwise(ticks)])
