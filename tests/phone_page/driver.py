"""A battle served on loopback, and phones in Chromium that are driven by the accessible names on the page."""

import asyncio
import re
import shutil
from concurrent.futures import Future
from contextlib import closing, contextmanager
from threading import Event, Thread

from playwright.sync_api import expect, sync_playwright

from gm_assistant.app.app import App
from gm_assistant.games import GAMES
from gm_assistant.phones.desk import Desk
from gm_assistant.phones.server import Server

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 20_000
LAYOUT_FAULTS = """() => {
  const shown = [...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}));
  const named = (each) => `${each.localName}.${each.className} ${each.textContent.slice(0, 30)}`;
  const small = shown.filter((each) => each.matches("a, button, select, input, textarea, summary"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
  const wide = shown.filter((each) => !each.closest("svg, .wide table, .unseen, header p, .dock span, select"))
    .filter((each) => each.getBoundingClientRect().right > 360.5 || each.getBoundingClientRect().left < -0.5);
  const scrolling = [document.documentElement, ...document.querySelectorAll(".screen:not([hidden]), .body")]
    .filter((each) => each.scrollWidth > each.clientWidth);
  const nameless = shown.filter((each) => each.matches("a, button, select, input, textarea"))
    .filter((each) => !(each.ariaLabel || each.labels?.length || each.textContent.trim()));
  const styled = [...document.querySelectorAll("[style], style, script:not([src])")];
  return Object.entries({small, wide, scrolling, nameless, styled})
    .flatMap(([fault, found]) => found.map((each) => `${fault}: ${named(each)}`));
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        # One process draws every phone, and starting each one would be most of the cost.
        options = ["--disable-gpu", "--disable-quic", "--process-per-site"]
        with closing(playwright.chromium.launch(executable_path=CHROMIUM, args=options)) as browser:
            yield browser


class Served:
    """Serves from a thread with a library of its own, so it sees a test's changes as it would another program's."""

    def __init__(self, home, battle_id, port=0):
        self._stopping, started = Event(), Future()
        self._thread = Thread(target=lambda: asyncio.run(self._serve(home, battle_id, port, started)), daemon=True)
        self._thread.start()
        self.url, self.port = started.result(PATIENCE_MS / 1000)

    async def _serve(self, home, battle_id, port, started):
        with closing(App(GAMES, home)) as app:
            server = Server(Desk(app, battle_id))
            await server.start("127.0.0.1", port)
            app.transactions.listen(server.refresh)
            started.set_result((server.url, server.port))
            while not self._stopping.is_set():
                app.transactions.announce_other_writers()
                await asyncio.sleep(0.05)
            await server.stop()

    def stop(self):
        self._stopping.set()
        self._thread.join()


class Phone:
    """One seat's page, with all that it has asked for, been sent and complained of."""

    def __init__(self, page):
        self.page, self.requested, self.frames, self.errors = page, [], [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("websocket", self._listen)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))

    def _listen(self, socket):
        self.requested.append(socket.url.replace("ws:", "http:"))
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    def open(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("nav")
        return self

    @property
    def screen(self):
        """What can be reached: the sheet if one is open."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) .screen:not([hidden])")

    def go(self, title):
        role = "button" if title == "Rules" else "link"
        self.page.locator("header, nav").get_by_role(role, name=title).dispatch_event("click")
        self.page.wait_for_selector(f'.screen[aria-label="{title}"]:not([hidden])')
        return self

    def button(self, name, within=""):
        place = self.screen.get_by_role("article", name=within) if within else self.screen
        return place.get_by_role("button", name=name, exact=True)

    def tap(self, name, within=""):
        self.button(name, within).tap()

    def remote(self, name):
        return self.page.get_by_role("region", name="Remote").get_by_role("button", name=re.compile(f"^{name}"))

    def sees(self, text, where=""):
        expect(self.page.locator(where) if where else self.screen).to_contain_text(text, timeout=PATIENCE_MS)

    def no_longer_sees(self, text, where=""):
        expect(self.page.locator(where) if where else self.screen).not_to_contain_text(text, timeout=PATIENCE_MS)

    def layout_faults(self):
        return self.page.evaluate(LAYOUT_FAULTS)
