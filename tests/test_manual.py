"""The manual keeps up with the product."""

import re

import pytest

from gm_assistant.games import GAMES
from ui.services import manual

PAGES = {name: manual.source(name) for name in manual.titles()}
README = manual.folder().parent / "README.md"


@pytest.mark.parametrize("box", GAMES, ids=lambda box: box.id)
def test_every_generator_is_documented(by_the_book, box):
    game = by_the_book(box.id)
    section = PAGES["generators.md"].partition(f"\n## {box.name}\n")[2].partition("\n## ")[0]

    assert (game.id, game.name) == (box.id, box.name)
    assert [each.name for each in game.rules.entries("generator") if f"`{each.name}`" not in section] == []


def test_every_page_is_listed_and_every_link_leads_somewhere():
    assert [name for name in PAGES if f"]({name})" not in PAGES[manual.FIRST_PAGE]] == [manual.FIRST_PAGE]
    assert [name for name in PAGES if f"](docs/{name})" not in README.read_text(encoding="utf-8")] == []
    for name, text in PAGES.items():
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(((?!https)[^)]+)\)", text)):
            assert (manual.folder() / (target or name)).exists(), (name, target)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target or name, ""), re.MULTILINE)
            assert not anchor or anchor in map(manual.anchor, headings), (name, target, anchor)
