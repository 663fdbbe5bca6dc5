import pytest

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.battle.setup import Paragraph
from gm_assistant.handouts import handout
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import view_for
from tests.printing.packs import pages
from tests.support import pdf_text, render

SIDE = Side("a", "Reds", "#3f8f3a", ())


def printed(game, text="", **more):
    scenario = Scenario("Raid", game.id, (SIDE,), (Paragraph("Orders", text),), **more)
    return render(handout(view_for("gm", scenario, {"a": ()}), game), "a4")


def test_markdown_is_set_in_type(game):
    pdf = printed(game, "Go **now**, *quietly*.\n\n3. Third\n   - inner\n\n| Turn | Event |\n|---|---|\n| 2 | Rain |")

    fonts = {
        word["text"]: word["fontname"].partition("+")[2]
        for word in pages(pdf)[0].extract_words(extra_attrs=["fontname"])
    }

    assert [fonts[word] for word in ("Go", "now", "quietly")] == ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique"]
    assert "Go now, quietly. 3. Third • inner Turn Event 2 Rain" in pdf_text(pdf)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('<img src="/etc/hostname"/> a<b &amp; {0}', '<img src="/etc/hostname"/> a<b & {0}'),
        ("![a tower](tower.png) and [the rules](rules.pdf)", "a tower and the rules (rules.pdf)"),
        ("[Secret]: yes", "[Secret]: yes"),
        (">" * 60 + " deep", "deep"),
        ("|a" * 40 + "|last|\n" + "|-" * 41 + "|", "last"),
        ("```\n<b>code</b>\n```", "<b>code</b>"),
    ],
)
def test_nothing_typed_is_lost_or_acted_on(game, typed, read):
    assert read in pdf_text(printed(game, typed))


@pytest.mark.parametrize(("width", "depth"), [(72, 48), (6, 600), (600, 6)])
def test_the_map_is_in_proportion_and_its_key_names_every_sort(game, width, depth):
    marks = tuple(
        MapItem(sort, sort, width / 2, depth / 2, 0.5 + 80 * place, 0.5, 30) for place, sort in enumerate(MapItemKind)
    )

    pdf = printed(game, battlefield=Battlefield(width, depth, marks))

    page = pages(pdf)[0]
    assert any(rect["width"] / rect["height"] == pytest.approx(width / depth, rel=1e-3) for rect in page.rects)
    assert [sort for sort in MapItemKind if sort.capitalize() not in page.extract_text()] == []
