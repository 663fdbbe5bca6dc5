import pytest

from gm_assistant.distances import in_centimetres


@pytest.mark.parametrize(
    ("inches", "metric"),
    [
        ("within 12″ of it", "within 30.5 cm of it"),
        ("1½″ radius, or ½″", "4 cm radius, or 1.3 cm"),
        ("Long 12–24″", "Long 30.5–61 cm"),
        ("4 by 8″", "10 by 20.5 cm"),
        ("34.0″", "86.5 cm"),
        ("It skids D6″, or 4+2D6″", "It skids D6 × 2.5 cm, or (4+2D6) × 2.5 cm"),
        ("Speed last turn ″ and 3 models", "Speed last turn ″ and 3 models"),
    ],
)
def test_an_inch_is_2_54_centimetres(inches, metric):
    assert in_centimetres(inches).replace("\N{NO-BREAK SPACE}", " ") == metric
