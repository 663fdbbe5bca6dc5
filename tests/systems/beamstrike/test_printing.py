import pytest

from gm_assistant.desk.papers import render
from gm_assistant.rules.kinds import Use
from tests.pdf_reader import characters
from tests.printing.packs import pack_of, pages
from tests.support import PATROL, model, pdf_text, unit


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cones_and_blasts_are_their_printed_sizes(game, paper):
    printed = pages(pack_of(game, paper=paper))

    slanting = [line for page in printed for line in page.lines if line["width"] and line["height"]]
    circles = [curve for page in printed for curve in page.curves]

    assert [line["height"] / 72 for line in slanting] == pytest.approx([3, 3, 4, 4, 6, 6])
    assert [circle["width"] / 72 for circle in circles] == pytest.approx([2, 3.5, 5, 6, 2])


def test_a_players_pack_has_its_sheets_and_aids_and_none_of_the_enemy(desk):
    text = pdf_text(render(desk.scenarios.handout(PATROL, "imperials"), "a4")).replace("\N{NO-BREAK SPACE}", " ")

    sheets = ["500 points. Morale 18", "Captain Varga (Hero LA, leader)", "Loyalty ___", "☐ Immobilised"]
    aids = ["Quick reference", "Reinforced cover −4", "Score to penetrate", "Turn monitor", "B: Close combat"]
    counters = ["Glancing hit", "Suppressed", "No crew", "Army broken", "Hidden K"]
    assert [each for each in sheets + aids + counters if each not in text] == []
    assert [secret for secret in ("Sable", "Zealots", "Egor", "Raid leader") if secret in text] == []


def test_everything_in_the_catalogue_prints_within_the_margins(game):
    gear = [entry.name for kind in game.rules.kinds_for(Use.GEAR) for entry in game.rules.entries(kind)]
    profiles = [entry.name for kind in game.rules.kinds_for(Use.PROFILE) for entry in game.rules.entries(kind)]

    pdf = pack_of(game, unit(model(game, "Hero AD", *gear)), unit(*(model(game, name) for name in profiles)))
    printed = characters(pdf)

    text = "".join(character.text for character in printed).replace(" ", "")
    assert [name for name in gear + profiles if name.replace(" ", "") not in text] == []
    # PDFium rounds the widths of letters down, so by the end of a line it is up to a point short.
    assert all(40 < character.left < character.page_width - 41 for character in printed)
