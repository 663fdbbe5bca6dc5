"""`gm-assistant --self-check`: proves that an installation has all that the window needs."""

import asyncio

from ui.shell.layouts import PANELS
from ui.shell.window import MainWindow
from ui.widgets.theme import icon

PAUSE = 0.02


async def faults_of(window: MainWindow) -> list[str]:
    """Opens each sample for preparation and play, and paints every panel."""
    space, faults = window.workspace, list[str]()
    space.complained.connect(faults.append)
    if icon("app", "").isNull():
        faults.append("The icons cannot be drawn.")
    samples = space.app.scenarios.samples
    if not samples:
        faults.append("The sample scenarios are missing.")
    for scenario_id in samples:
        for begin in (space.prepare, space.play):
            begin(scenario_id)
            window.grab()
    for panel_id in PANELS:
        window.area.reveal(panel_id)
        await asyncio.sleep(PAUSE)
        window.grab()
    return faults
