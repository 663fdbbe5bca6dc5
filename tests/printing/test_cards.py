from msgspec.structs import replace
from reportlab.lib.units import mm

from gm_assistant.handouts.contents import Part
from gm_assistant.rules.entry import Entry
from tests.printing.packs import pack_of, pages
from tests.support import FARM, OUTPOST, handout_for, model, unit, with_entries


def cards_of(game, *units):
    """The height in mm and the words of each. Whatever strays outside a card is missing from them."""
    return [
        (round(box["height"] / mm), " ".join(page.within_bbox(edges).extract_text(use_text_flow=True).split()))
        for page in pages(pack_of(game, *units, parts={Part.CARDS}))
        for box in page.rects
        if box["stroke"] and abs(box["width"] - 88 * mm) < 0.01
        for edges in [(box["x0"], box["top"], box["x1"], box["bottom"])]
    ]


def test_a_card_has_its_own_units_figures_gear_and_wounds(game):
    name = "<b>Łódź</b> & {0}"
    mob, hero = unit(model(game, "Ork", "Bolt gun", count=3), name=name), unit(model(game, "Ork minor hero"))

    (height, first), (_, second) = cards_of(game, mob, hero, unit(name="Empty"))

    assert height == 63
    assert first.startswith(f"21¾ pts {name} 3 × Ork ☐ ☐ ☐ M WS BS S T W")
    assert "Bolt gun 12″ 24″ +1" in first
    assert "☐☐" in second
    assert "Bolt gun" not in second


def test_a_long_card_goes_on_to_others_and_loses_nothing(game):
    words = [f"w{place}x" for place in range(350)]
    gun = replace(game.rules["weapon:Bolt gun"], name="<i>Gun", summary=" ".join(words))
    game = with_entries(game, gun, Entry("equipment", "Tome", summary=gun.summary))

    found = cards_of(game, unit(model(game, "Ork", "<i>Gun", "Tome", count=24), name="Long " * 60))

    assert [word for _, text in found for word in text.split() if word in words] == words * 2
    assert sum(text.count("☐") for _, text in found) == 24
    assert all(text.startswith("continued Long") and height <= 110 for height, text in found[1:])


def test_a_players_pack_has_cards_only_in_a_game_that_uses_them(app):
    assert Part.CARDS not in handout_for(app, FARM, "orks").parts
    assert Part.CARDS in handout_for(app, OUTPOST, "rebels").parts
