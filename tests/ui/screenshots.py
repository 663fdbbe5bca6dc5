"""Takes the manual's screenshots: `.venv/bin/python -m tests.ui.screenshots [FOLDER]`."""

import os
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from tests.support import LAPTOP
from tests.ui.driver import GameMaster, running_loop

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PAUSE = 2


def save_picture(gm, folder, name):
    gm.window.toast.hide()
    # The check and the preview's pages come from the background.
    ready = time.monotonic() + PAUSE
    gm.wait_until(lambda: time.monotonic() > ready)
    gm.window.grab().save(str(folder / f"{name}.png"))


def start(gm, game, button):
    gm.click("Start page")
    gm.click(game)
    gm.click(button)


def prep(gm, take):
    take("start")
    gm.click("Open the Farm")
    take("scenario")
    gm.click("Go to Forces")
    gm.select("Thrugg", row=0)
    take("prep")
    gm.click("Go to Map")
    take("map")
    gm.click("Go to Print")
    gm.wait_until(lambda: "pages" in gm.find("Table kit").text())
    take("print")
    gm.click("Go to Generators")
    gm.type("Find", "marine squad")
    gm.type("Seed", "4")
    take("generators")


def farm(gm, take):
    start(gm, "Rogue Trader", "Play the Farm")
    gm.space(7)
    gm.pick("Marine squad 2")
    gm.pick("Ork squad 2")
    gm.type("Wounds on Ork squad 2", "2")
    gm.click("Apply")
    gm.pick("Marine squad 3")
    gm.pick("Hruk's squad")
    gm.click("Short to 12″, Soft cover")
    take("play")
    for unit in ("Thrugg", "Thrugg", "Ork squad 3", "Ork squad 3", "Sentry 1"):
        gm.casualty(unit)
    gm.tab("Score")
    gm.click("Aftermath")
    take("aftermath")
    gm.click("Back to the battle")
    gm.tab("Forces")


def patrol(gm, take):
    start(gm, "Beamstrike", "Play the Patrol")
    gm.click("Not called")
    gm.space()
    gm.pick("Light tank")
    gm.pick("Raider squad")
    gm.type("Killed", "2")
    gm.click("Apply")
    gm.pick("Veteran squad")
    gm.pick("Militia squad")
    take("beamstrike")


def outpost(gm, take):
    start(gm, "Star Wars", "Play the Outpost")
    gm.click("Won by Imperials")
    gm.space(2)
    gm.pick("Line squad")
    gm.pick("Tank hunters")
    gm.type("Hit points lost", "5")
    gm.click("Apply")
    gm.pick("Tripod guns")
    gm.pick("Scouts")
    take("star-wars")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = LAPTOP
    target = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    with TemporaryDirectory() as home, running_loop(QApplication([])), closing(GameMaster(Path(home))) as master:
        for tour in (prep, farm, patrol, outpost):
            tour(master, partial(save_picture, master, target))
