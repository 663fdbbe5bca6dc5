from hypothesis import given, settings

from tests.briefs import briefs, squeezed
from ui.widgets.page import Page, prose


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(briefs)
def test_the_window_shows_every_word_number_and_sign_of_a_brief(qapp, brief):
    typed, read = brief
    page = Page("Special rules")

    page.show_html(prose(typed))

    assert squeezed(page.toPlainText()) == squeezed(read)
