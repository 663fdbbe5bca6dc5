import pytest

from gm_assistant import measures
from gm_assistant.distances import METRIC, centimetres, in_centimetres, in_metric_words, inches_of
from gm_assistant.rules.kinds import FigureFormat, FigureSpec


@pytest.mark.parametrize(
    ("inches", "metric"),
    [
        ("within 12″ of it", "within 30.5 cm of it"),
        ("1½″ radius, or ½″", "4 cm radius, or 1.3 cm"),
        ("Long 12–24″", "Long 30.5–61 cm"),
        ("4 by 8″", "10 by 20.5 cm"),
        ("34.0″", "86.5 cm"),
        ("It skids D6″, or 4+2D6″", "It skids D6 × 2.5 cm, or (4+2D6) × 2.5 cm"),
        ("Speed last turn ″ and 3 models", "Speed last turn cm and 3 models"),
        ("6/4/–/1½″", "15/10/–/4 cm"),
        ("Drift in inches, and 1 for each inch", "Drift in steps of 2.5 cm, and 1 for each 2.5 cm"),
        ('A 2 inch mortar of the Ninth Branch, 6" long', 'A 2 inch mortar of the Ninth Branch, 6" long'),
    ],
)
def test_an_inch_is_2_54_centimetres(inches, metric):
    assert in_metric_words(in_centimetres(inches)).replace("\N{NO-BREAK SPACE}", " ") == metric


def test_every_half_inch_comes_back_from_the_centimetres_that_it_shows_as():
    halves = [each / 2 for each in range(801)]

    assert [inches_of(centimetres(each)) for each in halves] == halves


@pytest.mark.parametrize(
    ("typed", "was", "inches"),
    [("61", None, 24), ("30 cm", None, 11.75), ('12"', None, 12), ("8.5", 3.3, 3.3), ("2d6", 4, "2D6"), ("", 4, None)],
)
def test_a_figure_is_typed_in_centimetres_and_kept_in_inches(typed, was, inches):
    spec = FigureSpec("M", "M", FigureFormat.BARE_INCHES, dice=True)

    with measures.using(METRIC):
        assert spec.read(spec.in_inches(typed, was)) == inches
