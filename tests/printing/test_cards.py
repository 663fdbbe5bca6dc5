import pytest
from msgspec.structs import replace
from reportlab.lib.units import mm

from gm_assistant.desk.papers import render
from gm_assistant.rules.entry import Entry
from tests.printing.packs import pack_of, pages
from tests.support import OUTPOST, model, unit, with_entries


@pytest.fixture
def carded(game, monkeypatch):
    monkeypatch.setattr(type(game), "has_cards", True)
    return game


def cards_in(pdf):
    """The height in mm and the words of each. Whatever strays outside a card is missing from them."""
    return [
        (round(box["height"] / mm), " ".join(page.within_bbox(edges).extract_text(use_text_flow=True).split()))
        for page in pages(pdf)
        for box in page.rects
        if box["stroke"] and abs(box["width"] - 88 * mm) < 0.01
        for edges in [(box["x0"], box["top"], box["x1"], box["bottom"])]
    ]


def test_a_card_has_its_own_units_figures_gear_and_wounds(carded):
    name = "<b>Łódź</b> & {0}"
    mob, hero = unit(model(carded, "Ork", "Bolt gun", count=3), name=name), unit(model(carded, "Ork minor hero"))

    (height, first), (_, second) = cards_in(pack_of(carded, mob, hero, unit(name="Empty")))

    assert height == 63
    assert first.startswith(f"21¾ pts {name} 3 × Ork ☐ ☐ ☐ M WS BS S T W")
    assert "Bolt gun. Short 12″, Long 24″" in first
    assert "☐☐" in second
    assert "Bolt gun" not in second


def test_a_long_card_goes_on_to_others_and_loses_nothing(carded):
    words = [f"w{place}x" for place in range(350)]
    gun = replace(carded.rules["weapon:Bolt gun"], name="<i>Gun", summary=" ".join(words))
    game = with_entries(carded, gun, Entry("equipment", "Tome", summary=gun.summary))

    found = cards_in(pack_of(game, unit(model(game, "Ork", "<i>Gun", "Tome", count=24), name="Long " * 60)))

    assert [word for _, text in found for word in text.split() if word in words] == words * 2
    assert sum(text.count("☐") for _, text in found) == 24
    assert all(text.startswith("continued Long") and height <= 110 for height, text in found[1:])


def test_cards_and_templates_are_only_for_games_that_have_them(game, monkeypatch):
    monkeypatch.setattr(type(game), "templates", lambda _game, _models: [])

    last = pages(pack_of(game, unit(model(game, "Ork"))))[-1].extract_text()

    assert "1 counter" in last
    assert "card" not in last
    assert "Templates" not in last


def test_a_pack_with_a_short_quick_reference_has_no_blank_page(desk):
    printed = pages(render(desk.scenarios.handout(OUTPOST, "rebels"), "a4"))

    assert min(len(page.chars) for page in printed) > 200
