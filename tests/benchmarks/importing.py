"""Importing a roster of 200 and of 2,000 models, each on a row of its own, beside a bare parse of the file."""

import csv
import io
import json
import time
import tracemalloc
from contextlib import closing
from xml.etree import ElementTree

import openpyxl

from gm_assistant.app.app import App
from gm_assistant.app.exporting import contents_of
from gm_assistant.app.importing import games_on, take_in
from gm_assistant.exchange.share import share_file
from gm_assistant.exchange.spreadsheet import as_xlsx
from gm_assistant.exchange.writers.roster import roster_rows, roster_text
from gm_assistant.games import GAMES
from tests.exchange.samples import RIFLE, checked, profile, roster_xml, selection

SIZES, RUNS = (200, 2000), 3
GEAR = ("bolt gun", "lasgun", "flamer", "autogun", "shotgun")
BASELINES = {
    "csv": lambda content: list(csv.reader(io.StringIO(content.decode()))),
    "xlsx": lambda content: list(openpyxl.load_workbook(io.BytesIO(content), read_only=True).active.values),
    "txt": lambda content: content.decode().splitlines(),
    "ros": ElementTree.fromstring,
    "json": json.loads,
}


def files(app, size):
    rows = (f'Squad {n // 10},1,Marine,"powered armour, {GEAR[n % 5]}, knife",Brother {n}\n' for n in range(size))
    sheet = "Unit,Count,Profile,Gear,Name\n" + "".join(rows)
    games = games_on(app.registry)
    [roster] = checked(games, sheet).rosters
    line = profile("Soldier", "Unit", M=6, WS="4+", BS="4+", S=3, T=3, W=1, A=1, Ld=7, Save="5+")
    soldier = selection(
        "Soldier", "model", 1, 6, selection("Tin rifle", "upgrade", 1, 2, profiles=RIFLE), profiles=line
    )
    return {
        "csv": sheet.encode(),
        "xlsx": as_xlsx(roster_rows(roster, games[0]), "Roster"),
        "txt": roster_text(roster, games[0]).encode(),
        "ros": roster_xml(selection("Squad", "unit", 1, 0, soldier * 10) * (size // 10)).encode(),
        "json": share_file(contents_of(roster, app.transactions, app.registry)),
    }


def best(work, *arguments):
    """Milliseconds by the clock, and of processor time."""
    times = []
    for _ in range(RUNS):
        clock, processor = time.perf_counter(), time.process_time()
        work(*arguments)
        times.append((time.perf_counter() - clock, time.process_time() - processor))
    return [1000 * min(each) for each in zip(*times, strict=True)]


def run(folder):
    print(f"Importing, from bytes to the library: the best of {RUNS}, and the peak of Python's memory")
    with closing(App(GAMES, folder)) as app:

        def bring(content, ending):
            take_in(checked(games_on(app.registry), content, f"army.{ending}"), app.transactions, app.registry)

        for size in SIZES:
            for ending, content in files(app, size).items():
                (clock, processor), (_, baseline) = best(bring, content, ending), best(BASELINES[ending], content)
                tracemalloc.start()
                bring(content, ending)
                peak = tracemalloc.get_traced_memory()[1] / 2**20
                tracemalloc.stop()
                print(
                    f"  {size:>5} models, {ending:<4} {clock:6.0f} ms   CPU {processor:6.0f} ms   {peak:5.1f} MB"
                    f"   baseline CPU {baseline:6.1f} ms"
                )
