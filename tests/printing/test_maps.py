import pypdfium2 as pdfium
import pytest

from gm_assistant.app.packs import packs_of
from gm_assistant.battle.audience import EVERYONE, GM
from gm_assistant.battle.events import PhotoLaid, Placed, StatusSet
from gm_assistant.engine.actions import EndTurn
from gm_assistant.handouts.contents import Part
from gm_assistant.printing.battle_map import map_pdf
from gm_assistant.rules.status import HIDDEN
from gm_assistant.scenarios.scenario import Scenario
from tests.maps import place
from tests.photos import BLUE, GREEN, RED, YELLOW, nearest, stored_photo
from tests.printing.packs import misplaced_text, pages, text_of
from tests.support import FARM, OUTPOST, PATROL, render, unit_named, view_of


def printed(session, reader):
    return map_pdf(session.map_sheet(reader), "a4")


def content(pdf):
    """All that is drawn on its pages."""
    return [stream.get_data() for page in pages(pdf) for stream in page.page_obj.contents]


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_moving_a_hidden_unit_changes_nothing_on_the_other_sides_page(app, sample):
    session = app.battles.get(app.battles.start(sample))
    ours, theirs = session.state.battle.sides
    lurker = next(each for each in session.state.units_of(theirs) if each.id in session.state.placings)
    session.record("hiding", StatusSet(lurker.id, HIDDEN))
    session.do(EndTurn())
    before = {reader: content(printed(session, reader)) for reader in (ours, EVERYONE, theirs, GM)}

    place(session, lurker.name, 7, 33)

    assert [content(printed(session, each)) == was for each, was in before.items()] == [True, True, False, False]


def test_a_sides_page_has_its_key_its_tag_and_where_an_enemy_was_last_seen(session):
    sentry = unit_named(session, "Sentry 1").id
    assert "Marine" not in text_of(printed(session, "orks"))
    session.record("showing", StatusSet(sentry, HIDDEN, on=False))
    session.record("hiding", StatusSet(sentry, HIDDEN))
    session.record("smoke", Placed(session.game.rules.find("Smoke"), 3, at=(20, 20)))

    text = text_of(pdf := printed(session, "orks"))

    assert all(each in text for each in ("Secret: for Orks only", "Hruk's squad, 5/5", "Marine, last seen in turn 1"))
    assert "Smoke" in text
    assert "Sentry" not in text
    assert misplaced_text(pdf) == []
    assert "Hruk" not in text_of(printed(session, EVERYONE))


def test_a_pack_has_its_readers_set_up_and_never_an_enemys(app):
    def names(sample, reader):
        return {each.name for each in view_of(app, sample, reader).brief.map.tokens}

    assert {"Sentry 1", "Sentry 2", "Sentry 3"} < names(FARM, "marines")
    for sample, one, other in ((FARM, "orks", "marines"), (PATROL, "imperials", "rebels")):
        assert names(sample, one) | names(sample, other) == names(sample, GM)
        assert len({each.colour for each in view_of(app, sample, one).brief.map.tokens}) == 1
    brief = packs_of(app, app.transactions.need(Scenario, FARM)).request("marines").only([Part.BRIEF])
    text = text_of(render(brief.handout(), "a4"))
    assert "Sentry 3" in text
    assert "The battlefield Secret: for" in text.replace("\N{NO-BREAK SPACE}", "").replace("  ", " ")


def test_the_photograph_prints_the_right_way_round_for_those_who_may_see_it(app, session, tmp_path):
    session.record("photo", PhotoLaid(stored_photo(app, tmp_path, turns=1, fade=0, audience=("orks",))))

    [page] = pages(pdf := printed(session, "orks"))
    [box], ink = page.images, pdfium.PdfDocument(pdf)[0].render().to_pil()
    shares = (0.03, 0.04), (0.9, 0.04), (0.9, 0.96), (0.03, 0.96)
    found = [ink.getpixel((box["x0"] + x * box["width"], box["top"] + y * box["height"])) for x, y in shares]
    assert list(map(nearest, found)) == [YELLOW, RED, GREEN, BLUE]
    assert pages(printed(session, "marines"))[0].images == []
