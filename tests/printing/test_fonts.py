import pytest

from gm_assistant.app.output import printed
from gm_assistant.battle.setup import Paragraph
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.printing import fonts, lettering
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import view_for
from tests.printing.packs import misplaced_text, pack_of, text_of
from tests.support import model, unit

PLACES = (Part.BRIEF, Part.SHEETS, Part.CARDS, Part.COUNTERS)


def with_words(game, words, part):
    scenario = Scenario("Raid", game.id, (Side("a", "A", "#3f8f3a", (), ("hidden",)),), (Paragraph("", words, ("a",)),))
    view = view_for("a", scenario, {"a": [unit(model(game, "Ork", name=words))]}, game.rules)
    return printed(handout(view, game, {part}), "a4")


@pytest.fixture
def no_other_fonts(monkeypatch):
    def forget():
        for each in (fonts._divided, lettering._unit_width, lettering._wrapped):
            each.cache_clear()

    monkeypatch.setattr(fonts, "installed_fallbacks", list)
    forget()
    yield
    forget()


def test_what_the_gm_typed_stays_text(game):
    name = '<b>Łódź</b> & Вариант {0} <img src="x"/>'

    pdf = pack_of(game, unit(model(game, "Ork", name=name), name=name), name=name, text="a<b ⅓", parts=PLACES)

    assert text_of(pdf).count(name) >= 5
    assert "a<b ⅓" in text_of(pdf)


@pytest.mark.parametrize("part", PLACES)
def test_polish_greek_cyrillic_and_fractions_need_no_other_font(game, no_other_fonts, part):
    pdf, _, warning = with_words(game, "Żół⅓ Ωμ\u200d Же\u0308", part)

    assert "Żół⅓ Ωμ Жё" in text_of(pdf)
    assert warning == ""


@pytest.mark.parametrize("part", PLACES)
def test_a_character_that_cannot_print_is_named_every_time(game, no_other_fonts, part):
    for _ in range(2):
        pdf, _, warning = with_words(game, "Ork 戦", part)

        assert "Ork �" in text_of(pdf)
        assert warning.startswith("Cannot print 戦 (U+6226)")
        assert "WenQuanYi" in warning


@pytest.mark.skipif(not fonts.installed_fallbacks(), reason="It needs a Chinese or Japanese TrueType font.")
@pytest.mark.parametrize("part", PLACES[:2])
def test_cjk_prints_and_wraps_where_a_font_is_installed(game, part):
    pdf, _, warning = with_words(game, "中文" * 60, part)

    assert text_of(pdf).count("中") >= 60
    assert (warning, misplaced_text(pdf)) == ("", [])
