"""`gm-assistant --self-check`: proves that an installation has all that the window needs."""

import asyncio

from msgspec.structs import replace

from gm_assistant.forecast.request import Request
from gm_assistant.forecast.runner import Runner
from ui.shell.layouts import PANELS
from ui.shell.window import MainWindow
from ui.widgets.theme import icon

PAUSE = 0.02


async def faults_of(window: MainWindow) -> list[str]:
    """Opens each sample for preparation and play, paints every panel, and plays a short forecast."""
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
    if samples and not await asyncio.to_thread(_is_played, _request(window)):
        faults.append("A forecast's workers do not play.")
    return faults


def _request(window: MainWindow) -> Request:
    session = window.workspace.app.battles.latest()
    return replace(Request.of(session.game, session.state.battle), games=2, turns=1)


def _is_played(request: Request) -> bool:
    with Runner(workers=1) as runner:
        return list(runner.run(request))[-1].games == request.games
