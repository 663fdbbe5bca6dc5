"""Retakes the manual's picture of the phones: python -m tests.phone_page.screenshots"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw

from gm_assistant.app.app import App
from gm_assistant.battle.audience import GM
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import NextPhase, Resolve
from gm_assistant.games import GAMES
from gm_assistant.phones.switchboard import Switchboard
from tests.battles import go_to, set_status
from tests.phone_page.driver import Phone, Table, chromium
from tests.support import FARM, unit_named

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "phones.png"
SIZE, SHARPNESS = {"width": 360, "height": 740}, 1.25
MARGIN, BEZEL = 24, 8


def screens(browser, table):
    session = table.session
    marines = unit_named(session, "Marine squad 1")
    options = {"viewport": SIZE, "device_scale_factor": SHARPNESS}
    set_status(session, marines.name, "Hidden", False)

    player = table.seat(Phone(browser, **options), "marines")
    go_to(session, 1, "marines", "Movement")
    player.sees("Your turn", "header")
    player.go("Map").choose("Unit", "Sentry 1")
    player.tap("Zoom in")
    player.tap("Zoom in")
    player.tap("Move")
    start = table.state.placings[unit_named(session, "Sentry 1").id].spot
    player.touch_map(start.x - 3, start.y + 2)
    player.sees("it may go")
    move = player.page.screenshot()

    session.do(NextPhase())
    session.do(Resolve("Shooting", marines.id, unit_named(session, "Ork squad 3").id), SeededDice(3))
    table.seat(player, "orks").sees("Rout test")
    yield player.page.screenshot()
    yield move

    gm = table.seat(Phone(browser, color_scheme="dark", **options), GM)
    gm.go("Combat").choose("Unit", "Marine squad 2")
    gm.go("Combat")
    yield gm.page.screenshot()


def side_by_side(shots):
    images = [Image.open(io.BytesIO(each)) for each in shots]
    width, height = images[0].size
    pitch = width + 2 * BEZEL + MARGIN
    picture = Image.new("RGB", (len(images) * pitch + MARGIN, height + 2 * (BEZEL + MARGIN)), "white")
    for place, image in enumerate(images):
        left = MARGIN + place * pitch
        frame = (left, MARGIN, left + width + 2 * BEZEL, MARGIN + height + 2 * BEZEL)
        ImageDraw.Draw(picture).rounded_rectangle(frame, 2 * BEZEL, "#3b424d")
        picture.paste(image, (left + BEZEL, MARGIN + BEZEL))
    return picture


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, closing(App(GAMES, Path(home))) as app, chromium() as browser:
        table = Table(Path(home), Switchboard(app, app.battles.start(FARM)))
        side_by_side(screens(browser, table)).save(PICTURE, optimize=True)
        table.served.stop()
