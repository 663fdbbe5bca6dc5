import pytest
from hypothesis import given, settings

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.battle.setup import Paragraph
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import view_for
from tests.briefs import AS_TYPED, briefs, jumbles, squeezed
from tests.printing.packs import pages
from tests.support import pdf_text, render

SIDE = Side("a", "Reds", "#3f8f3a", ())


def printed(game, text="", **more):
    scenario = Scenario("Raid", game.id, (SIDE,), (Paragraph("Orders", text),), **more)
    return render(handout(view_for("gm", scenario, {"a": ()}, game.rules), game, {Part.BRIEF}), "a4")


def test_markdown_is_set_in_type(game):
    pdf = printed(game, "Go **now**, *quietly*.\n\n3. Third\n   - inner\n\n| Turn | Event |\n|---|---|\n| 2 | Rain |")

    fonts = {
        word["text"]: word["fontname"].partition("+")[2]
        for word in pages(pdf)[0].extract_words(extra_attrs=["fontname"])
    }

    assert [fonts[word] for word in ("Go", "now", "quietly")] == ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique"]
    assert "Go now, quietly. 3. Third • inner Turn Event 2 Rain" in pdf_text(pdf)


@pytest.mark.parametrize("typed", AS_TYPED)
def test_what_only_looks_like_markdown_prints_as_typed(game, typed):
    assert " ".join(typed.split()) in pdf_text(printed(game, typed))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("| Turn | Event |\n|---|---|\n| 2 | Rain | heavy |\n| 3 |", "Turn Event 2 Rain heavy 3"),
        ("|a" * 40 + "|last|\n" + "|-" * 41 + "|", "last"),
        ("```orders\n*code*\n```", "orders *code*"),
        ("- Night\n- 1 to hit\n\n- Dawn", "- Night - 1 to hit • Dawn"),
        ("".join(f"{'  ' * depth}- deep\n" for depth in range(150)) + "end", "• deep end"),
        ("***All*** of **it, *now***, (*or* else ~~never~~) for **2*D6**", "All of it, now, (or else never) for 2*D6"),
    ],
    ids=range(6),
)
def test_markup_drops_nothing_but_its_own_marks(game, typed, read):
    assert read in pdf_text(printed(game, typed))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(briefs)
def test_a_brief_prints_every_word_number_and_sign_in_order(game, brief):
    typed, read = brief

    body = pdf_text(printed(game, f"BEGIN\n\n{typed}\n\nEND")).partition("BEGIN")[2].partition("END")[0]

    assert squeezed(body) == squeezed(read)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(jumbles)
def test_no_jumble_of_marks_loses_a_letter_or_a_digit(game, typed):
    body = pdf_text(printed(game, f"BEGIN\n\n{typed}\n\nEND")).partition("BEGIN")[2].partition("END")[0]

    assert list(filter(str.isalnum, body)) == list(filter(str.isalnum, typed))


@pytest.mark.parametrize(("width", "depth"), [(72, 48), (6, 600), (600, 6)])
def test_the_map_is_in_proportion_and_its_key_names_every_sort(game, width, depth):
    marks = tuple(
        MapItem(sort, sort, width / 2, depth / 2, 0.5 + 80 * place, 0.5, 30) for place, sort in enumerate(MapItemKind)
    )

    pdf = printed(game, battlefield=Battlefield(width, depth, marks))

    page = pages(pdf)[0]
    assert any(rect["width"] / rect["height"] == pytest.approx(width / depth, rel=1e-3) for rect in page.rects)
    assert [sort for sort in MapItemKind if sort.capitalize() not in page.extract_text()] == []
