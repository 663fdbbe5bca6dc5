from fractions import Fraction

import pytest

from gm_assistant.errors import UserError
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, read_figure
from gm_assistant.wording import number, percent


@pytest.mark.parametrize(
    ("typed", "figure"),
    [
        ("4", 4),
        ("9.0", 9),
        ("1½", 1.5),
        ("¾", 0.75),
        ("1,5", 1.5),
        ("−2", -2),
        ("4+", 4),
        ('12"', 12),
        ("d6", "D6"),
        ("–", None),
    ],
)
def test_figures_are_read_as_people_type_them(typed, figure):
    assert read_figure(typed) == figure


@pytest.mark.parametrize(
    ("value", "shown"), [("21/4", "5¼"), ("1/2", "½"), ("11/4", "2¾"), ("-3/2", "−1½"), ("7", "7"), ("153/8", "19.125")]
)
def test_quarters_are_shown_as_fractions(value, shown):
    assert number(Fraction(value)) == shown


SORT = FigureSpec("sort", "Sort", words="Heavy guns|Heavy|Heroes|Allies")


@pytest.mark.parametrize(
    ("typed", "word"), [("HEAVY", "Heavy"), ("heavy-g", "Heavy guns"), ("hero", "Heroes"), ("ally", "Allies")]
)
def test_a_set_word_is_known_by_its_singular_or_its_first_letters(typed, word):
    assert SORT.read(typed) == word


@pytest.mark.parametrize("typed", ["he", "3", "?", "villain"])
def test_any_other_word_is_answered_with_the_choices(typed):
    with pytest.raises(UserError, match="is not one of Heavy guns, Heavy, Heroes or Allies"):
        SORT.read(typed)


def test_a_distance_with_a_set_word_can_still_be_a_number():
    reach = FigureSpec("range", "Range", FigureFormat.INCHES, words="unlimited")

    assert (reach.read("12"), reach.read("Unl")) == (12, "unlimited")


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 500, 999, 1000)] == ["0%", "<1%", "50%", ">99%", "100%"]
