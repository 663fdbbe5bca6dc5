"""The page's files keep up with the Python that they mirror."""

import re

from tests.phone_page import make_types
from ui.widgets.theme import DARK, LIGHT

PAGE = make_types.FILE.parent


def test_its_types_are_those_of_the_protocol():
    written = make_types.FILE.read_text(encoding="utf-8")

    assert written == make_types.declarations(), "Run `python -m tests.phone_page.make_types`, then `npm run check`."


def test_its_colours_are_those_of_the_window():
    found = re.findall(r"^ +--([a-z-]+): (#\w+);", (PAGE / "page.css").read_text(encoding="utf-8"), re.MULTILINE)

    assert found == [(key.replace("_", "-"), each) for theme in (LIGHT, DARK) for key, each in theme._asdict().items()]


def test_it_uses_nothing_that_reads_markup_or_needs_https():
    banned = r"innerHTML|outerHTML|insertAdjacentHTML|DOMParser|randomUUID|\.subtle|serviceWorker|clipboard|wakeLock"
    scripts = {each.name: re.findall(banned, each.read_text(encoding="utf-8")) for each in PAGE.glob("*.js")}

    assert "main.js" in scripts
    assert not any(scripts.values()), scripts
