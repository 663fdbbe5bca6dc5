"""The roster's catalogue with 10,000 more models and weapons than Rogue Trader has."""

import shutil
from importlib.resources import files

from PySide6.QtWidgets import QApplication

from gm_assistant.builder.catalogue import stock_of
from gm_assistant.builder.choosing import Shelf
from gm_assistant.builder.offers import offer_of
from gm_assistant.games import GAMES
from tests.benchmarks.timing import milliseconds, report
from tests.ui.driver import GameMaster, running_loop
from ui.state.workspace import Workspace

EXTRA = 5000
SEARCHES = ("las-cannon", "gun 4321", "marine squad", "zzz")
MADE_UP = """
[[weapon]]
name = "Gun {0}"
group = "Basic"
section = "Made up"
summary = "A gun."
figures = {{ short = 12, long = 24, strength = 4, damage = 1, points = 2 }}

[[creature]]
name = "Beast {0}"
group = "Alien creature"
section = "Made up"
summary = "A beast."
figures = {{ M = 4, WS = 3, BS = 3, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 7, Int = 7, Cl = 7, WP = 7 }}
"""


def run(folder):
    pack = shutil.copytree(str(files("rulesdata") / "rogue_trader"), folder / "packs" / "rogue_trader")
    (pack / "made_up.toml").write_text("format = 1\n" + "".join(map(MADE_UP.format, range(EXTRA))), encoding="utf-8")
    with running_loop(QApplication.instance() or QApplication([])):
        gm = GameMaster(folder / "home", [GAMES[0]._replace(folder=pack), *GAMES[1:]], Workspace.new_roster)
        gm.take("Marine")
        gm.take("Marine squad")
        measure(gm)
        gm.close()


def measure(gm):
    catalogue = gm.panel("roster").catalogue
    shelves = stock_of(gm.workspace.game.rules).shelves
    typed = [text[:length] for text in SEARCHES for length in range(1, len(text) + 1)]

    def drawn(action, *arguments):
        action(*arguments)
        QApplication.processEvents()

    def price_many():
        return [offer_of(entry, Shelf.GEAR, catalogue.chooser) for entry in shelves[Shelf.GEAR][:500]]

    print(f"The catalogue, with {len(shelves[Shelf.UNITS]) + len(shelves[Shelf.GEAR]):,} entries")
    print(f"  baseline: pricing 500 of them takes {milliseconds(price_many):.0f} ms")
    report("from key to repaint", [milliseconds(drawn, catalogue.search.setText, text) for text in typed])
    report("turning to another shelf", [milliseconds(drawn, catalogue.turn_to, each) for each in list(Shelf) * 4])
    guns = shelves[Shelf.GEAR][:10]
    report("adding gear", [milliseconds(drawn, catalogue.add, each, Shelf.GEAR) for each in guns])
