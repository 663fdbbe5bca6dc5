"""Takes the manual's screenshots: `.venv/bin/python -m tests.ui.screenshots`."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import LAPTOP
from tests.ui.driver import GameMaster, running_loop

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def take(gm, name, widget=None):
    QTest.qWait(200)
    (widget or gm.window).grab().save(str(IMAGES / f"{name}.png"))


def tour(gm):
    gm.click("Print its packs")
    gm.click("Go to Forces")
    gm.select("Thrugg", row=0)
    take(gm, "prep")
    gm.tab("Map")
    gm.choose("Items", "East sentry")
    take(gm, "map", gm.panel("map"))
    gm.tab("Roster")
    gm.tab("Generators")
    gm.type("Find", "marine squad")
    gm.type("Seed", "4")
    take(gm, "generators", gm.panel("generators"))
    gm.tab("Print")
    gm.click("Play this scenario")
    gm.space(7)
    gm.pick("Marine squad 2")
    gm.pick("Ork squad 2")
    gm.type("Wounds on Ork squad 2", "2")
    gm.click("Apply")
    gm.pick("Marine squad 3")
    gm.pick("Hruk's squad")
    gm.click("Short to 12″, Soft cover")
    take(gm, "play")
    for unit in ("Thrugg", "Thrugg", "Ork squad 3", "Ork squad 3", "Sentry 1"):
        gm.casualty(unit)
    gm.tab("Score")
    gm.click("Aftermath")
    take(gm, "aftermath", gm.panel("campaign"))
    gm.click("Back to the battle")
    gm.tab("Forces")
    gm.click("Start page")
    gm.click("Beamstrike")
    gm.click("Play the Patrol")
    gm.click("Not called")
    gm.space()
    gm.pick("Light tank")
    gm.pick("Raider squad")
    gm.type("Killed", "2")
    gm.click("Apply")
    gm.pick("Walker")
    take(gm, "beamstrike")
    gm.click("Start page")
    gm.click("Star Wars")
    gm.click("Play the Outpost")
    gm.click("Won by Imperials")
    gm.space(2)
    gm.pick("Line squad")
    gm.pick("Tank hunters")
    gm.type("Hit points lost", "5")
    gm.click("Apply")
    gm.pick("Tripod guns")
    gm.pick("Scouts")
    take(gm, "star-wars")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = LAPTOP
    with TemporaryDirectory() as home, running_loop(QApplication([])), closing(GameMaster(Path(home))) as master:
        tour(master)
