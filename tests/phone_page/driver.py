"""A battle served on loopback, and phones in Chromium that are driven by the accessible names on the page."""

import asyncio
import re
import shutil
from concurrent.futures import Future
from contextlib import closing, contextmanager
from threading import Event, Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from gm_assistant.app.app import App
from gm_assistant.games import GAMES
from gm_assistant.phones.server import Server
from gm_assistant.phones.switchboard import Switchboard

# The shell is the same engine without a browser's window, and needs far less of the processor.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 20_000
GO_TO = """async (title) => {
  document.querySelector(`nav [href="#${title.toLowerCase()}"], header [aria-label="${title}"]`).click();
  const shown = `.screen[aria-label="${title}"]:not([hidden], :has([aria-busy=true]))`;
  for (let tries = 0; !document.querySelector(shown); tries++) {
    if (tries > 1000) throw Error(`${title} did not open.`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""
LAYOUT_FAULTS = """() => {
  const folded = document.querySelectorAll(".screen:not([hidden]) details:not([open])");
  for (const each of folded) each.open = true;
  const shown = [...document.querySelectorAll("body *:not(svg *, [hidden] *)")]
    .filter((each) => each.checkVisibility());
  const named = (each) => `${each.localName}.${each.className} ${each.textContent.slice(0, 30)}`;
  const small = shown.filter((each) => each.matches("a, button, select, input, textarea, summary"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
  const wide = shown.filter((each) => !each.closest(".wide table, .unseen, header p, .dock span, select"))
    .filter((each) => each.getBoundingClientRect().right > 360.5 || each.getBoundingClientRect().left < -0.5);
  const scrolling = [document.documentElement, ...document.querySelectorAll(".screen:not([hidden]), .body")]
    .filter((each) => each.scrollWidth > each.clientWidth);
  const nameless = shown.filter((each) => each.matches("a, button, select, input, textarea"))
    .filter((each) => !(each.ariaLabel || each.labels?.length || each.textContent.trim()));
  const styled = [...document.querySelectorAll("[style], style, script:not([src])")];
  for (const each of folded) each.open = false;
  return Object.entries({small, wide, scrolling, nameless, styled})
    .flatMap(([fault, found]) => found.map((each) => `${fault}: ${named(each)}`));
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        options = ["--disable-gpu", "--disable-quic", "--in-process-gpu"]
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
            server = Server(Switchboard(app, battle_id))
            await server.start("127.0.0.1", port)
            app.transactions.listen(server.refresh)
            started.set_result((server.url, server.port))
            while not self._stopping.is_set():
                app.transactions.announce_other_writers()
                await asyncio.sleep(0.1)
            await server.stop()

    def stop(self):
        self._stopping.set()
        self._thread.join()


class Table:
    """One served battle."""

    def __init__(self, home, switchboard):
        self.switchboard, self._home = switchboard, home
        self.served = Served(home, switchboard.battle_id)

    @property
    def session(self):
        """With whatever the phones have done."""
        self.switchboard.app.transactions.announce_other_writers()
        return self.switchboard.session

    @property
    def state(self):
        return self.session.state

    def seat(self, phone, seat):
        return phone.open(f"{self.served.url}seat/{self.switchboard.links.tokens[seat]}")

    def serve_again(self):
        self.served = Served(self._home, self.switchboard.battle_id, self.served.port)


class Wire:
    """Stands between a page and the server, as Wi-Fi that can lose what the server sends. A new socket works again."""

    def __init__(self, page):
        self._page, self.sent, self._lost, self.is_deaf = page, [], [], False
        page.route_web_socket("**/live", self._connect)

    def _connect(self, socket):
        self._socket, self.is_deaf, server = socket, False, socket.connect_to_server()
        server.on_message(lambda text: self._lost.append(text) if self.is_deaf else socket.send(text))
        socket.on_message(lambda text: (self.sent.append(text), server.send(text)))

    def cut_after(self, words):
        """Once a message with these words has been lost."""
        for _ in range(PATIENCE_MS // 50):
            if words in "".join(self._lost):
                self._lost.clear()
                return self._socket.close()
            self._page.wait_for_timeout(50)
        raise AssertionError(f"The server never sent {words}.")


class Phone:
    """A page, with all that it has been sent, and all that has gone wrong, since it opened its link."""

    def __init__(self, browser, wired=False, **options):
        self.page = page = browser.new_page(**PHONE | options)
        self.frames, self.errors, self._servers = [], [], set()
        self.wire = Wire(page) if wired else None
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: self._check(request.url))
        page.on("websocket", self._listen)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))

    def open(self, link):
        self.frames, self.errors = [], []
        self._servers.add(urlsplit(link).netloc)
        self.page.goto(link)
        self.page.wait_for_selector("nav")
        return self

    def sleep(self, minutes):
        """Moves its clock on, as it would find it on waking."""
        self.page.evaluate("ms => { const now = Date.now; Date.now = () => now() + ms }", minutes * 60_000)

    def _check(self, url):
        if urlsplit(url).netloc not in self._servers:
            self.errors.append(f"It turned to {url}")

    def _listen(self, socket):
        self._check(socket.url)
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    @property
    def screen(self):
        """What can be reached: the sheet if one is open."""
        return self.page.locator("//dialog[@open] | //body[not(dialog[@open])]/main/section[not(@hidden)]")

    def go(self, title):
        self.page.evaluate(GO_TO, title)
        return self

    def button(self, name, within=""):
        place = self.screen.get_by_role("article", name=within) if within else self.screen
        return place.get_by_role("button", name=name, exact=True)

    def tap(self, name, within=""):
        self.button(name, within).tap()

    def choose(self, name, words):
        box = self.screen.get_by_role("combobox", name=name, exact=True)
        box.select_option(box.locator("option", has_text=words).first.evaluate("option => option.value"))
        self._wait_for_drawing()

    def remote(self, name):
        return self.page.get_by_role("region", name="Remote").get_by_role("button", name=re.compile(f"^{name}"))

    def sees(self, text, where=""):
        """Spaces and capitals are the stylesheet's business."""
        pattern = re.compile(r"\s*".join(map(re.escape, text.split())), re.IGNORECASE)
        expect(self.page.locator(where) if where else self.screen).to_contain_text(pattern, timeout=PATIENCE_MS)

    def touch_map(self, x, y):
        """In inches."""
        self._wait_for_drawing()
        where = "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
        point = self.page.locator(".map > svg").evaluate(where, [x, y])
        self.page.touchscreen.tap(point["x"], point["y"])

    def stroke(self, start, end):
        """Each is a list of fingers, in pixels."""
        browser = self.page.context.new_cdp_session(self.page)
        for kind, fingers in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            points = [{"id": place, "x": x, "y": y} for place, (x, y) in enumerate(fingers)]
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def map_in_view(self):
        self._wait_for_drawing()
        return list(map(float, self.page.locator(".map > svg").get_attribute("viewBox").split()))

    def layout_faults(self):
        self._wait_for_drawing()
        return self.page.evaluate(LAYOUT_FAULTS)

    def faults_of_every_screen(self):
        faults = []
        for title in ("Now", "Units", "Combat", "Map", "Secrets", "Brief", "Rules"):
            faults += [f"{title}, {fault}" for fault in self.go(title).page.evaluate(LAYOUT_FAULTS)]
        return faults

    def _wait_for_drawing(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
